"""A package's programs: those that can be used, and what is said of each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from stress.assignment import Assignment, Command
from stress.errors import StressError
from stress.limits import Limits
from stress.load.package.model import Package
from stress.load.package.requirements import AC, FAILURES, Requirement, failures_required, must_pass
from stress.problem import Problem
from stress.progress import Progress
from stress.run import Toolchain, build, missing_tool
from stress.verdict import Verdict


def problem_with(filed: Mapping[Path, Sequence[Requirement]], limits: Limits) -> Problem:
    """A submission that may either pass or fail is neither a solver nor wrong."""
    failures = {path: failures_required(each) for path, each in filed.items()}
    return Problem(
        None,
        solvers=[path for path, each in filed.items() if must_pass(each)],
        wrong={path: each[0].value for path, each in failures.items() if each},
        time_limit=limits.seconds,
        memory_limit=limits.megabytes,
        time_allowance=False,
    )


def filed_solutions(assignment: Assignment) -> Mapping[Path, Sequence[Requirement]]:
    """The problem's own solutions, and what each must do on a whole suite."""
    if isinstance(assignment, Package):
        return assignment.filed
    problem = assignment.problem
    filed = {Path(path): [Requirement(AC)] for path in problem.solvers}
    for path, word in problem.wrong.items():
        alike = frozenset(each for each in FAILURES if each.kind is Verdict(word).kind)
        filed[Path(path)] = [Requirement(required=alike)]
    return filed


def every_solution(assignment: Assignment, toolchain: Toolchain) -> list[Path]:
    """All of the problem's own that can be run here, right or wrong."""
    unfiled = assignment.unfiled if isinstance(assignment, Package) else ()
    paths = (*filed_solutions(assignment), *unfiled)
    usable = (path for path in paths if not _obstacle(path, toolchain, must_build=False))
    return [path for path in usable if not missing_tool(path, toolchain)]


def promised_verdict(assignment: Assignment, solution: Path) -> Verdict | None:
    """None for a solution that is not listed as wrong, or not as wrong in one way."""
    if isinstance(assignment, Package):
        failures = failures_required(assignment.filed.get(solution, ()))
        is_one_way = len(failures) == 1 or failures == [Verdict.RE, Verdict.MLE]
        return failures[0] if is_one_way else None
    wrong = {Path(path): verdict for path, verdict in assignment.problem.wrong.items()}
    return Verdict(wrong[solution]) if solution in wrong else None


def with_usable_programs(package: Package, toolchain: Toolchain, progress: Progress) -> Package:
    """The others are named and left out. The first solver, which gives the answers, builds."""

    skipped: dict[Path, str] = {}

    def is_usable(source: Path) -> bool:
        if reason := _obstacle(source, toolchain, must_build=False):
            skipped[source] = f"{source.name} was skipped: {reason}"
            progress.notice(skipped[source])
        return reason is None

    def reasons(commands: Sequence[Command]) -> str:
        return "; ".join(dict.fromkeys(skipped[c.source] for c in commands if c.source in skipped))

    problem = package.problem
    filed = {path: each for path, each in package.filed.items() if is_usable(path)}
    solvers = [path for path in map(Path, problem.solvers) if path in filed]
    first = next((path for path in solvers if not _obstacle(path, toolchain, True)), None)
    solvers.sort(key=lambda path: path != first)
    wrong = {path: verdict for path, verdict in problem.wrong.items() if Path(path) in filed}
    # One that the user gave is not ours to drop.
    validators = [
        each for each in package.validators if not each.is_strict or is_usable(each.source)
    ]
    generators = tuple(each for each in package.generators if is_usable(each.source))
    # A description or the user's validator takes a skipped one's place. Their generator does only
    # if no validator is left, as one that accepts an input of ours is believed.
    is_replaced = (
        (problem.input is not None and package.draft is None)
        or any(not each.is_strict for each in validators)
        or (package.generator is not None and not validators)
    )
    return replace(
        package,
        problem=replace(problem, solvers=solvers, wrong=wrong),
        filed=filed,
        validators=tuple(validators),
        generators=generators,
        skipped_validators="" if is_replaced else reasons(package.validators),
        skipped_generators=""
        if package.generator
        else reasons(package.generators) or package.skipped_generators,
    )


def _obstacle(source: Path, toolchain: Toolchain, must_build: bool) -> str | None:
    if not source.exists():
        return "there is no such file"
    if source.suffix == ".viva":
        return "VIVA is not supported"
    try:
        if toolchain.language_of(source).syntax == "python" and _is_python_2(source):
            return "it is in Python 2"
        if must_build:
            build(source, toolchain)
    except StressError as error:
        return str(error)
    return None


def _is_python_2(source: Path) -> bool:
    """Judges go by the first line."""
    scripts = source.glob("*.py") if source.is_dir() else [source]
    return any(re.match(rb"#!.*python2\b", script.read_bytes()) for script in scripts)
