"""What a field is told while it draws itself: the size, the chosen options and the seed's style."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from stress.describe.bounds import Expression, Span, clamp
from stress.describe.shapes.collisions import Layout
from stress.describe.shapes.hacks import Hack
from stress.describe.size import Size
from stress.errors import DescriptionError

#: Tokens and cells: far above any judge's input, and still within a machine's memory.
HEAVIEST = 50_000_000

#: The most that a test may add to each total.
Shares = tuple[tuple[Expression, int], ...]


class Rejected(Exception):
    """This attempt at an input came to nothing. Its message says why, should every attempt."""


@dataclass(frozen=True)
class ResolvedFamily:
    """What a family's words mean for one description."""

    #: By axis.
    options: Mapping[str, str] = field(default_factory=dict)
    #: Whether axes with no option are drawn uniformly, or in a style that the seed picks.
    plain: bool = False
    #: Whether such axes keep their numbers near zero.
    has_small_values: bool = False
    #: A problem's own function, and the name of the block whose fields it gives.
    block: str = ""
    function: Callable[..., Mapping[str, Any]] | None = None
    #: The part of the usual attempts that it gets.
    patience: float = 1
    #: What draws the words, or the lists of numbers, in a family that is aimed at one program.
    hack_of_words: Hack | None = None
    hack_of_numbers: Hack | None = None


class Drawing:
    def __init__(self, random: Random, size: Size, family: ResolvedFamily) -> None:
        self.random, self.size, self.family = random, size, family
        self.options, self.plain = dict(family.options), family.plain
        #: Integers that the one field which mentions them may still lower.
        self.loose: frozenset[str] = frozenset()
        #: Each graph's vertices from one end of its shape to the other.
        self.layouts: dict[str, Sequence[int]] = {}
        #: Work that many draws of one element share.
        self.remembered: dict[object, Any] = {}
        self.shares: Shares = ()
        self._windows: dict[Span, Span] = {}
        self._layout: Layout | None = None
        self._usual_place = random.random()

    def afresh(self, size: Size, keep_options: bool = True) -> Drawing:
        """With a new style."""
        family = self.family if keep_options else replace(self.family, options={})
        fresh = Drawing(self.random, size, family)
        fresh.shares = self.shares
        return fresh

    def uniform(self) -> Drawing:
        return Drawing(self.random, self.size, ResolvedFamily(plain=True))

    def chance(self, share: float) -> bool:
        """Whether to depart from uniform drawing."""
        return not self.plain and self.random.random() < share

    def option(self, axis: str, options: Sequence[str], share: float) -> str | None:
        """The family's option on an axis. Failing that, a random one for a share of the seeds."""
        if axis in self.options:
            return self.options[axis]
        return self.random.choice(options) if self.chance(share) else None

    def hacked(self, hack: Hack | None, length: int, low: int, high: int) -> list[int] | None:
        if hack is None:
            return None
        self._layout = self._layout or Layout(self.random.getrandbits(16))
        return hack(self._layout, self.random, length, low, high)

    @property
    def has_borders(self) -> bool:
        return bool(self._layout and self._layout.block)

    def border(self, low: int, high: int) -> int:
        """Return a place where colliding blocks meet, so that a query may compare two of them."""
        assert self._layout
        block = self._layout.block
        # It may be a block's first place or its last, counted from 0 or from 1.
        first = self._layout.style // 6 % 2
        place = self.random.randint(low // block, high // block + 1) * block
        return clamp(place + first - self.random.randint(0, 1), low, high)

    def window(self, low: int, high: int) -> Span:
        """The part of a range to draw from. Fields with one range mostly share it, so they tie."""
        if self.plain or high - low < 2:
            return low, high
        if (low, high) not in self._windows or self.chance(0.2):
            self._windows[low, high] = self._new_window(low, high)
        return self._windows[low, high]

    def _new_window(self, low: int, high: int) -> Span:
        random = self.random
        # One place serves most of an input: many faults need all values small, or all large.
        place = self._usual_place if random.random() < 0.75 else random.random()
        place = 0 if self.family.has_small_values else place
        if place >= 0.7:
            return low, high
        narrow = random.random() < 0.7 or self.family.has_small_values
        width = (
            random.choice((1, 2, 2, 3, 4, 6, 9)) if narrow else log_uniform(random, 1, high - low)
        )
        if place < 0.4:
            start = -random.randint(0, width) if low < 0 < high else low
        elif place < 0.52:
            start = low if low < 0 and random.random() < 0.5 else high
        elif place < 0.61:
            start = random.randint(low, high)
        else:
            start = log_uniform(random, low, high)
        start = max(low, min(start, high - width))
        return start, min(high, start + width)


def log_uniform(random: Random, low: int, high: int) -> int:
    """Each number of digits in the distance from `low` is about as likely as another."""
    bits = random.randint(0, (high - low).bit_length())
    return low + random.randint(0, min(high - low, 2**bits))


def refuse_if_huge(field: str, weight: int) -> None:
    if weight > HEAVIEST:
        raise DescriptionError(
            f"{field}: this size would take more than {HEAVIEST:,} values; "
            "bound the counts or their total, or ask for a smaller size"
        )
