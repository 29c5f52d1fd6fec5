"""What a package needs once its programs can be run: its judge's languages, and its time limit."""

import math
import shutil
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import StressError
from stress.inputs import Answer, Author, Case
from stress.job import Job
from stress.judge import open_job
from stress.load.package.flags import inputs_in
from stress.load.package.known import own_tests, with_closest_solver_first
from stress.load.package.listed_tests import with_test_files
from stress.load.package.model import Package
from stress.load.package.programs import with_usable_programs
from stress.progress import Progress
from stress.run import Program, Runner, Toolchain, build, cached, key_of
from stress.save import CaseFile, read_cases
from stress.verdict import Verdict

#: An accepted submission that needs longer than this says nothing about the limit.
PATIENCE_SECONDS = 60.0
ON_PYPY = "pypy.extensions=.py .py3 .pypy"


def language_settings(assignment: Assignment) -> list[str]:
    on_pypy = [ON_PYPY] if assignment.wants_pypy and shutil.which("pypy3") else []
    return [*assignment.language_settings, *on_pypy] if isinstance(assignment, Package) else []


def prepare(assignment: Assignment, toolchain: Toolchain, progress: Progress) -> Assignment:
    """Anything but a package is ready as it is."""
    if not isinstance(assignment, Package):
        return assignment
    for notice in assignment.notices:
        progress.notice(notice)
    assignment = with_usable_programs(assignment, toolchain, progress)
    assignment = with_test_files(assignment, toolchain, progress)
    known = tuple(each.path for each in own_tests(assignment))
    assignment = with_closest_solver_first(replace(assignment, known_inputs=known), toolchain)
    if assignment.absent_tests:
        progress.notice(assignment.absent_tests)
    limits = assignment.limits
    if limits.time_is_final or assignment.problem.time_allowance:
        return assignment
    # Samples say nothing of how long the largest inputs take.
    has_tests = bool(inputs_in(assignment.folder / "data/secret"))
    times = _submission_times(assignment, toolchain, progress) if has_tests else {}
    if times:
        slowest = max(times, key=lambda path: times[path])
        steps = math.ceil(times[slowest] * assignment.time_multiplier / assignment.time_resolution)
        limits = replace(limits, seconds=max(steps, 1) * assignment.time_resolution)
        reason = f"{assignment.time_multiplier:g} x the {times[slowest]:.2f} s of {slowest.name}"
    else:
        reason = "no accepted submission could be timed" if has_tests else "it has no secret tests"
    progress.notice(
        f"The package states no time limit, so it is {limits.seconds:g} s ({reason}). "
        "--time-limit sets another."
    )
    return replace(
        assignment, limits=replace(limits, time_is_final=True), is_time_guessed=not times
    )


def _submission_times(
    package: Package, toolchain: Toolchain, progress: Progress
) -> dict[Path, float]:
    assert package.tests is not None
    job, cases, times = Job(package, toolchain), read_cases(package.tests), {}
    for source in filter(package.filed.__contains__, package.timed):
        # One that cannot be built here is named when it is judged.
        with suppress(StressError):
            if seconds := _remembered_time(job, build(source, toolchain), cases, progress):
                times[source] = seconds
    return times


def _remembered_time(
    job: Job, program: Program, cases: list[CaseFile], progress: Progress
) -> float:
    """Kept, so that the limit holds still from one command to the next."""

    def measure(folder: Path) -> None:
        (folder / "seconds").write_text(str(_slowest_time(job, program, cases, progress)), "ascii")

    key = key_of(program.folder, [(case.path, case.path.stat().st_mtime_ns) for case in cases])
    return float((cached(key, measure, "timings") / "seconds").read_text("ascii"))


def _slowest_time(job: Job, program: Program, cases: list[CaseFile], progress: Progress) -> float:
    """0 if it does not get through the tests."""
    may_crash, slowest = program.source not in job.assignment.problem.solvers, 0.001
    with closing(_runs(job, program, cases)) as runs:
        for done, (failure, seconds) in enumerate(runs, 1):
            progress.advance(f"timing {program.source.name}", done, len(cases))
            if failure and not (may_crash and failure is Verdict.RE):
                return 0
            slowest = max(slowest, seconds)
    return slowest


def _runs(
    job: Job, program: Program, cases: list[CaseFile]
) -> Generator[tuple[Verdict | None, float], None, None]:
    """Each one's crash or broken limit, and its time."""
    limits = replace(job.assignment.limits, seconds=PATIENCE_SECONDS)
    if not job.assignment.problem.is_dialogue:
        with Runner(program, warm=False) as runner:
            outcomes = (runner.run(case.read_input(), limits) for case in cases)
            yield from ((each.failure, each.seconds) for each in outcomes)
        return
    with open_job(job, in_worker=False) as (_, judge):
        for case in cases:
            answer = Answer(case.read_answer() or b"", Author.FILE)
            run = judge.run_cold(program, Case(case.read_input(), answer=answer), limits)
            yield None if run.verdict in (Verdict.AC, Verdict.WA) else run.verdict, run.seconds
