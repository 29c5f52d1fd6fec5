"""What a statement says of its values, or the samples suggest. Each rule can be tried on samples.

A rule about a list or a column is about each of its values.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, islice, pairwise
from typing import Any

from stress.describe.fields.graph.network import Groups
from stress.draft.formula import Formula, constant
from stress.draft.observed import Observed, flat

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Comparison:
    left: Formula
    sign: str
    right: Formula

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(self.left.names | self.right.names))

    def holds(self, seen: Observed) -> bool:
        compare, left, right = _COMPARE[self.sign], self.left.each, self.right.each
        try:
            return all(
                all(map(compare, left(each), right(each))) for each in seen.together(self.names)
            )
        except (ArithmeticError, TypeError):
            return False

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


@dataclass(frozen=True)
class Total:
    """A bound on the sum over a list, a column or the tests."""

    part: Formula
    sign: str
    bound: Formula

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(self.part.names))

    def holds(self, seen: Observed) -> bool:
        compare = _COMPARE[self.sign]
        for record in seen.records:
            one = Observed(seen.layout, seen.kinds, [], [record])
            total = sum(sum(self.part.each(columns)) for columns in one.together(self.names))
            limits = (islice(self.bound.each(each), 1) for each in one.together(self.bound.names))
            if not all(compare(total, limit) for each in limits for limit in each):
                return False
        return True

    def __str__(self) -> str:
        return f"the sum of {self.part} {self.sign} {self.bound}"


@dataclass(frozen=True)
class _AboutOne:
    name: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


@dataclass(frozen=True)
class Alphabet(_AboutOne):
    symbols: str

    def holds(self, seen: Observed) -> bool:
        return set("".join(seen.texts(self.name))) <= set(self.symbols)

    def __str__(self) -> str:
        return f"{self.name} has only the characters {self.symbols}"


@dataclass(frozen=True)
class OneOf(_AboutOne):
    tokens: tuple[str, ...]

    def holds(self, seen: Observed) -> bool:
        return set(seen.texts(self.name)) <= set(self.tokens)

    def __str__(self) -> str:
        return (
            f"{self.name} is one of {', '.join(self.tokens[:8])}{', ...' * (len(self.tokens) > 8)}"
        )


@dataclass(frozen=True)
class Decimals(_AboutOne):
    places: int

    def holds(self, seen: Observed) -> bool:
        return all(len(text.partition(".")[2]) == self.places for text in seen.texts(self.name))

    def __str__(self) -> str:
        return f"{self.name} has {self.places} decimals"


@dataclass(frozen=True)
class Occurs(_AboutOne):
    """How often a symbol stands in a grid or a word: exactly `times`, or at least that."""

    symbol: str
    times: int
    exactly: bool = True

    def holds(self, seen: Observed) -> bool:
        grids = (flat([record[self.name]]) for record in seen.records if self.name in record)
        counts = (
            sum(
                cell.count(self.symbol) if isinstance(cell, str) else str(cell) == self.symbol
                for cell in grid
            )
            for grid in grids
        )
        return all(count == self.times if self.exactly else count >= self.times for count in counts)

    def __str__(self) -> str:
        times = "once" if self.times == 1 else f"{self.times} times"
        return (
            f"{self.name} has {self.symbol!r} {'exactly' if self.exactly else 'at least'} {times}"
        )


class Shape(Enum):
    DISTINCT = "no repeats"
    DISJOINT = "no value in common"
    ASCENDING = "ascending order"
    DESCENDING = "descending order"
    PERMUTATION = "a permutation"
    PARENTS = "a tree, as each vertex's parent"
    PRIME = "a prime"
    NO_LEADING_ZERO = "no leading zero"
    BALANCED = "balanced brackets"
    TREE = "a tree"
    CONNECTED = "a connected graph"
    NO_REPEATED_EDGE = "no repeated edge"
    ACYCLIC = "no directed cycle"
    ONE_PARENT = "no second value repeats"
    ZERO_DIAGONAL = "zeros on the diagonal"
    SYMMETRIC = "a symmetric matrix"


@dataclass(frozen=True)
class Structure:
    """A shape of one list, or of several columns together."""

    shape: Shape
    names: tuple[str, ...]

    def holds(self, seen: Observed) -> bool:
        if self.shape in _OF_A_VALUE:
            return all(map(_OF_A_VALUE[self.shape], seen.values(self.names[0])))
        if self.shape in _OF_A_MATRIX:
            return all(_OF_A_MATRIX[self.shape](each[self.names[0]]) for each in seen.records)
        if len(self.names) == 1:
            return all(map(_OF_A_LIST[self.shape], seen.lists(self.names[0])))
        tables = zip(*map(seen.lists, self.names), strict=False)
        if self.shape is Shape.DISJOINT:
            return all(sum(len(set(a)) for a in each) == len(set().union(*each)) for each in tables)
        return all(_OF_A_LIST[self.shape](list(zip(*each, strict=False))) for each in tables)

    def __str__(self) -> str:
        return f"{', '.join(self.names)}: {self.shape.value}"


Rule = Comparison | Total | Alphabet | OneOf | Decimals | Occurs | Structure


def is_cap(rule: Rule) -> bool:
    """Tell whether it bounds something from above by a plain number."""
    return isinstance(rule, Comparison) and "<" in rule.sign and not rule.right.names


def between(low: Formula, name: str, high: Formula) -> list[Rule]:
    return [Comparison(low, "<=", Formula(name)), Comparison(Formula(name), "<=", high)]


def permutation(name: str, length: Formula, first: int) -> list[Rule]:
    """With all that follows from it."""
    shapes = (Structure(shape, (name,)) for shape in (Shape.PERMUTATION, Shape.DISTINCT))
    return [*shapes, *between(constant(first), name, length.plus(first - 1))]


def _is_connected(edges: Sequence[tuple[int, int]]) -> bool:
    """Among the vertices up to the greatest that an edge touches."""
    vertices = {end for edge in edges for end in edge}
    if not edges or min(vertices) < 0 or max(vertices) > len(vertices):
        return not edges
    return sum(Groups(len(vertices) + 1).join(*zip(*edges, strict=True))) == len(vertices) - 1


def _is_tree(edges: Sequence[tuple[int, int]]) -> bool:
    vertices = {end for edge in edges for end in edge}
    return not edges or (len(vertices) == len(edges) + 1 and _is_connected(edges))


def _is_acyclic(edges: Sequence[tuple[int, int]]) -> bool:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for a, b in edges:
        sorter.add(b, a)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def _is_permutation(items: list[int]) -> bool:
    first = min(items, default=1)
    return first in (0, 1) and sorted(items) == list(range(first, first + len(items)))


def _is_balanced(word: str) -> bool:
    depths = [*accumulate((symbol == "(") - (symbol == ")") for symbol in word)]
    return "(" in word and min(depths) == depths[-1] == 0


_OF_A_VALUE: dict[Shape, Callable[[Any], bool]] = {
    Shape.PRIME: lambda n: n > 1 and all(n % d for d in range(2, min(n, 1000))),
    Shape.NO_LEADING_ZERO: lambda word: word.isdigit() and word[0] != "0",
    Shape.BALANCED: _is_balanced,
}
_OF_A_LIST: dict[Shape, Callable[[list[Any]], bool]] = {
    Shape.DISTINCT: lambda items: len(set(items)) == len(items),
    Shape.ASCENDING: lambda items: all(a <= b for a, b in pairwise(items)),
    Shape.DESCENDING: lambda items: all(a >= b for a, b in pairwise(items)),
    Shape.PERMUTATION: _is_permutation,
    Shape.PARENTS: lambda items: all(1 <= parent <= at for at, parent in enumerate(items, 1)),
    Shape.TREE: _is_tree,
    Shape.CONNECTED: _is_connected,
    Shape.NO_REPEATED_EDGE: lambda edges: len(set(map(frozenset, edges))) == len(edges),
    Shape.ACYCLIC: _is_acyclic,
    Shape.ONE_PARENT: lambda edges: len({child for _, child in edges}) == len(edges),
}
_OF_A_MATRIX: dict[Shape, Callable[[list[Any]], bool]] = {
    Shape.ZERO_DIAGONAL: lambda rows: all(
        [*row[at : at + 1]] in ([0], ["0"], ["N"]) for at, row in enumerate(rows)
    ),
    Shape.SYMMETRIC: lambda rows: [*map(tuple, rows)] == [*zip(*rows, strict=False)],
}
