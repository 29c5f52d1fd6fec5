"""Lines of several kinds, told apart by a tag."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from stress.describe.bounds import Bound, Expression
from stress.describe.cut import Cut, Cuts
from stress.describe.drawing import Drawing
from stress.describe.field import Axes, Bulk, Inline, Options, Slot, side_by_side
from stress.describe.fields.rows.columns import Items
from stress.describe.fields.rows.row import Row
from stress.describe.fields.rows.rows import OnLines
from stress.describe.fields.rows.tag import Tag
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader, excerpt
from stress.errors import DescriptionError


class Queries(OnLines):
    """`count` lines, each of one of the `kinds`: a tuple of columns that starts with its tag."""

    def __init__(self, name: str, count: Bound, *kinds: Sequence[Inline | int | str]) -> None:
        super().__init__(name, count, _OneOf(name, kinds), distinct=False)


class _OneOf(Bulk):
    def __init__(self, name: str, kinds: Sequence[Sequence[Inline | int | str]]) -> None:
        self.name = name
        self._kinds: dict[str, Row] = {}
        for kind in kinds:
            row = Row(name, kind if isinstance(kind, (tuple, list)) else (kind,))
            tag = row.columns[0]
            if not isinstance(tag, Tag) or tag.text in self._kinds:
                raise DescriptionError(f"{name}: each kind must start with a tag of its own")
            self._kinds[tag.text] = row
        if not kinds:
            raise DescriptionError(f"{name}: it needs at least one kind")
        self.elements = tuple(self._kinds.values())

    def _unknown(self, tag: object) -> str:
        return f"expected one of the kinds {', '.join(self._kinds)}, found {excerpt(tag)}"

    def _kind(self, value: Items) -> Row:
        if str(value[0]) not in self._kinds:
            raise Broken(self.name, self._unknown(value[0]))
        return self._kinds[str(value[0])]

    def _by_kind(self, values: Sequence[Items]) -> Iterator[tuple[Row, list[Items]]]:
        for tag, row in self._kinds.items():
            yield row, [value for value in values if str(value[0]) == tag]

    def _each_kind(
        self, values: Sequence[Items], change: Callable[[Row, list[Items]], list[Any]]
    ) -> list[Any]:
        """One result for each value, made a kind at a time."""
        results = {row: iter(change(row, rows)) for row, rows in self._by_kind(values)}
        return [next(results[self._kind(value)]) for value in values]

    def read(self, reader: Reader, scope: Values) -> Items:
        tag = next(iter(reader.peek()), "")
        if tag not in self._kinds:
            raise reader.error(self.name, self._unknown(tag))
        return self._kinds[tag].read(reader, scope)

    def check(self, value: Items, scope: Values) -> None:
        self._kind(value).check(value, scope)

    def check_many(self, values: Sequence[Items], scope: Values) -> None:
        kinds = list(self._by_kind(values))
        with suppress(Broken):
            for row, rows in kinds:
                row.check_many(rows, scope)
            if sum(len(rows) for _, rows in kinds) == len(values):
                return
        super().check_many(values, scope)  # It names the first bad line.

    def write(self, value: Items) -> str:
        return self._kind(value).write(value)

    def write_many(self, values: Sequence[Items]) -> list[str]:
        return self._each_kind(values, Row.write_many)

    def draw_many(self, drawing: Drawing, count: int, scope: Values, axis: str) -> list[Items]:
        tags = self._draw_tags(drawing, count)
        rows = {
            tag: iter(row.draw_many(drawing, tags.count(tag), scope, axis))
            for tag, row in self._kinds.items()
        }
        return [next(rows[tag]) for tag in tags]

    def _draw_tags(self, drawing: Drawing, count: int) -> list[str]:
        random, tags = drawing.random, list(self._kinds)
        mix = drawing.option(f"{self.name}.kinds", self.options(), 0.3) or "mixed"
        if mix == "alternating":
            return (tags * count)[:count]
        if mix.startswith("only-"):
            return [mix.removeprefix("only-")] * count
        if mix.startswith("mostly-"):
            # Updates show only if something asks afterwards, so the other kinds come last.
            few = min(count, 1 + count // 100)
            return [mix.removeprefix("mostly-")] * (count - few) + random.choices(tags, k=few)
        drawn = random.choices(tags, k=count)
        if mix == "mixed":
            return drawn
        return sorted(drawn, key=tags.index, reverse=mix == "in-reverse-phases")

    def options(self) -> tuple[str, ...]:
        lopsided = (f"{share}-{tag}" for share in ("mostly", "only") for tag in self._kinds)
        return ("in-phases", "alternating", "mixed", "in-reverse-phases", *lopsided)

    def axes_of_many(self, axis: str) -> Axes:
        axes = {f"{self.name}.kinds": self.options()}
        for row in self.elements:
            axes.update(row.axes_of_many(axis))
        return axes

    def best_options_of_many(self, axis: str, count: Expression) -> list[Options]:
        mixes = [{f"{self.name}.kinds": option} for option in self.options()]
        return side_by_side(
            [mixes, *(row.best_options_of_many(axis, count) for row in self.elements)]
        )

    def variety(self, scope: Values) -> int:
        return sum(row.variety(scope) for row in self.elements)

    def every(self, scope: Values) -> Iterator[Items]:
        return chain.from_iterable(row.every(scope) for row in self.elements)

    def weight_many(self, values: Sequence[Items]) -> int:
        return sum(row.weight_many(rows) for row, rows in self._by_kind(values))

    def least_weight(self, scope: Values) -> int:
        return min(row.least_weight(scope) for row in self.elements)

    def touched_many(self, values: Sequence[Items], scope: Values) -> set[str]:
        return set().union(*(row.touched_many(rows, scope) for row, rows in self._by_kind(values)))

    def marks(self, value: Items, graph: str) -> list[int]:
        return self._kind(value).marks(value, graph)

    def numbers_many(self, values: Sequence[Items]) -> list[int]:
        return [number for row, rows in self._by_kind(values) for number in row.numbers_many(rows)]

    def slots_many(self, values: Sequence[Items], scope: Values) -> list[Slot]:
        return [slot for row, rows in self._by_kind(values) for slot in row.slots_many(rows, scope)]

    def with_numbers_many(self, values: Sequence[Items], numbers: Iterator[int]) -> list[Items]:
        return self._each_kind(values, lambda row, rows: row.with_numbers_many(rows, numbers))

    def cut_many(self, values: Sequence[Items], cuts: Cuts, scope: Values) -> list[Items]:
        return self._each_kind(values, lambda row, rows: row.cut_many(rows, cuts, scope))

    def other_cuts(self, value: object, count: str, cut: Cut, scope: Values) -> Iterator[Cut]:
        for row in self.elements:
            yield from row.other_cuts(None, count, cut, scope)

    def lost(self, values: Sequence[Items], cuts: Cuts, distinct: bool) -> set[int]:
        def flags(row: Row, rows: list[Items]) -> list[bool]:
            lost = row.lost(rows, cuts, False)
            return [index in lost for index in range(len(rows))]

        return {index for index, is_lost in enumerate(self._each_kind(values, flags)) if is_lost}

    def trimmed(self, value: Items) -> Iterator[Items]:
        return self._kind(value).trimmed(value)
