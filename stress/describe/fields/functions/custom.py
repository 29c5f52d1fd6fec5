"""A field that a function draws, and that shrinks through the function's draws."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from typing import Any

from stress.describe.calling import check_rule
from stress.describe.cut import Cut, Cuts
from stress.describe.drawing import Drawing, Rejected
from stress.describe.field import BULK_FROM, COUNTLESS, Axes, Bulk, Field, Options, Slot
from stress.describe.fields.functions.picking import Pickers, best_picking_options, picking_axes
from stress.describe.fields.functions.recorded import RecordedRandom, without_items
from stress.describe.fields.functions.trace import (
    Pick,
    Trace,
    slots_of,
    trace_of,
    traced,
    with_numbers,
)
from stress.describe.fields.functions.wrapper import Wrapper, names_for
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader


class Custom(Wrapper):
    """`field`, with what `draw` gives for a `random.Random` and the fields that it names.

    `where` says exactly which values are legal. With none, only those that `draw` can give are:
    a value then changes only through its draws, and a validator checks no more than `field`.
    """

    def __init__(
        self, field: Field, draw: Callable[..., Any], where: Callable[..., object] | None = None
    ) -> None:
        super().__init__(field)
        self._function, self._rule = draw, where
        self.needs = tuple(names_for(self.name, draw, skip=1))
        ruled = () if where is None else names_for(self.name, where)
        self.mentions = (*self.needs, *(name for name in ruled if name != self.name))

    def check_with_others(self, value: Any, scope: Values) -> None:
        trace = trace_of(value)
        if trace and (trace.context is None or (not self._rule and self._is_stale(trace, scope))):
            raise Broken(self.name, "it was drawn for other values")
        if self._rule:
            check_rule(self._rule, {**scope, self.name: value}, self.name)

    def check_many(self, values: Sequence[Any], scope: Values) -> None:
        """Items with no rule and no trace leave only the layout to check, which is quicker."""
        if self._rule or any(map(trace_of, values)) or not isinstance(self.layout, Bulk):
            super().check_many(values, scope)
        else:
            self.layout.check_many(values, scope)

    def _is_stale(self, trace: Trace, scope: Values) -> bool:
        context = trace.context
        return context is None or any(context[name] != scope[name] for name in self.needs)

    def as_parsed(self, value: Any, scope: Values) -> Any:
        return value if self._rule else traced(value, Trace(self.context(scope)))

    def draw(self, drawing: Drawing, scope: Values) -> Any:
        if self not in drawing.remembered:
            drawing.remembered[self] = Pickers(self.name, drawing, self._work(scope))
        return self._made(scope, drawing.remembered[self])

    def draw_many(self, drawing: Drawing, count: int, scope: Values, axis: str) -> list[Any]:
        """Very many items share one `random`, and keep no draws."""
        if count < BULK_FROM or not isinstance(layout := self.layout, Bulk):
            return super().draw_many(drawing, count, scope, axis)
        random = RecordedRandom(count, Pickers(self.name, drawing, count))
        with self.failures_rejected():
            reader = Reader(
                " ".join(layout.write_many([self._function(random) for _ in range(count)])) + "\n"
            )
            reader.start_line(self.name)
            return layout.read_many(reader, count, scope)

    def _work(self, scope: Values) -> int:
        """About how many draws it takes."""
        lengths = (len(scope[name]) for name in self.needs if isinstance(scope[name], Sized))
        return max([self.least_weight(scope), *lengths])

    def _made(self, scope: Values, source: Pickers | Sequence[Pick]) -> Any:
        random = RecordedRandom(self._work(scope), source)
        value = self.result(self._function, scope, random)
        return traced(value, Trace(self.context({**scope, **self.measure(value)}), random.picks))

    def axes(self) -> Axes:
        return picking_axes(self.name)

    def best_options(self) -> list[Options]:
        return best_picking_options(self.name)

    def variety(self, scope: Values) -> int:
        return self.layout.variety(scope) if self._rule else COUNTLESS

    def every(self, scope: Values) -> Iterator[Any]:
        return self.layout.every(scope) if self._rule else iter(())

    def _picks(self, value: Any) -> Sequence[Pick] | None:
        """None where the value itself is edited, which takes a rule to say what is legal."""
        trace = trace_of(value)
        picks = trace.picks if trace else None
        return () if picks is None and not self._rule else picks

    def numbers(self, value: Any) -> list[int]:
        picks = self._picks(value)
        return self.layout.numbers(value) if picks is None else [pick.number for pick in picks]

    def slots(self, value: Any, scope: Values) -> list[Slot]:
        picks = self._picks(value)
        return self.layout.slots(value, scope) if picks is None else slots_of(self.name, picks)

    def with_numbers(self, value: Any, numbers: Iterator[int]) -> Any:
        if (picks := self._picks(value)) is None:
            return self.layout.with_numbers(value, numbers)
        if (changed := with_numbers(picks, numbers)) == list(picks):
            return value
        # An item of a list is not refreshed later, but then it needs no other field.
        if not self.needs and (context := value.trace.context) is not None:
            with suppress(Rejected):
                return self._made(context, changed)
        return traced(value, Trace(None, changed))

    def cut(self, value: Any, cuts: Cuts, scope: Values) -> Any:
        if (picks := self._picks(value)) is None:
            return self.layout.cut(value, cuts, scope)
        for name in (*self.measure(value), *self.needs):
            if name in cuts:
                gone = cuts[name].gone
                return traced(
                    value, Trace(None, without_items(picks, scope[name] + len(gone), gone))
                )
        return value

    def refreshed(self, value: Any, scope: Values) -> Values:
        trace, picks = trace_of(value), self._picks(value)
        if picks is not None and (trace is None or self._is_stale(trace, scope)):
            value = self._made(scope, picks)
        return {self.name: value, **self.measure(value)}

    def other_cuts(self, value: Any, count: str, cut: Cut, scope: Values) -> Iterator[Cut]:
        if value is not None and self._picks(value) is None:
            yield from self.layout.other_cuts(value, count, cut, scope)

    def dependents(self, value: Any, cuts: Cuts) -> Mapping[str, set[int]]:
        return self.layout.dependents(value, cuts) if self._picks(value) is None else {}

    def simpler(self, value: Any, scope: Values) -> Iterator[Any]:
        return self.layout.simpler(value, scope) if self._picks(value) is None else iter(())

    def trimmed(self, value: Any) -> Iterator[Any]:
        return super().trimmed(value) if self._picks(value) is None else iter(())
