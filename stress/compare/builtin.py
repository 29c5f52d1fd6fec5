"""Comparisons of an output with an answer. Each returns why they differ, or None if they agree.

Exported packages carry a copy of this file, so it needs only Python 3.9's standard library.
"""

from __future__ import annotations

import math
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from io import BytesIO
from itertools import chain, zip_longest
from typing import NamedTuple

_PIECE_BYTES = 1 << 16
_SHOWN_BYTES = 40
_SPACE = re.compile(rb"\s")
_TOKEN = re.compile(rb"\S+")
_INTEGER = re.compile(rb"[+-]?\d+")
_NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_NAN = re.compile(rb"(?<!\S)[+-]?nan(?!\S)")


class Difference(NamedTuple):
    """Where a text has ended, its token is empty and lies just after its last one."""

    #: Counted from 0, over the whole text.
    token: int
    #: Counted from 1, in the actual output or, where that has ended, in the expected one.
    line: int
    expected: bytes
    actual: bytes
    expected_span: tuple[int, int]
    actual_span: tuple[int, int]
    #: Counted from 1, within `line`.
    token_in_line: int

    def __str__(self) -> str:
        contrast = _contrast(self.expected, self.actual)
        return f"line {self.line}, token {self.token_in_line}: {contrast}"


def first_difference(
    expected: bytes, actual: bytes, alike: Callable[[bytes, bytes], bool] = operator.eq
) -> Difference | None:
    """The first pair of tokens that are neither equal nor `alike`."""
    if expected == actual:
        return None
    start = _end_of_shared_pieces(expected, actual)
    pairs = zip_longest(_tokens(expected, start), _tokens(actual, start), fillvalue=b"")
    for index, (wanted, got) in enumerate(pairs):
        if wanted != got and not alike(wanted, got):
            skipped = _count_tokens(expected[:start])
            spans = _span(expected, start, index), _span(actual, start, index)
            text, span = (actual, spans[1]) if got else (expected, spans[0])
            line = text.count(b"\n", 0, span[0]) + 1
            before = _count_tokens(text[text.rfind(b"\n", 0, span[0]) + 1 : span[0]])
            return Difference(skipped + index, line, wanted, got, *spans, before + 1)
    return None


def compare_tokens(output: bytes, answer: bytes) -> str | None:
    difference = first_difference(answer, output)
    return None if difference is None else str(difference)


def compare_lines(output: bytes, answer: bytes) -> str | None:
    """Space counts, except at the end of a line or of the output."""
    if output == answer:
        return None
    wanted_lines, got_lines = (map(bytes.rstrip, BytesIO(t.rstrip())) for t in (answer, output))
    for number, (wanted, got) in enumerate(zip_longest(wanted_lines, got_lines), 1):
        if wanted != got:
            return f"line {number}: {_contrast(wanted, got, blank='a blank line')}"
    return None


def compare_any_case(output: bytes, answer: bytes) -> str | None:
    difference = first_difference(answer, output, same_but_for_case)
    return None if difference is None else str(difference)


def same_but_for_case(one: bytes, other: bytes) -> bool:
    first, second = (text.decode("utf-8", "surrogateescape").lower() for text in (one, other))
    return first == second


def compare_any_order(output: bytes, answer: bytes) -> str | None:
    """Each token must occur as often as in the answer, on whatever line."""
    if output == answer or not (found := first_miscounted(output, answer)):
        return None
    token, wanted, got = found
    return f"expected {wanted} of {_quoted(token)} in any order, got {got}"


def first_miscounted(output: bytes, answer: bytes) -> tuple[bytes, int, int] | None:
    """Return a token, and its different counts in the answer and in the output."""
    wanted, got = Counter(_tokens(answer, 0)), Counter(_tokens(output, 0))
    return next(((t, wanted[t], got[t]) for t in chain(got, wanted) if wanted[t] != got[t]), None)


#: By the name that `--checker` takes.
WITHOUT_OPTIONS = {
    "tokens": compare_tokens,
    "lines": compare_lines,
    "any-case": compare_any_case,
    "any-order": compare_any_order,
}


def compare_floats(output: bytes, answer: bytes, tolerance: float) -> str | None:
    """The error may be absolute or relative. Two integers must be equal, and nan never passes."""

    def alike(wanted: bytes, got: bytes) -> bool:
        if _INTEGER.fullmatch(wanted) and _INTEGER.fullmatch(got):
            return Decimal(wanted.decode()) == Decimal(got.decode())
        return _are_close(wanted, got, tolerance, tolerance)

    if difference := first_difference(answer, output, alike):
        return str(difference)
    lowered = output.lower()
    return "the output holds nan" if b"nan" in lowered and _NAN.search(lowered) else None


