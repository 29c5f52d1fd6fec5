"""Read the tests that exist before any search: the samples, and the saved counterexamples."""

from pathlib import Path

from stress.errors import StressError
from stress.export.choose.candidates import as_candidate
from stress.export.measure.subtasks import subtasks_of
from stress.export.tests import Test
from stress.inputs import Answer, Author, Case
from stress.judge import Judge
from stress.save import CaseFile, read_cases, tidy
from stress.search import Context, IllegalInput, legal_form, saved_cases


def samples(context: Context) -> list[Test]:
    if context.problem.samples is None:
        return []
    given: dict[bytes, tuple[Case, str]] = {}
    for file in read_cases(Path(context.problem.samples)):
        try:
            text = legal_form(context.source, file.read_input())
        except IllegalInput as error:
            raise StressError(f"the sample {file.path} is not a legal input: {error}") from None
        answer = file.read_answer()
        if answer is not None:
            answer = tidy(answer)
            _check_as_output(context.judge, text, answer, file)
        written = None if answer is None else Answer(answer, Author.FILE)
        given.setdefault(text, (Case(text, answer=written, origin=f"sample {file.name}"), ""))
    return context.workers.map(as_candidate, given.values())


def _check_as_output(judge: Judge, text: bytes, written: bytes, file: CaseFile) -> None:
    """Check a sample's answer as an output. A checker may not read it, but contestants will."""
    right = judge.answer(text)
    if right and (complaint := judge.checker.check(text, written, right.text)):
        raise StressError(
            f"the sample answer {file.home / str(file.answer_name)} is wrong, "
            f"going by the {right.author.name.lower()}: {complaint}"
        )


def saved_candidates(context: Context) -> list[Test]:
    given = []
    for case in saved_cases(context):
        admitting = subtasks_of(context.source, context.judge, case.text)
        subtask = next(iter(admitting), None if context.problem.subtasks else "")
        if case.answer is None or subtask is None:
            reason = "no program answers it" if case.answer is None else "it is in no subtask"
            context.progress.notice(f"The saved case {case.path} was left out, as {reason}.")
        else:
            given.append((Case(case.text, origin=f"saved case {case.origin}"), subtask))
    return context.workers.map(as_candidate, given)
