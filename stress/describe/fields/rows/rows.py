"""A list of lines, and the rules that hold between them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any, Union

from stress.describe.bounds import Bound, Expression, expression
from stress.describe.demands import Demand
from stress.describe.drawing import Drawing, Rejected
from stress.describe.field import Axes, Inline, Options, side_by_side
from stress.describe.fields.integer import Int
from stress.describe.fields.repeated import Repeated, first_repeat
from stress.describe.fields.rows.drawing import draw_column, draw_rows
from stress.describe.fields.rows.lines import as_lines, read_lines
from stress.describe.fields.rows.ranges import NESTINGS, Ranges
from stress.describe.fields.rows.references import REFERENCES, alike_columns, referring_back
from stress.describe.fields.rows.row import Row
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader, excerpt
from stress.describe.styles.numbers import lowered_to_sum, raised_to_sum
from stress.errors import DescriptionError

Total = Union[Bound, tuple[Bound, Bound]]


class OnLines(Repeated):
    """A line for each value of its element."""

    def read(self, reader: Reader, scope: Values) -> list[Any]:
        least, most = self.count.span(scope)
        count = least if least == most else reader.lines_before(self.terminator)
        return read_lines(self.name, self.element, reader, count, scope)

    def write(self, value: list[Any]) -> str:
        return as_lines(self.element.write_many(value))

    def draw(self, drawing: Drawing, scope: Values) -> list[Any]:
        rows = self.draw_items(drawing, self.count.evaluate(scope), scope)
        if self._may_refer_back and (places := alike_columns(self._kinds, scope)):
            option = drawing.option(f"{self.name}.references", REFERENCES, 0.15)
            rows = referring_back(rows, places, option, drawing.random, scope) if option else rows
        return self.without_terminator(rows, drawing, may_repeat=not self.distinct)

    @property
    def _kinds(self) -> list[Row]:
        parts = [self.element, *self.element.elements]
        return [part for part in parts if isinstance(part, Row)]

    @cached_property
    def _may_refer_back(self) -> bool:
        return not self.distinct and bool(alike_columns(self._kinds, {}))

    def axes(self) -> Axes:
        references = {f"{self.name}.references": REFERENCES} if self._may_refer_back else {}
        return super().axes() | references

    def best_options(self) -> list[Options]:
        """References are among the unremarkable values of the third entry."""
        best = super().best_options()
        for turn, option in enumerate(REFERENCES if self._may_refer_back else ()):
            best.insert(3 + 4 * turn, {**best[:3][-1], f"{self.name}.references": option})
        return best


class Rows(OnLines):
    """`count` lines. One column gives a list of its values, and more give a list of tuples.

    `distinct` and `sorted` are True for whole rows, or else one column. `total` gives a column or a
    length its greatest sum, or (least, greatest). `ranges` is "disjoint", "touching" or "nested".
    """

    def __init__(
        self,
        name: str,
        count: Bound,
        *columns: Inline | int | str,
        distinct: bool | Inline = False,
        sorted: bool | Inline = False,
        total: Mapping[Int, Total] | None = None,
        ranges: str | None = None,
    ) -> None:
        self.row = row = Row(name, columns)
        self._given, self._is_single = columns, len(columns) == 1
        is_whole = not isinstance(distinct, Inline) or self._is_single
        super().__init__(
            name, count, row.columns[0] if self._is_single else row, is_whole and bool(distinct)
        )
        self.distinct_column = None if is_whole else self.place(distinct, "distinct")
        self.sorted_column = self.place(sorted, "sorted") if isinstance(sorted, Inline) else None
        self.sorted = bool(sorted)
        self.ranges = None if ranges is None else Ranges(row, ranges)
        self.totals: dict[Int, tuple[Expression | None, Expression]] = {}
        for part, ends in (total or {}).items():
            least, most = ends if isinstance(ends, tuple) else (None, ends)
            self.totals[part] = (
                None if least is None else expression(least, name),
                expression(most, name),
            )
        self.bounds = tuple(end for ends in self.totals.values() for end in ends if end)
        ruled = [row.columns[self.place(part, "a total")] for part in self.totals]
        ruled += [] if self.distinct_column is None else [row.columns[self.distinct_column]]
        for column in ruled:
            if row.follows(column) or (self.ranges and column is self.ranges.start):
                raise DescriptionError(
                    f"{name}: {column.name} is tied to another column; use Custom for this rule"
                )

    def place(self, part: object, rule: str) -> int:
        """Of a column, or for a total of the column whose length it is."""
        is_total = rule == "a total"
        places = [at for at, column in enumerate(self._given) if column is part]
        if is_total and not places:
            places = [
                at
                for at, c in enumerate(self.row.columns)
                if c.measures_itself and c.counts[0] is part
            ]
        if len(places) != 1 or (is_total and not isinstance(part, Int)):
            kind = (
                "one of its Int columns, or the length of one" if is_total else "one of its columns"
            )
            raise DescriptionError(f"{self.name}: {rule} takes {kind}, not {part!r}")
        return places[0]

    def _column(self, rows: list[Any], at: int) -> list[Any]:
        return rows if self._is_single else list(map(itemgetter(at), rows))

    def _sum(self, rows: list[Any], part: Int) -> int:
        at = self.place(part, "a total")
        items = self._column(rows, at)
        return sum(items if self._given[at] is part else map(len, items))

    def _in_order(self, rows: list[Any]) -> list[Any]:
        if not self.sorted:
            return rows
        return sorted(
            rows,
            key=None
            if self.sorted_column is None or self._is_single
            else itemgetter(self.sorted_column),
        )

    def demands(self) -> list[Demand]:
        demands, count = super().demands(), self.count
        if self.distinct_column is not None:
            demands += self._unique_column(self.row.columns[self.distinct_column]).demands()
        for part, (least, most) in self.totals.items():
            complaint = (
                f"the total of {part} must be at least {{least}}, but can be at most {{most}}"
            )
            pairs = (count * part.low, most), (least, count * part.high), (least, most)
            demands += [Demand(self.name, a, b, complaint) for a, b in pairs if a]
        return demands + ([self.ranges.demand(count)] if self.ranges else [])

    def _unique_column(self, column: Inline) -> Repeated:
        items = Repeated(self.name, self.count, column, distinct=True)
        items.axis = self.row.column_axis(column)
        return items

    def check(self, value: list[Any], scope: Values) -> None:
        super().check(value, scope)
        if self.distinct_column is not None:
            items = self._column(value, self.distinct_column)
            if (
                at := first_repeat(self.row.columns[self.distinct_column].write_many(items))
            ) is not None:
                raise Broken(self.name, f"{excerpt(items[at])} appears twice", at)
        keys = value if self.sorted_column is None else self._column(value, self.sorted_column)
        for at in range(1, len(keys) if self.sorted else 0):
            if keys[at] < keys[at - 1]:
                rule = f"not sorted: {excerpt(keys[at])} follows {excerpt(keys[at - 1])}"
                raise Broken(self.name, rule, at)
        for part, (least, most) in self.totals.items():
            total = self._sum(value, part)
            if least and total < least.evaluate(scope):
                raise Broken(
                    self.name, f"the total of {part} is {total}, less than {least.evaluate(scope)}"
                )
            if total > most.evaluate(scope):
                raise Broken(
                    self.name,
                    f"the total of {part} is {total}, greater than {most.evaluate(scope)}",
                )
        if self.ranges:
            self.ranges.check(list(map(itemgetter(*self.ranges.places), value)))

    def draw(self, drawing: Drawing, scope: Values) -> list[Any]:
        if not self._has_ruled_columns:
            return self._in_order(super().draw(drawing, scope))
        given = self._ruled_columns(drawing, scope)
        rows: list[Any] = draw_rows(self.row, drawing, self.count.evaluate(scope), scope, given)
        rows = [row[0] for row in rows] if self._is_single else rows
        if self.distinct:
            rows = list(dict(zip(self.element.write_many(rows), rows)).values())
            if len(rows) < self.count.evaluate(scope):
                self.lower_count(drawing, len(rows), scope)
        try:
            # The rules are met one by one, and a rare input meets them only apart.
            self.check(rows := self._in_order(rows), scope)
        except Broken as broken:
            raise Rejected(f"{broken.field}: {broken.rule}") from None
        return rows

    @property
    def _has_ruled_columns(self) -> bool:
        return self.distinct_column is not None or bool(self.totals or self.ranges)

    @property
    def _kinds(self) -> list[Row]:
        return [] if self._has_ruled_columns else super()._kinds

    def _ruled_columns(self, drawing: Drawing, scope: Values) -> dict[Any, list[Any]]:
        row, given = self.row, dict[Any, list[Any]]()
        if self.distinct_column is not None:
            column = drawn = row.columns[self.distinct_column]
            if isinstance(column, Int) and column in row.leaders:
                drawn = Int(column.name, *row.solver.span(column.name, scope))
            if drawn.variety(scope) < self.count.evaluate(scope):
                self.lower_count(drawing, drawn.variety(scope), scope)
            given[column] = self._unique_column(drawn).draw_items(
                drawing, self.count.evaluate(scope), scope
            )
        count = self.count.evaluate(scope)
        for part in self.totals if count else ():
            column = row.columns[self.place(part, "a total")]
            if column is not part:
                numbers = column.draw_lengths(drawing, count, scope)
            elif self._is_single and self.distinct:
                numbers = self.draw_items(drawing, count, scope)
            else:
                numbers = given.get(part) or draw_column(row, column, drawing, count, scope)
            is_unique = part in given or (column is part and self._is_single and self.distinct)
            given[part] = self._within_total(numbers, part, is_unique, scope)
        if self.ranges and count:
            starts, ends = map(list, zip(*self.ranges.draw(drawing, count, scope)))
            given.update({self.ranges.start: starts, self.ranges.end: ends})
        return given

    def _within_total(
        self, numbers: list[int], part: Int, distinct: bool, scope: Values
    ) -> list[int]:
        (low, high), (least, most), count = part.limits(scope), self.totals[part], len(numbers)
        steps = count * (count - 1) // 2 * distinct
        wanted = max(sum(numbers), least.evaluate(scope)) if least else sum(numbers)
        wanted = min(wanted, most.evaluate(scope))
        if not count * low + steps <= wanted <= count * high - steps:
            raise Rejected(f"{self.name}: {count} values of {part} cannot add up to {wanted}")
        if wanted < sum(numbers):
            return lowered_to_sum(numbers, low, wanted, distinct)
        return raised_to_sum(numbers, high, wanted, distinct) if wanted > sum(numbers) else numbers

    def is_secondary(self) -> bool:
        """Under a total of lengths, a few long rows make as large an input as many short ones."""
        return any(part in self.element.all_counts for part in self.totals)

    def axes(self) -> Axes:
        axes = super().axes()
        if self.ranges:
            del axes[f"{self.name}.ranges"]
            axes.update({f"{self.name}.nesting": NESTINGS} if self.ranges.rule == "nested" else {})
        return axes

    def best_options(self) -> list[Options]:
        if not self.ranges:
            return super().best_options()
        return side_by_side(
            [[{axis: each} for each in options] for axis, options in self.axes().items()]
        )

    def bound_names(self) -> list[str]:
        """All the rows together may fall short of a total."""
        rows = self.count.span({})[1]
        return super().bound_names() + [
            f"total of {part} = {most}"
            for part, (_, most) in self.totals.items()
            if rows * part.limits({})[1] >= most.span({})[0]
        ]

    def touched(self, value: list[Any], scope: Values) -> set[str]:
        return super().touched(value, scope) | {
            f"total of {part} = {most}"
            for part, (_, most) in self.totals.items()
            if self._sum(value, part) == most.evaluate(scope)
        }

    def with_numbers(self, value: list[Any], numbers: Iterator[int]) -> list[Any]:
        return self._in_order(super().with_numbers(value, numbers))

    def adjusted(self, value: list[Any], scope: Values) -> Values:
        """A field that gives a least or an exact total follows the rows."""
        changed = {}
        for part, (least, most) in self.totals.items():
            if isinstance(least, Int):
                total = self._sum(value, part)
                changed[least.name] = total if least is most else min(total, scope[least.name])
        return changed
