"""What a list within a line and a list of lines have in common."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import Any

from stress.describe.bounds import Bound, Constant, Max, expression
from stress.describe.cut import Cut, Cuts, kept
from stress.describe.demands import Demand, not_negative
from stress.describe.drawing import Drawing, Rejected, refuse_if_huge
from stress.describe.field import COUNTLESS, Axes, Field, Inline, Options, Slot, field_name, power
from stress.describe.fields.integer import Int
from stress.describe.node import Values
from stress.describe.reader import Broken, excerpt
from stress.describe.styles.numbers import with_repeats

_DISTINCT = "it needs {least} distinct values, but there are at most {most}"
_MOST_TRIMMED = 50


class OfElements(Field):
    """A field whose items are all values of one element."""

    element: Inline

    def items(self, value: list[Any]) -> list[Any]:
        return value

    def weight(self, value: list[Any]) -> int:
        return self.element.weight_many(self.items(value))

    def touched(self, value: list[Any], scope: Values) -> set[str]:
        return self.element.touched_many(self.items(value), scope)

    def numbers(self, value: list[Any]) -> list[int]:
        return self.element.numbers_many(self.items(value))

    def slots(self, value: list[Any], scope: Values) -> list[Slot]:
        return self.element.slots_many(self.items(value), scope)

    def with_numbers(self, value: list[Any], numbers: Iterator[int]) -> list[Any]:
        return self.element.with_numbers_many(self.items(value), numbers)


class Repeated(OfElements):
    """`count` values of one element."""

    measures_itself = runs_on = True

    def __init__(self, name: str, count: Bound, element: Inline, distinct: bool) -> None:
        self.name, self.element, self.distinct = field_name(name), element, distinct
        self.count = expression(count, name)
        self.counts, self.elements = (self.count,), (element,)
        self.axis = f"{name}.values"

    def demands(self) -> list[Demand]:
        demands = self.element.demands()
        if self.count.span({})[0] <= 0:
            # An empty list asks nothing of its element.
            slack = Max(1 - self.count, 0) * COUNTLESS
            demands = [replace(demand, large=demand.large + slack) for demand in demands]
        demands.insert(0, not_negative(self.name, self.count))
        if self.distinct:
            room = self.element.room() or Constant(self.element.variety({}))
            demands.append(Demand(self.name, self.count, room, _DISTINCT))
        return demands

    def check(self, value: list[Any], scope: Values) -> None:
        self.check_length(len(value), self.count, scope, "values")
        self.element.check_many(value, scope)
        self.check_terminator(value)
        if self.distinct and (index := first_repeat(self._keys(value))) is not None:
            raise Broken(self.name, f"{excerpt(value[index])} appears twice", index)

    def openings(self, value: list[Any]) -> list[str]:
        return self.element.write_many(value)

    def _keys(self, values: list[Any]) -> Sequence[Hashable]:
        return self.element.write_many(values) if self.element.all_counts else values

    def draw_items(self, drawing: Drawing, count: int, scope: Values) -> list[Any]:
        element = self.element
        refuse_if_huge(self.name, count)  # Even a small size may ask for 2 ** N items.
        if not self.distinct:
            items = element.draw_many(drawing, count, scope, self.axis)
            is_shaped = drawing.options or drawing.family.hack_of_numbers
            repeats = count > 1 and not is_shaped and drawing.chance(0.1)
            return with_repeats(drawing.random, items) if repeats else items
        if isinstance(element, Int):
            return element.draw_distinct(drawing, count, scope, self.axis)
        items = element.draw_many(drawing, count, scope, self.axis)
        found = dict(zip(self._keys(items), items))
        for more in self._further_items(drawing, count, scope):
            if len(found) >= count:
                break
            found.update(zip(self._keys(more), more))
        if len(found) < count:
            self.lower_count(drawing, len(found), scope)
        return list(found.values())[:count]

    def _further_items(self, drawing: Drawing, count: int, scope: Values) -> Iterator[list[Any]]:
        yield []
        if self.element.variety(scope) <= 4 * count + 100:
            everything = list(self.element.every(scope))
            yield drawing.random.sample(everything, len(everything))
        else:
            uniform = drawing.uniform()
            for _ in range(10):
                yield self.element.draw_many(uniform, count, scope, self.axis)
                if uniform.size.scale is not None:  # Short words may be too few.
                    uniform.size = replace(uniform.size, scale=uniform.size.scale + 1)

    def lower_count(
        self, drawing: Drawing, count: int, scope: Values, complaint: str = _DISTINCT
    ) -> None:
        counter = self.count
        if not (
            isinstance(counter, Int)
            and counter.name in drawing.loose
            and count >= counter.limits(scope)[0]
        ):
            complaint = complaint.format(least=counter.span(scope)[0], most=count)
            raise Rejected(f"{self.name}: {complaint}")
        scope[counter.name] = count

    def axes(self) -> Axes:
        return self.element.axes_of_many(self.axis)

    def best_options(self) -> list[Options]:
        return self.element.best_options_of_many(self.axis, self.count)

    def variety(self, scope: Values) -> int:
        least, most = self.count.span(scope)
        return min(COUNTLESS, power(self.element.variety(scope), most) * (most - least + 1))

    def every(self, scope: Values) -> Iterator[list[Any]]:
        least, most = self.count.span(scope)
        items = list(self.element.every(scope)) if most else []
        for count in range(least, most + 1):
            lists = permutations(items, count) if self.distinct else product(items, repeat=count)
            yield from map(list, lists)

    def least_weight(self, scope: Values) -> int:
        return self.count.span(scope)[0] * self.element.least_weight(scope)

    def marks(self, value: list[Any], graph: str) -> list[int]:
        return [vertex for item in value for vertex in self.element.marks(item, graph)]

    def cut(self, value: list[Any], cuts: Cuts, scope: Values) -> list[Any]:
        return self.element.cut_many(kept(value, self.count, cuts, scope), cuts, scope)

    def other_cuts(self, value: list[Any], count: str, cut: Cut, scope: Values) -> Iterator[Cut]:
        return self.element.other_cuts(None, count, cut, scope)

    def dependents(self, value: list[Any], cuts: Cuts) -> Mapping[str, set[int]]:
        if not isinstance(self.count, Int) or self.count.name in cuts:
            return {}
        return {self.count.name: self.element.lost(value, cuts, self.distinct)}

    def simpler(self, value: list[Any], scope: Values) -> Iterator[list[Any]]:
        yield sorted(value, key=self.element.numbers)
        for index, item in enumerate(value[:_MOST_TRIMMED]):
            for trimmed in self.element.trimmed(item):
                yield [*value[:index], trimmed, *value[index + 1 :]]


def first_repeat(items: Sequence[Hashable]) -> int | None:
    """The index of the first item that equals an earlier one."""
    if len(set(items)) == len(items):
        return None
    first: dict[Hashable, int] = {}
    return next(at for at, item in enumerate(items) if first.setdefault(item, at) != at)
