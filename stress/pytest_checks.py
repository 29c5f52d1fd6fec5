"""The checks behind the pytest plugin's marker."""

import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from stress.api import commands
from stress.api.options import ReplayOptions, RunOptions, SearchOptions
from stress.assignment import Assignment
from stress.cache import DEFAULT_STORE
from stress.explain.terminal import show_report
from stress.load import Amendments, assignment_of_named, resolve
from stress.problem import Problem
from stress.progress import Progress
from stress.search import Report, open_store, own_solvers


def checks(
    folder: Path,
    problem: Problem | str | Path,
    *solutions: str | Path,
    count: int = 300,
    seeds: int = 2,
    size: str | None = None,
    store: str | Path = DEFAULT_STORE,
) -> dict[str, Callable[[], None]]:
    """By test id. Relative paths start from `folder`, the test file's."""
    assignment = _assignment(folder, problem)
    # One job each: pytest-xdist spreads the tests over the cores.
    shared = commands.Call((), run=RunOptions(jobs=1, store=folder / store), folder=folder)
    paths = [folder / each for each in solutions]
    found: dict[str, Callable[[], None]] = {}
    for path in paths or own_solvers(assignment, shared.toolchain(assignment), Progress()):
        label = path.relative_to(folder) if path.is_relative_to(folder) else path.name
        call = replace(shared, words=(assignment, str(path)))
        for case in open_store(folder / store, assignment).paths():
            replay = partial(commands.replay, options=ReplayOptions(case))
            found[f"{label}-{case.stem}"] = partial(_check, replay, call)
        for seed in range(1, seeds + 1):
            options = SearchOptions(seed, count=count, size=size)
            fuzz = partial(commands.fuzz, options=options, saved_first=False)
            found[f"{label}-seed{seed}"] = partial(_check, fuzz, call)
    return found


def _assignment(folder: Path, problem: Problem | str | Path) -> Assignment:
    if isinstance(problem, Problem):
        return assignment_of_named(problem, folder)
    file = folder / problem
    return resolve(str(file if file.suffix or file.is_dir() else problem), Amendments())


def _check(command: Callable[[commands.Call], Report], call: commands.Call) -> None:
    report = command(replace(call, progress=Progress()))
    if report.interrupted:
        raise KeyboardInterrupt
    with redirect_stdout(io.StringIO()) as text:
        if report.has_failure or report.is_unsure or any(each.error for each in report.results):
            show_report(report)
            pytest.fail(text.getvalue(), pytrace=False)
    for result in report.results:
        for warning in result.warnings if report.command == "replay" else ():
            warnings.warn(warning, stacklevel=2)
