"""From comparisons to each number's bounds, which may use only the values printed before it."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import ceil, floor

from stress.draft.formula import Formula, Number, Span, constant, formula_of
from stress.draft.rules import Comparison, Rule, Total

_MOST_NAMES = 4
#: An Int has at most 4,000 digits.
_GREATEST = Formula("10**3999")


@dataclass(frozen=True)
class Bound:
    name: str
    is_upper: bool
    limit: Formula
    source: Comparison


@dataclass(frozen=True)
class Range:
    low: Formula
    high: Formula
    span: Span
    #: The rules that it shows. Those that it only implies are left out.
    sources: tuple[Rule, ...]


def as_bounds(
    rule: Comparison, visible: Mapping[str, Sequence[str]], steps: Mapping[str, Number]
) -> list[Bound]:
    """Empty if it is no bound. `visible` gives the names that each one's bounds may use."""
    if rule.sign == "!=" or len(rule.names) > _MOST_NAMES:
        return []
    for name in rule.names:
        if name in visible and set(rule.names) <= {name, *visible[name]}:
            is_left = name in rule.left.names
            side, other = (rule.left, rule.right) if is_left else (rule.right, rule.left)
            if name in other.names:
                return []
            if rule.sign == "<":
                other = other.plus(-steps[name] if is_left else steps[name])
            directions = (True, False) if rule.sign == "==" else (is_left,)
            solved = [_solved(name, side.tree, other, is_upper) for is_upper in directions]
            return [Bound(name, *each, rule) for each in solved if each] if all(solved) else []
    return []


def _solved(
    name: str, side: ast.expr, limit: Formula, is_upper: bool
) -> tuple[bool, Formula] | None:
    """Moves all but the name to the other side. Factors are taken to be positive."""
    if isinstance(side, ast.Name):
        return None if "%" in limit.text or "abs(" in limit.text else (is_upper, limit)
    if not isinstance(side, ast.BinOp):
        return None
    is_first = name in formula_of(side.left).names
    ours, rest = (
        (side.left, formula_of(side.right)) if is_first else (side.right, formula_of(side.left))
    )
    match side.op:
        case _ if name in rest.names:
            return None
        case ast.Add():
            return _solved(name, ours, limit.combined("-", rest), is_upper)
        case ast.Sub() if is_first:
            return _solved(name, ours, limit.combined("+", rest), is_upper)
        case ast.Sub():
            return _solved(name, ours, rest.combined("-", limit), not is_upper)
        case ast.Mult() if is_upper:
            return _solved(name, ours, limit.combined("//", rest), is_upper)
    return None


def implied(rules: Sequence[Rule]) -> list[Rule]:
    """Constant bounds that follow from others: from K <= N and N <= 9, K <= 9."""
    pairs = [rule for rule in rules if isinstance(rule, Comparison) and rule.sign != "!="]
    pairs += [Comparison(rule.right, "<=", rule.left) for rule in pairs if rule.sign == "=="]
    totals = (rule for rule in rules if isinstance(rule, Total) and rule.sign == "<=")
    pairs += [
        Comparison(rule.part, "<=", rule.bound) for rule in totals if "_length" in str(rule.part)
    ]
    lows: dict[str, Formula] = {}
    highs: dict[str, Formula] = {}
    for _ in range(3):
        for rule in pairs:
            terms = rule.left.text.replace(" * ", " + ").split(" + ")
            if (high := _constant(rule.right, highs)) and all(
                term.isidentifier() or term.isdigit() for term in terms
            ):
                highs.update((name, highs.get(name, high)) for name in rule.left.names)
            if (low := _constant(rule.left, lows)) and rule.right.text.isidentifier():
                lows.setdefault(rule.right.text, low)
    return [
        *(Comparison(low, "<=", Formula(name)) for name, low in lows.items()),
        *(Comparison(Formula(name), "<=", high) for name, high in highs.items()),
    ]


def _constant(formula: Formula, known: Mapping[str, Formula]) -> Formula | None:
    """Its value with each name at its known end, if it rises with them all."""
    if not formula.names:
        return formula
    if not formula.names <= known.keys() or any(
        f"{sign}{name}" in formula.text
        for sign in ("-", "- ", "// ", "% ")
        for name in formula.names
    ):
        return None
    return known.get(formula.text) or Formula.parse(
        formula.renamed({name: f"({known[name]})" for name in formula.names}).text
    )


def tightest(bounds: list[Bound], spans: Mapping[str, Span], is_integer: bool) -> Range:
    """The bounds of one value, less those that another always beats."""
    low, least, for_low = _side([b for b in bounds if not b.is_upper], spans, -1, is_integer)
    high, most, for_high = _side([b for b in bounds if b.is_upper], spans, 1, is_integer)
    if exact := next((each for each in bounds if each.source.sign == "=="), None):
        return Range(exact.limit, exact.limit, exact.limit.span(spans), (exact.source,))
    return Range(low, high, (least, most), (*for_low, *for_high))


def _side(
    bounds: list[Bound], spans: Mapping[str, Span], sign: int, is_integer: bool
) -> tuple[Formula, Number, list[Rule]]:
    def reach(bound: Bound) -> list[Number]:
        return sorted(sign * end for end in bound.limit.span(spans))

    kept: list[Bound] = []
    for bound in sorted(bounds, key=lambda bound: reach(bound)[::-1]):
        if not any(
            reach(other)[1] <= reach(bound)[0] or other.limit == bound.limit for other in kept
        ):
            kept.append(bound)
    limits = [bound.limit for bound in kept]
    for at, limit in enumerate(limits):
        if is_integer and not limit.names and isinstance(value := limit.evaluate({}), float):
            limits[at] = constant(floor(value) if sign > 0 else ceil(value))
        elif not limit.names and abs(limit.evaluate({})) >= _GREATEST.evaluate({}):
            limits[at] = _GREATEST if limit.evaluate({}) > 0 else Formula(f"-{_GREATEST}")
    function = "min" if sign > 0 else "max"
    formula = reduce(lambda a, b: Formula(f"{function}({a}, {b})"), limits)
    return formula, sign * reach(kept[0])[1], [bound.source for bound in kept]
