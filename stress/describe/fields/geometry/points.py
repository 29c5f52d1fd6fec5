"""Points, and polygons, as a line for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random

from stress.describe.bounds import Bound, Constant, Span, clamp
from stress.describe.demands import Demand
from stress.describe.drawing import Drawing, Rejected
from stress.describe.field import Axes, Options
from stress.describe.fields.geometry.plane import (
    Point,
    is_in_line,
    self_contact,
    turns,
    twice_the_area,
    winds_once,
)
from stress.describe.fields.geometry.point_sets import GENERAL_SHAPES, POINT_SHAPES
from stress.describe.fields.geometry.polygons import (
    CONVEX_SHAPES,
    SIMPLE_SHAPES,
    PlaneShape,
    tight,
    with_straight_vertices,
)
from stress.describe.fields.integer import Int
from stress.describe.fields.rows.row import Row
from stress.describe.fields.rows.rows import OnLines
from stress.describe.node import Values
from stress.describe.picture import PlanePicture, PointSet
from stress.describe.reader import Broken
from stress.describe.styles.numbers import shuffled
from stress.errors import DescriptionError


class _InThePlane(OnLines):
    shapes: Mapping[str, PlaneShape]
    #: The shapes that stand in, in turn, for one that has no room.
    roomiest: tuple[str, ...]

    def __init__(self, name: str, count: Bound, x: Int, y: Int | None, distinct: bool) -> None:
        self.coordinates = x, y or x
        if not all(type(each) is Int for each in self.coordinates) or x in (y or x).references:
            raise DescriptionError(
                f"{name}: each coordinate is an Int, which does not bound the other"
            )
        super().__init__(name, count, Row(name, self.coordinates), distinct)

    def axes(self) -> Axes:
        return {f"{self.name}.shape": tuple(self.shapes)}

    def best_options(self) -> list[Options]:
        return [{f"{self.name}.shape": shape} for shape in self.shapes]

    def made(
        self, drawing: Drawing, shape: str, count: int, width: int, height: int
    ) -> list[Point]:
        return self.shapes[shape](drawing.random, count, width, height)

    def placed(self, drawing: Drawing, scope: Values) -> list[Point]:
        """In a part of the plane that the style picks, which grows until the shape has room."""
        count, axis = self.count.evaluate(scope), f"{self.name}.shape"
        if count == 0:
            return []
        shape = drawing.option(axis, tuple(self.shapes), 0.5) or "scattered"
        limits = [coordinate.drawable(scope) for coordinate in self.coordinates]
        box = limits if axis in drawing.options else [drawing.window(*each) for each in limits]
        while len(points := self._within(drawing, shape, count, box)) < count and box != limits:
            box = [_grown(part, whole, count) for part, whole in zip(box, limits)]
        for other in self.roomiest:
            if len(points) < count:
                points = max(points, self._within(drawing, other, count, box), key=len)
        if len(points) < count:
            complaint = "it needs {least} points, but room was found for {most}"
            self.lower_count(drawing, len(points), scope, complaint)
        return points

    def _within(self, drawing: Drawing, shape: str, count: int, box: list[Span]) -> list[Point]:
        (left, right), (bottom, top) = box
        is_swapped, flips = drawing.random.getrandbits(1), drawing.random.getrandbits(2)
        sides = (right - left, top - bottom)[:: -1 if is_swapped else 1]
        points = self.made(drawing, shape, count, *sides)
        points = [(y, x) for x, y in points] if is_swapped else points
        return [
            (right - x if flips & 1 else left + x, top - y if flips & 2 else bottom + y)
            for x, y in points
        ]

    def picture(self, value: list[Point], scope: Values) -> PlanePicture:
        return PlanePicture((PointSet(self.name, value, isinstance(self, Polygon)),))

    def simpler(self, value: list[Point], scope: Values) -> Iterator[list[Point]]:
        """The smallest convex polygon of as many points, and then these points, at the origin."""
        if not value:
            return
        limits = [coordinate.limits(scope) for coordinate in self.coordinates]
        x0, y0 = (clamp(0, *each) for each in limits)
        smallest = tight(Random(0), len(value), *(high - low for low, high in limits))
        for points in (smallest, smallest[::-1], value):
            if len(points) == len(value):
                left, bottom = min(x for x, _ in points), min(y for _, y in points)
                yield [(x - left + x0, y - bottom + y0) for x, y in points]


def _grown(part: Span, whole: Span, count: int) -> Span:
    growth = max(part[1] - part[0], 1) * (1 + count // 16)
    return max(whole[0], part[0] - growth), min(whole[1], part[1] + growth)


class Points(_InThePlane):
    """`count` lines of `x` and `y`, which is like `x` if left out.

    Without `collinear`, no three points are in a line.
    """

    def __init__(
        self,
        name: str,
        count: Bound,
        x: Int,
        y: Int | None = None,
        *,
        distinct: bool = True,
        collinear: bool = True,
    ) -> None:
        super().__init__(name, count, x, y, distinct or not collinear)
        self.collinear = collinear
        self.shapes, self.roomiest = POINT_SHAPES if collinear else GENERAL_SHAPES, ("scattered",)

    def check(self, value: list[Point], scope: Values) -> None:
        super().check(value, scope)
        for at in range(0 if self.collinear else len(value)):
            if is_in_line(value[at], value[:at]):
                raise Broken(self.name, f"{value[at]} is in a line with two earlier points", at)

    def draw(self, drawing: Drawing, scope: Values) -> list[Point]:
        is_free = not self.distinct and f"{self.name}.shape" not in drawing.options
        if not self.distinct and (
            is_free or self.count.evaluate(scope) > self.element.variety(scope)
        ):
            return super().draw(drawing, scope)
        return self.without_terminator(
            shuffled(drawing.random, self.placed(drawing, scope)), drawing, False
        )

    def simpler(self, value: list[Point], scope: Values) -> Iterator[list[Point]]:
        yield sorted(value)
        yield from super().simpler(value, scope)


class Polygon(_InThePlane):
    """The `count` vertices of a simple polygon, in order. `clockwise=None` allows either way round.

    With `collinear`, a vertex may lie in a line with its two neighbours.
    """

    def __init__(
        self,
        name: str,
        count: Bound,
        x: Int,
        y: Int | None = None,
        *,
        convex: bool = False,
        clockwise: bool | None = False,
        collinear: bool = False,
    ) -> None:
        super().__init__(name, count, x, y, distinct=True)
        self.convex, self.clockwise, self.collinear = convex, clockwise, collinear
        self.shapes = CONVEX_SHAPES if convex else SIMPLE_SHAPES
        self.roomiest = ("round", "tight") if convex else ("spiky", "monotone", "comb", "tight")

    def demands(self) -> list[Demand]:
        complaint = "a polygon needs 3 vertices, but it has at most {most}"
        return [Demand(self.name, Constant(3), self.count, complaint), *super().demands()]

    def check(self, value: list[Point], scope: Values) -> None:
        super().check(value, scope)
        if len(value) < 3:
            raise Broken(self.name, "a polygon needs 3 vertices")
        area, turned = twice_the_area(value), turns(value)
        if 0 in turned and not self.collinear:
            at = turned.index(0)
            raise Broken(self.name, f"{value[at]} is in a line with its neighbours", at)
        inward = next((at for at, turn in enumerate(turned) if turn * area < 0), None)
        is_convex = inward is None and area != 0 and winds_once(value)
        if not is_convex and (contact := self_contact(value)) is not None:
            raise Broken(self.name, f"it touches or crosses itself near {value[contact]}", contact)
        if self.convex and inward is not None:
            raise Broken(self.name, f"it is not convex at {value[inward]}", inward)
        if self.clockwise is not None and self.clockwise != (area < 0):
            raise Broken(self.name, f"its vertices run {'' if area < 0 else 'counter-'}clockwise")

    def made(
        self, drawing: Drawing, shape: str, count: int, width: int, height: int
    ) -> list[Point]:
        random = drawing.random
        if not self.collinear:
            return super().made(drawing, shape, count, width, height)
        corners = random.randint(max(3, count // 4), count) if drawing.chance(0.6) else count
        scale = 1 if corners == count else 4
        polygon = super().made(drawing, shape, corners, width // scale, height // scale)
        polygon = [(x * scale, y * scale) for x, y in polygon] if len(polygon) > 2 else []
        polygon = with_straight_vertices(random, polygon, count)
        if len(polygon) < count and shape == "tight" and width and height and count > 3:
            border = [(0, 0), (width, 0), (width, height), (0, height)]
            return max(polygon, with_straight_vertices(random, border, count), key=len)
        return polygon

    def draw(self, drawing: Drawing, scope: Values) -> list[Point]:
        polygon, random = self.placed(drawing, scope), drawing.random
        if len(polygon) < 3:
            raise Rejected(f"{self.name}: there is no room for a polygon")
        clockwise = random.getrandbits(1) if self.clockwise is None else self.clockwise
        polygon = polygon if clockwise == (twice_the_area(polygon) < 0) else polygon[::-1]
        start = random.randrange(len(polygon))
        return self.without_terminator(polygon[start:] + polygon[:start], drawing, False)

    def simpler(self, value: list[Point], scope: Values) -> Iterator[list[Point]]:
        start = value.index(min(value))
        yield value[start:] + value[:start]
        yield from super().simpler(value, scope)
