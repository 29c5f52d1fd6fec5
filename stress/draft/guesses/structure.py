"""Relations between values, and the shapes of lists, words and graphs."""

from collections.abc import Iterable, Iterator

from stress.draft.formula import Formula, constant
from stress.draft.guesses.reach import Reach
from stress.draft.guesses.values import is_from_a_list
from stress.draft.layout import (
    Cases,
    Table,
    Value,
    count_names,
    flattened,
    length_of,
    list_length,
    rows_of,
    single_names,
    tables,
    values_in,
)
from stress.draft.observed import Kind, Observed
from stress.draft.rules import Comparison, Occurs, Rule, Shape, Structure, between, permutation

_MOST_RELATED, _FEW_SAMPLES = 8, 4


def guess_structure(seen: Observed, reach: Reach) -> Iterator[Rule]:
    if not seen.records:
        return
    guesser = _Guesser(seen, reach)
    ends: set[str] = set()
    for table, columns in tables(seen.layout):
        if rules := guesser.graph(table, columns):
            ends.update(columns[:2])
            yield from rules
        elif len(columns) > 1:
            yield from guesser.keys(columns)
    for part in flattened(seen.layout):
        for row in rows_of(part):
            values = [value for value in values_in(row) if value.name not in ends]
            yield from guesser.row(values, isinstance(part, Table), is_alone=len(row) == 1)


