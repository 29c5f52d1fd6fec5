"""Before a solution is blamed for a wrong answer, whoever gave the right one is examined."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from stress.errors import BrokenProgram
from stress.inputs import Author, Case, Source, first_inputs, in_time
from stress.judge.answers import patience
from stress.judge.examine.faults import MOST_WITNESSES, Examination, disagreement
from stress.judge.judge import Judge
from stress.judge.judgement import DoubtfulAnswer, Judgement
from stress.run import Program, generous_limits

#: A reference that is wrong half of the time slips through once in a million.
RERUNS = 20
#: A slow reference is rerun only for this long, but at least once.
RERUN_SECONDS = 1.0
#: So many small inputs are looked through for an answer, or as many as this time allows.
SAMPLE_SIZE, LOOKING_SECONDS = 200, 5.0


def require_some_answer(source: Source, judge: Judge) -> None:
    cases = small_cases(source)
    answers = (each for some in in_time(cases, LOOKING_SECONDS) for each in judge.answers(some))
    if cases and not any(each and each.text.strip() for each in answers):
        raise BrokenProgram(
            "the reference gave no answer to any input. A program must read standard input "
            "and print, and a function must return or print"
        )


def examine_answer(
    source: Source,
    judge: Judge,
    author: Program | None,
    case: Case,
    judgement: Judgement,
    agreed: Iterable[bytes],
) -> DoubtfulAnswer | None:
    """Test the answer's `author`, which is None for a function.

    The solution passes on the `agreed` inputs.
    """
    assert case.answer is not None
    if author and not case.answer.text.strip():
        require_no_excuse(source, judge, author, case)
    if judge.checker.judges_without_answer:
        _require_accepted_answer(source, judge, case)
    if author is None:
        return None
    examination = Examination(judge, author, _named(author, case), case)
    return examination.doubt(judgement.actual, agreed, _slightly_longer(source, case.text))


def _slightly_longer(source: Source, text: bytes) -> Iterator[bytes]:
    """Yield legal inputs with a few more tokens. Each is made only when it is needed."""
    words = len(text.split())
    made = first_inputs(source, SAMPLE_SIZE)
    near = (case for case in made if words < len(case.text.split()) <= words * 1.25 + 1)
    admitted = (each.text for case in near for each in source.admitted([case]))
    yield from islice(admitted, MOST_WITNESSES)


def _require_accepted_answer(source: Source, judge: Judge, case: Case) -> None:
    """The checker must accept this answer, if it accepts most others of the reference.

    Some references print only what the checker needs, such as a best score, and so never pass.
    """

    def complaint(each: Case) -> str | None:
        answer = each.answer or judge.answer(each.text)
        return judge.checker.check(each.text, answer.text, answer.text) if answer else "no answer"

    reason, others = None, []
    with suppress(BrokenProgram):
        if reason := complaint(case):
            others = [complaint(e) for some in in_time(small_cases(source)[:RERUNS]) for e in some]
    if others.count(None) > len(others) / 2:
        raise BrokenProgram(
            f"the checker rejects the reference's own answer, so one of them is wrong: {reason}",
            case.text,
        )


def require_no_excuse(source: Source, judge: Judge, program: Program, case: Case) -> None:
    """Refuse an empty answer that comes with an error message, unless real answers do too."""
    runner, limits = judge.programs.runner(program), generous_limits(patience(judge.programs.job))
    if not (words := runner.run(case.text, limits).stderr.strip()):
        return
    some = in_time([each.text for each in small_cases(source)], LOOKING_SECONDS)
    runs = (run for texts in some for run in runner.run_many(texts, limits, True))
    if not any(run.stdout.strip() and run.stderr for run in runs):
        said = words.decode(errors="replace").splitlines()[-1][:200]
        raise BrokenProgram(f"{_named(program, case)} gave no answer, and said: {said}", case.text)


def require_steady_function(_: Source, judge: Judge, case: Case) -> None:
    """Call the function again and again. This process must not have called it before."""
    for _turn in _while_cheap():
        if (again := judge.answer(case.text)) and _differs(judge, case, again.text):
            raise disagreement("the reference", "keep state, such as a global,", case.text)


def require_steady_program(judge: Judge, program: Program, case: Case) -> None:
    """Run the reference again and again. Only a fresh run that differs proves a fault."""
    program = replace(program, adaptation=replace(program.adaptation, varies=True))
    limits = generous_limits(patience(judge.programs.job))

    def disagrees(warm: bool) -> bool:
        again = judge.programs.runner(program, warm).run(case.text, limits)
        return not again.failure and _differs(judge, case, again.stdout)

    if disagrees(False) or (
        any(disagrees(True) for _ in _while_cheap())
        and any(disagrees(False) for _ in range(RERUNS))
    ):
        raise disagreement(_named(program, case), "read an unset variable,", case.text)


def small_cases(source: Source) -> list[Case]:
    return source.admitted(list(first_inputs(source, SAMPLE_SIZE)))


def _differs(judge: Judge, case: Case, again: bytes) -> bool:
    assert case.answer is not None
    used = case.answer.text
    return again != used and judge.checker.check(case.text, used, again) is not None


def _while_cheap() -> Iterator[None]:
    deadline = time.monotonic() + RERUN_SECONDS
    for _ in range(RERUNS):
        yield
        if time.monotonic() > deadline:
            return


def _named(program: Program, case: Case) -> str:
    is_solver = case.answer and case.answer.author is Author.SOLVER
    return f"the {'solver' if is_solver else 'reference'} {program.source}"
