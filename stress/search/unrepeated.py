"""Decide what a failure is worth when the first fresh runs on its input have passed."""

import time
from pathlib import Path

from stress.inputs import SMALL_BYTES, Author, Case
from stress.judge import Judgement, flaky
from stress.run import Program
from stress.search.contestant import Contestant
from stress.search.context import Context
from stress.verdict import Verdict

#: A rare failure is given this long, and this many fresh runs, to come again.
RARE_FAILURE_SECONDS, RARE_FAILURE_RUNS = 5.0, 4_000
WARM_RUNS = 6


def what_remains(
    context: Context,
    contestant: Contestant,
    program: Program,
    case: Case,
    seen: Judgement,
    passed: Judgement,
) -> Judgement | None:
    """Return FLAKY if that is proven, `seen` if nothing explains it, or None for a false alarm."""
    limits = contestant.limits
    if not passed.sanitized:
        contestant.used(passed.seconds, passed.megabytes)
    if seen.verdict is Verdict.TLE:
        if len(case.text) <= SMALL_BYTES:
            contestant.cutoff.passed(max(passed.seconds, seen.seconds))
        if seen.seconds < limits.seconds * 0.9:
            return None  # It was cut off early, or waited for a busy core.
        if passed.seconds > limits.seconds / 4:
            return seen
    elif seen.verdict is Verdict.MLE and passed.megabytes > limits.megabytes / 2:
        return seen
    elif seen.verdict is Verdict.WA and seen.expected != passed.expected:
        _doubt_the_answer(context, contestant, case, seen, passed)
        return None
    if seen.is_fresh:
        return flaky(seen, passed)
    contestant.cold = True
    case = Case(case.text, answer=passed.expected)
    if seen.verdict.kind is Verdict.TLE or _fails_warm(context, program, case):
        contestant.warn("It behaves differently in a reused process, so each run had a fresh one.")
        return None
    context.progress.status(f"{contestant.path.name}: trying to repeat {seen.verdict}")
    deadline = time.monotonic() + RARE_FAILURE_SECONDS
    for _ in range(RARE_FAILURE_RUNS):
        if (again := context.judge.run_cold(program, case)).verdict is not Verdict.AC:
            return flaky(again, passed)
        if time.monotonic() > deadline:
            break
    return seen


def _fails_warm(context: Context, program: Program, case: Case) -> bool:
    runs = context.judge.screen(program, [case] * WARM_RUNS)
    return sum(run.verdict is not Verdict.AC for run in runs) >= WARM_RUNS // 2


def _doubt_the_answer(
    context: Context, contestant: Contestant, case: Case, seen: Judgement, passed: Judgement
) -> None:
    """Test the reference, if the search had another answer than a fresh process gives."""
    if passed.expected:
        context.judge.examiner.require_steady(case.text, passed.expected)
    if seen.expected and seen.expected.author is Author.SOLVER:
        contestant.was_misjudged = True
        fuzz = context.assignment.command("fuzz", *map(Path, context.problem.solvers))
        context.progress.notice(
            f"The solvers disagree on some input. Run {fuzz or 'fuzz on them.'}"
        )
