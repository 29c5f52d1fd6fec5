"""A problem: its input, its reference, its limits and the solutions that it comes with."""

from __future__ import annotations

import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from types import NoneType
from typing import TYPE_CHECKING, cast

from stress.errors import DescriptionError

if TYPE_CHECKING:
    from stress.describe import Format
    from stress.describe.field import Field

_PATH = (str, PathLike)


@dataclass(frozen=True)
class Step:
    """One moment in the story of the right answer."""

    caption: str
    _: KW_ONLY
    #: The input's grid as it stands now, a sequence of cells per row.
    grid: Sequence[Sequence[str | int]] | None = None
    #: Cells as (row, column) from 0, or vertices by their number, to draw attention to.
    marks: Sequence[tuple[int, int] | int] = ()
    #: A short text beside each vertex, such as its distance.
    labels: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Subtask:
    """A part of the problem that gives all of its points or none."""

    name: str
    points: float
    #: By a field's name: its greatest value, (least, greatest), or a narrower field in its place.
    bounds: Mapping[str, int | tuple[int, int] | Field] = field(default_factory=dict)
    _: KW_ONLY
    #: Any further rule, as a function of the fields that it names.
    where: Callable[..., object] | None = None

    def __post_init__(self) -> None:
        from stress.describe.field import Field

        is_rule = self.where is None or (callable(self.where) and _has_signature(self.where))
        _require(self, "where", is_rule, "a function whose parameters name fields")
        _require(self, "name", isinstance(self.name, str), 'a text such as "small"')
        _require(self, "points", isinstance(self.points, Real), "a number")
        bounded = isinstance(self.bounds, Mapping) and all(
            isinstance(name, str) and (isinstance(bound, Field) or _is_bound(bound))
            for name, bound in self.bounds.items()
        )
        _require(self, "bounds", bounded, 'like {"N": 100} or {"N": (2, 100)}')


@dataclass(frozen=True)
class Problem:
    """Relative paths start from the folder of the file that defines the problem.

    A function (`reference`, `reference_fits`, `trace`) is given the fields that its parameters
    name. If they name the fields inside `Tests`, it is called once per test.
    """

    input: Format | None
    #: The slow, obviously right answer. A function prints or returns it: a tuple is one line,
    #: a list is a line per item.
    reference: Callable[..., object] | str | Path | None = None
    _: KW_ONLY
    #: Whether the reference is quick enough for an input. Past that, the first solver answers.
    reference_fits: Callable[..., bool] | None = None
    #: Correct programs that are fast enough for every input.
    solvers: Sequence[str | Path] = ()
    #: Known-wrong programs and the verdict that each earns.
    wrong: Mapping[str | Path, str] = field(default_factory=dict)
    #: Programs that earn part of the score: their points, or the subtasks that they must pass.
    partial: Mapping[str | Path, float | Collection[str]] = field(default_factory=dict)
    time_limit: float = 2.0
    memory_limit: int = 256
    #: Whether slower languages get more time.
    time_allowance: bool = True
    #: As for `--checker`, or a function of (input, output, answer) texts that returns a bool.
    #: One of (input, output) needs no answer.
    checker: str | Callable[..., object] = "tokens"
    #: As for `--interactor`, or a function of a `Solution` and the fields of the hidden input.
    interactor: str | Callable[..., object] | None = None
    #: How many times a solution may be started for one input.
    passes: int = 1
    name: str = ""
    title: str = ""
    #: A Markdown file.
    statement: str | Path | None = None
    #: A folder of NAME.in and NAME.ans.
    samples: str | Path | None = None
    subtasks: Sequence[Subtask] = ()
    trace: Callable[..., Iterable[Step]] | None = None

    def __post_init__(self) -> None:
        """A slip is named here, on the user's line, and not where the value is first used."""
        from stress.describe import Format

        for name in ("solvers", "subtasks"):
            if isinstance(items := getattr(self, name), Iterator):  # Such as `glob` gives.
                object.__setattr__(self, name, list(items))
        function = (Callable, NoneType)
        for name, kinds, wanted in (
            ("input", (Format, NoneType), "a Format"),
            ("reference", (*function, *_PATH), "a function or a file's name"),
            ("reference_fits", function, "a function"),
            ("trace", function, "a function"),
            ("checker", (str, Callable), 'a function or a text such as "float:1e-6"'),
            ("interactor", (str, *function), 'a function or a text such as "testlib:judge.cpp"'),
            ("time_allowance", (Integral,), "True or False"),
            ("name", (str, NoneType), "a text"),
            ("title", (str, NoneType), "a text"),
            ("statement", (*_PATH, NoneType), "a Markdown file's name"),
            ("samples", (*_PATH, NoneType), "a folder's name"),
        ):
            _require(self, name, isinstance(getattr(self, name), cast(type, kinds)), wanted)
        _require(self, "time_limit", _is_positive(self.time_limit), "a number above 0, in seconds")
        _require(self, "memory_limit", _is_positive(self.memory_limit), "a number above 0, in MB")
        _require(self, "passes", isinstance(self.passes, int) and self.passes > 0, "1 or more")
        _require(self, "solvers", _holds(self.solvers, _PATH), 'a list such as ["a.cpp"]')
        _require(self, "subtasks", _holds(self.subtasks, (Subtask,)), "a list of Subtask(...)")
        paired = isinstance(self.wrong, Mapping) and all(
            isinstance(path, _PATH) and isinstance(word, str) for path, word in self.wrong.items()
        )
        _require(self, "wrong", paired, 'like {"b.cpp": "WA"}')
        names = [subtask.name for subtask in self.subtasks]
        _require(self, "partial", bool(names or not self.partial), "empty without subtasks")
        totals: set[float] = {0}
        for subtask in self.subtasks if self.partial else ():
            totals |= {total + subtask.points for total in totals}
        scored = isinstance(self.partial, Mapping) and all(
            isinstance(path, _PATH)
            and (
                all(map(names.__contains__, own)) if isinstance(own, Collection) else own in totals
            )
            for path, own in self.partial.items()
        )
        wanted = 'like {"a.py": 30} or {"a.py": ["small"]}, with points or names of its subtasks'
        _require(self, "partial", scored, wanted)
        for name in ("reference", "reference_fits", "trace"):
            named = not callable(value := getattr(self, name)) or _has_signature(value)
            _require(self, name, named, "a function whose parameters name fields")

    @property
    def is_dialogue(self) -> bool:
        """Whether a solution is judged by what it is told and says, and not by one output."""
        return self.interactor is not None or self.passes > 1


def _require(owner: object, name: str, is_met: bool, wanted: str) -> None:
    if not is_met:
        given = reprlib.repr(getattr(owner, name))
        raise DescriptionError(f"{type(owner).__name__}'s {name} must be {wanted}, not {given}")


def _holds(items: object, kinds: tuple[type, ...]) -> bool:
    if isinstance(items, str) or not isinstance(items, Iterable):
        return False
    return all(isinstance(item, kinds) for item in items)


def _has_signature(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function)
    except ValueError:
        return False
    return True


def _is_positive(value: object) -> bool:
    return isinstance(value, Real) and float(value) > 0


def _is_bound(bound: object) -> bool:
    least, most = bound if isinstance(bound, tuple | list) and len(bound) == 2 else (None, bound)
    return isinstance(least, Real | None) and isinstance(most, Real)
