"""The families of a description, and random variations on them.

A family is a named shape of input, such as `sorted` or `path+greatest`. It picks an option for
some axes, and an axis is one thing that can vary, such as a graph's shape or a list's order.
"""

from collections.abc import Hashable, Sequence
from random import Random

from stress.describe import Format
from stress.generate import NO_FAMILY, Family, axes, best_families, resolve_family

#: A tryout of a family has this scale. It is cheap, and large enough to show the shape.
TRYOUT_SCALE = 32


class Families:
    def __init__(self, description: Format, random: Random, aimed: Sequence[Family] = ()) -> None:
        #: The problem's own come first, and then the shapes that break the most solutions.
        self.best = [*best_families(description), *aimed]
        #: The axes that have the same options, such as the columns of a table.
        self._axes: dict[tuple[str, ...], list[str]] = {}
        for axis, options in axes(description).items():
            if options:
                self._axes.setdefault(tuple(options), []).append(axis)
        self._random = random

    def varied(self, promising: Sequence[Family] = ()) -> Family:
        """Return no family, or a variation on a promising one or on one of the best."""
        roll = self._random.random()
        if roll < 0.35 or not self._axes or not self.best:
            return NO_FAMILY
        return self.changed(
            self._random.choice(promising if roll < 0.7 and promising else self.best)
        )

    def changed(self, family: Family) -> Family:
        """Return the family with one axis set anew, or all the axes that are like it."""
        if not self._axes:
            return family
        random = self._random
        options, alike = random.choice(list(self._axes.items()))
        option = random.choice(options)
        for axis in alike if random.random() < 0.3 else [random.choice(alike)]:
            family = family.with_option(axis, option)
        return family


def shape_of(description: Format, family: Family) -> frozenset[Hashable] | None:
    """Return the options that set a family's shape, or None if it does not reach the full size."""
    resolved = resolve_family(description, family)
    if any(f"{name}.size" in resolved.options for name in description.block.main_counts):
        return None
    shapes = (each for each in resolved.options.items() if each[0].endswith((".shape", ".outline")))
    return frozenset((resolved.function, *shapes))
