"""Ranges in rows that keep clear of one another, or nest."""

from __future__ import annotations

from collections.abc import Sequence

from stress.describe.bounds import Expression, Min, Span
from stress.describe.demands import Demand
from stress.describe.drawing import Drawing
from stress.describe.fields.integer import Int
from stress.describe.fields.rows.columns import Columns
from stress.describe.node import Values
from stress.describe.reader import Broken
from stress.describe.shapes.brackets import balanced, deeply_nested
from stress.describe.styles.numbers import draw_numbers, shuffled
from stress.errors import DescriptionError

#: For each rule, the least step from the end of one range to the start of the next.
_GAPS = {"disjoint": 1, "touching": 0, "nested": 1}
NESTINGS = ("deepest", "side-by-side", "mixed")


class Ranges:
    """The rule on a row's two columns `l` and `r`, where `r` starts from `l` or `l + 1`."""

    def __init__(self, row: Columns, rule: str) -> None:
        if rule not in _GAPS:
            raise DescriptionError(f"{row.name}: ranges are {', '.join(_GAPS)}, not {rule!r}")
        self.name, self.rule, self.gap = row.name, rule, _GAPS[rule]
        ends = [column for column in row.columns if isinstance(column, Int) and row.follows(column)]
        offset = ends[0].low.offset() if len(ends) == 1 else None
        start = next((each for each in row.leaders if offset and each is offset[0]), None)
        if start is None or offset is None or offset[1] < 0 or start in ends[0].high.variables:
            raise DescriptionError(
                f'{row.name}: ranges take two columns such as l := Int("l", 1, N), Int("r", l, N)'
            )
        self.start, self.end, self._shortest = start, ends[0], offset[1]
        self.places = row.columns.index(start), row.columns.index(self.end)
        self._last = Min(self.end.high, start.high + self._shortest)
        self.axis = row.column_axis(start)

    def demand(self, count: Expression) -> Demand:
        step = 0 if self.rule == "nested" else self._shortest + self.gap
        needed = (count - 1) * step + Min(count, 1) * self._shortest + 1
        complaint = "its ranges need {least} places, but there are at most {most}"
        return Demand(self.name, needed, self._last - self.start.low + 1, complaint)

    def check(self, ranges: Sequence[Span]) -> None:
        order = sorted(range(len(ranges)), key=lambda at: (ranges[at][0], -ranges[at][1]))
        if self.rule == "touching":
            order.sort(key=ranges.__getitem__)
        around: list[int] = []
        for at in order:
            while around and ranges[around[-1]][1] + self.gap <= ranges[at][0]:
                around.pop()
            if around and (self.rule != "nested" or ranges[around[-1]][1] < ranges[at][1]):
                one, other = sorted((around[-1], at))
                raise Broken(self.name, f"{ranges[other]} overlaps {ranges[one]}", other)
            around.append(at)

    def draw(self, drawing: Drawing, count: int, scope: Values) -> list[Span]:
        """Each end takes the least step from the one before, and a share of what room is left."""
        low, high = self.start.low.evaluate(scope), self._last.evaluate(scope)
        brackets = "()" * count
        if self.rule == "nested":
            nesting = drawing.option(f"{self.name}.nesting", NESTINGS, 0.4) or "mixed"
            if nesting != "side-by-side":
                shape = deeply_nested if nesting == "deepest" else balanced
                brackets = shape(drawing.random, 2 * count, ["()"], "()")
        steps = self._steps(brackets)
        if sum(steps) > high - low:
            steps = self._steps(brackets := "(" * count + ")" * count)
        spare = sorted(draw_numbers(drawing, 2 * count, 0, high - low - sum(steps), self.axis))
        starts, ranges = [], []
        for bracket, step, extra in zip(brackets, steps, spare):
            low += step
            if bracket == "(":
                starts.append(low + extra)
            else:
                ranges.append((starts.pop(), low + extra))
        return ranges if drawing.chance(0.3) else shuffled(drawing.random, ranges)

    def _steps(self, brackets: str) -> list[int]:
        least = {"()": self._shortest, ")(": self.gap}
        return [least.get(before + now, 0) for before, now in zip(" " + brackets, brackets)]
