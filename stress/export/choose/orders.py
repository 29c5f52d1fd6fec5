"""Which candidates to make. The seed alone decides, never a clock."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from stress.describe import Format
from stress.describe.size import SMALL_SCALE
from stress.explore import MODEST_SCALE, Families, rising_scales
from stress.generate import (
    MAX,
    NO_FAMILY,
    SMALL,
    Family,
    Recipe,
    Size,
    best_families,
    largest_scale,
    resolve_family,
)

SMALL_SIZES = (*map(Size.up_to, (3, 5, 8, 4, 6, 8)), Size(8))
PARENT_SIZES = (*map(Size, (7, 10, 8, 5, 9)), SMALL, Size(6))
#: The first of the best families are the most hostile, so they stay even where a shape repeats.
HOSTILE_ENTRIES = 16
#: The ladder of a source that has sizes, but does not know its largest, leads up to here.
UNDESCRIBED_TOP = 20_000
_SHAPE_AXES = (".shape", ".outline")


class Recipes:
    """An endless supply for one description, or for a generator where that is None."""

    def __init__(self, description: Format | None, seed: str, has_sizes: bool = False) -> None:
        self._description = description
        self._random = Random(seed)
        self._families = description and Families(description, self._random)
        unknown_top = UNDESCRIBED_TOP if has_sizes else SMALL_SCALE
        self.top = largest_scale(description) if description else unknown_top
        self._small_sizes = cycle(SMALL_SIZES if description or has_sizes else (SMALL,))

    def small(self, count: int) -> list[Recipe]:
        return [
            self._recipe(next(self._small_sizes), self._sometimes_named()) for _ in range(count)
        ]

    def medium(self, count: int) -> list[Recipe]:
        """As likely in one octave as in another, and a quarter at the largest modest scale."""
        if self.top <= SMALL_SCALE:
            return [self._recipe(MAX, self._varied()) for _ in range(count * bool(self._families))]
        ceiling = min(self.top, MODEST_SCALE)
        low, high = math.log(SMALL_SCALE), math.log(ceiling)
        scales = (
            math.exp(self._random.uniform(low, high + (high - low) / 3)) for _ in range(count)
        )
        return [self._recipe(Size(min(round(scale), ceiling)), self._varied()) for scale in scales]

    def ladder(self, count: int) -> list[Recipe]:
        """Sizes between the modest ones and the maximum."""
        scales = [scale for scale in rising_scales(self.top)[:-1] if scale > MODEST_SCALE]
        return [self._recipe(Size(scale), self._varied()) for scale in (scales * count)[:count]]

    def parents(self, count: int) -> list[Recipe]:
        """A little over small, which leaves room for several things to happen in one input."""
        sizes = cycle(PARENT_SIZES)
        return [self._recipe(next(sizes), self._sometimes_named()) for _ in range(count)]

    def every_largest(self, count: int) -> list[Recipe]:
        """All the best families, turn about with variations on them."""
        named = cycle(self._families.best or [NO_FAMILY] if self._families else [NO_FAMILY])
        return self.largest([self._varied() if at % 2 else next(named) for at in range(count)])

    def largest(self, families: Sequence[Family]) -> list[Recipe]:
        return [self._recipe(MAX, family) for family in families]

    def variations(self, families: Sequence[Family], count: int) -> list[Recipe]:
        """At a modest scale, as a rehearsal for the maximum."""
        if not (self._families and families):
            return []
        size = Size(min(self.top, MODEST_SCALE // 2))
        changed = (self._families.changed(self._random.choice(families)) for _ in range(count))
        return [self._recipe(size, family) for family in changed]

    def restyled(self, family: Family, count: int) -> list[Recipe]:
        """The family itself, and then variations that keep its shape, all at a modest scale."""
        description = self._description
        assert description is not None
        shape = set(_shapes_in(description, family))
        varied = self.variations([family], count)
        alike = [
            each
            for each in varied
            if set(_shapes_in(description, each.family)) == shape
            and not _shortens(description, each.family)
        ]
        return [replace(varied[0], family=family), *alike]

    def shapes(self) -> tuple[list[Family], list[Family]]:
        """The families that stand for each distinct shape, most hostile first, and the others."""
        if self._description is None:
            return [], []
        distinct, others, seen = list[Family](), list[Family](), set[object]()
        for place, family in enumerate(best_families(self._description) or [NO_FAMILY]):
            shapes = set(_shapes_in(self._description, family))
            is_wanted = place < HOSTILE_ENTRIES or not shapes <= seen
            (distinct if is_wanted else others).append(family)
            seen |= shapes
        return distinct, others

    def _sometimes_named(self) -> Family:
        return self._varied() if self._random.random() < 0.25 else NO_FAMILY

    def _varied(self) -> Family:
        return self._families.varied() if self._families else NO_FAMILY

    def _recipe(self, size: Size, family: Family) -> Recipe:
        return Recipe(self._random.randrange(1_000_000_000), size, family)


def _shortens(description: Format, family: Family) -> bool:
    options = resolve_family(description, family).options
    return any(f"{name}.size" in options for name in description.block.main_counts)


def _shapes_in(description: Format, family: Family) -> Iterator[object]:
    parsed = resolve_family(description, family)
    yield parsed.function
    yield from (item for item in parsed.options.items() if item[0].endswith(_SHAPE_AXES))
