"""Searching for any failure that is lighter than the best, once no edit of it still fails."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from stress.describe import Values, counts, weight
from stress.describe.bounds import clamp
from stress.describe.drawing import log_uniform
from stress.errors import DescriptionError
from stress.generate import (
    NO_FAMILY,
    ExactSize,
    Family,
    Recipe,
    Size,
    change_numbers,
    delete_items,
    draw,
    sizes_within,
)
from stress.inputs import Case
from stress.shrink.described.state import Described

#: How many inputs may be run to cover all lighter sizes, or else just the smallest of them.
_MOST_FOR_A_PROOF = 2000
_MOST_ENUMERATED = 250
_PROBES, _ENOUGH_FAILURES = 150, 8
_LEAST_PATIENCE, _MOST_PATIENCE = 700, 2500
#: Heavier inputs take longer to make and to run, so fewer are tried.
_PATIENCE_IN_WEIGHT = 150_000
_PLAIN = (NO_FAMILY, Family.named("uniform"))
_MOST_PARENTS = 30
#: Where failures are slow, only so many are worth finding that are no lighter than the best.
_MOST_SLOW_FAILURES = 16
#: Light inputs run in batches, unless each failure is slow.
_AT_ONCE, _LIGHT = 32, 500
#: This many lighter inputs with one and the same answer show that those sizes are trivial.
_RUNS_TO_SHOW_TRIVIAL = 300


class FreshSearch:
    def __init__(self, state: Described, seed: int) -> None:
        self.state, self.fmt, self.random = state, state.fmt, Random(seed)
        self._parents_wanted = _MOST_SLOW_FAILURES if state.fails.times_out else math.inf
        self._covered: list[ExactSize] = []
        self._families = (*_PLAIN, *map(Family.named, self.fmt.families))
        #: Each family, and once more for every failure that it has given.
        self._promising = [NO_FAMILY, *self._families]
        #: Sizes and families that give no input, which takes many attempts to find out.
        self._impossible: set[tuple[Size, Family]] = set()
        self._start_over()

    def _start_over(self) -> None:
        #: Failures no lighter than the best, which may give way where it does not.
        self._parents = [self.state.best]
        self._lighter_answers: dict[int, int | None] = {}

    def has_run_every_lighter_input(self) -> bool:
        sizes, complete = self._open_sizes()
        return complete and not sizes

    def find_lighter(self) -> None:
        self._start_over()
        if not self._enumerate() and not self.has_run_every_lighter_input():
            self._any_improves(self._guessed())

    def _any_improves(self, candidates: Iterable[Values | None]) -> bool:
        """Runs them a handful at a time. Failures that are no lighter become parents."""
        state, fails = self.state, self.state.fails
        cases = filter(None, map(self._case, candidates))
        at_once = _AT_ONCE if not fails.times_out and state.weight < _LIGHT else 1
        while some := list(islice(cases, at_once)):
            before = state.weight
            for case, failed in zip(some, fails.each(some), strict=True):
                assert case.values is not None
                if weight(self.fmt, case.values) < before:
                    self._lighter_answers[hash(case.text)] = fails.answers.get(hash(case.text))
                    state.attempt(case.values if failed else None)
                elif failed:
                    self._add_parent(case.values)
            if state.weight < before:
                return True
        return False

    def _case(self, values: Values | None) -> Case | None:
        self.state.fails.budget.spend()
        return None if values is None else self.state.write(values)

    def _lighter_inputs_are_trivial(self) -> bool:
        answers = self._lighter_answers.values()
        first = next(iter(answers), None)
        is_enough = first is not None and len(answers) >= _RUNS_TO_SHOW_TRIVIAL
        return is_enough and all(answer == first for answer in answers)

    def _open_sizes(self) -> tuple[list[ExactSize], bool]:
        sizes, complete = sizes_within(self.fmt, weight=self.state.weight - 1)
        return [size for size in sizes if size not in self._covered], complete

    def _enumerate(self) -> bool:
        """Every input of the sizes that have the fewest."""
        sizes, complete = self._open_sizes()
        left = sum(size.variety for size in sizes)
        if not complete or left > _MOST_FOR_A_PROOF:
            left = _MOST_ENUMERATED - sum(size.variety for size in self._covered)
        for size in sorted(sizes, key=lambda size: size.variety):
            left -= size.variety
            if left < 0:
                break
            if self._any_improves(self.fmt.block.every(dict(size.counts))):
                return True
            self._covered.append(size)
        return False

    def _guessed(self) -> Iterator[Values | None]:
        best = counts(self.fmt, self.state.best)

        def distance(size: ExactSize) -> tuple[int, int]:
            gaps = (abs(count - best.get(name, 0)) for name, count in size.counts.items())
            return sum(gaps), -size.weight

        sizes = sorted(self._open_sizes()[0], key=distance)
        patience = self._patience(best)
        last_run = len(self.state.fails.verdicts) + patience
        # Repeats and invalid candidates cost no run, so they need a bound of their own.
        for _ in range(2 * patience):
            if len(self.state.fails.verdicts) >= last_run or self._lighter_inputs_are_trivial():
                return
            way, parent = self.random.random(), self.random.choice(self._parents)
            if way < 0.45 and sizes:
                size = sizes[log_uniform(self.random, 0, len(sizes) - 1)]
                yield self._drawn(size.counts, self.random.choice(self._promising))
            elif way < 0.65:
                if self._parents_wanted > 0:
                    yield change_numbers(self.fmt, parent, self.random)
            else:
                yield self._cropped(parent)

    def _patience(self, best: dict[str, int]) -> int:
        """Where failures of this size are common, any lighter ones would soon show.

        A family may be made for the fault and need this much room, so it counts only once.
        """
        most = min(_MOST_PATIENCE, _PATIENCE_IN_WEIGHT // max(1, self.state.weight))
        if most <= _LEAST_PATIENCE:
            return most
        families, probes = deque(self._families), 0
        while probes < _PROBES and len(self._parents) <= _ENOUGH_FAILURES:
            probes += 1
            family = families.popleft()
            failed = self._keep_if_failing(self._drawn(best, family))
            if failed:
                self._promising.append(family)
            if not failed or family in _PLAIN:
                families.append(family)
        runs_per_failure = probes // len(self._parents)
        return clamp(100 * runs_per_failure, _LEAST_PATIENCE, most)

    def _drawn(self, exact: dict[str, int], family: Family) -> Values | None:
        size = Size.exactly(exact)
        if (size, family) in self._impossible:
            return None
        try:
            return draw(self.fmt, Recipe(self.random.getrandbits(48), size, family))
        except DescriptionError:
            self._impossible.add((size, family))
            return None

    def _cropped(self, parent: Values) -> Values | None:
        cropped = delete_items(self.fmt, parent, self.random)
        if cropped is None or self.random.random() < 0.4:
            return cropped
        return change_numbers(self.fmt, cropped, self.random)

    def _keep_if_failing(self, values: Values | None) -> bool:
        if values is None or self._parents_wanted <= 0 or not (case := self._case(values)):
            return False
        return self.state.fails.each([case])[0] and self._add_parent(values)

    def _add_parent(self, failure: Values) -> bool:
        if failure in self._parents:
            return False
        self._parents_wanted -= 1
        by_weight = sorted([failure, *self._parents], key=lambda each: weight(self.fmt, each))
        self._parents = by_weight[:_MOST_PARENTS]
        return True
