"""The verdict that is reported: several fresh runs, with nothing else of ours running.

A wrong answer or a crash must repeat. A time limit must be missed by a wide margin, or else on
every one of several runs. Runs that disagree for any other reason make the solution FLAKY.
"""

import time
from dataclasses import replace

from stress.confirm.bench import Bench
from stress.confirm.judgement import Answer, Judgement
from stress.limits import Limits
from stress.run import Program
from stress.verdict import Verdict

TIME_MARGIN = 1.5
MEMORY_MARGIN = 1.25
#: Runs repeat at least twice, and then for as long as they are cheap.
REPEAT_SECONDS = 0.25
MOST_REPEATS = 16


def well_beyond(limits: Limits) -> Limits:
    """Limits that only a program which clearly fails the real ones will miss."""
    return replace(
        limits,
        seconds=limits.seconds * TIME_MARGIN,
        megabytes=round(limits.megabytes * MEMORY_MARGIN),
    )


def fresh_verdict(
    bench: Bench, program: Program, text: bytes, answer: Answer | None, least_runs: int = 2
) -> Judgement:
    limits = bench.limits(program)
    deadline = time.monotonic() + REPEAT_SECONDS
    runs = [_run(bench, program, text, answer, limits)]
    while _wants_another(runs, limits, least_runs, deadline):
        runs.append(_run(bench, program, text, answer, limits))
    first, last = runs[0], runs[-1]
    if first.verdict.kind is last.verdict.kind:
        return first
    failed, other = (last, first) if first.verdict is Verdict.AC else (first, last)
    for slow, finished in ((failed, other), (other, failed)):
        if slow.verdict is Verdict.TLE and finished.seconds > limits.seconds / 2:
            return finished  # Timing noise near the limit, not a second behaviour.
    if failed.verdict is Verdict.MLE and other.megabytes > limits.megabytes / 2:
        return other
    return flaky(failed, other)


def flaky(failed: Judgement, other: Judgement) -> Judgement:
    detail = f"{failed.verdict} in one fresh run and {other.verdict} in another"
    return replace(failed, verdict=Verdict.FLAKY, detail=detail, other=other)


def _wants_another(runs: list[Judgement], limits: Limits, least_runs: int, deadline: float) -> bool:
    first, last = runs[0], runs[-1]
    if first.verdict.kind is not last.verdict.kind:
        return False
    if last.verdict is Verdict.TLE:
        return _was_close(last, limits) and len(runs) < 3
    if last.seconds > limits.seconds / 4:
        return len(runs) < 2 and last.verdict is not Verdict.AC
    return len(runs) < least_runs or (len(runs) < MOST_REPEATS and time.monotonic() < deadline)


def _was_close(run: Judgement, limits: Limits) -> bool:
    return limits.seconds < run.seconds < limits.seconds * TIME_MARGIN * 0.95


def _run(
    bench: Bench, program: Program, text: bytes, answer: Answer | None, limits: Limits
) -> Judgement:
    """Lets the program overstay, to learn by how much it misses the time limit."""
    patient = replace(limits, seconds=limits.seconds * TIME_MARGIN)
    run = bench.confirm(program, text, answer, patient)
    if program.sanitized or (run.seconds <= limits.seconds and run.verdict is not Verdict.TLE):
        return run
    if run.verdict is not Verdict.TLE:
        spent = f"took {run.seconds:.2f} s"
    elif run.seconds < limits.seconds:
        spent = "was asleep or waiting when it was stopped"
    else:
        spent = f"was stopped after {run.seconds:.2f} s"
    return replace(run, verdict=Verdict.TLE, detail=f"{spent}; the limit is {limits.seconds:g} s")
