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

#: Two sources side by side both cross the whole shape, and the least error decides between them.
_JUST_AHEAD = ("first-next-to-end", "at-near-end", "fewest")
_JUST_BEHIND = ("first-at-end", "at-near-end", "fewest")
_OPPOSITE = ("first-at-end", "at-far-end", "fewest")

#: Shape, weights, order and labels; then where any special vertices lie, and how many there are.
#: With no weights named, a shape keeps its own.
_LEADING = (
    ("path", "greatest-but-first", "shuffled", *_JUST_AHEAD),
    ("short-legs", "narrow", "shuffled", "first-at-end", "at-far-end", "half"),
    ("caterpillar", "uniform", "shuffled", "first-at-end", "leaves", "half"),
    ("anti-heap", "", "shuffled", *_JUST_AHEAD),
    ("anti-spfa", "", "shuffled", *_JUST_AHEAD),
    ("anti-dijkstra", "", "ordered", *_JUST_AHEAD),
    ("hub", "greatest", "shuffled", "first-at-end", "far-to-near", "most"),
    ("random", "uniform", "shuffled", "shuffled", "uniform", "few"),
    ("path", "greatest-but-first", "backwards", *_JUST_BEHIND),
    ("star", "uniform", "ordered", "ordered", "near-to-far", "half"),
    ("long-grid", "", "shuffled", *_OPPOSITE),
    ("path", "greatest", "shuffled", "first-next-to-end", "at-far-end", "fewest"),
    ("layered", "equal", "shuffled", *_OPPOSITE),
    ("path", "least", "ordered", "ordered", "at-far-end", "half"),
    ("anti-heap", "", "ordered", *_JUST_BEHIND),
    ("anti-dijkstra", "", "shuffled", *_OPPOSITE),
    ("dense", "uniform", "shuffled", *_JUST_AHEAD),
    ("square-grid", "narrow", "shuffled", "first-in-middle", "spread", "root"),
    ("path", "uniform", "shuffled", "first-at-end", "far-to-near", "half"),
    ("broom", "uniform", "shuffled", "first-near-end", "at-near-end", "few"),
    ("star", "greatest", "backwards", "backwards", "at-far-end", "few"),
    ("random", "extremes", "shuffled", "shuffled", "spread", "root"),
    ("path", "nearly-greatest", "backwards", "backwards", "in-middle", "few"),
)
_OTHER_SPECIALS = (("leaves", "root"), ("clustered", "root"), ("at-far-end", "few"))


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
    axes = graph_axes(graph)
    names = ("shape", "weights", "order", "labels", "direction", "pieces")
    picks = (entry[:4] + entry[6:] for entry in _entries(graph))
    named = [zip((f"{graph.name}.{name}" for name in names), entry) for entry in picks]
    return [{axis: pick for axis, pick in entry if pick in axes.get(axis, ())} for entry in named]


def special_vertices(graph: Graph) -> list[tuple[str, str]]:
    """For each entry of the showcase, where they lie and how many there are."""
    return [(entry[4], entry[5]) for entry in _entries(graph)]


def _entries(graph: Graph) -> list[tuple[str, ...]]:
    available = shapes(graph)
    unused = [shape for shape in available if all(shape != entry[0] for entry in _LEADING)]
    # A tree takes one of its own shapes in place of each that it cannot have.
    entries: list[tuple[str, ...]] = [
        (shape if shape in available else unused.pop(0), *rest)
        for shape, *rest in _LEADING
        if shape in available or unused
    ]
    weights = cycle(("few-values", "greatest", "uniform", "extremes", "sorted"))
    others = zip(unused, weights, cycle(ORDERS), cycle(LABELS))
    entries += [(*entry, *specials) for entry, specials in zip(others, cycle(_OTHER_SPECIALS))]
    entries = [(*entry, "outwards", "one-piece") for entry in entries]
    anywhere = ("shuffled", "shuffled", "uniform", "few")
    if graph.directed:
        entries.insert(4, ("random", "uniform", *anywhere, "either-way", "one-piece"))
        entries.insert(8, ("path", "greatest", "ordered", *_OPPOSITE, "inwards", "one-piece"))
        # Only from the very end can the first vertex reach all of a shape.
        entries = [(*e[:3], *_JUST_BEHIND, *e[6:]) if e[3:6] == _JUST_AHEAD else e for e in entries]
    if not graph.connected:
        entries.insert(5, ("path", "uniform", *anywhere, "outwards", "many-pieces"))
        entries.insert(9, ("dense", "greatest", *anywhere, "either-way", "two-pieces"))
    return entries
