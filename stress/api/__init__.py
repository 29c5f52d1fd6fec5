"""The commands as functions: `api.fuzz("fire", "a.cpp", seed=1, count=500).results[0].verdict`.

Positional arguments are the command's, and keywords are its options. Each call runs in a process
of its own, so it prints nothing, works from any thread, and leaves the caller as it was.
"""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from stress.api import options as groups
from stress.errors import FoundCode, StressError
from stress.problem import Problem

__all__ = ["JsonObject", "export", "fuzz", "hunt", "replay", "score", "shrink"]
#: For our own front ends.
PUBLIC_MODULES = ("commands", "editor", "enclosing", "files_read", "functions", "options")

#: A problem's name or file, a `Problem` itself, or a solution, which may be a function.
Word: TypeAlias = "str | os.PathLike[str] | Problem | Callable[..., object]"


class JsonObject(dict[str, Any]):
    """An object of the command's JSON, whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"no {name!r} here, only: {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*self]


def fuzz(*words: Word, **options: Any) -> JsonObject:
    """Find the smallest input that breaks each solution, and save it."""
    return _run("fuzz", groups.FuzzOptions, words, options)


def shrink(*words: Word, **options: Any) -> JsonObject:
    """Shrink the failing file `input`, and save the result."""
    return _run("shrink", groups.ShrinkOptions, words, options)


def replay(*words: Word, **options: Any) -> JsonObject:
    """Run solutions on the saved cases, or on `cases`."""
    return _run("replay", groups.ReplayOptions, words, options)


def hunt(*words: Word, **options: Any) -> JsonObject:
    """Find the inputs on which a solution is slowest and largest."""
    return _run("hunt", groups.SearchOptions, words, options)


def export(*words: Word, **options: Any) -> JsonObject:
    """Write a suite to `out` that fails every wrong solution."""
    return _run("export", groups.ExportOptions, words, options)


def score(*words: Word, **options: Any) -> JsonObject:
    """Report what existing tests catch."""
    return _run("score", groups.ScoreOptions, words, options)


def _run(name: str, own: type, words: tuple[Word, ...], keywords: dict[str, Any]) -> JsonObject:
    import json

    from stress.workers import LocalWorkers, holding

    options: list[object] = [
        groups.take(each, keywords) for each in (groups.ProblemOptions, groups.RunOptions, own)
    ]
    if keywords:
        raise StressError(f"{name} has no option {next(iter(keywords))!r}")
    try:
        given = [_word(each, name) for each in words]
    except TypeError as error:
        raise StressError(f"{name} takes a problem and solutions, one by one: {error}") from None
    with LocalWorkers(holding(given, options), may_fork=False, quiet=True) as worker:
        report: JsonObject = json.loads(worker.call(_carry_out, name), object_hook=JsonObject)
    if "error" in report:  # A solution that could not be run. The others were judged.
        raise StressError(report.error, report=report)
    return report


def _word(word: Word, command: str) -> object:
    if not callable(word):
        return word if isinstance(word, Problem) else os.fspath(word)
    if command in ("export", "score"):
        raise StressError(f"{command} takes programs, as a judge does, and no function")
    from stress.api.functions import Function

    return Function(word)


def _carry_out(words: list[Any], options: list[Any], name: str) -> str:
    import json

    from stress.api import commands
    from stress.api.editor import add_counterexamples
    from stress.api.functions import with_functions
    from stress.search import Report

    problem, run, own = options
    try:
        report = with_functions(
            getattr(commands, name), words, commands.Call((), problem, run), own
        )
        if run.add_test and isinstance(report, Report):
            report = replace(report, notices=(*report.notices, *add_counterexamples(report)))
        commands.save_page(report, run)
    except FoundCode as found:
        from stress.api.enclosing import enclosed

        flags = {key: value for group in options for key, value in vars(group).items()}
        return str(
            enclosed(partial(_carry_out, words, options, name), found, flags | {"words": words})
        )
    except OSError as error:
        raise StressError.of(error) from None
    return json.dumps(commands.as_json(report))
