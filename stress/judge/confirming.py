"""The one rule for a final verdict.

A wrong answer or a crash must repeat. A time limit must be missed by a wide margin, or else on
every one of several runs. Runs that disagree for any other reason make the solution FLAKY.
"""

import time
from dataclasses import replace

from stress.inputs import Author, Case
from stress.judge.judge import Judge
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.run import Program, sandbox
from stress.verdict import Verdict

TIME_MARGIN = 1.5
MEMORY_MARGIN = 1.25
#: Past the least number of runs, they repeat only while they are cheap.
REPEAT_SECONDS = 0.25


@sandbox.watching()
def confirm(
    judge: Judge,
    program: Program,
    case: Case,
    runs: tuple[int, int] = (2, 16),
    limits: Limits | None = None,
    allowed: Limits | None = None,
) -> Judgement:
    """Give the final verdict, from fresh processes. `runs` is their least and greatest number.

    The program may run past its `limits`, up to those `allowed`, to show by how much it fails.
    """
    limits = limits or judge.limits(program)
    margin = 1 if judge.programs.job.assignment.has_generous_limit else TIME_MARGIN
    allowed = allowed or replace(limits, seconds=limits.seconds * margin)
    if case.answer is None or case.answer.author is not Author.FILE:
        case = replace(case, answer=judge.fresh_answer(case.text) or case.answer)
    deadline = time.monotonic() + REPEAT_SECONDS
    made: list[Judgement] = []
    while not made or _wants_another(made, limits, runs, deadline):
        made.append(_held_to(limits, judge.run_cold(program, case, allowed), program))
    if any(run.verdict is not Verdict.AC for run in made):
        sandbox.require_nothing_refused(program)
    return _summed_up(made[0], made[-1], limits)


def well_beyond(limits: Limits) -> Limits:
    """Return wider limits. A program that breaks them clearly breaks the real ones."""
    return replace(
        limits,
        seconds=limits.seconds * TIME_MARGIN,
        megabytes=round(limits.megabytes * MEMORY_MARGIN),
    )


def flaky(failed: Judgement, other: Judgement) -> Judgement:
    detail = f"{failed.verdict} in one fresh run and {other.verdict} in another"
    return replace(
        failed, verdict=Verdict.FLAKY, detail=detail, other=other, own_verdict=failed.verdict
    )


def _summed_up(first: Judgement, last: Judgement, limits: Limits) -> Judgement:
    if first.verdict.kind is last.verdict.kind:
        return first
    failed, other = (last, first) if first.verdict is Verdict.AC else (first, last)
    for slow, finished in ((failed, other), (other, failed)):
        if slow.verdict is Verdict.TLE and finished.seconds > limits.seconds / 2:
            return finished  # Timing noise near the limit, not a second behaviour.
    if failed.verdict is Verdict.MLE and other.megabytes > limits.megabytes / 2:
        return other
    return flaky(failed, other)


def _wants_another(
    made: list[Judgement], limits: Limits, runs: tuple[int, int], deadline: float
) -> bool:
    first, last = made[0], made[-1]
    if first.verdict.kind is not last.verdict.kind:
        return False
    if last.verdict is Verdict.TLE:
        was_close = limits.seconds < last.seconds < limits.seconds * TIME_MARGIN * 0.95
        return was_close and last.given_room is not Verdict.TLE and len(made) < 3
    if len(made) < min(2, runs[1]) and last.verdict is not Verdict.AC:
        return True
    if last.seconds > limits.seconds / 4:
        return False
    return len(made) < runs[0] or (len(made) < runs[1] and time.monotonic() < deadline)


def _held_to(limits: Limits, run: Judgement, program: Program) -> Judgement:
    if program.sanitized:
        return run
    if run.seconds <= limits.seconds and run.verdict is not Verdict.TLE:
        if run.verdict is not Verdict.AC or not run.exceeds_memory(limits, program):
            return run
        detail = f"used more than {limits.megabytes} MB"
        return replace(run, verdict=Verdict.MLE, detail=detail, given_room=run.verdict)
    if run.dialogue and run.dialogue.is_deadlocked:
        return replace(run, given_room=run.verdict)
    if run.verdict is not Verdict.TLE:
        spent = f"took {run.seconds:.2f} s"
    elif run.seconds < limits.seconds:
        spent = "was asleep or waiting when it was stopped"
    else:
        spent = f"was stopped after {run.seconds:.2f} s"
    detail = f"{spent}; the limit is {limits.seconds:g} s"
    return replace(run, verdict=Verdict.TLE, detail=detail, given_room=run.verdict)
