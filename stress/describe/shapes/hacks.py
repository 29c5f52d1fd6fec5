"""Sequences that defeat one particular program, and the names that say which.

anti-hash:131/1000000007,137/998244353    each hash as its base and its modulus
anti-quicksort:3                          one of the usual ways to choose a pivot and partition
"""

from __future__ import annotations

import re
from collections import deque
from functools import partial
from math import prod
from random import Random
from typing import Callable, Optional

from stress.describe.shapes.collisions import Hashes, Layout, colliding
from stress.errors import DescriptionError

#: From an input's layout, a length and two bounds to numbers, or to None if they leave no room.
Hack = Callable[[Layout, Random, int, int, int], Optional[list[int]]]

ANTI_HASH, ANTI_QUICKSORT = "anti-hash:", "anti-quicksort:"
QUICKSORTS = 12
MOST_HASH_BITS = 130
_HASH = r"[1-9]\d{0,19}/[1-9]\d{1,19}"


def hash_option(hashes: Hashes) -> str:
    return ANTI_HASH + ",".join(f"{base}/{modulus}" for base, modulus in hashes)


def is_within_reach(hashes: Hashes) -> bool:
    moduli = [modulus for _, modulus in hashes]
    return len(moduli) <= 4 and max(moduli) <= 2**64 and prod(moduli) <= 2**MOST_HASH_BITS


def hack_named(option: str) -> Hack:
    argument = option.partition(":")[2]
    if option.startswith(ANTI_QUICKSORT):
        if argument not in map(str, range(QUICKSORTS)):
            raise DescriptionError(f"{option}: the number must be from 0 to {QUICKSORTS - 1}")
        return partial(worst_for_quicksort, int(argument))
    if not re.fullmatch(f"{_HASH}(,{_HASH})*", argument):
        raise DescriptionError(f"{option} must be like {ANTI_HASH}131/1000000007,137/998244353")
    hashes = tuple((int(a), int(b)) for a, b in re.findall(r"(\d+)/(\d+)", argument))
    if not is_within_reach(hashes):
        raise DescriptionError(
            f"{option}: the limit is 4 hashes, of 64 bits each and {MOST_HASH_BITS} bits in all"
        )
    return partial(colliding, hashes)


def worst_for_quicksort(
    variant: int, layout: Layout, random: Random, length: int, low: int, high: int
) -> list[int]:
    """Follow a quicksort that looks at the middle, and make each pivot the greatest that it can be.

    Sorted inputs already defeat a pivot at either end.
    """
    rounds_up, is_mirrored, kind = variant & 1, variant >> 1 & 1, variant >> 2
    # Kind 0 takes the middle, and the others take the median of it and the two ends.
    # Kind 2 leaves the other items in their order, and the others swap the pivot to the end.
    left, right, greatest_first = deque[int](), deque(range(length)), []
    while left or right:
        while len(left) < (len(left) + len(right) - 1 + rounds_up) // 2:
            left.append(right.popleft())
        while len(left) > (len(left) + len(right) - 1 + rounds_up) // 2:
            right.appendleft(left.pop())
        if kind and len(right) > 1:
            greatest_first.append(right.pop())
        greatest_first.append(right.popleft())
        if kind < 2 and right:
            right.appendleft(right.pop())
    # Equal values would split a partition evenly, so there are as few as the range allows.
    step = max(1, (high - low + 1) // max(1, length))
    ordered = [high - rank * step % (high - low + 1) for rank in range(length)]
    values = [0] * length
    for at, value in zip(greatest_first, sorted(ordered, reverse=not is_mirrored)):
        values[~at if is_mirrored else at] = value
    return values
