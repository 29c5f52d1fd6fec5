"""The checks behind the pytest plugin's marker."""

import io
import os
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from stress.api import commands
from stress.api.enclosing import enclosed
from stress.api.functions import Function, with_functions
from stress.api.options import ReplayOptions, RunOptions, SearchOptions
from stress.assignment import Assignment
from stress.cache import DEFAULT_STORE
from stress.errors import FoundCode, StressError
from stress.explain.terminal import show_report
from stress.load import Amendments, assignment_of_named, found_code, load_package, resolve
from stress.problem import Problem
from stress.progress import Progress
from stress.search import Report, open_store, own_solvers
from stress.shell import join_command


def checks(
    test: pytest.Function,
    problem: Problem | str | Path,
    *solutions: str | Path | Callable[..., object],
    count: int = 300,
    seeds: int = 2,
    size: str | None = None,
    store: str | Path = DEFAULT_STORE,
) -> dict[str, Callable[[], None]]:
    """By test id. Relative paths start from the test file's folder."""
    files = [each for each in solutions if not callable(each)]
    for each in (store, *files, *([] if isinstance(problem, Problem) else [problem])):
        if not isinstance(each, str | os.PathLike):
            raise StressError(f"the marker of {test.name} takes a file's name, not {each!r}")
    folder, (assignment, word) = test.path.parent, _assignment(test, problem)
    # One job each: pytest-xdist spreads the tests over the cores.
    shared = commands.Call((), run=RunOptions(jobs=1, store=folder / store), folder=folder)
    given = [Function(each) if callable(each) else folder / each for each in solutions]
    found: dict[str, Callable[[], None]] = {}
    labels: list[str] = []
    for one in given or own_solvers(assignment, shared.toolchain(assignment), Progress()):
        is_near = isinstance(one, Path) and one.is_relative_to(folder)
        labels.append(label := os.path.relpath(str(one), folder) if is_near else one.name)
        label += f"{labels.count(label)}" * (labels.count(label) > 1)
        words = (word, one if isinstance(one, Function) else str(one))
        for case in open_store(folder / store, assignment).paths():
            replay = partial(with_functions, commands.replay, words, options=ReplayOptions(case))
            found[f"{label}-{case.stem}"] = partial(_check, replay, shared)
        for seed in range(1, seeds + 1):
            options = SearchOptions(seed, count=count, size=size)
            fuzz = partial(commands.fuzz, saved_first=False)
            search = partial(with_functions, fuzz, words, options=options)
            found[f"{label}-seed{seed}"] = partial(_check, search, shared)
    return found


def _assignment(
    test: pytest.Function, problem: Problem | str | Path
) -> tuple[Assignment, Assignment | str]:
    """The problem, and what stands for it in a command. A description is left to the sandbox."""
    folder = test.path.parent
    if isinstance(problem, Problem):
        rerun = join_command(["pytest", f"{test.path}::{test.nodeid.partition('::')[2]}"])
        named = replace(problem, name=problem.name or f"{test.path.stem}-{test.originalname}")
        return (made := assignment_of_named(named, folder, rerun)), made
    file = folder / problem
    word = str(file if file.suffix or file.is_dir() else problem)
    if found_code(word, may_be_a_solution=False):
        return load_package(file, described=False), word
    return (resolved := resolve(word, Amendments())), resolved


def _check(command: "partial[Report]", call: commands.Call) -> None:
    try:
        is_interrupted, failure, remarks = _outcome(command, call)
    except FoundCode as found:
        flags = {**vars(call.run), **vars(command.keywords["options"]), "words": command.args[1]}
        again = partial(_outcome, command, call)
        is_interrupted, failure, remarks = enclosed(again, found, flags, folder=call.folder)
    if is_interrupted:
        raise KeyboardInterrupt
    if failure:
        pytest.fail(failure, pytrace=False)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)


def _outcome(command: "partial[Report]", call: commands.Call) -> tuple[bool, str, list[str]]:
    report = command(replace(call, progress=Progress()))
    with redirect_stdout(io.StringIO()) as text:
        if report.has_failure or report.is_unsure or any(each.error for each in report.results):
            show_report(report)
    results = report.results if report.command == "replay" else ()
    return report.interrupted, text.getvalue(), [w for each in results for w in each.warnings]
