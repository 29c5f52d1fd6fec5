"""Every kind of checker behind one interface."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from stress.compare import builtin
from stress.compare.function import FunctionChecker
from stress.compare.spec import CheckerSpec, parse_checker
from stress.errors import StressError

if TYPE_CHECKING:
    from stress.run import Toolchain


@dataclass(frozen=True)
class Checker:
    #: Takes the input, the output and the answer, and returns why the output is wrong or None.
    #: The checker's own failure raises BrokenProgram.
    check: Callable[[bytes, bytes, bytes], str | None]


def load_checker(
    spec: str | Callable[[str, str, str], object],
    toolchain: Toolchain,
    arguments: Sequence[str] = (),
) -> Checker:
    """`arguments` go to a program, or are the flags of `kattis`."""
    if callable(spec):
        return Checker(FunctionChecker(spec).check)
    parsed = parse_checker(spec)
    if parsed.path is None:
        compare = _comparison(parsed, arguments)
        return Checker(lambda _input, output, answer: compare(output, answer))
    if parsed.kind == "function":
        return Checker(FunctionChecker.from_file(parsed.path, parsed.function).check)

    from stress.compare.program import ProgramChecker

    program = ProgramChecker(parsed.path, toolchain, arguments)
    return Checker(program.as_testlib if parsed.kind == "testlib" else program.as_kattis)


def _comparison(spec: CheckerSpec, flags: Sequence[str]) -> Callable[[bytes, bytes], str | None]:
    if spec.kind == "float":
        return partial(builtin.compare_floats, tolerance=spec.tolerance)
    if spec.kind == "kattis":
        try:
            return partial(builtin.compare_as_kattis, flags=builtin.parse_kattis_flags(flags))
        except ValueError as error:
            raise StressError(f"checker flags: {error}") from None
    return builtin.compare_lines if spec.kind == "lines" else builtin.compare_tokens
