"""`hunt`'s times against sizes on two logarithmic axes, where a power law is a straight line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from stress.explain.text import duration, memory
from stress.explain.wording import growth_law
from stress.search import Growth

COLOURS = ("red", "amber", "blue", "green", "violet", "teal")
#: Across in percent, so that a narrow window squeezes the plot and not its text. Down in pixels.
LEFT, RIGHT, TOP, BOTTOM = 0, 100, 16, 320
SHORTEST_SECONDS = 0.001


@dataclass(frozen=True)
class Curve:
    family: str
    law: str
    #: "plain" for all but the slowest families.
    role: str
    #: x, y and the figures behind them.
    points: Sequence[tuple[float, float, str]]
    slowest: str


@dataclass(frozen=True)
class Plot:
    curves: Sequence[Curve]
    size_ticks: Sequence[tuple[float, str]]
    time_ticks: Sequence[tuple[float, str]]
    limit_y: float
    frame: tuple[int, int, int, int] = (LEFT, RIGHT, TOP, BOTTOM)


class _Axis:
    """Runs from a power of ten to just past the greatest value."""

    def __init__(self, values: Sequence[float], least: float, start: int, end: int) -> None:
        self.least, self.start, self.end = least, start, end
        self.low = math.floor(math.log10(max(min(values), least)))
        self.high = max(self.low + 1, math.log10(max(*values, least)) + 0.1)

    def at(self, value: float) -> float:
        share = (math.log10(max(value, self.least)) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 2)

    def ticks(self) -> list[float]:
        return [10.0**power for power in range(self.low, math.floor(self.high) + 1)]


def plot_growth(families: Sequence[Growth], limit: float) -> Plot | None:
    measured = [growth for growth in families if growth.points]
    if not measured:
        return None
    sizes, times, _ = zip(*(point for growth in measured for point in growth.points), strict=True)
    across = _Axis(sizes, 1, LEFT, RIGHT)
    up = _Axis([*times, limit * 1.5], SHORTEST_SECONDS, BOTTOM, TOP)
    curves = [
        Curve(
            growth.family or "mixed",
            growth_law(growth),
            COLOURS[rank] if rank < len(COLOURS) else "plain",
            [(across.at(each[0]), up.at(each[1]), _figures(*each)) for each in growth.points],
            _figures(*max(growth.points, key=lambda point: point[1])),
        )
        for rank, growth in enumerate(measured)
    ]
    return Plot(
        curves,
        [(across.at(size), _briefly(size)) for size in across.ticks()],
        [(up.at(t), f"{t:g} s" if t >= 1 else f"{t * 1000:g} ms") for t in up.ticks()],
        up.at(limit),
    )


def _figures(size: int, seconds: float, megabytes: float) -> str:
    return f"{duration(seconds)} and {memory(megabytes)} at size {size:,}"


def _briefly(size: float) -> str:
    thousands = min(2, int(math.log10(size) + 0.5) // 3)
    return f"{size / 1000**thousands:g}{('', 'k', 'M')[thousands]}"
