"""The lines of Python that describe an input, from its layout and its plan."""

import json
import re
import string
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from stress.draft.conditions import MATRIX_TESTS, Condition, Place, condition
from stress.draft.formula import Formula
from stress.draft.layout import (
    Cases,
    Items,
    OneLine,
    Table,
    Value,
    all_values,
    count_names,
    length_of,
    values_in,
)
from stress.draft.naming import unused
from stress.draft.observed import Kind, Observed, flat
from stress.draft.plan import Plan
from stress.draft.rules import (
    Alphabet,
    Comparison,
    Decimals,
    Occurs,
    OneOf,
    Rule,
    Shape,
    Structure,
    Total,
)

_R = TypeVar("_R", bound=Rule)


@dataclass(frozen=True)
class Definition:
    name: str
    code: str
    #: The rules that this line stands for.
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Description:
    fields: list[Definition]
    #: The arguments of `Format`.
    parts: list[str]
    conditions: list[tuple[Condition, Rule]]
    #: Rules that neither a field nor a condition could express.
    left_out: list[Rule]


def describe(seen: Observed, plan: Plan) -> Description:
    writer = _Writer(seen, plan)
    parts = [writer.part(part) for part in seen.layout]
    coded = [(condition(rule, writer.places, plan.ranges), rule) for rule in writer.waiting]
    conditions = [(code, rule) for code, rule in coded if code]
    return Description(writer.fields, parts, conditions, [rule for code, rule in coded if not code])


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _code(formula: Formula) -> str:
    text = re.sub(r"\b(min|max)\(", lambda name: name[0].title(), formula.text)
    text = re.sub(r"(?<![\w.])\d{6,}(?![\d.])", lambda number: f"{int(number[0]):_}", text)
    return re.sub(r"^-(\d+\*\*\d+)", r"-(\1)", text)


def _call(function: str, name: str, *arguments: str, **options: object) -> str:
    chosen = [f"{key}={value}" for key, value in options.items() if value]
    return f"{function}({', '.join([quoted(name), *arguments, *chosen])})"


def _fixed(text: str) -> str:
    return text if re.fullmatch("0|-?[1-9][0-9]*", text) else quoted(text)


