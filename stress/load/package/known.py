"""A package's own tests: as starting points for a search, and as evidence for the reference."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from stress.assignment import Assignment
from stress.errors import StressError
from stress.inputs import LARGE_BYTES, SMALL_BYTES
from stress.job import Job, Programs
from stress.load.package.model import Package
from stress.run import Example, Toolchain, generous_limits
from stress.save import CaseFile, read_cases

if TYPE_CHECKING:
    from stress.draft import Draft

#: So many tests show which submission is closest to the jury's answers, or shape a draft.
COMPARED_TESTS = 12


def own_tests(package: Package) -> list[CaseFile]:
    """From the shortest. A test that several groups link to comes once."""
    found: dict[Path, CaseFile] = {}
    for folder in filter(None, (package.problem.samples, package.tests)):
        with suppress(StressError):  # The folder may hold no test.
            files = (each for each in read_cases(Path(folder)) if each.path.is_file())
            found |= {each.path.resolve(): each for each in files}
    return sorted(found.values(), key=lambda each: each.path.stat().st_size)


def with_own_draft(package: Package, drafted: Callable[..., "Draft"]) -> Assignment:
    """With no program to make or check inputs, its statement and its short tests give a draft."""
    programs = package.generator, package.generators, package.validators, package.problem.input
    if package.statement is None or any(programs):
        return package
    short = [each.path for each in own_tests(package) if each.path.stat().st_size < SMALL_BYTES]
    with suppress(StressError):  # The search then says what to add.
        draft = drafted(package.statement, None, tests=short[:: len(short) // COMPARED_TESTS + 1])
        # Its own limits and checker hold, whatever the statement says.
        return replace(package, problem=replace(package.problem, input=draft.format), draft=draft)
    return package


def with_closest_solver_first(package: Package, toolchain: Toolchain) -> Package:
    """The first gives the answers, so it must not be one that sits at the tolerance's edge."""
    problem = package.problem
    # After a vote among them, only the flags still name the reference.
    if (
        "--ref" in package.flags
        or problem.reference
        or problem.is_dialogue
        or len(problem.solvers) < 2
    ):
        return package
    files = [each for each in own_tests(package) if each.path.stat().st_size < LARGE_BYTES]
    files = files[:: math.ceil(len(files) / COMPARED_TESTS) or 1]
    tests = [(each.read_input(), answer) for each in files if (answer := each.read_answer())]

    def is_interpreted(source: Path) -> bool:
        return toolchain.language_of(source).warm != "native"

    distances: dict[Path, float] = {}
    with closing(Programs(Job(package, toolchain))) as programs:
        # Among equals a native one is best, as it answers most inputs in a second.
        for source in sorted(map(Path, problem.solvers), key=is_interpreted):
            distances[source] = _distance(programs, source, tests)
            if not distances[source]:
                break
    best = min(distances, key=distances.__getitem__)
    solvers = sorted(problem.solvers, key=lambda path: Path(path) != best)
    return replace(package, problem=replace(problem, solvers=solvers))


def _distance(programs: Programs, source: Path, tests: list[tuple[bytes, bytes]]) -> float:
    """Each test adds at most 1, and nothing if the output is the jury's answer."""
    with suppress(StressError):
        program = programs.trusted(source, "solver", (Example(text) for text, _ in tests))
        limits = generous_limits(program.allowed(programs.job.assignment.limits).seconds)
        runs = programs.runner(program).run_many([text for text, _ in tests], limits, True)
        if not any(run.failure for run in runs):
            return sum(
                max(map(_gap, zip_longest(run.stdout.split(), answer.split())), default=0)
                for run, (_, answer) in zip(runs, tests, strict=True)
            )
    return math.inf


def _gap(tokens: tuple[bytes, bytes]) -> float:
    with suppress(ValueError, TypeError):
        ours, theirs = map(float, tokens)
        if b"." in b"".join(tokens):
            return min(1, abs(ours - theirs) / max(1, abs(theirs)))
    return tokens[0] != tokens[1]
