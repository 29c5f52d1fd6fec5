"""Every kind of checker behind one interface."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap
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
    #: With None for the answer, a built-in comparison accepts, and a user's checker that needs
    #: one is given the output in its place. The checker's own failure raises BrokenProgram.
    check: Callable[[bytes, bytes, bytes | None], str | None]
    #: Whether it can reject an output where there is no answer.
    judges_without_answer: bool = True
    #: Whether an answer would tell it more.
    needs_answer: bool = True
    #: Ends its processes. A later check starts them again.
    close: Callable[[], None] = lambda: None
    #: How many of the first outputs are right, as far as that is quicker to tell all at once.
    leading_accepted: Callable[[Iterable[tuple[bytes, bytes, bytes | None]]], int] = lambda _: 0


def load_checker(
    spec: str | Callable[..., object], toolchain: Toolchain, arguments: Sequence[str] = ()
) -> Checker:
    """`arguments` go to a program, or are the flags of `kattis`."""
    if callable(spec):
        return _of_function(FunctionChecker(spec))
    parsed = parse_checker(spec)
    if parsed.kind == "none":
        return Checker(lambda *_: None, judges_without_answer=False, needs_answer=False)
    if parsed.path is None:
        compare = _comparison(parsed, arguments)
        return Checker(
            lambda _input, output, answer: None if answer is None else compare(output, answer),
            judges_without_answer=False,
        )
    if parsed.kind == "function":
        return _of_function(FunctionChecker.from_file(parsed.path, parsed.function))

    from stress.compare.program import ProgramChecker

    program = ProgramChecker(parsed.path, toolchain, arguments)
    check = program.as_testlib if parsed.kind == "testlib" else program.as_kattis
    at_once = partial(program.leading_accepted, parsed.kind == "testlib")
    if parsed.is_trimmed:
        return Checker(
            lambda *texts: check(*_trimmed(*texts)),
            close=program.close,
            leading_accepted=lambda outputs: at_once(starmap(_trimmed, outputs)),
        )
    return Checker(check, close=program.close, leading_accepted=at_once)


def _trimmed(
    input: bytes, output: bytes, answer: bytes | None
) -> tuple[bytes, bytes, bytes | None]:
    def trim(text: bytes) -> bytes:
        return b"\n".join(line.rstrip() for line in text.rstrip().split(b"\n"))

    return input, trim(output), answer and trim(answer)


def _of_function(function: FunctionChecker) -> Checker:
    return Checker(function.check, needs_answer=function.needs_answer)


def _comparison(spec: CheckerSpec, flags: Sequence[str]) -> Callable[[bytes, bytes], str | None]:
    if spec.kind == "float":
        return partial(builtin.compare_floats, tolerance=spec.tolerance)
    if spec.kind == "kattis":
        try:
            return partial(builtin.compare_as_kattis, flags=builtin.parse_kattis_flags(flags))
        except ValueError as error:
            raise StressError(f"checker flags: {error}") from None
    return builtin.WITHOUT_OPTIONS[spec.kind]
