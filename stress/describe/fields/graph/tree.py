"""A tree, as its edges or as its parents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import factorial

from stress.describe.bounds import Bound, Constant, expression, plus
from stress.describe.cut import Cut, Cuts, cut_of, kept
from stress.describe.demands import Demand
from stress.describe.drawing import Drawing
from stress.describe.field import Axes, Inline, Options, Slot
from stress.describe.fields.graph.graph import Graph
from stress.describe.fields.graph.network import Network
from stress.describe.fields.graph.rules import Edges
from stress.describe.fields.integer import Int
from stress.describe.fields.repeated import OfElements, first_repeat
from stress.describe.node import Values
from stress.describe.picture import GraphPicture
from stress.describe.reader import Broken, Reader, excerpt
from stress.describe.shapes.trees import TREE_SHAPES
from stress.errors import DescriptionError


def Tree(
    name: str,
    vertices: Bound,
    weight: Inline | None = None,
    parents: bool = False,
    first: int = 1,
    *,
    root: Bound | str | None = None,
    upward: bool = False,
    ordered: bool = False,
) -> Network:
    """A line for each of the `vertices - 1` edges.

    With `parents`, it is instead one line that gives each vertex but the first its parent, which
    has a lower number. With a `root`, which may be "any", each line is a parent and then its child,
    or the reverse if `upward`. So it is if `ordered`, and each parent then has the lower number.
    """
    if parents and weight is not None:
        raise DescriptionError(f"{name}: give a tree of parents its weights as a List of N - 1")
    if ordered and not parents:
        if root is not None and not (isinstance(root, int) and root == first):
            raise DescriptionError(f"{name}: the root of an ordered tree is its first vertex")
        return OrderedTree(name, vertices, weight, first, first, upward)
    if root is not None and not parents:
        return RootedTree(name, vertices, weight, first, root, upward)
    if root is not None or upward:
        raise DescriptionError(f"{name}: `root` is for a tree of edges, and `upward` needs a root")
    return ParentTree(name, vertices, first) if parents else EdgeTree(name, vertices, weight, first)


def _has_a_root(tree: Network) -> Demand:
    return Demand(tree.name, Constant(1), tree.vertices, "a tree needs a vertex")


class EdgeTree(Graph):
    is_tree = True

    def __init__(self, name: str, vertices: Bound, weight: Inline | None, first: int) -> None:
        edges = plus(expression(vertices, name), -1)
        super().__init__(name, vertices, edges, weight, connected=True, first=first)

    def demands(self) -> list[Demand]:
        return [_has_a_root(self), *(d for weight in self.elements for d in weight.demands())]

    def lengths(self, value: Edges) -> tuple[int | None, ...]:
        return len(value) + 1, None


class RootedTree(EdgeTree):
    """Drawn and edited as any tree, after which each edge is turned the right way."""

    def __init__(
        self,
        name: str,
        vertices: Bound,
        weight: Inline | None,
        first: int,
        root: Bound | str,
        upward: bool,
    ) -> None:
        super().__init__(name, vertices, weight, first)
        self.root, self.child_end = (
            None if root == "any" else expression(root, name),
            int(not upward),
        )
        self.bounds = (self.root or Constant(first),)

    def demands(self) -> list[Demand]:
        complaint = "its root is no vertex: {least} is over {most}"
        pairs = (Constant(self.first), self.bounds[0]), (self.bounds[0], self.last)
        return [*super().demands(), *(Demand(self.name, a, b, complaint) for a, b in pairs)]

    def check(self, value: Edges, scope: Values) -> None:
        super().check(value, scope)
        children = [edge[self.child_end] for edge in value]
        if (at := first_repeat(children)) is not None:
            raise Broken(self.name, f"{children[at]} has two parents", at)
        if self.root and (root := self.root.evaluate(scope)) in children:
            raise Broken(self.name, f"the root {root} has a parent", children.index(root))
        if self.root and root not in self.vertex_range(scope):
            raise Broken(self.name, f"the root {root} is no vertex")

    def draw(self, drawing: Drawing, scope: Values) -> Edges:
        edges = super().draw(drawing, scope)
        root = self.root.evaluate(scope) if self.root else drawing.layouts[self.name][0]
        return self._from(root, edges)

    def _from(self, root: int, edges: Edges) -> Edges:
        neighbours = defaultdict(list)
        for a, b, *_ in edges:
            neighbours[a].append(b)
            neighbours[b].append(a)
        parents, queue = {root: root}, [root]
        for vertex in queue:
            found = [each for each in neighbours[vertex] if each not in parents]
            parents.update(dict.fromkeys(found, vertex))
            queue += found
        child = self.child_end
        return [e if parents.get(e[child]) == e[1 - child] else (e[1], e[0], *e[2:]) for e in edges]

    def adjusted(self, value: Edges, scope: Values) -> Values:
        if self.root:
            return {self.name: self._from(self.root.evaluate(scope), value)}
        children = {edge[self.child_end] for edge in value}
        tops = (
            edge[1 - self.child_end] for edge in value if edge[1 - self.child_end] not in children
        )
        return {self.name: self._from(next(tops, self.first), value)}

    def picture(self, value: Edges, scope: Values) -> GraphPicture:
        picture, children = super().picture(value, scope), {edge[self.child_end] for edge in value}
        root = next((vertex for vertex in picture.vertices if vertex not in children), None)
        return replace(picture, directed=True, root=root)

    def simpler(self, value: Edges, scope: Values) -> Iterator[Edges]:
        yield sorted(value)


class OrderedTree(RootedTree):
    """Each parent has a lower number than its child, as in every shape before it is labelled."""

    def check(self, value: Edges, scope: Values) -> None:
        super().check(value, scope)
        for at, edge in enumerate(value):
            if (parent := edge[1 - self.child_end]) > (child := edge[self.child_end]):
                raise Broken(
                    self.name, f"the parent {parent} is greater than its child {child}", at
                )

    def draw(self, drawing: Drawing, scope: Values) -> Edges:
        drawing.options[f"{self.name}.labels"] = "ordered"
        return super().draw(drawing, scope)

    def axes(self) -> Axes:
        return {axis: own for axis, own in super().axes().items() if axis != f"{self.name}.labels"}


class ParentTree(Network, OfElements, Inline):
    def __init__(self, name: str, vertices: Bound, first: int) -> None:
        super().__init__(name, vertices, first)
        self.counts = (plus(self.vertices, -1),)
        self.element = Int(name, first, first + max(0, self.vertices.span({})[1]))

    def demands(self) -> list[Demand]:
        return [_has_a_root(self)]

    def read(self, reader: Reader, scope: Values) -> list[int]:
        return self.element.read_many(reader, max(0, self.counts[0].evaluate(scope)), scope)

    def check(self, value: list[int], scope: Values) -> None:
        self.check_length(len(value), self.counts[0], scope, "parents")
        for child, parent in enumerate(value, self.first + 1):
            if not self.first <= parent < child:
                rule = f"the parent of {child} must be from {self.first} to {child - 1}"
                raise Broken(self.name, f"{rule}, not {excerpt(parent)}")

    def write(self, value: list[int]) -> str:
        return " ".join(map(str, value))

    def draw(self, drawing: Drawing, scope: Values) -> list[int]:
        shape = drawing.option(f"{self.name}.shape", self.options(), 0.6) or "random-recursive"
        vertices = drawing.layouts[self.name] = self.vertex_range(scope)
        return [self.first + parent for parent in TREE_SHAPES[shape](drawing.random, len(vertices))]

    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(("path", "broom", "uniform", "star", *TREE_SHAPES)))

    def axes(self) -> Axes:
        return {f"{self.name}.shape": self.options()}

    def best_options(self) -> list[Options]:
        return [{f"{self.name}.shape": shape} for shape in ("path", *self.options())]

    def ends(self, value: list[int], scope: Values) -> list[int]:
        return [*value, *self.vertex_range(scope)[1:]]

    def variety(self, scope: Values) -> int:
        return factorial(min(20, self.counts[0].span(scope)[1]))

    def every(self, scope: Values) -> Iterator[list[int]]:
        children = self.vertex_range(scope)[1:]
        return map(list, product(*(range(self.first, child) for child in children)))

    def least_weight(self, scope: Values) -> int:
        return self.counts[0].span(scope)[0]

    def touched(self, value: list[int], scope: Values) -> set[str]:
        return set()

    def picture(self, value: list[int], scope: Values) -> GraphPicture:
        vertices = self.vertex_range(scope)
        return GraphPicture(
            self.name, vertices, list(zip(value, vertices[1:])), None, False, True, {}
        )

    def slots(self, value: list[int], scope: Values) -> list[Slot]:
        return [Slot(self.name, self.first, self.first + index) for index in range(len(value))]

    def cut(self, value: list[int], cuts: Cuts, scope: Values) -> list[int]:
        cut = cut_of(self.vertices, cuts)
        if cut is None:
            return value
        cut = self._to_ancestors(value, cut)
        parents = kept(value, self.counts[0], cuts, scope)
        return [self.first + cut.moved(parent - self.first) for parent in parents]

    def other_cuts(self, value: list[int], count: str, cut: Cut, scope: Values) -> Iterator[Cut]:
        if cut_of(self.vertices, {count: cut}):
            yield self._to_ancestors(value, cut)

    def _to_ancestors(self, value: list[int], cut: Cut) -> Cut:
        merges: dict[int, int] = {}
        for vertex in sorted(cut.gone.intersection(range(1, len(value) + 1))):
            parent = value[vertex - 1] - self.first
            merges[vertex] = merges.get(parent, parent)
        return replace(cut, merges=merges)
