"""A tuple of fields, in which one may bound or count a later one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from math import prod
from operator import eq, itemgetter, le, mul
from typing import Any

from stress.describe.bounds import Constant, Expression, Max
from stress.describe.cut import Cut, Cuts
from stress.describe.drawing import Drawing
from stress.describe.field import COUNTLESS, Axes, Inline, Options, Slot, side_by_side
from stress.describe.fields.integer import Int
from stress.describe.fields.rows.columns import Columns, Items
from stress.describe.fields.rows.drawing import RANGES, draw_rows
from stress.describe.fields.rows.tag import Tag
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader


class Row(Columns):
    def _scope(self, row: Items, scope: Values) -> Values:
        if not self.leaders:
            return scope
        pairs = zip(self.columns, row)
        return {**scope, **{column.name: item for column, item in pairs if column in self.leaders}}

    def _by_column(self, rows: Sequence[Items]) -> Iterator[tuple[Inline, list[Any]]]:
        return ((column, list(map(itemgetter(at), rows))) for at, column in enumerate(self.columns))

    def _leaders_of(self, rows: Sequence[Items]) -> dict[str, list[int]]:
        places = {leader.name: self.columns.index(leader) for leader in self.leaders}
        return {name: list(map(itemgetter(at), rows)) for name, at in places.items()}

    def room(self) -> Expression | None:
        rooms = {part: part.room() or Constant(part.variety({})) for part in self.columns}
        for end in filter(self.follows, self.columns):
            start = end.low.offset() if isinstance(end, Int) else None
            if not isinstance(end, Int) or start is None or self.leaders != [start[0]]:
                return None
            if start[0] in end.high.variables or self.leaders[0] not in rooms:
                return None
            # At most this many ends for the first start, and one fewer for each later start.
            ends = Max(end.high - start[0].low - start[1] + 1, 0)
            rooms[end] = ends * (ends + 1) // 2
            del rooms[self.leaders[0]]
        return reduce(mul, rooms.values())

    def read(self, reader: Reader, scope: Values) -> Items:
        row: Items = ()
        for column in self.columns:
            # A leader is checked at once, since what follows computes with it.
            read = column.parse if column in self.leaders else column.read
            row += (read(reader, self._scope(row, scope)),)
        return row

    def check(self, value: Items, scope: Values) -> None:
        if len(value) != len(self.columns):
            raise Broken(self.name, f"expected {len(self.columns)} values, found {len(value)}")
        scope = self._scope(value, scope)
        for column, item in zip(self.columns, value):
            column.check(item, scope)

    def check_many(self, values: Sequence[Items], scope: Values) -> None:
        if self._has_tied_lists or set(map(len, values)) != {len(self.columns)}:
            super().check_many(values, scope)
            return
        leaders = self._leaders_of(values)
        for column, items in self._by_column(values):
            if isinstance(column, Int) and self.follows(column):
                lows, highs = self.limits_by_row(column, leaders, scope)
                if not (all(map(le, lows, items)) and all(map(le, items, highs))):
                    super().check_many(values, scope)  # It names the row and the bound.
            else:
                column.check_many(items, scope)

    def write(self, value: Items) -> str:
        texts = (column.write(item) for column, item in zip(self.columns, value))
        return " ".join(filter(None, texts))

    def write_many(self, values: Sequence[Items]) -> list[str]:
        if not all(isinstance(column, (Int, Tag)) for column in self.columns):
            texts = [column.write_many(items) for column, items in self._by_column(values)]
            rows = (filter(None, row) for row in zip(*texts))
            return list(map(" ".join, zip(*texts) if all(map(all, texts)) else rows))
        template = " ".join(["%s"] * len(self.columns))
        return list(map(template.__mod__, map(tuple, values)))

    def draw_many(self, drawing: Drawing, count: int, scope: Values, axis: str) -> list[Items]:
        return draw_rows(self, drawing, count, scope)

    def axes_of_many(self, axis: str) -> Axes:
        axes: Axes = {f"{self.name}.ranges": RANGES} if self.has_ranges else {}
        for column in self.columns:
            if not self._is_end(column):
                axes.update(column.axes_of_many(self.column_axis(column)))
        return axes

    def best_options_of_many(self, axis: str, count: Expression) -> list[Options]:
        ranges = [{f"{self.name}.ranges": option} for option in RANGES if self.has_ranges]
        free = [
            part for part in self.columns if part not in self.leaders and not self._is_end(part)
        ]
        lists = [part.best_options_of_many(self.column_axis(part), count) for part in free]
        return side_by_side([ranges, *lists])

    def variety(self, scope: Values) -> int:
        return min(COUNTLESS, prod(column.variety(scope) for column in self.columns))

    def every(self, scope: Values) -> Iterator[Items]:
        rows: list[Items] = [()]
        for column in self.columns:
            rows = [(*row, item) for row in rows for item in column.every(self._scope(row, scope))]
        return iter(rows)

    def weight_many(self, values: Sequence[Items]) -> int:
        return sum(column.weight_many(items) for column, items in self._by_column(values))

    def least_weight(self, scope: Values) -> int:
        return sum(column.least_weight(scope) for column in self.columns)

    def touched(self, value: Items, scope: Values) -> set[str]:
        scope = self._scope(value, scope)
        return set().union(*(part.touched(item, scope) for part, item in zip(self.columns, value)))

    def touched_many(self, values: Sequence[Items], scope: Values) -> set[str]:
        if self._has_tied_lists:
            return super().touched_many(values, scope)
        leaders, touched = self._leaders_of(values), set()
        for column, items in self._by_column(values):
            if isinstance(column, Int) and self.follows(column):
                limits = zip(column.bound_names(), self.limits_by_row(column, leaders, scope))
                touched |= {name for name, ends in limits if any(map(eq, ends, items))}
            else:
                touched |= column.touched_many(items, scope)
        return touched

    def marks(self, value: Items, graph: str) -> list[int]:
        return [v for column, item in zip(self.columns, value) for v in column.marks(item, graph)]

    def numbers_many(self, values: Sequence[Items]) -> list[int]:
        return [d for column, items in self._by_column(values) for d in column.numbers_many(items)]

    def slots_many(self, values: Sequence[Items], scope: Values) -> list[Slot]:
        columns = self._by_column(values)
        return [slot for column, items in columns for slot in column.slots_many(items, scope)]

    def with_numbers_many(self, values: Sequence[Items], numbers: Iterator[int]) -> list[Items]:
        columns = self._by_column(values)
        return list(zip(*[column.with_numbers_many(items, numbers) for column, items in columns]))

    def cut(self, value: Items, cuts: Cuts, scope: Values) -> Items:
        row: Items = ()
        for column, item in zip(self.columns, value):
            row += (column.cut(item, cuts, self._scope(row, scope)),)
        return row

    def cut_many(self, values: Sequence[Items], cuts: Cuts, scope: Values) -> list[Items]:
        if self.leaders:
            return super().cut_many(values, cuts, scope)
        columns = self._by_column(values)
        return list(zip(*[column.cut_many(items, cuts, scope) for column, items in columns]))

    def other_cuts(self, value: object, count: str, cut: Cut, scope: Values) -> Iterator[Cut]:
        for column in self.columns:
            yield from column.other_cuts(None, count, cut, scope)

    def lost(self, values: Sequence[Items], cuts: Cuts, distinct: bool) -> set[int]:
        columns = self._by_column(values)
        return set().union(*(column.lost(items, cuts, False) for column, items in columns))

    def trimmed(self, value: Items) -> Iterator[Items]:
        for at, column in enumerate(self.columns):
            for item in column.trimmed(value[at]):
                counts = column.measure(item)
                row = zip(self.columns, (*value[:at], item, *value[at + 1 :]))
                yield tuple(
                    counts.get(part.name, old) if part in self.leaders else old for part, old in row
                )