class _Guesser:
    def __init__(self, seen: Observed, reach: Reach) -> None:
        self.seen, self.reach = seen, reach
        self.counts = count_names(seen.layout)
        #: The single integers and the lengths of the single words that have been passed.
        self.integers: list[Formula] = []
        self.lengths: list[Formula] = []
        #: The lists of integers that have been passed, each on a line of its own.
        self.lists: list[Value] = []
        self.tests = {part.count.text for part in seen.layout if isinstance(part, Cases)}

    def holding(self, rules: Iterable[Rule]) -> list[Rule]:
        return [rule for rule in rules if rule.holds(self.seen)]

    def first_holding(self, rules: Iterable[Rule]) -> list[Rule]:
        return next(([rule] for rule in rules if rule.holds(self.seen)), [])

    def shapes(self, names: tuple[str, ...], *shapes: Shape) -> list[Rule]:
        return self.holding(Structure(shape, names) for shape in shapes)

    def row(self, values: list[Value], in_table: bool, is_alone: bool) -> Iterator[Rule]:
        columns, words = list[Formula](), list[Formula]()
        for value in values:
            name, is_single = value.name, not (in_table or value.count)
            if self.seen.kinds[name] is Kind.WORD:
                if not is_from_a_list(name, self.seen):
                    yield from self._word(name, is_single, in_table)
                    if in_table and not value.count:
                        words.append(Formula(length_of(name)))
                        yield from self.first_holding(
                            Comparison(words[-1], "==", w) for w in words[:-1]
                        )
                elif (value.count or is_alone) and not is_single:
                    yield from self.shapes((name,), Shape.DISTINCT)
                if in_table and value.count and set(self.seen.values(length_of(name))) == {1}:
                    yield from self._symbol_counts(name, set(self.seen.values(name)))
            elif name in self.tests:
                continue
            elif self.seen.is_integer(name) and is_single:
                for other in [*self.integers[-_MOST_RELATED:], *self.lengths[-1:]]:
                    if self.reach is not Reach.WIDE or self._may_be_related(other.text, name):
                        yield from self._order(other, Formula(name))
                yield from self._gaps(name, least_seen=2)
                self.integers.append(Formula(name))
            elif self.seen.is_integer(name) and self.seen.values(name):
                if not value.count:
                    for other in columns:
                        yield from self._order(other, Formula(name))
                    columns.append(Formula(name))
                yield from self._limits(name)
                yield from self._gaps(name, least_seen=3)
                if value.count or is_alone:
                    yield from self._list(value, in_table)
                if value.count and not in_table:
                    for before in (each for each in self.lists if each.count == value.count):
                        yield from self._order(Formula(before.name), Formula(name))
                    self.lists.append(value)

    def _may_be_related(self, earlier: str, later: str) -> bool:
        """In a few samples, two single numbers are often in order by chance. Not so n and k."""
        is_smaller = Comparison(Formula(later), "<=", Formula(earlier)).holds(self.seen)
        is_count = earlier in self.counts or earlier not in single_names(self.seen.layout)
        return len(self.seen.records) > _FEW_SAMPLES or (is_count and is_smaller)

    def _order(self, a: Formula, b: Formula) -> list[Rule]:
        """The strongest relation between two values."""
        orders = [Comparison(x, sign, y) for sign in ("<", "<=") for x, y in ((a, b), (b, a))]
        equal = [Comparison(b, "==", a)] if self.counts & {a.text, b.text} else []
        shared = set(self.seen.values(a.text)).intersection(self.seen.values(b.text))
        unequal = [Comparison(a, "!=", b)] if shared else []
        return self.first_holding([*equal, *orders, *unequal])

    def _gaps(self, name: str, least_seen: int) -> list[Rule]:
        """That it is even, odd or never 0, if enough different values were seen."""
        values, remainder = set(self.seen.values(name)), Formula(f"{name} % 2")
        rules: list[Rule] = []
        if len(values - {0}) >= least_seen:
            rules.append(Comparison(remainder, "==", constant(0)))
        if len(values) >= 2 * least_seen - 2:
            rules.append(Comparison(remainder, "==", constant(1)))
        if min(values, default=0) < 0 < max(values):
            rules.append(Comparison(Formula(name), "!=", constant(0)))
        return self.holding(rules) if self.reach is Reach.NARROW else []

    def _limits(self, name: str) -> Iterator[Rule]:
        """The least of the single integers that no item exceeds."""
        items = Formula(name)
        limits = [each for each in self.integers if Comparison(items, "<=", each).holds(self.seen)]
        signs = ("<", "<=") if min(self.seen.values(name)) == 0 else ("<=",)
        for limit in limits:
            if not self.first_holding(Comparison(other, "<", limit) for other in limits):
                yield from self.first_holding(Comparison(items, sign, limit) for sign in signs)

    def _list(self, value: Value, in_table: bool) -> list[Rule]:
        name, length = value.name, list_length(self.seen.layout, value.name)
        items, longest = self.seen.values(name), max(map(len, self.seen.lists(name)))
        is_square = any(
            isinstance(part, Table) and part.count == value.count and part.kinds == ((value,),)
            for part in flattened(self.seen.layout)
        )
        shapes = (Shape.ZERO_DIAGONAL, Shape.SYMMETRIC) if is_square and longest > 2 else ()
        if len(set(items)) > 1 and (matrix := self.shapes((name,), *shapes)):
            return matrix
        if in_table and value.count and set(items) <= set(range(-1, 10)):
            symbols = set(map(str, items))
            if len(items) > 2 * len(symbols) and (lone := self._symbol_counts(name, symbols)):
                return lone
        if longest < 2 or len(set(items)) < 2 or not length:
            return []
        if longest > 2 and min(items) in (0, 1):
            rules = permutation(name, length, min(items))
            if rules == self.holding(rules):
                return rules
        is_one_less = value.count and not in_table and length.text.endswith(" - 1")
        if is_one_less and (parents := self.shapes((name,), Shape.PARENTS)):
            return parents
        orders = self.shapes((name,), Shape.ASCENDING, Shape.DESCENDING) if longest > 2 else []
        return [*self.shapes((name,), Shape.DISTINCT), *orders[:1]] if len(set(items)) > 2 else []

    def _word(self, name: str, is_single: bool, in_table: bool) -> Iterator[Rule]:
        length, words = Formula(length_of(name)), self.seen.values(name)
        if max(map(len, words), default=0) < 2:
            return
        # Of a grid's two sides, the width comes last.
        widths = [*reversed(self.integers), *self.lengths]
        if len({*map(len, words)}) > 1 or len(words[0]) > 4:
            forms = "2 * {}", "3 * {}", "{} - 1"
            widths += [Formula(form.format(n)) for n in reversed(self.integers) for form in forms]
        width = self.first_holding(Comparison(length, "==", each) for each in widths)
        yield from width
        if is_single:
            if self.lengths and not width:
                yield from self._order(self.lengths[-1], length)
            self.lengths.append(length)
            yield from self.shapes((name,), Shape.BALANCED)
            if "0" in "".join(words):
                yield from self.shapes((name,), Shape.NO_LEADING_ZERO)
        elif width and in_table:
            yield from self._symbol_counts(name, set("".join(words)))
            if len(set("".join(words))) == 2 and self.shapes((name,), Shape.ZERO_DIAGONAL):
                yield from self.shapes((name,), Shape.ZERO_DIAGONAL, Shape.SYMMETRIC)
            if "".join(words).isalpha() and len(set("".join(words))) > 4:
                yield from self.shapes((name,), Shape.DISTINCT)
        elif len(words) > 2:
            yield from self.shapes((name,), Shape.BALANCED, Shape.DISTINCT)

    def _symbol_counts(self, name: str, symbols: set[str]) -> list[Rule]:
        """That a maze has one start, or that a map has some land."""
        ways = [(1, True), *[(2, True)] * (len(self.seen.records) > 1)]
        ways += [(1, False)] * (self.reach is Reach.NARROW)
        return [
            rule
            for symbol in (sorted(symbols) if 2 < len(symbols) < 10 else ())
            for rule in self.first_holding(Occurs(name, symbol, *way) for way in ways)
        ]

    def keys(self, columns: list[str]) -> list[Rule]:
        """A first column with no repeats, or else a first pair of them."""
        first = (columns[0],)
        if max(map(len, self.seen.lists(columns[0])), default=0) < 3:
            return []
        if distinct := self.shapes(first, Shape.DISTINCT):
            return [*distinct, *self.shapes(first, Shape.ASCENDING)]
        pair = tuple(columns[:2])
        is_edge_like = set(self.seen.values(pair[0])) & set(self.seen.values(pair[1]))
        return self.shapes(pair, *[Shape.NO_REPEATED_EDGE] * bool(is_edge_like), Shape.DISTINCT)[:1]

    def graph(self, table: Table, columns: list[str]) -> list[Rule]:
        """The rules of an edge list, if the first two columns join up like one."""
        seen, ends = self.seen, tuple(columns[:2])
        if not 2 <= len(columns) <= 4 or not all(map(seen.is_integer, ends)):
            return []
        touched = seen.values(ends[0]) + seen.values(ends[1])
        first, greatest = min(touched, default=None), max(touched, default=None)
        joined: list[Rule] = [
            Comparison(Formula(ends[0]), "!=", Formula(ends[1])),
            Structure(Shape.CONNECTED, ends),
        ]
        if first is None or first not in (0, 1) or self.holding(joined) != joined:
            return []
        for vertices in map(Formula, filter(seen.is_integer, single_names(seen.layout))):
            last = vertices.plus(first - 1)
            rules = [rule for end in ends for rule in between(constant(first), end, last)]
            is_reached = any(last.evaluate(record) == greatest for record in seen.records)
            if is_reached and rules == self.holding(rules):
                if len(touched) > 10:
                    rules += self.holding([Comparison(Formula(ends[0]), "<", Formula(ends[1]))])
                if table.count == vertices.plus(-1):
                    rooted = [Shape.ONE_PARENT] * (len(touched) > 10)
                    return [*rules, *joined, *self.shapes(ends, Shape.TREE, *rooted)]
                return [*rules, *joined, *self.shapes(ends, Shape.NO_REPEATED_EDGE, Shape.ACYCLIC)]
        return []
