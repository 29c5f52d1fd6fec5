"""How a program's time grows with the size of its input."""

import math
import statistics
from collections.abc import Sequence

from stress.search.results import Growth

#: An input's size in tokens and cells, and the seconds and megabytes of a run on it.
Cost = tuple[int, float, float]

#: Work shorter than this, or than the program's start-up, is mostly noise.
MEASURABLE_SECONDS = 0.01
#: An exponent needs sizes this many times apart, a real rise, and points close to its line.
LEAST_SPAN = 3
LEAST_EXPONENT = 0.4
LEAST_CORRELATION = 0.95
#: Shrinking tries parts of one input. They are so alike that a shorter span will do.
SHRINKING_SPAN = 1.5


def growth_of(costs: Sequence[Cost]) -> tuple[Growth, ...]:
    """Keep each run of shrinking that is clearly slower than all the smaller ones."""
    points: list[Cost] = []
    for cost in sorted(costs, key=lambda cost: (cost[0], -cost[1])):
        if not points or cost[1] > 1.2 * points[-1][1]:
            points.append(cost)
    if len(points) < 2 or points[-1][1] < 5 * MEASURABLE_SECONDS:
        return ()
    # If even the smallest input took long, that was work and not the start-up.
    start_up = points[0][1] if 20 * points[0][0] < points[-1][0] else 0
    return (
        Growth("smaller inputs", tuple(points), exponent_of(points, start_up, 0, SHRINKING_SPAN)),
    )


def is_measurable(seconds: float, start_up: float) -> bool:
    return seconds - start_up > max(MEASURABLE_SECONDS, start_up)


def exponent_of(
    costs: Sequence[Cost], start_up: float, smallest: int, span: float = LEAST_SPAN
) -> float | None:
    """Return the slope of log time against log size, if the costs lie close to a line."""
    points: list[tuple[float, float]] = []
    for size, seconds, _ in costs:
        if not is_measurable(seconds, start_up):
            points.clear()  # So a smaller input that took longer was noise.
        elif size >= LEAST_SPAN * max(smallest, 1):  # Below, `start_up` holds much of the work.
            points.append((math.log(size), math.log(seconds - start_up)))
    if len(points) < 2 or points[-1][0] - points[0][0] < math.log(span):
        return None
    sizes, times = zip(*points, strict=True)
    slope = statistics.linear_regression(sizes, times).slope
    fits = slope >= LEAST_EXPONENT and statistics.correlation(sizes, times) >= LEAST_CORRELATION
    return slope if fits else None
