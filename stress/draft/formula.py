"""Arithmetic on named values, kept as the Python text that a problem file will show."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product, repeat
from typing import Any

Number = int | float
Span = tuple[Number, Number]

#: Enough for 10**1000000, the largest bound that statements give.
_MOST_BITS = 4_000_000
FUNCTIONS: dict[str, Callable[..., Number]] = {"min": min, "max": max, "abs": abs}


@lru_cache(maxsize=64, typed=True)
def _power(base: Number, exponent: Number) -> Any:
    if abs(exponent) * int(abs(base)).bit_length() > _MOST_BITS:
        raise OverflowError("the power is too large")
    return base**exponent


_OPERATORS: dict[type, Callable[[Any, Any], Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}


@dataclass(frozen=True)
class Formula:
    text: str

    @staticmethod
    def parse(text: str) -> "Formula | None":
        """None unless the text is plain arithmetic, so no statement can smuggle code in."""
        try:
            tree = ast.parse(text.strip(), mode="eval").body
        except (SyntaxError, ValueError):
            return None
        return formula_of(tree) if _is_arithmetic(tree) else None

    def __str__(self) -> str:
        return self.text

    @property
    def tree(self) -> ast.expr:
        return _parsed(self.text)[0]

    @property
    def names(self) -> frozenset[str]:
        return _parsed(self.text)[1]

    def evaluate(self, scope: Mapping[str, Any]) -> Number:
        value: Number = next(_each(self.tree, {name: [scope[name]] for name in self.names}))
        return value

    def each(self, columns: Mapping[str, Sequence[Any]]) -> Iterator[Number]:
        """Its value in each row. With no names, that is endless."""
        return _each(self.tree, columns) if self.names else repeat(self.evaluate({}))

    def span(self, spans: Mapping[str, Span]) -> Span:
        """Its least and greatest value, if it is monotonic in each name."""
        names = sorted(self.names)
        corners = product(*(spans[name] for name in names))
        values = [self.evaluate(dict(zip(names, corner, strict=True))) for corner in corners]
        return min(values), max(values)

    def plus(self, amount: Number) -> "Formula":
        """Written as a person would: N - 1 plus 1 is N."""
        rest = self.text
        match self.tree:
            case _ if not self.names and "**" not in rest:
                return constant(round(self.evaluate({}) + amount, 15))
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(int() as last)):
                rest = formula_of(left).text
                amount += last if isinstance(sign, ast.Add) else -last
        return Formula(f"{rest} {'+' if amount > 0 else '-'} {abs(amount)}" if amount else rest)

    def combined(self, symbol: str, other: "Formula") -> "Formula":
        return formula_of(Formula(f"({self}) {symbol} ({other})").tree)

    def renamed(self, names: Mapping[str, str]) -> "Formula":
        text = re.sub(r"\b[A-Za-z]\w*", lambda name: names.get(name[0], name[0]), self.text)
        return Formula(text)


def constant(value: Number) -> Formula:
    return Formula(f"{value:_}" if abs(value) >= 100_000 else str(value))


def formula_of(node: ast.expr) -> Formula:
    return Formula(ast.unparse(node).replace(" ** ", "**"))


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tuple[ast.expr, frozenset[str]]:
    tree = ast.parse(text, mode="eval").body
    names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    return tree, names.difference(FUNCTIONS)


def _is_arithmetic(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value):
            return type(value) in (int, float)
        case ast.Name(name):
            return name not in FUNCTIONS
        case ast.UnaryOp(ast.USub(), operand):
            return _is_arithmetic(operand)
        case ast.BinOp(left, symbol, right):
            return type(symbol) in _OPERATORS and _is_arithmetic(left) and _is_arithmetic(right)
        case ast.Call(ast.Name("abs"), [argument], []):
            return _is_arithmetic(argument)
        case ast.Call(ast.Name("min" | "max"), [first, second], []):
            return _is_arithmetic(first) and _is_arithmetic(second)
    return False


def _each(node: ast.expr, columns: Mapping[str, Sequence[Any]]) -> Iterator[Any]:
    match node:
        case ast.Name(name):
            return iter(columns[name])
        case ast.Constant(value):
            return repeat(value)
        case ast.UnaryOp(_, operand):
            return map(operator.neg, _each(operand, columns))
        case ast.BinOp(left, symbol, right):
            return map(_OPERATORS[type(symbol)], _each(left, columns), _each(right, columns))
        case ast.Call(ast.Name(name), arguments):
            return map(FUNCTIONS[name], *(_each(argument, columns) for argument in arguments))
    raise AssertionError(f"not arithmetic: {ast.unparse(node)}")
