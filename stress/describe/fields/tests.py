"""Several tests in one file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import product

from stress.describe.block import Block
from stress.describe.bounds import Bound, Constant, Expression, Variable, expression
from stress.describe.cut import Cuts, kept
from stress.describe.demands import Demand, Solver, first_true, not_negative
from stress.describe.drawing import Drawing, Rejected, Shares, refuse_if_huge
from stress.describe.field import Axes, Field, Options, Slot, field_name, power, side_by_side
from stress.describe.line import Line
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader
from stress.describe.size import SMALL_SCALE, Size
from stress.describe.styles.blocks import draw_block
from stress.errors import DescriptionError

SPLITS = ("one-huge", "many-tiny", "big-then-small", "equal-parts", "small-then-big")
# Past this many tests the rest repeat earlier ones, which keeps very many tests quick to draw.
_MOST_DIFFERENT = 2000


class Tests(Field):
    """`count` tests, each made of `parts`. `total` caps sums over all tests, as in {N: 200_000}."""

    __test__ = False  # For pytest, which would take it for a class of tests.
    measures_itself = runs_on = holds_tests = True

    def __init__(
        self,
        name: str,
        count: Bound,
        *parts: Field | Line,
        total: Mapping[Expression, Bound] | None = None,
    ) -> None:
        self.name, self.count = field_name(name), expression(count, name)
        self.counts = (self.count,)
        self.block = Block(parts, name=name)
        self.has_function = self.block.has_functions
        inner = {name for field in self.block.fields for name in field.needs}
        self.needs = tuple(sorted(inner.difference(self.block.names)))
        self.totals = [
            (expression(part, name), expression(most, name)) for part, most in (total or {}).items()
        ]
        self.bounds = tuple(most for _, most in self.totals)

    def with_block(self, block: Block) -> Tests:
        """A copy whose block knows the fields around it, which only the Format can tell."""
        changed = copy(self)
        changed.block = block
        for part, _ in self.totals:
            if not part.variables or not changed.has(part):
                raise DescriptionError(f"{self.name}: a total must name its fields, not {part}")
        return changed

    @property
    def references(self) -> list[Variable]:
        return super().references + self.block.references

    @property
    def all_counts(self) -> list[Expression]:
        return [self.count, *(count for field in self.block.fields for count in field.all_counts)]

    @property
    def upper_limits(self) -> list[str]:
        return list(self.block.limits)

    def has(self, part: Expression) -> bool:
        own = all(variable.name in self.block.names for variable in part.variables)
        return own or self.inner_for(part) is not None

    def inner_for(self, part: Expression) -> Tests | None:
        """The Tests within it that a total runs over, if it does."""
        return next((tests for tests in tests_in(self.block) if tests.has(part)), None)

    def share(self, part: Expression, test: Values) -> int:
        """What one test adds to a total."""
        if inner := self.inner_for(part):
            return sum(inner.share(part, each) for each in test[inner.name])
        return part.evaluate(test)

    def share_at_least(self, part: Expression) -> Expression:
        inner = self.inner_for(part)
        return inner.count * inner.share_at_least(part) if inner else part

    def least_share(self, part: Expression, scope: Values) -> int:
        if inner := self.inner_for(part):
            spans = self.block.solver.spans(scope)
            return inner.count.span({**scope, **spans})[0] * inner.least_share(part, scope)
        return part.span({**scope, **self.block.solver.spans(scope)})[0]

    def demands(self) -> list[Demand]:
        demands = [not_negative(self.name, self.count), *self.block.solver.demands]
        for part, most in self.totals:
            least = self.count * Constant(self.least_share(part, {}))
            complaint = f"the total of {part} is at least {{least}}, but can be at most {{most}}"
            # The second is the tighter one once a size fixes a test's counts.
            sums = (least, self.count * self.share_at_least(part))
            demands += [Demand(self.name, total, most, complaint) for total in sums]
        return demands

    def parse(self, reader: Reader, scope: Values) -> list[Values]:
        least, most = self.count.span(scope)
        tests: list[Values] = []
        sums = [0] * len(self.totals)
        while len(tests) < least or (len(tests) < most and self._goes_on(reader)):
            first_line = reader.line + 1
            tests.append(self.block.parse(reader, scope))
            try:
                sums = self._added(sums, tests[-1], scope)
                if len(tests) <= least:
                    self.check_terminator(tests[-1:])
                if reader.line < first_line:
                    raise Broken(self.name, "a test has no lines")
            except Broken as broken:
                raise broken.at(first_line) from None
        return tests

    def _goes_on(self, reader: Reader) -> bool:
        return any(line != self.terminator for line in reader.upcoming(1))

    def _added(self, sums: list[int], test: Values, scope: Values) -> list[int]:
        sums = [total + self.share(part, test) for total, (part, _) in zip(sums, self.totals)]
        for total, (part, most) in zip(sums, self.totals):
            if total > most.evaluate(scope):
                raise Broken(self.name, f"the total of {part} is over {most.evaluate(scope)}")
        return sums

    def check(self, value: list[Values], scope: Values) -> None:
        self.check_length(len(value), self.count, scope, "tests")
        sums = [0] * len(self.totals)
        for test in value:
            self.block.check(test, scope)
            sums = self._added(sums, test, scope)
        self.check_terminator(value)

    def openings(self, value: list[Values]) -> list[str]:
        return [self.block.write(test).partition("\n")[0] for test in value]

    def write(self, value: list[Values]) -> str:
        return "".join(map(self.block.write, value))

    def draw(self, drawing: Drawing, scope: Values) -> list[Values]:
        return self.without_terminator(
            _draw_tests(self, drawing, scope), drawing, not (self.totals or drawing.shares)
        )

    def axes(self) -> Axes:
        return {f"{self.name}.split": SPLITS, **self.block.axes()}

    def best_options(self) -> list[Options]:
        huge, tiny, big, equal, small = ({f"{self.name}.split": split} for split in SPLITS)
        splits = [huge, tiny, huge, big, huge, equal, small]
        return side_by_side([self.block.best_options(), splits])

    def count_options(self, drawing: Drawing) -> Options:
        split = drawing.options.get(f"{self.name}.split")
        options = {"one-huge": "fewest", "many-tiny": "most", "big-then-small": "most"}
        names = [variable.name for variable in self.count.variables]
        return dict.fromkeys(names, options.get(split, "few")) if split else {}

    def is_secondary(self) -> bool:
        return bool(self.totals)

    def variety(self, scope: Values) -> int:
        return power(self.block.variety(scope), self.count.span(scope)[1])

    def every(self, scope: Values) -> Iterator[list[Values]]:
        count = self.count.evaluate(scope)
        return map(list, product(self.block.every(scope) if count else (), repeat=count))

    def weight(self, value: list[Values]) -> int:
        return sum(map(self.block.weight, value))

    def least_weight(self, scope: Values) -> int:
        return self.count.span(scope)[0] * self.block.least_weight(scope)

    def bound_names(self) -> list[str]:
        """Under a subtask's bounds, all the tests together may fall short of a total."""
        spans, tests = self.block.solver.spans({}), self.count.span({})[1]
        totals = [
            f"total of {part} = {most}"
            for part, most in self.totals
            if tests * self.share_at_least(part).span(spans)[1] >= most.span({})[0]
        ]
        return totals + self.block.bound_names()

    def touched(self, value: list[Values], scope: Values) -> set[str]:
        touched = {
            f"total of {part} = {most}"
            for part, most in self.totals
            if sum(self.share(part, test) for test in value) == most.evaluate(scope)
        }
        return touched.union(*(self.block.touched(test, scope) for test in value))

    def numbers(self, value: list[Values]) -> list[int]:
        return [number for test in value for number in self.block.numbers(test)]

    def slots(self, value: list[Values], scope: Values) -> list[Slot]:
        return [slot for test in value for slot in self.block.slots(test, scope)]

    def with_numbers(self, value: list[Values], numbers: Iterator[int]) -> list[Values]:
        return [self.block.with_numbers(test, numbers) for test in value]

    def cut(self, value: list[Values], cuts: Cuts, scope: Values) -> list[Values]:
        tests = kept(value, self.count, cuts, scope)
        if not any(variable.name in cuts for variable in self.block.references):
            return tests
        return [self.block.cut(test, cuts, scope) for test in tests]

    def refreshed(self, value: list[Values], scope: Values) -> Values:
        return {self.name: [self.block.refreshed(test, scope) for test in value]}

    def simpler(self, value: list[Values], scope: Values) -> Iterator[list[Values]]:
        yield value[::-1]


