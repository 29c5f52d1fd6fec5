"""The built-in problems, their files and their references' answers."""

from importlib import import_module
from pathlib import Path

import pytest

from stress.built_in import reference
from stress.describe import call

FOLDERS = {
    path.parent.name.replace("_", "-"): path.parent
    for path in sorted(Path(reference.__path__[0]).glob("*/reference.py"))
}
PROBLEMS = {
    name: import_module(f"stress.built_in.reference.{path.name}").PROBLEM
    for name, path in FOLDERS.items()
}
VERDICTS = {
    (name, Path(path).name): verdict
    for name, problem in PROBLEMS.items()
    for path, verdict in problem.wrong.items()
}
SOLVERS = [(name, solver) for name, problem in PROBLEMS.items() for solver in problem.solvers]
NEEDS = {".cpp": ["g++"], ".java": ["javac", "java"]}


def programs(pairs):
    """Test parameters for (problem, file name) pairs. Compiling makes a test slow."""
    return [pytest.param(name, file, marks=_marks(Path(file).suffix)) for name, file in pairs]


def _marks(suffix):
    return [pytest.mark.slow, pytest.mark.needs(*NEEDS[suffix])] if suffix in NEEDS else []


def wrong_source(name, file):
    return FOLDERS[name] / "wrong" / file


def reference_fits(name, values):
    fits = PROBLEMS[name].reference_fits
    return fits is None or all(call(fits, values))


def reference_answer(name, values):
    lines = []
    for result in call(PROBLEMS[name].reference, values):
        lines += result if isinstance(result, list) else [result]
    rows = [line if isinstance(line, tuple) else [line] for line in lines]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
