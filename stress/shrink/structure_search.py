"""Searching for any failure that is lighter than the best, once the greedy passes have stalled."""

from collections.abc import Iterator
from random import Random

from stress.describe import Values, weight
from stress.errors import DescriptionError
from stress.generate import draw
from stress.generate.exhaustive import ExactSize, sizes_within
from stress.generate.mutation import change_digits, delete_items
from stress.generate.recipe import Recipe
from stress.generate.sizes import size_text
from stress.shrink.structure_state import Shrinking

#: How many inputs may be run to cover whole sizes, and then in each search at random.
_MOST_ENUMERATED = 1500
_PATIENCE = 1500
# Heavier inputs take longer to make and to run, so fewer are tried.
_PATIENCE_IN_WEIGHT = 150_000
_MOST_WALKERS = 30


class Search:
    def __init__(self, state: Shrinking, random: Random) -> None:
        self.state, self.fmt, self.random = state, state.fmt, random
        self._covered: list[ExactSize] = []

    def has_run_every_lighter_input(self) -> bool:
        sizes, complete = sizes_within(self.fmt, weight=self.state.weight - 1)
        return complete and all(size in self._covered for size in sizes)

    def find_lighter(self) -> bool:
        sizes = sizes_within(self.fmt, weight=self.state.weight - 1)[0]
        if any(map(self._improves, self._enumerated(sizes))):
            return True
        if self.has_run_every_lighter_input():
            return False
        open_sizes = [size for size in sizes if size not in self._covered]
        patience = min(_PATIENCE, _PATIENCE_IN_WEIGHT // max(1, self.state.weight))
        walkers, last_run = [self.state.values], self.state.runs + patience
        # Repeats and invalid candidates cost no run, so they need a bound of their own.
        for _ in range(3 * patience):
            if self.state.runs >= last_run:
                break
            if self._improves(self._candidate(open_sizes, walkers)):
                return True
        return False

    def _improves(self, values: Values | None) -> bool:
        if values is None or weight(self.fmt, values) >= self.state.weight:
            return False
        return self.state.improves(values)

    def _enumerated(self, sizes: list[ExactSize]) -> Iterator[Values]:
        """Every input of the sizes that have the fewest."""
        for size in sorted(sizes, key=lambda size: size.variety):
            if size in self._covered:
                continue
            if size.variety + sum(done.variety for done in self._covered) > _MOST_ENUMERATED:
                return
            start = self.state.weight
            yield from self.fmt.block.every(dict(size.counts))
            if self.state.weight == start:
                self._covered.append(size)

    def _candidate(self, sizes: list[ExactSize], walkers: list[Values]) -> Values | None:
        way = self.random.random()
        if way < 0.3:
            return self._drawn(sizes)
        start = self.random.choice(walkers)
        if way < 0.55:
            self._walk(start, walkers)
            return None
        cropped = delete_items(self.fmt, start, self.random)
        if cropped is None or self.random.random() < 0.4:
            return cropped
        return change_digits(self.fmt, cropped, self.random)

    def _drawn(self, sizes: list[ExactSize]) -> Values | None:
        """Mostly at the heaviest sizes, where failures are likeliest."""
        if not sizes:
            return None
        size = sizes[max(self.random.randrange(len(sizes)) for _ in range(3))]
        try:
            return draw(self.fmt, Recipe(self.random.getrandbits(48), size_text(size.counts)))
        except DescriptionError:
            sizes.remove(size)
            return None

    def _walk(self, start: Values, walkers: list[Values]) -> None:
        """Other failures of the same size may give way where the best one does not."""
        changed = change_digits(self.fmt, start, self.random)
        if changed is not None and changed not in walkers and self.state.is_failure(changed):
            walkers.append(changed)
            del walkers[:-_MOST_WALKERS]
