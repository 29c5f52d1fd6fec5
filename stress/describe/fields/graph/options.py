"""The axes of a graph, and the combinations of them that deserve a large input."""

from __future__ import annotations

from itertools import cycle
from typing import NamedTuple

from stress.describe.field import Axes, Options
from stress.describe.fields.graph.rules import GraphRules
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
DIRECTIONS = ("outwards", "inwards", "either-way", "round")
PIECES = ("one-piece", "two-pieces", "many-pieces")


class _Entry(NamedTuple):
    shape: str
    #: With none named, a shape keeps its own.
    weights: str
    order: str
    labels: str
    special_places: str
    special_count: str
    direction: str = "outwards"
    pieces: str = "one-piece"


#: Two sources side by side both cross the whole shape, and the least error decides between them.
_JUST_AHEAD = ("first-next-to-end", "at-near-end", "fewest")
_JUST_BEHIND = ("first-at-end", "at-near-end", "fewest")
_OPPOSITE = ("first-at-end", "at-far-end", "fewest")

#: Each row starts an `_Entry`.
_LEADING = (
    ("path", "greatest-but-first", "shuffled", *_JUST_AHEAD),
    ("star", "uniform", "ordered", "ordered", "near-to-far", "half"),
    ("random", "uniform", "shuffled", "shuffled", "uniform", "few"),
    ("dense", "uniform", "shuffled", *_JUST_AHEAD),
    ("caterpillar", "uniform", "shuffled", "first-at-end", "leaves", "half"),
    ("anti-spfa", "", "shuffled", *_JUST_AHEAD),
    ("short-legs", "narrow", "shuffled", "first-at-end", "at-far-end", "half"),
    ("anti-dijkstra", "", "ordered", *_JUST_AHEAD),
    ("hub", "greatest", "shuffled", "first-at-end", "far-to-near", "most"),
    ("anti-heap", "", "shuffled", *_JUST_AHEAD),
    ("path", "greatest-but-first", "backwards", *_JUST_BEHIND),
    ("long-grid", "", "shuffled", *_OPPOSITE),
    ("path", "greatest", "shuffled", "first-next-to-end", "at-far-end", "fewest"),
    ("layered", "equal", "shuffled", *_OPPOSITE),
    ("path", "least", "ordered", "ordered", "at-far-end", "half"),
    ("anti-heap", "", "ordered", *_JUST_BEHIND),
    ("anti-dijkstra", "", "shuffled", *_OPPOSITE),
    ("square-grid", "narrow", "shuffled", "first-in-middle", "spread", "root"),
    ("path", "uniform", "shuffled", "first-at-end", "far-to-near", "half"),
    ("broom", "uniform", "shuffled", "first-near-end", "at-near-end", "few"),
    ("star", "greatest", "backwards", "backwards", "at-far-end", "few"),
    ("random", "extremes", "shuffled", "shuffled", "spread", "root"),
    ("path", "nearly-greatest", "backwards", "backwards", "in-middle", "few"),
    ("anti-slf", "", "shuffled", *_OPPOSITE),
)
_OTHER_SPECIALS = (("leaves", "root"), ("clustered", "root"), ("at-far-end", "few"))


def shapes(graph: GraphRules) -> tuple[str, ...]:
    return tuple(TREE_SHAPES if graph.is_tree or graph.is_forest else GRAPH_SHAPES)


def graph_axes(graph: GraphRules) -> Axes:
    axes = {"shape": shapes(graph), "labels": LABELS, "order": ORDERS}
    if graph.edge_weight and graph.edge_weight.options():
        axes["weights"] = graph.edge_weight.options()
    if graph.directed:
        axes["direction"] = DIRECTIONS
    if not graph.connected:
        axes["pieces"] = PIECES
    return {f"{graph.name}.{axis}": options for axis, options in axes.items()}


def best_graph_options(graph: GraphRules) -> list[Options]:
    axes = graph_axes(graph)
    named = (
        {f"{graph.name}.{name}": pick for name, pick in entry._asdict().items()}
        for entry in _entries(graph)
    )
    return [{axis: pick for axis, pick in e.items() if pick in axes.get(axis, ())} for e in named]


def special_vertices(graph: GraphRules) -> list[tuple[str, str]]:
    """For each entry of `best_options`, where they lie and how many there are."""
    return [(entry.special_places, entry.special_count) for entry in _entries(graph)]


def _entries(graph: GraphRules) -> list[_Entry]:
    available, leading = shapes(graph), [_Entry(*row) for row in _LEADING]
    unused = [shape for shape in available if all(shape != entry.shape for entry in leading)]
    # A tree takes one of its own shapes in place of each that it cannot have.
    entries = [
        entry if entry.shape in available else entry._replace(shape=unused.pop(0))
        for entry in leading
        if entry.shape in available or unused
    ]
    weights = cycle(("few-values", "greatest", "uniform", "extremes", "sorted"))
    others = zip(unused, weights, cycle(ORDERS), cycle(LABELS))
    entries += [_Entry(*row, *specials) for row, specials in zip(others, cycle(_OTHER_SPECIALS))]
    anywhere = ("shuffled", "shuffled", "uniform", "few")
    if graph.directed:
        entries.insert(4, _Entry("random", "uniform", *anywhere, "either-way"))
        entries.insert(8, _Entry("path", "greatest", "ordered", *_OPPOSITE, "inwards"))
        if not graph.acyclic and "cycle" in available:
            entries.insert(3, _Entry("cycle", "greatest", *anywhere, "round"))
        # Only from the very end can the first vertex reach all of a shape.
        entries = [
            entry._replace(labels="first-at-end")
            if (entry.labels, entry.special_places, entry.special_count) == _JUST_AHEAD
            else entry
            for entry in entries
        ]
    if not graph.connected:
        entries.insert(5, _Entry("path", "uniform", *anywhere, pieces="many-pieces"))
        entries.insert(9, _Entry("dense", "greatest", *anywhere, "either-way", "two-pieces"))
    first = {entry.shape: entry for entry in reversed(entries)}

    def lateness(entry: _Entry) -> int:
        if entry.shape.startswith("anti-") and not graph.edge_weight:
            return 2  # It works through its weights.
        is_new = entry is first[entry.shape] or entry.pieces != "one-piece"
        return not (is_new or entry.direction != "outwards")

    return sorted(entries, key=lateness)