def tests_in(block: Block) -> list[Tests]:
    return [field for field in block.tests if isinstance(field, Tests)]


def _draw_tests(tests: Tests, drawing: Drawing, scope: Values) -> list[Values]:
    count, size, random = tests.count.evaluate(scope), drawing.size, drawing.random
    if count == 0:
        return []
    split = drawing.option(f"{tests.name}.split", SPLITS[2:], 0.4)
    limits = [(part, most.evaluate(scope)) for part, most in tests.totals]
    limits += [(part, share) for part, share in drawing.shares if tests.has(part)]
    parts, totals = [part for part, _ in limits], [total for _, total in limits]
    known = {**scope, **size.pins}
    leasts = [tests.least_share(part, known) for part in parts]
    if any(least * count > total for least, total in zip(leasts, totals)):
        raise Rejected(f"{tests.name}: {count} tests of this size exceed the total")
    drawn = []
    if split in ("one-huge", "big-then-small", "small-then-big"):
        shares = [total - least * (count - 1) for least, total in zip(leasts, totals)]
        drawn.append(
            _draw_test(
                tests, drawing, replace(size, spread=False), scope, tuple(zip(parts, shares))
            )
        )
        totals = [total - tests.share(part, drawn[0]) for total, part in zip(totals, parts)]
    if drawn or (split == "many-tiny" and not totals):
        size = Size(min(SMALL_SCALE, size.scale or SMALL_SCALE), spread=True, pins=size.pins)
    left = count - len(drawn)
    shares = [total // max(1, left) for total in totals]
    rest: list[Values] = []
    for _ in range(min(left, _MOST_DIFFERENT)):
        rest.append(_draw_test(tests, drawing, size, scope, tuple(zip(parts, shares))))
        if len(rest) <= 3:
            refuse_if_huge(tests.name, tests.weight(rest) * left // 3)
    rest += random.choices(rest, k=left - len(rest)) if rest else []
    return rest + drawn if split == "small-then-big" else drawn + rest


def _draw_test(tests: Tests, drawing: Drawing, size: Size, scope: Values, shares: Shares) -> Values:
    solver, balanced = _within(tests, shares)
    # Unchecked, the first side of a grid would take all of its share and leave the second none.
    if balanced is not None and not size.spread and drawing.random.random() < 0.8:
        size = replace(size, scale=min(balanced, size.scale or balanced))
    try:
        solver.spans({**scope, **size.pins})
    except DescriptionError as error:
        raise Rejected(str(error)) from None
    inner = drawing.afresh(size)
    inner.shares = shares
    return draw_block(tests.block, inner, scope, solver)


@lru_cache(maxsize=256)
def _within(tests: Tests, shares: Shares) -> tuple[Solver, int | None]:
    """A solver that keeps to the shares, and the scale at which a product of counts fills one."""
    complaint = "a test needs {least} of a total, of which it can have {most}"
    demands = [
        Demand(tests.name, tests.share_at_least(part), Constant(share), complaint)
        for part, share in shares
    ]
    products = [demand for demand in demands if len(demand.names) > 1]

    def overflows(scale: int) -> bool:
        return not all(d.is_possible(dict.fromkeys(d.names, scale + 1)) for d in products)

    most = max((share for _, share in shares), default=0)
    balanced = max(1, first_true(overflows, most)) if products else None
    return tests.block.make_solver(demands), balanced
