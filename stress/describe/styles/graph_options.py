"""The axes of a graph, and the combinations of them that deserve a large input."""

from __future__ import annotations

from itertools import cycle

from stress.describe.field import Axes, Options
from stress.describe.fields.graph import Graph
from stress.describe.shapes.graphs import GRAPH_SHAPES
from stress.describe.shapes.trees import TREE_SHAPES

LABELS = (
    "shuffled",
    "ordered",
    "backwards",
    "first-at-end",
    "first-next-to-end",
    "first-near-end",
    "first-in-middle",
)
ORDERS = ("shuffled", "ordered", "backwards")
DIRECTIONS = ("outwards", "inwards", "either-way")
PIECES = ("one-piece", "two-pieces", "many-pieces")

#: Shape, weights, labels and order. With no weights named, a shape keeps its own.
_LEADING = (
    ("path", "greatest", "first-near-end", "shuffled"),
    ("path", "uniform", "first-at-end", "shuffled"),
    ("long-grid", "", "first-at-end", "shuffled"),
    ("random", "uniform", "shuffled", "shuffled"),
    ("star", "greatest", "ordered", "ordered"),
    ("path", "greatest", "first-next-to-end", "backwards"),
    ("anti-dijkstra", "", "first-at-end", "ordered"),
    ("anti-spfa", "", "first-at-end", "shuffled"),
    ("layered", "equal", "first-at-end", "shuffled"),
    ("path", "nearly-greatest", "ordered", "ordered"),
    ("dense", "uniform", "ordered", "shuffled"),
    ("square-grid", "least", "first-at-end", "shuffled"),
    ("path", "least", "backwards", "backwards"),
    ("random", "greatest", "shuffled", "shuffled"),
    ("broom", "uniform", "first-at-end", "shuffled"),
    ("star", "uniform", "shuffled", "shuffled"),
    ("path", "greatest", "first-in-middle", "shuffled"),
)


def shapes(graph: Graph) -> tuple[str, ...]:
    return tuple(TREE_SHAPES if graph.is_tree or graph.is_forest else GRAPH_SHAPES)


def graph_axes(graph: Graph) -> Axes:
    axes = {"shape": shapes(graph), "labels": LABELS, "order": ORDERS}
    if graph.edge_weight and graph.edge_weight.options():
        axes["weights"] = graph.edge_weight.options()
    if graph.directed:
        axes["direction"] = DIRECTIONS
    if not graph.connected:
        axes["pieces"] = PIECES
    return {f"{graph.name}.{axis}": options for axis, options in axes.items()}


def graph_showcase(graph: Graph) -> list[Options]:
    axes, available = graph_axes(graph), shapes(graph)
    unused = [shape for shape in available if all(shape != entry[0] for entry in _LEADING)]
    # A tree takes one of its own shapes in place of each that it cannot have.
    entries = [
        (shape if shape in available else unused.pop(0), *rest)
        for shape, *rest in _LEADING
        if shape in available or unused
    ]
    weights = cycle(("few-values", "greatest", "uniform", "extremes", "sorted"))
    entries += zip(unused, weights, cycle(LABELS), cycle(ORDERS))
    entries = [(*entry, "outwards", "one-piece") for entry in entries]
    if graph.directed:
        entries.insert(4, ("random", "uniform", "shuffled", "shuffled", "either-way", "one-piece"))
        entries.insert(8, ("path", "greatest", "first-at-end", "ordered", "inwards", "one-piece"))
    if not graph.connected:
        entries.insert(5, ("path", "uniform", "shuffled", "shuffled", "outwards", "many-pieces"))
        entries.insert(9, ("dense", "greatest", "ordered", "shuffled", "either-way", "two-pieces"))
    names = ("shape", "weights", "labels", "order", "direction", "pieces")
    named = [zip((f"{graph.name}.{name}" for name in names), entry) for entry in entries]
    return [{axis: pick for axis, pick in entry if pick in axes.get(axis, ())} for entry in named]
