"""The few lines of a text, of any size, that are worth showing."""

import re
from dataclasses import dataclass

from stress.compare.builtin import shared_length
from stress.explain.text import counted, printable

#: An input up to this size is shown whole, so that it can be pasted.
WHOLE_INPUT_LINES = 50
WHOLE_INPUT_BYTES = 3000
#: Other texts are cut to these.
LINES = 12
LINE_BYTES = 160
PREVIEW_LINES = 8
PREVIEW_LINE_BYTES = 72
CONTEXT_LINES = 2
CONTEXT_BYTES = 30
#: Bare dots would pass for the floor of a maze.
CUT = "[...]"
LONGEST_WHOLE_TOKEN = 28
#: The bytes that go on with a character in UTF-8.
_INSIDE_CHARACTER = bytes(range(0x80, 0xC0))


@dataclass(frozen=True)
class ExcerptRow:
    """A printable line: `text`, then any marked part, then the rest."""

    text: str
    #: Empty where a token is missing; None where nothing is marked.
    marked: str | None = None
    rest: str = ""
    #: Our own words, such as "... 20 more lines".
    is_remark: bool = False
    #: In a dialogue, whose line it is.
    speaker: str = ""


def line_count(data: bytes) -> int:
    return data.count(b"\n") + (bool(data) and not data.endswith(b"\n"))


def is_shown_whole(text: bytes, longest: int = 0) -> bool:
    is_short = len(text) <= WHOLE_INPUT_BYTES and line_count(text) <= WHOLE_INPUT_LINES
    return is_short or len(text) <= longest


def of_input(text: bytes, longest: int = 0) -> list[ExcerptRow]:
    if is_shown_whole(text, longest):
        return head(text, len(text), len(text))
    return head(text, PREVIEW_LINES, PREVIEW_LINE_BYTES)


def head(data: bytes, lines: int = LINES, width: int = LINE_BYTES) -> list[ExcerptRow]:
    total = line_count(data)
    if total == 0:
        return [ExcerptRow("(nothing)", is_remark=True)]
    shown = data.split(b"\n", lines)[: min(lines, total)]
    return [
        *(ExcerptRow(start_of(line, width)) for line in shown),
        *_left_out(total - lines, "more"),
    ]


def tail(data: bytes, lines: int = LINES) -> list[ExcerptRow]:
    data = data.rstrip()
    shown = data.rsplit(b"\n", lines)[-lines:]
    rows = (ExcerptRow(start_of(line, LINE_BYTES)) for line in shown)
    return [*_left_out(line_count(data) - lines, "earlier"), *rows]


def both_ends(data: bytes) -> list[ExcerptRow]:
    """Python names an error in its last line, but Java and the sanitizers in their first."""
    data, opening = data.strip(b"\n"), 4
    if line_count(data) <= opening + LINES:
        return tail(data, opening + LINES)
    *first, rest = data.split(b"\n", opening)
    last = tail(rest, LINES - opening)[1:]
    hidden = _left_out(line_count(rest.rstrip()) - len(last), "more")
    return [*(ExcerptRow(start_of(line, LINE_BYTES)) for line in first), *hidden, *last]


def around(data: bytes, start: int, end: int, other: bytes = b"") -> list[ExcerptRow]:
    """Return the lines about the token at `data[start:end]`, with that token marked.

    A long token is shown from just before it differs from the `other` one.
    """
    token, cut = data[start:end], ""
    if (shared := shared_length(token, other)) > PREVIEW_LINE_BYTES - 10:
        token, cut = token[shared - CONTEXT_BYTES :].lstrip(_INSIDE_CHARACTER), CUT
    line_start = data.rfind(b"\n", 0, start) + 1
    earlier, before = data[:line_start], data[line_start:start]
    after, _, later = data[end:].partition(b"\n")
    context = LINES if line_count(data) <= LINES else CONTEXT_LINES
    width = LINE_BYTES if len(before) + len(after) <= PREVIEW_LINE_BYTES else CONTEXT_BYTES
    if len(before) > width:
        # The first piece may be the end of a token.
        before = re.sub(rb"^\S*\s*", CUT.encode() + b" ", before[-width - 1 :], count=1)
    above = earlier[:-1].rsplit(b"\n", context)[-context:] if earlier else []
    return [
        *_left_out(line_count(earlier) - context, "earlier"),
        *(ExcerptRow(start_of(line, PREVIEW_LINE_BYTES)) for line in above),
        ExcerptRow(
            printable(before), cut + start_of(token, PREVIEW_LINE_BYTES), start_of(after, width)
        ),
        *(head(later, context, PREVIEW_LINE_BYTES) if later else []),
    ]


def start_of(line: bytes, width: int) -> str:
    """Cut between tokens. Only a long token is cut inside, and then no space comes before CUT."""
    if len(line) <= width:
        return printable(line)
    last = line[: width + 1].rsplit(None, 1)[-1] if line[width : width + 1].strip() else b""
    if len(last) <= LONGEST_WHOLE_TOKEN:
        return printable(line[: width + 1 - len(last)].rstrip()) + f" {CUT}"
    return printable(line[: len(line[: width + 1].rstrip(_INSIDE_CHARACTER)) - 1]) + CUT


def _left_out(lines: int, which: str) -> list[ExcerptRow]:
    return (
        [ExcerptRow(f"... {counted(lines, f'{which} line')}", is_remark=True)] if lines > 0 else []
    )
