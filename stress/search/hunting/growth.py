"""`hunt`'s runs as a table: each family's cost against size."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from stress.describe import Format
from stress.generate import NO_FAMILY, Family, Recipe, Size, resolve_family
from stress.judge import Judgement
from stress.search.growth import exponent_of, is_measurable
from stress.search.results import Growth
from stress.verdict import Verdict


@dataclass(frozen=True)
class SizedRun:
    recipe: Recipe
    size: int
    judgement: Judgement
    #: What a generator printed, as it need not print the same again.
    text: bytes | None = None
    #: Whether it is a mutation of what its recipe makes. It then has its text too.
    is_mutation: bool = False
    #: The usual name of its family, where its recipe spells that in another way.
    usual_name: str = ""

    @property
    def family(self) -> str:
        name = self.usual_name or str(self.recipe.family) or "random"
        return "mutation" if self.is_mutation else name


class FamilyNames:
    """Gives one name to all the spellings of a family, such as `path` and `tree.shape=path`."""

    def __init__(self, description: Format | None, preferred: Sequence[Family]) -> None:
        self._description, self._known = description, dict.fromkeys((NO_FAMILY, *preferred))

    def of(self, family: Family) -> str:
        if description := self._description:
            self._known[family], meaning = None, resolve_family(description, family)
            family = next(one for one in self._known if resolve_family(description, one) == meaning)
        return str(family) or "random"


def common_size(measures: Sequence[SizedRun], sizes: Sequence[Size], main: Collection[str]) -> Size:
    """Return the largest of `sizes` that all the main families reached."""
    ran = {(each.family, each.recipe.size) for each in measures if each.family in main}
    shared = [size for size in sizes if all((family, size) in ran for family, _ in ran)]
    return shared[-1] if shared else sizes[0]


def growth_table(
    measures: Sequence[SizedRun], families: Collection[str], sizes: Sequence[Size]
) -> tuple[Growth, ...]:
    """The family of the slowest run comes first, and then the slowest at `sizes[0]`.

    Later sizes only order those that are too quick to tell apart there.
    """
    slowest = max(measures, key=lambda each: each.judgement.seconds).family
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
        measurable = [seconds if is_measurable(seconds, start_up) else 0 for seconds in times]
        return [family == slowest, *measurable, *times]

    def exponent(family: str) -> float | None:
        """Estimate the growth. Leave out stopped runs, which would flatten the slope."""
        ended = [each for each in rows[family] if each.judgement.verdict is Verdict.AC]
        return exponent_of(_points(ended), start_up, smallest)

    return tuple(
        Growth(family, _points(rows[family]), exponent(family))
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
