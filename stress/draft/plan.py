"""Each number's range, and the rules that no range expresses."""

import re
from dataclasses import dataclass, field

from stress.draft.formula import Number, Span
from stress.draft.layout import Cases, Items, OneLine, Table, length_of, rows_of, values_in
from stress.draft.observed import Kind, Observed
from stress.draft.ranges import Range, as_bounds, tightest
from stress.draft.rules import Comparison, Decimals, Rule, Shape, Structure


@dataclass(frozen=True)
class Plan:
    ranges: dict[str, Range]
    others: list[Rule]


def make_plan(
    seen: Observed, stated: list[Rule], guessed: list[Rule], fallbacks: list[Rule]
) -> Plan:
    """A bound among the `fallbacks` serves only where no surer rule closes that side."""
    visible = visible_names(seen)
    places = {rule.name: rule.places for rule in fallbacks + stated if isinstance(rule, Decimals)}
    steps: dict[str, Number] = {name: 10 ** -places.get(name, 0) for name in visible}
    solved = {
        rule: as_bounds(rule, visible, steps) if isinstance(rule, Comparison) else []
        for rule in stated + guessed + fallbacks
    }
    bounds = [bound for rule in stated + guessed for bound in solved[rule]]
    # The ends of edges and the items of a permutation take every value that their count allows.
    counted = {
        name
        for rule in guessed
        if isinstance(rule, Structure) and rule.shape in (Shape.CONNECTED, Shape.PERMUTATION)
        for name in rule.names
    }
    closed = {
        (each.name, each.is_upper)
        for each in bounds
        if each.source in stated or each.name in counted
    }
    bounds += [
        bound
        for rule in fallbacks
        for bound in solved[rule]
        if (bound.name, bound.is_upper) not in closed
    ]
    ranges: dict[str, Range] = {}
    spans: dict[str, Span] = {}
    for name in visible:
        own = [bound for bound in bounds if bound.name == name]
        ranges[name] = tightest(own, spans, seen.is_integer(name))
        spans[name] = ranges[name].span
    others = [rule for rule, found in solved.items() if not found and not _always(rule, spans)]
    return Plan(ranges, others)


def _always(rule: Rule, spans: dict[str, Span]) -> bool:
    """Whether the ranges alone ensure it."""
    if not isinstance(rule, Comparison) or rule.sign != "<=" or re.search("%|abs", str(rule)):
        return False
    return rule.left.span(spans)[1] <= rule.right.span(spans)[0]


def visible_names(seen: Observed) -> dict[str, list[str]]:
    """Every number in the order of reading, with the integers that its bounds may use."""
    walk = _Walk(seen)
    known: list[str] = []
    for part in seen.layout:
        if isinstance(part, Cases):
            walk.counts(part.count.names, known)
            inner = [*known]
            for each in part.parts:
                walk.part(each, inner)
        else:
            walk.part(part, known)
    return walk.visible


@dataclass
class _Walk:
    seen: Observed
    visible: dict[str, list[str]] = field(default_factory=dict)

    def counts(self, names: frozenset[str], known: list[str]) -> None:
        self.visible.update({name: [*known] for name in names if name not in self.visible})

    def part(self, part: OneLine | Table, known: list[str]) -> None:
        if isinstance(part, Table):
            self.counts(part.count.names, known)
        for row in rows_of(part):
            self._row(row, [*known] if isinstance(part, Table) else known, isinstance(part, Table))

    def _row(self, items: Items, known: list[str], in_table: bool) -> None:
        for value in values_in(items):
            if value.count:
                self.counts(value.count.names, known)
            is_word = self.seen.kinds[value.name] is Kind.WORD
            name = length_of(value.name) if is_word else value.name
            self.visible[name] = [*known]
            if not value.count and self.seen.is_integer(name) and not (is_word and in_table):
                known.append(name)