class _Writer:
    """Each field takes the rules that it can express out of `waiting`."""

    def __init__(self, seen: Observed, plan: Plan) -> None:
        self.seen, self.ranges, self.waiting = seen, plan.ranges, [*plan.others]
        self.fields: list[Definition] = []
        self.places: dict[str, Place] = {}
        self._taken: list[Rule] = []

    def part(self, part: OneLine | Table | Cases) -> str:
        if isinstance(part, OneLine):
            self.places.update(
                (each.name, Place(each, each.name)) for each in values_in(part.items)
            )
            return f"Line({', '.join(self._columns(part.items)) or quoted('')})"
        name = self._table(part) if isinstance(part, Table) else self._tests(part)
        return f"{name}, Line({', '.join(map(_fixed, part.end.split()))})" if part.end else name

    def _define(self, name: str, code: str) -> str:
        self.fields.append(Definition(name, code, tuple(self._taken)))
        self._taken = []
        return name

    def _new_name(self, *wishes: str) -> str:
        return unused(wishes, {*self.seen.kinds, *(field.name for field in self.fields)})

    def _take(
        self, kind: type[_R], names: tuple[str, ...], test: Callable[[_R], object] = bool
    ) -> list[_R]:
        about = (rule for rule in self.waiting if set(rule.names) == set(names))
        found: list[_R] = [rule for rule in about if isinstance(rule, kind) and test(rule)]
        self.waiting = [rule for rule in self.waiting if rule not in found]
        self._taken += found
        return found

    def _has(self, shape: Shape, *names: str) -> bool:
        return bool(self._take(Structure, names, lambda rule: rule.shape is shape))

    def _ends(self, name: str) -> tuple[str, str]:
        self._taken += self.ranges[name].sources
        return _code(self.ranges[name].low), _code(self.ranges[name].high)

    def _count(self, count: Formula) -> str:
        """One that is not printed is defined where it is used."""
        is_printed = count.names <= {value.name for value in all_values(self.seen.layout)}
        return _code(count) if is_printed else _call("Int", count.text, *self._ends(count.text))

    def _columns(self, items: Items) -> list[str]:
        return [
            _fixed(item) if isinstance(item, str) else self._define(item.name, self._inline(item))
            for item in items
        ]

    def _inline(self, value: Value) -> str:
        name = value.name
        if not value.count:
            return self._token(name, name)
        count = self._count(value.count)
        if self._has(Shape.PERMUTATION, name):
            self._has(Shape.DISTINCT, name)
            return _call("Permutation", name, count, first="0" * (self.ranges[name].span[0] == 0))
        if self._has(Shape.PARENTS, name):
            return _call("Tree", name, _code(value.count.plus(1)), parents=True)
        totals = self._take(
            Total, (name,), lambda rule: self._is_known(rule.bound) and rule.part.text == name
        )
        return _call(
            "List",
            name,
            count,
            self._token(name, f"{name}_i"),
            distinct=self._has(Shape.DISTINCT, name),
            sorted=self._has(Shape.ASCENDING, name),
            min_sum=next((_code(total.bound) for total in totals if total.sign != "<="), None),
            max_sum=next((_code(total.bound) for total in totals if total.sign != ">="), None),
        )

    def _is_known(self, formula: Formula) -> bool:
        return formula.names <= {field.name for field in self.fields}

    def _token(self, name: str, label: str) -> str:
        kind = self.seen.kinds[name]
        is_needed = self._is_needed(name) or self._is_needed(length_of(name))
        if not is_needed and (options := self._options(name)):
            return _call("Choice", label, options)
        if kind is Kind.WORD:
            length = self._length(name)
            alphabet = self._alphabet(name)
            return _call(
                "String", label, length, *[quoted(alphabet)] * (alphabet != string.ascii_lowercase)
            )
        if kind is Kind.DECIMAL:
            places = [rule.places for rule in self._take(Decimals, (name,))]
            return _call("Float", label, *self._ends(name), decimals=next(iter(places), 0))
        return _call("Int", label, *self._ends(name))

    def _is_needed(self, name: str) -> bool:
        """Whether a count or a bound refers to it, which only an Int allows."""
        bounds = (each.low.names | each.high.names for each in self.ranges.values())
        return name in count_names(self.seen.layout).union(*bounds)

    def _options(self, name: str) -> str:
        listed = self._take(OneOf, (name,))
        if not listed:
            return ""
        self.waiting = [
            rule
            for rule in self.waiting
            if not (isinstance(rule, Alphabet | Occurs) and rule.name == name)
        ]
        spell = _fixed if self.seen.is_integer(name) else quoted
        return f"[{', '.join(map(spell, listed[0].tokens))}]"

    def _length(self, word: str) -> str:
        name = length_of(word)
        low, high = self._ends(name)
        is_used = self._is_needed(name)
        is_used |= low != high and any(
            isinstance(rule, Total) and name in rule.names for rule in self.waiting
        )
        if is_used:
            return self._define(name, _call("Int", name, low, high))
        return low if low == high else _call("Int", name, low, high)

    def _alphabet(self, name: str) -> str:
        first, *others = (rule.symbols for rule in self._take(Alphabet, (name,)))
        symbols = "".join(symbol for symbol in first if all(symbol in each for each in others))
        # A dot is the background, and a hyphen between two letters would look like a range.
        return "".join(sorted(symbols, key=lambda symbol: (symbol != ".", symbol == "-")))

    def _table(self, table: Table) -> str:
        values = values_in(*table.kinds)
        if len(table.kinds) > 1:
            kinds = [
                f"({', '.join(self._columns(kind))}{',' * (len(kind) == 1)})"
                for kind in table.kinds
            ]
            name = self._new_name("queries")
            code = _call("Queries", name, self._count(table.count), *kinds)
        elif len(table.kinds[0]) == 1:
            name, code = values[0].name, self._one_column(table.count, values[0])
        elif graph := self._graph(table):
            name, code = graph
        else:
            name = self._new_name("queries" if table.count.text in "Qq" else "rows")
            columns = self._columns(table.kinds[0])
            code = _call("Rows", name, self._count(table.count), *columns, **self._between(values))
        self.places.update((value.name, Place(value, name, table)) for value in values)
        return self._define(name, code)

    def _between(self, values: list[Value]) -> dict[str, object]:
        """The rules between rows, each about whole rows or about one column."""
        names = [value.name for value in values if not value.count]

        def column_with(shape: Shape) -> str:
            return next((name for name in names if self._has(shape, name)), "")

        totals = [
            f"{name}: {_code(total.bound)}"
            for name in filter(self.seen.is_integer, names)
            for total in self._take(Total, (name,), self._is_plain_cap)
        ]
        return {
            "distinct": (len(names) == len(values) and self._has(Shape.DISTINCT, *names))
            or column_with(Shape.DISTINCT),
            "sorted": column_with(Shape.ASCENDING),
            "total": totals and f"{{{', '.join(totals)}}}",
        }

    def _is_plain_cap(self, total: Total) -> bool:
        return total.sign == "<=" and total.part.text.isidentifier() and self._is_known(total.bound)

    def _one_column(self, count: Formula, value: Value) -> str:
        name, length = value.name, self.ranges.get(length_of(value.name))
        is_printed = self._is_known(count)
        special = Structure if value.count else Structure | OneOf
        is_plain = not any(isinstance(r, special) and name in r.names for r in self.waiting)
        if count == value.count and (matrix := self._square_matrix(name, count)):
            return matrix
        if (
            value.count
            and is_printed
            and self._is_known(value.count)
            and (is_plain or self._cells_differ(name))
        ):
            spell = _fixed if self.seen.is_integer(name) else quoted
            listed = [r.tokens for r in self.waiting if isinstance(r, OneOf) and r.name == name]
            counts, cells = self._counts(name, spell), self._token(name, f"{name}_ij")
            if counts:
                symbols = listed[0] if listed else map(str, sorted(set(self.seen.values(name))))
                cells = f"[{', '.join(map(spell, symbols))}]"
            return _call("Grid", name, _code(count), _code(value.count), cells, counts=counts)
        if value.count:
            return _call("Rows", name, self._count(count), self._inline(value))
        if length and is_printed and is_plain and length.low == length.high and length.span[1] > 1:
            width, alphabet = self._length(name), self._alphabet(name)
            walls = quoted("#") * ("#" in alphabet[1:])
            return _call(
                "Grid",
                name,
                _code(count),
                width,
                quoted(alphabet),
                counts=self._counts(name, quoted),
                walls=walls,
            )
        is_permutation = self._has(Shape.PERMUTATION, name)  # Its range says the rest.
        column = self._token(name, f"{name}_i")
        distinct = self._has(Shape.DISTINCT, name) or is_permutation
        is_sorted = self._has(Shape.ASCENDING, name)
        return _call("Rows", name, self._count(count), column, distinct=distinct, sorted=is_sorted)

    def _square_matrix(self, name: str, size: Formula) -> str:
        """One that is symmetric or has zeros on its diagonal, if it is either."""
        own = self.ranges.get(name)
        if not own or own.low.names or own.high.names or not size.text.isidentifier():
            return ""
        shapes = [shape for shape in MATRIX_TESTS if self._has(shape, name)]
        if not shapes:
            return ""
        low, high = self._ends(name)
        grid = _call("Grid", name, size.text, size.text, _call("Int", f"{name}_ij", low, high))
        diagonal = 0 if Shape.ZERO_DIAGONAL in shapes else None
        drawn = f"matrix(random, {size}, {low}, {high}, {diagonal}, {Shape.SYMMETRIC in shapes})"
        test = " and ".join(MATRIX_TESTS[shape].format(name) for shape in shapes)
        return f"Custom({grid}, lambda random, {size}: {drawn}, where=lambda {name}: {test})"

    def _cells_differ(self, name: str) -> bool:
        grids = [flat([record[name]]) for record in self.seen.records]
        return Structure(Shape.DISTINCT, (name,)) in self.waiting and all(
            len(set(cells)) == len(cells) for cells in grids
        )

    def _counts(self, name: str, spell: Callable[[str], str]) -> str:
        entries = [
            f"{spell(rule.symbol)}: {rule.times if rule.exactly else (rule.times, None)}"
            for rule in self._take(Occurs, (name,))
        ]
        return f"{{{', '.join(entries)}}}" if entries else ""

    def _graph(self, table: Table) -> tuple[str, str] | None:
        row = values_in(*table.kinds)
        ends = tuple(value.name for value in row[:2])
        if (
            len(row) != len(table.kinds[0])
            or len(row) > 3
            or any(value.count for value in row)
            or not all(map(self.seen.is_integer, ends))
            or not self._is_known(table.count)
        ):
            return None
        u, v = (self.ranges[end] for end in ends)
        is_ordered = v.low.names == {ends[0]}
        first, last = u.span[0], v.high
        is_alike = (u.low, u.high) == (v.low, v.high) or (
            is_ordered and u.high in (last, last.plus(-1))
        )
        shapes = {
            rule.shape
            for rule in self.waiting
            if isinstance(rule, Structure) and rule.names == ends
        }
        no_loops = Comparison(Formula(ends[0]), "!=", Formula(ends[1]))
        is_joined = shapes & {Shape.TREE, Shape.CONNECTED}
        is_graph = is_joined or (
            not is_ordered and (no_loops in self.waiting or shapes - {Shape.DISTINCT})
        )
        weights = [self.ranges.get(value.name) for value in row[2:]]
        if (
            not (is_alike and is_graph and last.names and first in (0, 1))
            or u.low.names
            or any(each and set(ends) & (each.low.names | each.high.names) for each in weights)
        ):
            return None
        weight = "".join(self._columns(tuple(row[2:])))
        self._taken += u.sources
        is_loopless = bool(
            self._take(Comparison, ends, lambda rule: rule.sign == "!=" and rule.left.text in ends)
        )
        has = {shape for shape in shapes if self._has(shape, *ends)}
        if is_ordered:
            self.waiting += [rule for rule in v.sources if ends[0] in rule.names]
        vertices, options = last.plus(1 - first), {"weight": weight, "first": "0" * (first == 0)}
        if table.count == vertices.plus(-1) and is_joined:
            name = self._new_name("tree")
            options["root"] = quoted("any") * (Shape.ONE_PARENT in has)
            return name, _call("Tree", name, _code(vertices), **options)
        name = self._new_name("edges")
        is_simple = bool(has & {Shape.NO_REPEATED_EDGE, Shape.TREE})
        return name, _call(
            "Graph",
            name,
            _code(vertices),
            _code(table.count),
            **options,
            connected=bool(is_joined),
            directed=Shape.ACYCLIC in has or (Shape.DISTINCT in has and not is_simple),
            acyclic=Shape.ACYCLIC in has,
            loops=not (is_loopless or is_ordered),
            repeats=not is_simple and Shape.DISTINCT not in has,
        )

    def _tests(self, cases: Cases) -> str:
        known = len(self.fields)
        singles = {
            value.name
            for part in cases.parts
            if isinstance(part, OneLine)
            for value in values_in(part.items)
            if not value.count
        }
        parts = [self.part(part) for part in cases.parts]
        defined = {field.name for field in self.fields[known:]}
        totals = [
            rule
            for rule in self.waiting
            if isinstance(rule, Total)
            and rule.sign == "<="
            and not rule.bound.names
            and rule.part.names <= defined
            and rule.part.names <= singles | set(map(length_of, singles))
        ]
        self.waiting = [rule for rule in self.waiting if rule not in totals]
        self._taken += totals
        entries = ", ".join(f"{_code(total.part)}: {_code(total.bound)}" for total in totals)
        name = self._new_name("tests")
        return self._define(
            name,
            _call(
                "Tests", name, self._count(cases.count), *parts, total=entries and f"{{{entries}}}"
            ),
        )
