"""The columns of a row, and which of them bound or count later ones."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from stress.describe.bounds import Expression, Variable
from stress.describe.demands import Solver
from stress.describe.field import Bulk, Inline, inline
from stress.describe.fields.integer import Int
from stress.describe.fields.rows.tag import Tag
from stress.describe.node import Values
from stress.errors import DescriptionError

Items = tuple[Any, ...]


class Columns(Bulk):
    def __init__(self, name: str, columns: Sequence[Inline | int | str]) -> None:
        if not columns:
            raise DescriptionError(f"{name}: a row needs at least one column")
        self.name = name
        fields = [
            Tag(name, column) if isinstance(column, (int, str)) else inline(column, name)
            for column in columns
        ]
        for at, (field, after) in enumerate(zip(fields, fields[1:])):
            if field.runs_on and isinstance(after, Tag) and _is_uncounted(field, fields):
                fields[at] = field.ended_by(after.text)
        self.elements = self.columns = tuple(fields)
        #: The columns that a later one refers to.
        self.leaders = [
            column
            for index, column in enumerate(self.columns)
            if isinstance(column, Int)
            and any(column in later.references for later in self.columns[index + 1 :])
        ]
        integers = [column for column in self.columns if isinstance(column, Int)]
        tied = [column for column in integers if column in self.leaders or self.follows(column)]
        lists = [part for part in self.columns if part not in integers and self.follows(part)]
        self._has_tied_lists = bool(lists)
        #: Keeps a leader to the values that leave its followers some.
        self.solver = Solver(tied, [demand for part in lists for demand in part.demands()])

    @property
    def references(self) -> list[Variable]:
        return [variable for variable in super().references if variable not in self.leaders]

    def follows(self, column: Inline) -> bool:
        return any(variable in self.leaders for variable in column.references)

    def limits_by_row(
        self, column: Int, leaders: Mapping[str, Sequence[int]], scope: Values
    ) -> tuple[Iterable[int], Iterable[int]]:
        """Return a column's least and greatest value in each row, given the leaders' columns."""

        def by_row(bound: Expression, side: int) -> Iterable[int]:
            if not any(variable in self.leaders for variable in bound.variables):
                return repeat(bound.span(scope)[side])
            if offset := bound.offset():
                return (leader + offset[1] for leader in leaders[offset[0].name])
            rows = zip(*leaders.values())
            return (bound.span({**scope, **dict(zip(leaders, row))})[side] for row in rows)

        return by_row(column.low, 0), by_row(column.high, 1)

    def column_axis(self, column: Inline) -> str:
        return f"{self.name}.{column.name if len(self.columns) > 1 else 'values'}"

    @property
    def has_ranges(self) -> bool:
        return any(map(self._is_end, self.columns))

    def _is_end(self, column: Inline) -> bool:
        """Whether it ends a range that an earlier column starts."""
        return isinstance(column, Int) and self.follows(column)


def _is_uncounted(field: Inline, columns: Sequence[Inline]) -> bool:
    return isinstance(count := field.counts[0], Int) and count not in columns