class KattisFlags(NamedTuple):
    """The options of the problem package format's default output validator."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None


def parse_tolerance(word: str) -> float:
    if not _NUMBER.fullmatch(word.encode()) or not 0 <= float(word) < math.inf:
        raise ValueError(f"a tolerance is a number from 0 up, such as 1e-6, not {word!r}")
    return float(word)


def parse_kattis_flags(arguments: Sequence[str]) -> KattisFlags:
    flags, words = KattisFlags(), iter(arguments)
    for word in words:
        if word == "case_sensitive":
            flags = flags._replace(case_sensitive=True)
        elif word == "space_change_sensitive":
            flags = flags._replace(space_change_sensitive=True)
        elif word == "float_absolute_tolerance":
            flags = flags._replace(absolute=parse_tolerance(next(words, "")))
        elif word == "float_relative_tolerance":
            flags = flags._replace(relative=parse_tolerance(next(words, "")))
        elif word == "float_tolerance":
            tolerance = parse_tolerance(next(words, ""))
            flags = flags._replace(absolute=tolerance, relative=tolerance)
        else:
            raise ValueError(f"the default output validator has no flag {word!r}")
    return flags


def compare_as_kattis(output: bytes, answer: bytes, flags: KattisFlags) -> str | None:
    """As on those judges, case is ignored by default and a tolerance covers integers too."""

    def alike(wanted: bytes, got: bytes) -> bool:
        if not flags.case_sensitive and wanted.lower() == got.lower():
            return True
        has_tolerance = flags.absolute is not None or flags.relative is not None
        return has_tolerance and _are_close(wanted, got, flags.absolute or 0, flags.relative or 0)

    if difference := first_difference(answer, output, alike):
        return str(difference)
    if flags.space_change_sensitive and output != answer:
        wanted, got = _TOKEN.sub(b"x", answer), _TOKEN.sub(b"x", output)
        if wanted != got:
            line = got.count(b"\n", 0, shared_length(wanted, got)) + 1
            return f"line {line}: the white space differs"
    return None


def escaped(text: str) -> str:
    """Safe on a terminal. Bytes that `surrogateescape` kept come out as \\xff."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return re.sub(r"\\udc([89a-f][0-9a-f])", r"\\x\1", shown)


def _are_close(wanted: bytes, got: bytes, absolute: float, relative: float) -> bool:
    if not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    target, error = float(wanted), abs(float(wanted) - float(got))
    allowed = max(absolute, relative * abs(target))
    # Rounding to binary must not reject an error of exactly the tolerance.
    slack = 2 * math.ulp(abs(target) + allowed) if allowed else 0
    return math.isfinite(error) and error <= allowed + slack


def _pieces(text: bytes, start: int) -> Iterator[bytes]:
    """Cut just after white space, so that a huge output is never split into tokens all at once."""
    while start < len(text):
        space = _SPACE.search(text, start + _PIECE_BYTES)
        end = space.end() if space else len(text)
        yield text[start:end]
        start = end


def _tokens(text: bytes, start: int) -> Iterator[bytes]:
    return chain.from_iterable(map(bytes.split, _pieces(text, start)))


def _count_tokens(text: bytes) -> int:
    return sum(len(piece.split()) for piece in _pieces(text, 0))


def _end_of_shared_pieces(one: bytes, other: bytes) -> int:
    end = 0
    for piece in _pieces(one, 0):
        if not (piece[-1:].isspace() and other.startswith(piece, end)):
            break
        end += len(piece)
    return end


def _span(text: bytes, start: int, index: int) -> tuple[int, int]:
    for piece in _pieces(text, start):
        tokens = piece.split()
        if index < len(tokens):
            offset = start + len(piece) - len(piece.split(None, index)[-1])
            return offset, offset + len(tokens[index])
        start, index = start + len(piece), index - len(tokens)
    end = len(text.rstrip())
    return end, end


def shared_length(one: bytes, other: bytes) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def _contrast(wanted: bytes | None, got: bytes | None, blank: str = "") -> str:
    """Shows both from a little before their first unequal byte."""
    shared = shared_length(wanted or b"", got or b"")
    start = shared - _SHOWN_BYTES // 2 if shared >= _SHOWN_BYTES else 0

    def show(text: bytes | None) -> str:
        if not text:
            return blank if blank and text is not None else "the end of the output"
        return _quoted(text, start)

    return f"expected {show(wanted)}, got {show(got)}"


def _quoted(text: bytes, start: int = 0) -> str:
    part = escaped(text[start : start + _SHOWN_BYTES].decode("utf-8", "surrogateescape"))
    return f"'{'...' * (start > 0)}{part}{'...' * (len(text) > start + _SHOWN_BYTES)}'"
