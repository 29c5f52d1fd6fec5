"""In a contest's folder, `brute.py` and `gen.py` may be for any one of its problems."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from stress.errors import StressError
from stress.generate import Recipe
from stress.inputs import Case
from stress.search.contestant import enter, still_in
from stress.search.context import Context
from stress.search.files.samples import sample_cases
from stress.verdict import Verdict

MOST_CASES, MOST_SECONDS = 30, 3


def require_same_problem(context: Context, solutions: Sequence[Path], doubt: str) -> None:
    """Raise `doubt` if a solution is right on no input at all, as another problem's would be."""
    for each in still_in(enter(context, solutions)):
        verdicts = (
            context.judge.run_cold(each.program, case).verdict
            for case in _cases(context)
            if case.answer is not None or context.problem.is_dialogue
        )
        first = next(verdicts, Verdict.AC)
        if first is not Verdict.AC and Verdict.AC not in verdicts:
            raise StressError(f"{each.path} fails on every input. {doubt}")


def _cases(context: Context) -> Iterator[Case]:
    yield from sample_cases(context)
    deadline = time.monotonic() + MOST_SECONDS
    for seed in range(MOST_CASES):
        if time.monotonic() > deadline:
            return
        made = context.source.admitted(context.source.make([Recipe(seed)]))
        yield from context.judge.answered(made)
