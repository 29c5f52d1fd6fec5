"""A run of lines and the fields in them: a whole input, or one test of many.

A block's Values hold only its own fields. `outer` holds those of the input around a test.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import prod

from stress.describe.bounds import Expression
from stress.describe.calling import check_rule
from stress.describe.cut import Cut, Cuts
from stress.describe.demands import Demand, Solver
from stress.describe.drawing import Rejected
from stress.describe.endings import check_endings, with_terminators
from stress.describe.field import COUNTLESS, Axes, Field, Inline, Options, Slot, flat, side_by_side
from stress.describe.fields.graph.vertex import Vertex
from stress.describe.fields.integer import Int
from stress.describe.line import Line
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader
from stress.describe.styles.numbers import COUNT_OPTIONS
from stress.errors import DescriptionError

Rule = Callable[..., object]


class Block:
    def __init__(
        self,
        parts: Sequence[Field | Line],
        outer: Sequence[str] = (),
        rule: Rule | None = None,
        name: str = "",
    ) -> None:
        """`outer` names the fields around it. `rule` is a `where` function. `name` is a Tests'."""
        self.outer, self.rule, self.name = outer, rule, name
        self.parts = [
            Line(part) if isinstance(part, Inline) and part.is_inline else part for part in parts
        ]
        for part in self.parts:
            if not isinstance(part, (Field, Line)):
                hint = f": fixed text is Line({part!r})" if isinstance(part, (int, str)) else ""
                raise DescriptionError(f"expected a field or a Line, not {part!r}{hint}")
        self._known = {*outer, *(field.name for field in _fields_of(self.parts))}
        self.layout = with_terminators(self.parts, self._known)
        self.printed = _fields_of(self.layout)
        if not self.printed:
            raise DescriptionError("a description needs at least one field")
        self.fields = _with_implicit_counts(self.printed, outer)
        self.names = [field.name for field in self.fields]
        self.tests = [field for field in self.fields if field.holds_tests]
        self.references = [
            variable
            for field in self.fields
            for variable in field.references
            if variable.name not in self.names
        ]
        counting = _names(count for field in self.fields for count in field.all_counts)
        counts = [each for each in self.fields if isinstance(each, Int) and each.name in counting]
        #: The integers that give a length, in order.
        self.counts = tuple(count.name for count in counts)
        #: The counts that stand at their greatest in the longest inputs. K <= N - 1 is not one.
        self.main_counts = _main_counts(counts, self.fields)
        uses = Counter(variable.name for field in self.fields for variable in field.references)
        uses.update(_names(c for f in self.fields for c in f.all_counts[len(f.counts) :]))
        # An element is drawn many times, so only a field's own mention can be changed as it draws.
        direct = _names(bound for field in self.fields for bound in field.counts + field.bounds)
        free = set(self.names).difference(*(field.needs + field.mentions for field in self.fields))
        #: The integers that are mentioned once, so that the field which does may lower them.
        self.loose = frozenset(name for name in direct if uses[name] == 1 and name in free)
        #: Those that count nothing are still small at a small size.
        self.limits = {name for field in self.fields for name in field.upper_limits}
        #: Drawn before all else. A Vertex waits for its graph, unless something depends on it.
        self.integers = [
            field
            for field in self.fields
            if isinstance(field, Int) and (not isinstance(field, Vertex) or field.name in uses)
        ]
        #: The order in which they are drawn: that of the text, but after what a function needs.
        self.order = _after_their_needs(self.fields)
        self._functions = [field for field in self.order if field.has_function]
        self.has_functions = any(map(_has_function, self.fields))
        self._contents = [field for field in self.fields if field.name not in self.counts]
        self.solver = self.make_solver([])
        self._caps: dict[int | None, dict[str, int]] = {}

    def own(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if name in self.names}

    def make_solver(self, more: Sequence[Demand]) -> Solver:
        others = [field for field in self.fields if field not in self.integers]
        return Solver(self.integers, [*(d for field in others for d in field.demands()), *more])

    def check_endings(self, is_last: bool) -> None:
        check_endings(self.layout, self._known, is_last)

    def parse(self, reader: Reader, outer: Values) -> Values:
        scope, first_lines = dict(outer), []
        for part in self.layout:
            first_lines.append(reader.line + 1)
            part.parse_into(reader, scope)
        try:
            self.check_rules(scope)
        except Broken as broken:
            places = zip(first_lines, self.layout)
            own = (
                at
                for at, part in places
                if broken.field in (f.name for f in _fields_of([part]) if f.mentions)
            )
            raise broken.at(next(own, first_lines[0])) from None
        for field in self._functions:
            scope[field.name] = field.as_parsed(scope[field.name], scope)
        return {name: scope[name] for name in self.names}

    def check(self, values: Values, outer: Values) -> None:
        scope = {**outer, **values}
        for field in self.fields:
            field.check(scope[field.name], scope)
        self.check_rules(scope)

    def check_rules(self, scope: Values) -> None:
        """`where` may count on the fields' own rules, and a computed field on `where`."""
        waiting = [field for field in self._functions if field.mentions]
        for field in (field for field in waiting if not field.is_computed):
            field.check_with_others(scope[field.name], scope)
        if self.rule is not None:
            check_rule(self.rule, scope)
        for field in (field for field in waiting if field.is_computed):
            field.check_with_others(scope[field.name], scope)

    def write(self, values: Values) -> str:
        return "".join(
            part.write(values if isinstance(part, Line) else values[part.name])
            for part in self.parts
        )

    def count_caps(self, scale: int | None) -> dict[str, int]:
        """How large each count may be at a scale."""
        if scale not in self._caps:
            caps = self._caps[scale] = dict.fromkeys(self.counts, scale or 0)
            for field in self.fields:
                asked = field.count_caps(scale or 0).items()
                caps.update((name, max(cap, caps[name])) for name, cap in asked if name in caps)
        return self._caps[scale]

    def axes(self) -> Axes:
        axes: Axes = {f"{name}.size": COUNT_OPTIONS for name in self.counts}
        for field in self._contents:
            axes.update(field.axes())
        return axes

    def best_options(self) -> list[Options]:
        secondary = [name for name in self.counts if name not in self.main_counts]
        sizes = ("most", "half", "root", "fewest", "most", "few")
        of_tests = _names(field.counts[0] for field in self.tests)
        lists = [name for name in secondary if name not in of_tests]
        counts = [[{f"{name}.size": size} for size in sizes] for name in lists]
        return side_by_side(counts + list(map(self._best_options_of, self._contents)))

    def _best_options_of(self, field: Field) -> list[Options]:
        """A low limit, such as a number of vertices, leaves other values no room for a shape."""
        best = field.best_options()
        if field.name not in self.limits:
            return best
        return [each if at % 3 == 2 else best[0] for at, each in enumerate(best)]

    def variety(self, scope: Values) -> int:
        """`scope` gives every count."""
        fields = (field for field in self.fields if field.name not in scope)
        return min(COUNTLESS, prod(field.variety(scope) for field in fields))

    def every(self, scope: Values, start: int = 0) -> Iterator[Values]:
        """Every valid value, given what `scope` fixes."""
        if start == len(self.fields):
            values = {name: scope[name] for name in self.names}
            if self.holds(values, scope):
                yield values
            return
        field = self.order[start]
        for value in [scope[field.name]] if field.name in scope else field.every(scope):
            yield from self.every({**scope, field.name: value}, start + 1)

    def holds(self, values: Values, outer: Values) -> bool:
        try:
            self.check(values, outer)
        except Broken:
            return False
        return True

    def weight(self, values: Values) -> int:
        return sum(field.weight(values[field.name]) for field in self.printed)

    def least_weight(self, scope: Values) -> int:
        return sum(field.least_weight(scope) for field in self.printed)

    def bound_names(self) -> list[str]:
        return [name for field in self.fields for name in field.bound_names()]

    def touched(self, values: Values, outer: Values) -> set[str]:
        scope = {**outer, **values}
        return set().union(*(field.touched(scope[field.name], scope) for field in self.fields))

    def numbers(self, values: Values) -> list[int]:
        return flat(field.numbers(values[field.name]) for field in self._contents)

    def slots(self, values: Values, outer: Values) -> list[Slot]:
        scope = {**outer, **values}
        return flat(field.slots(scope[field.name], scope) for field in self._contents)

    def with_numbers(self, values: Values, numbers: Iterator[int]) -> Values:
        new = {
            field.name: field.with_numbers(values[field.name], numbers) for field in self._contents
        }
        changed = self.adjusted({**values, **new})
        # Only the outermost block knows all that a test may refer to.
        return changed if self.name else self.refreshed(changed, {})

    def adjusted(self, values: Values) -> Values:
        for field in self._contents:
            if field.bounds and all(v.name in values for b in field.bounds for v in b.variables):
                values = {**values, **field.adjusted(values[field.name], values)}
        return values

    def refreshed(self, values: Values, outer: Values) -> Values:
        """After an edit, with the fields that functions give made again. It may be invalid."""
        if not self._functions:
            return values
        scope = {**outer, **values}
        with suppress(Broken, Rejected):
            for field in self.order:
                if field.has_function:
                    # The user's function is only ever given valid values.
                    for needed in (each for each in self.fields if each.name in field.needs):
                        needed.check(scope[needed.name], scope)
                    scope.update(self.own(field.refreshed(scope[field.name], scope)))
        return {name: scope[name] for name in self.names}

    def without(
        self, values: Values, count: str, gone: Iterable[int], outer: Values
    ) -> Iterator[Values]:
        """Each way to delete some of the items that a count counts. They may be invalid."""
        plain, scope = Cut(frozenset(gone)), {**outer, **values}
        if values[count] - len(plain.gone) < self.solver.span(count, {})[0]:
            return
        yield self.cut(values, {count: plain}, outer)
        tried = [plain]
        for field in self.fields:
            for cut in field.other_cuts(values[field.name], count, plain, scope):
                if cut.gone and cut not in tried:
                    tried.append(cut)
                    yield self.cut(values, {count: cut}, outer)

    def cut(self, values: Values, cuts: Cuts, outer: Values) -> Values:
        """Make the cuts, and those that follow from them. The result may be invalid."""
        gone = {name: set(cut.gone) for name, cut in cuts.items()}
        for field in self._contents:
            for name, indexes in field.dependents(values[field.name], cuts).items():
                if indexes and name in self.counts:
                    gone.setdefault(name, set()).update(indexes)
        scope, cuts = {**outer, **values}, dict(cuts)
        for count in self.integers:
            if count.name not in self.counts:
                continue
            name, indexes = count.name, gone.get(count.name, set())
            # A count that is now over its bound, such as K <= N - 1, loses its last items.
            excess = values[name] - len(indexes) - count.limits(scope)[1]
            if excess > 0:
                indexes.update([at for at in range(values[name]) if at not in indexes][-excess:])
            if indexes and (name not in cuts or len(indexes) > len(cuts[name].gone)):
                cuts[name] = Cut(frozenset(indexes))
            scope[name] -= len(indexes)
        for field in self._contents:
            scope[field.name] = field.cut(values[field.name], cuts, scope)
        return self.refreshed(self.adjusted({name: scope[name] for name in self.names}), outer)


