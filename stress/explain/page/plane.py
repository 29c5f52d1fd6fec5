"""Points and polygons, with both axes to one scale."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle

from stress.describe.picture import PlanePicture
from stress.explain.page.boxes import LINE_HEIGHT, Box, bounds, first_free, text_size
from stress.explain.text import counted

SIDE, DOT = 400, 10
MOST_POINTS, MOST_LABELLED, MOST_WITH_COORDINATES = 3000, 100, 16
ROLES = ("blue", "red", "green", "amber", "violet")


@dataclass(frozen=True)
class Layer:
    role: str
    is_polygon: bool
    #: Each with its number and coordinates.
    points: Sequence[tuple[complex, str]]
    #: The point, the place on its label's border that is nearest to it, the centre and the text.
    labels: Sequence[tuple[complex, complex, complex, str]]


@dataclass(frozen=True)
class PlaneDrawing:
    name: str
    summary: str
    #: Empty where there are too many points to draw.
    layers: Sequence[Layer] = ()
    legend: Sequence[tuple[str, str]] = ()
    corner: complex = 0
    size: complex = 0
    kind: str = "plane"


def draw_plane(picture: PlanePicture) -> PlaneDrawing:
    name = ", ".join(each.name for each in picture.sets)
    summary = " and ".join(
        counted(len(each.points), *(("vertex", "vertices") if each.is_polygon else ("point",)))
        for each in picture.sets
    )
    points = [point for each in picture.sets for point in each.points]
    if not 0 < len(points) <= MOST_POINTS:
        return PlaneDrawing(name, summary + ": too large to draw" * bool(points))
    xs, ys = zip(*points, strict=True)
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    span = max(right - left, top - bottom, 4)
    places = {(x, y): SIDE * complex((x - left) / span, (top - y) / span) for x, y in points}
    taken = [Box(at, complex(DOT, DOT)) for at in places.values()]
    middle, layers = sum(places.values()) / len(places), []
    for each, role in zip(picture.sets, cycle(ROLES)):
        named = [(places[x, y], f"{n}: ({x}, {y})") for n, (x, y) in enumerate(each.points, 1)]
        labels = []
        for at, text in named if len(points) <= MOST_LABELLED else ():
            text = text if len(points) <= MOST_WITH_COORDINATES else text.partition(":")[0]
            box = first_free(_spots(at, text_size(text), at - middle), text_size(text), taken)
            assert box  # The spots never end.
            taken.append(box)
            labels.append((at, box.border_towards(at), box.centre, text))
        layers.append(Layer(role, each.is_polygon, named, labels))
    summary += f", x from {left} to {right}, y from {bottom} to {top}"
    legend = [(each.name, layer.role) for each, layer in zip(picture.sets, layers, strict=True)]
    return PlaneDrawing(name, summary, layers, legend * (len(layers) > 1), *bounds(taken, 8))


def _spots(point: complex, size: complex, outwards: complex) -> Iterator[complex]:
    """Give the places for a label in ever wider rings, and in each ring the outer side first."""
    for ring in count():
        around = Box(point, size + (DOT + 2 + 2 * ring * LINE_HEIGHT) * (1 + 1j))
        turns = 8 * (ring + 1)
        for step in sorted(range(1 - turns // 2, turns // 2 + 1), key=abs):
            angle = cmath.phase(outwards) + step * cmath.tau / turns
            yield around.border_towards(point + cmath.rect(1, angle))
