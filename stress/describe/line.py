"""Fields that share a line."""

from __future__ import annotations

from stress.describe.field import Inline, inline
from stress.describe.node import Node, Values
from stress.describe.reader import Reader, excerpt
from stress.errors import DescriptionError


class Line(Node):
    """Its items in order, with one space between them. A plain number or text is fixed."""

    def __init__(self, *items: Inline | int | str) -> None:
        if not items:
            raise DescriptionError('Line: it needs at least one field. A blank one is Line("")')
        self.items: list[Inline | str] = []
        for item in items:
            self.items += (
                str(item).split() if isinstance(item, (int, str)) else [inline(item, "Line")]
            )
        self.fields = tuple(item for item in self.items if isinstance(item, Inline))

    def parse_into(self, reader: Reader, scope: Values) -> None:
        names = [field.name for field in self.fields] or [f"the line {self.write({})[:-1]!r}"]
        reader.start_line(names[0])
        for item in self.items:
            if isinstance(item, Inline):
                item.parse_into(reader, scope)
            elif (found := reader.take(1, names[-1])[0]) != item:
                raise reader.error(names[-1], f"expected {item}, found {excerpt(found)}")
        reader.end_line(names[-1])

    def write(self, values: Values) -> str:
        texts = [
            item if isinstance(item, str) else item.write(values[item.name]) for item in self.items
        ]
        return " ".join(filter(None, texts)) + "\n"
