"""`hunt`'s runs as a table: each family's cost against size, and the exponent that fits it."""

import math
import statistics
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from stress.generate import Recipe, Size
from stress.judge import Judgement
from stress.search.results import Growth
from stress.verdict import Verdict

#: Work shorter than this, or than the program's start-up, is mostly noise.
MEASURABLE_SECONDS = 0.01
#: An exponent needs sizes this many times apart, a real rise, and points close to its line.
LEAST_SPAN = 3
LEAST_EXPONENT = 0.4
LEAST_CORRELATION = 0.95


@dataclass(frozen=True)
class SizedRun:
    recipe: Recipe
    size: int
    judgement: Judgement
    #: What a generator printed, as it need not print the same again.
    text: bytes | None = None
    #: Whether it is a mutation of what its recipe makes. It then has its text too.
    is_mutation: bool = False

    @property
    def family(self) -> str:
        return "mutation" if self.is_mutation else str(self.recipe.family) or "random"


def common_size(measures: Sequence[SizedRun], sizes: Sequence[Size], main: Collection[str]) -> Size:
    """The last of `sizes` at which every main family that ran at all was run."""
    ran = {(each.family, each.recipe.size) for each in measures if each.family in main}
    shared = [size for size in sizes if all((family, size) in ran for family, _ in ran)]
    return shared[-1] if shared else sizes[0]


def growth_table(
    measures: Sequence[SizedRun], families: Collection[str], sizes: Sequence[Size]
) -> tuple[Growth, ...]:
    """Slowest first at `sizes[0]`. Later sizes only order those too quick to tell apart there."""
    start_up = min(each.judgement.seconds for each in measures)
    smallest = min(each.size for each in measures)
    rows: dict[str, list[SizedRun]] = defaultdict(list)
    for each in sorted(measures, key=lambda each: each.size):
        if each.family in families:
            rows[each.family].append(each)

    def slowness(family: str) -> list[float]:
        times = [
            max((m.judgement.seconds for m in rows[family] if m.recipe.size == size), default=0)
            for size in sizes
        ]
        return [seconds if _is_measurable(seconds, start_up) else 0 for seconds in times] + times

    return tuple(
        Growth(family, _points(rows[family]), _exponent(rows[family], start_up, smallest))
        for family in sorted(rows, key=slowness, reverse=True)
    )


def _points(row: Sequence[SizedRun]) -> tuple[tuple[int, float, float], ...]:
    runs: dict[int, list[Judgement]] = defaultdict(list)
    for each in row:
        runs[each.size].append(each.judgement)
    return tuple(
        (size, max(run.seconds for run in alike), max(run.megabytes for run in alike))
        for size, alike in runs.items()
    )


def _is_measurable(seconds: float, start_up: float) -> bool:
    return seconds - start_up > max(MEASURABLE_SECONDS, start_up)


def _exponent(row: Sequence[SizedRun], start_up: float, smallest: int) -> float | None:
    """The slope of log time against log size. A run that was cut off would flatten it."""
    points: list[tuple[float, float]] = []
    for size, seconds, _ in _points([m for m in row if m.judgement.verdict is Verdict.AC]):
        if not _is_measurable(seconds, start_up):
            points.clear()  # So a smaller input that took longer was noise.
        elif size >= LEAST_SPAN * max(smallest, 1):  # Below, `start_up` holds much of the work.
            points.append((math.log(size), math.log(seconds - start_up)))
    if len(points) < 2 or points[-1][0] - points[0][0] < math.log(LEAST_SPAN):
        return None
    sizes, times = zip(*points, strict=True)
    slope = statistics.linear_regression(sizes, times).slope
    fits = slope >= LEAST_EXPONENT and statistics.correlation(sizes, times) >= LEAST_CORRELATION
    return slope if fits else None
