"""A graph as shapes with coordinates. It is spread out until no text covers another."""

import cmath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, cycle

from stress.describe.picture import GraphPicture
from stress.explain.page.boxes import LINE_HEIGHT, Box, bounds, first_free, text_size, text_width
from stress.explain.palette import OTHER_ROLES, SPECIAL_ROLES
from stress.explain.text import counted
from stress.problem import Step

#: The four points of a cubic Bézier curve.
Curve = tuple[complex, complex, complex, complex]

MOST_VERTICES, MOST_EDGES = 60, 150
#: A vertex with only its number, the space around any vertex, and how edges curve.
PLAIN, GAP, BEND, LOOP = 32, 10, 34, 48
SPREADS = [1.15**step for step in range(24)]
#: Up to this spread, an edge must also keep out of other vertices.
TIDY_SPREAD = 2.5
#: Layouts that fit a window of this width are equally good, so the plainest is drawn.
ROOMY_WIDTH = 1000
#: Where along its edge a weight may stand, the best first.
SHARES = [0.5 + side * step / 20 for step in range(9) for side in (-1, 1)][1:]


@dataclass(frozen=True)
class Edge:
    #: SVG path data.
    path: str
    weight: str
    weight_at: complex


#: The box of each vertex, the edges, and the room that everything takes.
Layout = tuple[dict[int, Box], list[Edge], list[Box]]


@dataclass(frozen=True)
class Vertex:
    number: int
    box: Box
    role: str
    #: Its item of each list that belongs to the vertices.
    values: Sequence[str]


@dataclass(frozen=True)
class GraphDrawing:
    name: str
    summary: str
    directed: bool = False
    #: Empty where the graph is too large to draw.
    vertices: Sequence[Vertex] = ()
    edges: Sequence[Edge] = ()
    #: The role of each field that names vertices.
    legend: Sequence[tuple[str, str]] = ()
    corner: complex = 0
    size: complex = 0
    line_height: int = LINE_HEIGHT
    kind: str = "graph"


def draw_graph(picture: GraphPicture, steps: Sequence[Step] = ()) -> GraphDrawing:
    order, size = len(picture.vertices), len(picture.edges)
    summary = f"{counted(order, 'vertex', 'vertices')}, {counted(size, 'edge')}"
    too_large = GraphDrawing(picture.name, summary + ": too large to draw" * bool(order))
    if not 0 < order <= MOST_VERTICES or size > MOST_EDGES:
        return too_large
    from stress.explain.page.layout import placings

    values = {
        vertex: [f"{name}={_written(items[at])}" for name, items in picture.values.items()]
        for at, vertex in enumerate(picture.vertices)
    }
    box_size = _vertex_size(values, steps)
    layouts = (_spread_out(picture, places, box_size) for places in placings(picture, box_size))
    if not (best := min(filter(None, layouts), key=_room_needed, default=None)):
        return too_large
    boxes, edges, taken = best
    marked = {"root": () if picture.root is None else [picture.root], **picture.marked}
    named = [name for name, vertices in marked.items() if vertices]
    legend = list(zip(named, cycle(OTHER_ROLES[:3] + SPECIAL_ROLES)))
    role = {vertex: role for name, role in legend for vertex in marked[name]}
    vertices = [Vertex(v, boxes[v], role.get(v, "plain"), values[v]) for v in picture.vertices]
    frame = bounds(taken, GAP)
    return GraphDrawing(picture.name, summary, picture.directed, vertices, edges, legend, *frame)


def _spread_out(
    picture: GraphPicture, places: Mapping[int, complex], size: complex
) -> Layout | None:
    for spread in SPREADS:
        boxes = {vertex: Box(at * spread, size) for vertex, at in places.items()}
        if laid_out := _edges(picture, boxes, is_tidy=spread <= TIDY_SPREAD):
            return boxes, *laid_out
    return None


def _room_needed(layout: Layout) -> float:
    """Return the width of a window that shows all of it. Windows are wider than they are high."""
    size = bounds(layout[2], GAP)[1]
    return max(size.real, 1.6 * size.imag, ROOMY_WIDTH)


def _written(item: object) -> str:
    return " ".join(map(_written, item)) if isinstance(item, tuple | list) else str(item)


def _vertex_size(values: Mapping[int, Sequence[str]], steps: Sequence[Step]) -> complex:
    """It holds its number, its values, and below them whatever label a step gives it."""
    labels = {label for step in steps for label in step.labels.values()}
    texts = [*labels, *map(str, values), *(text for own in values.values() for text in own)]
    more_lines = max(map(len, values.values())) + bool(labels)
    return complex(max(PLAIN, max(map(text_width, texts)) + 14), PLAIN + more_lines * LINE_HEIGHT)


def _edges(
    picture: GraphPicture, boxes: Mapping[int, Box], is_tidy: bool
) -> tuple[list[Edge], list[Box]] | None:
    """The edges, and the room that everything takes. None if some text finds no room."""
    taken = [Box(box.centre, box.size + complex(GAP, GAP)) for box in boxes.values()]
    if any(one.overlaps(other) for one, other in combinations(taken, 2)):
        return None
    curves = list(_curves(picture, boxes))
    traces = [[Box(_along(curve, step / 24), 0) for step in range(25)] for curve in curves]
    for ends, trace in zip(picture.edges, traces, strict=True) if is_tidy else ():
        others = [box for vertex, box in boxes.items() if vertex not in ends]
        if any(box.overlaps(point) for box in others for point in trace):
            return None
    weights = [""] * len(curves) if picture.weights is None else map(str, picture.weights)
    edges = []
    for curve, weight, own in zip(curves, weights, traces, strict=True):
        spots, box = [_along(curve, share) for share in SHARES], None
        if weight:
            # At a crossing, it might be either edge's weight.
            lines = [point for trace in traces if trace is not own for point in trace]
            box = first_free(spots, text_size(weight), taken + lines * is_tidy)
            if box is None:
                return None
            taken.append(box)
        path = "M{} C{} {} {}".format(*(f"{at.real:.1f},{at.imag:.1f}" for at in curve))
        edges.append(Edge(path, weight, box.centre if box else spots[0]))
    return edges, taken + [point for trace in traces for point in trace]


def _curves(picture: GraphPicture, boxes: Mapping[int, Box]) -> Iterator[Curve]:
    """Edges between the same two vertices fan out, so that each can be seen."""
    totals = Counter(frozenset(edge) for edge in picture.edges)
    seen: Counter[frozenset[int]] = Counter()
    widest = max((text_width(str(weight)) for weight in picture.weights or ()), default=0)
    for u, v in picture.edges:
        pair = frozenset((u, v))
        if u == v:
            yield _loop(boxes[u], seen[pair] / totals[pair], LOOP + widest + 6 * totals[pair])
        else:
            offset = seen[pair] - (totals[pair] - 1) / 2
            yield _arc(boxes[u], boxes[v], offset if u < v else -offset)
        seen[pair] += 1


def _arc(start: Box, end: Box, offset: float) -> Curve:
    way = end.centre - start.centre
    bend = way / abs(way) * 1j * offset * BEND
    first, last = (
        box.border_towards(box.centre + side * way / 3 + bend)
        for box, side in ((start, 1), (end, -1))
    )
    return first, first + (last - first) / 3 + bend, last - (last - first) / 3 + bend, last


def _loop(box: Box, turn: float, reach: float) -> Curve:
    out, back = (cmath.rect(reach, cmath.tau * (turn + 0.25) + side) for side in (-0.5, 0.5))
    first, last = (box.border_towards(box.centre + way) for way in (out, back))
    return first, first + out, last + back, last


def _along(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