def unprinted_counts(block: Block) -> list[tuple[str, str]]:
    """Each count of lines that is left out of the text, perhaps by mistake, and its field."""
    return [
        (count.name, field.name)
        for count, field in zip(block.fields, block.fields[1:])
        if not field.is_inline
        and field.terminator is None
        and all(count is not each for each in block.printed)
    ]


def _has_function(field: Field) -> bool:
    return field.has_function or any(map(_has_function, field.elements))


def _after_their_needs(fields: Sequence[Field]) -> list[Field]:
    waiting, ordered = list(fields), []
    while waiting:
        names = {field.name for field in waiting}
        ready = next((field for field in waiting if names.isdisjoint(field.needs)), None)
        if ready is None:
            raise DescriptionError(f"{waiting[0].name}: its function depends on itself")
        ordered.append(ready)
        waiting.remove(ready)
    return ordered


def _main_counts(counts: Sequence[Int], fields: Sequence[Field]) -> set[str]:
    essential = {name for field in fields for name in field.count_caps(1)}
    secondary = {count.name for count in counts if count.high.variables}
    secondary.update(_names(field.counts[0] for field in fields if field.is_secondary()))
    return {count.name for count in counts} - (secondary - essential)


def _names(expressions: Iterable[Expression]) -> list[str]:
    return [variable.name for expression in expressions for variable in expression.variables]


def _fields_of(parts: Sequence[Field | Line]) -> list[Field]:
    return [
        field for part in parts for field in (part.fields if isinstance(part, Line) else [part])
    ]


def _with_implicit_counts(printed: Sequence[Field], outer: Sequence[str]) -> list[Field]:
    """A count that is never printed stands just before the first field whose length it is."""
    known = {*outer, *(field.name for field in printed)}
    fields: list[Field] = []
    for field in printed:
        count = field.counts[0] if field.measures_itself else None
        if isinstance(count, Int) and count.name not in known:
            known.add(count.name)
            fields.append(count)
        fields.append(field)
    return fields
