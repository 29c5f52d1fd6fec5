"""Fields that share a line."""

from __future__ import annotations

from stress.describe.field import Inline, inline
from stress.describe.node import Node, Values
from stress.errors import DescriptionError


class Line(Node):
    """Its fields in order, with one space between them."""

    def __init__(self, *fields: Inline) -> None:
        if not fields:
            raise DescriptionError("Line: it needs at least one field")
        self.fields = tuple(inline(field, "Line") for field in fields)

    def write(self, values: Values) -> str:
        texts = [field.write(values[field.name]) for field in self.fields]
        return " ".join(filter(None, texts)) + "\n"
