"""Reading and writing a line for each item."""

from __future__ import annotations

import re
from typing import Any

from stress.describe.field import Inline
from stress.describe.fields.integer import INTEGER, Int
from stress.describe.fields.rows.row import Row
from stress.describe.fields.rows.tag import Tag
from stress.describe.node import Values
from stress.describe.reader import Reader


def as_lines(texts: list[str]) -> str:
    return "\n".join(texts) + "\n" if texts else ""


def read_lines(name: str, element: Inline, reader: Reader, count: int, scope: Values) -> list[Any]:
    items = _read_plain_integers(element, reader, count)
    for _ in range(count - len(items)):
        reader.start_line(name)
        items.append(element.read(reader, scope))
        reader.end_line(name)
    return items


def _read_plain_integers(element: Inline, reader: Reader, count: int) -> list[Any]:
    """A shortcut through the leading lines that have nothing to complain of but their values."""
    kinds = [part.columns for part in (element, *element.elements) if isinstance(part, Row)]
    patterns = [list(map(_pattern, columns)) for columns in kinds or [(element,)]]
    if count <= 0 or not all(map(all, patterns)):
        return []
    lines = reader.upcoming(count)
    is_plain = re.compile("|".join(map(" ".join, patterns))).fullmatch
    if not all(map(is_plain, lines)):
        lines = lines[: next(at for at, line in enumerate(lines) if not is_plain(line))]
    reader.line += len(lines)
    if len(set(map(len, kinds))) > 1:
        return [tuple(map(int, line.split())) for line in lines]
    numbers = map(int, " ".join(lines).split())
    return list(zip(*[numbers] * len(kinds[0]))) if kinds else list(numbers)


def _pattern(column: Inline) -> str:
    """Return a regular expression for a column of integers, and nothing for any other."""
    if isinstance(column, Tag) and type(column.value) is int:
        return column.text
    return INTEGER if isinstance(column, Int) else ""
