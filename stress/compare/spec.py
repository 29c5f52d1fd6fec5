"""The word that names a checker, as in `--checker float:1e-6`."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from stress.compare.builtin import parse_tolerance
from stress.errors import StressError


@dataclass(frozen=True)
class CheckerSpec:
    """`kattis` with no path is the package format's default output validator."""

    kind: Literal[
        "tokens", "lines", "any-case", "any-order", "float", "function", "testlib", "kattis", "none"
    ]
    path: Path | None = None
    function: str = ""
    tolerance: float = 0.0
    #: The program sees no white space at the ends of lines, nor after the last one.
    is_trimmed: bool = False

    def __str__(self) -> str:
        if self.kind == "float":
            return f"float:{self.tolerance!r}"
        if self.kind == "function":
            return f"{self.path}:{self.function}"
        kind = "trimmed" if self.is_trimmed else self.kind
        return f"{kind}:{self.path}" if self.path else kind


def parse_checker(spec: str) -> CheckerSpec:
    match spec.partition(":"):
        case ("tokens" | "lines" | "any-case" | "any-order" | "kattis" | "none" as kind, "", ""):
            return CheckerSpec(kind)
        case ("testlib" | "kattis" as kind, _, program) if program:
            return CheckerSpec(kind, Path(program))
        case ("trimmed", _, program) if program:
            return CheckerSpec("testlib", Path(program), is_trimmed=True)
        case ("float", ":", tolerance):
            try:
                return CheckerSpec("float", tolerance=_sensible_tolerance(tolerance))
            except ValueError as error:
                raise StressError(f"checker {spec!r}: {error}") from None
    file, _, function = spec.rpartition(":")
    if file.endswith(".py") and function.isidentifier():
        return CheckerSpec("function", Path(file), function)
    raise StressError(
        f"unknown checker {spec!r}: use tokens, lines, any-case, any-order, float:EPS, "
        "FILE.py:FUNCTION, testlib:PROGRAM, kattis:PROGRAM or none"
    )


def parse_interactor(spec: str) -> CheckerSpec:
    """An interactor is named as a checker is, and always has a path."""
    with suppress(StressError):
        if (parsed := parse_checker(spec)).path and not parsed.is_trimmed:
            return parsed
    raise StressError(
        f"unknown interactor {spec!r}: use testlib:PROGRAM (it exits with 0 to accept), "
        "kattis:PROGRAM (with 42) or FILE.py:FUNCTION"
    )


def _sensible_tolerance(word: str) -> float:
    """The error may be relative, so from 1 up, 0.0 would pass for every answer."""
    tolerance = parse_tolerance(word)
    if tolerance < 1:
        return tolerance
    # Either a count of digits, as in float:6, or an exponent that lost its sign.
    digits = tolerance if word.isdecimal() and tolerance <= 18 else math.log10(tolerance)
    raise ValueError(
        f"a tolerance of {word} accepts 0.0 for any answer. "
        f"Did you mean float:1e-{round(digits) or 6}?"
    )
