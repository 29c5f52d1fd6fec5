"""Several tests in one file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import copy
from itertools import product

from stress.describe.block import Block
from stress.describe.bounds import Bound, Constant, Expression, expression
from stress.describe.cut import Cuts, kept
from stress.describe.demands import Demand, not_negative
from stress.describe.drawing import Drawing
from stress.describe.field import Axes, Field, Options, Slot, field_name, power, side_by_side
from stress.describe.fields.integer import Int
from stress.describe.line import Line
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader
from stress.errors import DescriptionError

SPLITS = ("one-huge", "many-tiny", "big-then-small", "equal-parts", "small-then-big")


class Tests(Field):
    """`count` tests, each made of `parts`. `total` caps sums over all tests, as in {N: 200_000}."""

    __test__ = False  # For pytest, which would take it for a class of tests.
    measures_itself = runs_on = True
    block: Block

    def __init__(
        self,
        name: str,
        count: Bound,
        *parts: Field | Line,
        total: Mapping[Expression, Bound] | None = None,
    ) -> None:
        self.name, self.count = field_name(name), expression(count, name)
        self.counts = (self.count,)
        self.block = Block(parts)
        if any(field.block for field in self.block.fields):
            raise DescriptionError(f"{name}: Tests cannot hold Tests")
        self.totals = [
            (expression(part, name), expression(most, name)) for part, most in (total or {}).items()
        ]
        self.bounds = tuple(most for _, most in self.totals)

    def with_block(self, block: Block) -> Tests:
        """A copy whose block knows the fields around it, which only the Format can tell."""
        for part, _ in self.totals:
            if not part.variables or any(v.name not in block.names for v in part.variables):
                raise DescriptionError(f"{self.name}: the total of {part} is not over its fields")
        changed = copy(self)
        changed.block = block
        return changed

    @property
    def references(self) -> list[Int]:
        return super().references + self.block.references

    @property
    def all_counts(self) -> list[Expression]:
        return [self.count, *(count for field in self.block.fields for count in field.all_counts)]

    def least_share(self, part: Expression, scope: Values) -> int:
        """The least that one test adds to a total."""
        return part.span({**scope, **self.block.solver.spans(scope)})[0]

    def demands(self) -> list[Demand]:
        demands = [not_negative(self.name, self.count), *self.block.solver.demands]
        for part, most in self.totals:
            least = self.count * Constant(self.least_share(part, {}))
            complaint = f"the total of {part} is at least {{least}}, but can be at most {{most}}"
            # The second is the tighter one once a size fixes a test's counts.
            sums = (least, self.count * part)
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
        sums = [total + part.evaluate(test) for total, (part, _) in zip(sums, self.totals)]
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
        from stress.describe.styles.tests import draw_tests

        return self.without_terminator(draw_tests(self, drawing, scope), drawing, not self.totals)

    def axes(self) -> Axes:
        return {f"{self.name}.split": SPLITS, **self.block.axes()}

    def showcase(self) -> list[Options]:
        huge, tiny, big, equal, small = ({f"{self.name}.split": split} for split in SPLITS)
        splits = [huge, huge, big, tiny, huge, equal, small]
        return side_by_side([self.block.showcase(), splits])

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
            if tests * part.span(spans)[1] >= most.span({})[0]
        ]
        return totals + self.block.bound_names()

    def touched(self, value: list[Values], scope: Values) -> set[str]:
        touched = {
            f"total of {part} = {most}"
            for part, most in self.totals
            if sum(map(part.evaluate, value)) == most.evaluate(scope)
        }
        return touched.union(*(self.block.touched(test, scope) for test in value))

    def digits(self, value: list[Values]) -> list[int]:
        return [digit for test in value for digit in self.block.digits(test)]

    def slots(self, value: list[Values], scope: Values) -> list[Slot]:
        return [slot for test in value for slot in self.block.slots(test, scope)]

    def with_digits(self, value: list[Values], digits: Iterator[int]) -> list[Values]:
        return [self.block.with_digits(test, digits) for test in value]

    def cut(self, value: list[Values], cuts: Cuts, scope: Values) -> list[Values]:
        tests = kept(value, self.count, cuts, scope)
        if not any(variable.name in cuts for variable in self.block.references):
            return tests
        return [self.block.cut(test, cuts, scope) for test in tests]

    def simpler(self, value: list[Values], scope: Values) -> Iterator[list[Values]]:
        yield value[::-1]
