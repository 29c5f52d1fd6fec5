"""The files that a run reads: `--watch` follows them, and no output may replace them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import StressError
from stress.judge import trusted_programs
from stress.load import is_problem_file
from stress.run import Toolchain, build, settings_places


def named_inputs(assignment: Assignment) -> list[Path]:
    problem = assignment.problem
    data = filter(
        None, (problem.statement, problem.samples, assignment.tests, *drafted_from(assignment))
    )
    settings = [*settings_places(Path()), *filter(Path.is_file, map(Path, assignment.words))]
    settings += (
        Path(word, f"problem.{end}") for word in assignment.words for end in ("yaml", "xml")
    )
    others = (*problem.solvers, *problem.wrong, *problem.partial, *data)
    return [*trusted_sources(assignment), *map(Path, others), *settings]


def drafted_from(assignment: Assignment) -> list[Path]:
    flags = pairwise(assignment.flags)
    return [Path(value) for flag, value in flags if flag in ("--statement", "--samples")]


def trusted_sources(assignment: Assignment) -> list[Path]:
    files = (Path(word + suffix) for word in assignment.words for suffix in ("", ".py"))
    return [*trusted_programs(assignment), *filter(is_problem_file, files)]


def included_files(
    assignment: Assignment, solutions: Sequence[Path], toolchain: Toolchain
) -> Iterator[Path]:
    """The headers and sibling modules of the solutions and of the trusted programs."""
    trusted = trusted_sources(assignment)
    for source in (*solutions, *trusted):
        with suppress(StressError):  # The run itself reports it.
            yield from build(source, toolchain, trusted=source in trusted).files
