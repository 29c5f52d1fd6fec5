"""A problem's samples, which the reference must pass before anything is judged by it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from stress.errors import BrokenProgram
from stress.inputs import Answer, Author, Case
from stress.save import read_cases, tidy
from stress.search.context import Context
from stress.search.files.reading import IllegalInput, ReadCase, legal_form

if TYPE_CHECKING:
    from stress.draft import Sample


def sample_cases(context: Context) -> Iterator[Case]:
    if context.assignment.draft:
        yield from _drafted_samples(context, context.assignment.draft.samples)
        return
    for sample in context.assignment.samples:
        with suppress(IllegalInput):
            text = legal_form(context.source, sample.input.encode())
            yield from _drafted_samples(context, [replace(sample, input=text.decode())])
    folder = context.problem.samples
    for file in read_cases(Path(folder)) if folder else ():
        try:
            text = legal_form(context.source, file.read_input())
        except IllegalInput as error:
            context.progress.notice(
                f"The sample {file.path} was skipped, as it is not legal: {error}"
            )
            continue
        written, computed = file.read_answer(), context.judge.answer(text)
        answer = computed if written is None else Answer(tidy(written), Author.FILE)
        if computed and context.assignment.several_answers:
            answer = computed
        elif answer and computed and written is not None:
            _require_agreement(context, text, computed, answer, f"the sample {file.path}")
        origin = f"sample {file.name}"
        yield ReadCase(text, answer=answer, origin=origin, path=file.path, is_given=True)


def _drafted_samples(context: Context, samples: Iterable["Sample"]) -> Iterator[Case]:
    for sample in samples:
        text, answer = sample.input.encode(), context.judge.answer(sample.input.encode())
        # Of several right answers, only a checker could tell that the written one is as good.
        if sample.answer is not None and not (answer and context.assignment.several_answers):
            written = Answer(tidy(sample.answer.encode()), Author.FILE)
            if answer:
                _require_agreement(context, text, answer, written, sample.name)
            answer = written
        yield Case(text, answer=answer, origin=sample.name, is_given=True)


def _require_agreement(
    context: Context, text: bytes, computed: Answer, written: Answer, name: str
) -> None:
    check = context.judge.checker.check
    if check(text, computed.text, written.text) is None:
        return
    fresh = context.judge.fresh_answer(text) or computed
    if complaint := check(text, fresh.text, written.text):
        who = (
            "reference"
            if fresh.author is Author.REFERENCE
            else f"solver {context.problem.solvers[0]}"
        )
        is_plain = context.assignment.draft and context.problem.checker == "tokens"
        advice = "\nIf several answers are right, add --checker." if is_plain else ""
        raise BrokenProgram(f"the {who} fails {name}: {complaint}{advice}")
