"""The best input of each kind so far. The streams look for better ones near them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from enum import Enum, auto
from heapq import nsmallest
from typing import NamedTuple

from stress.generate import NO_FAMILY, Family, Parent, Size

#: A longer input is varied through its family, as changing a few of its values would do little.
MUTABLE_BYTES = 3_000
MOST_KINDS = 20_000
PARENTS_PER_BATCH = 4


class Goal(Enum):
    """What an input can be best at. `goals.py` gives the scores."""

    #: The largest answer, time or memory among inputs of about one length.
    EXTREME = auto()
    #: One solution's time or memory on a family at one size.
    SLOW = auto()
    MEMORY = auto()
    #: The family that gives a shape its largest answer.
    RICH = auto()
    #: The most visits to one place in a program.
    BUSY = auto()


class Entry(NamedTuple):
    goal: Goal
    #: Only entries of the same goal and kind compete.
    kind: Hashable
    score: float
    #: What a source needs to vary the input. It is None if the input is too long for that.
    parent: Parent | None = None
    family: Family = NO_FAMILY
    #: The number of the solution whose cost it is.
    solution: int | None = None


class Corpus:
    def __init__(self) -> None:
        self._best: dict[Goal, dict[Hashable, Entry]] = {goal: {} for goal in Goal}
        #: How many inputs were made from the best of each kind.
        self._effort: Counter[tuple[Goal, Hashable]] = Counter()

    def offer(self, entry: Entry) -> None:
        """The newer entry wins a tie, so that the search moves on among equals."""
        kinds, key = self._best[entry.goal], (entry.goal, entry.kind)
        held = kinds.get(entry.kind)
        if held is None and len(kinds) >= MOST_KINDS:
            return
        if held is None or (bool(entry.parent), entry.score) >= (bool(held.parent), held.score):
            kinds[entry.kind] = entry
            # An input that has just gained much is likely to gain again.
            if held and entry.score - held.score > abs(held.score) / 2:
                self._effort[key] //= 2

    def parents(self, goal: Goal, children: int) -> list[Entry]:
        """Return the few entries that have had the least effort, and charge them for `children`."""
        usable = (each for each in self._best[goal].values() if each.parent)
        most = min(PARENTS_PER_BATCH, children)
        chosen = nsmallest(most, usable, lambda each: self._effort[goal, each.kind])
        for key in ((goal, each.kind) for each in chosen):
            self._effort[key] += max(children // len(chosen), self._effort[key] // 2, 1)
        return chosen

    def families(self, goal: Goal) -> list[Family]:
        return [each.family for each in self._best[goal].values() if each.family]

    def leaders(self, goal: Goal, count: int) -> list[Family]:
        return [
            each.family for each in nsmallest(count, self._best[goal].values(), lambda e: -e.score)
        ]

    def costs(self, goal: Goal, size: Size | None) -> list[dict[Family, float]]:
        """For each solution, return its families of that size, with the costliest first."""
        tables: dict[int | None, dict[Family, float]] = defaultdict(dict)
        for each in sorted(self._best[goal].values(), key=lambda e: -e.score):
            if each.kind == (each.solution, size, each.family):
                tables[each.solution][each.family] = each.score
        return list(tables.values())

    def keep_only(self, solutions: Collection[int]) -> None:
        """Forget what was costly for the other solutions, such as those that have failed."""
        for kinds in self._best.values():
            for kind in [k for k, e in kinds.items() if e.solution not in (None, *solutions)]:
                del kinds[kind]
