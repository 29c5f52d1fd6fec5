"""Drawing integers: one, many, counts, distinct ones and ones with a bounded sum."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt
from random import Random
from typing import Any, TypeVar

from stress.describe.bounds import clamp
from stress.describe.drawing import Drawing, log_uniform
from stress.describe.shapes.arithmetic import STRUCTURED
from stress.describe.shapes.bulk import NUMPY_PAYS_FROM, integers, numpy_generator
from stress.describe.shapes.sequences import SEQUENCE_SHAPES
from stress.describe.size import SMALL_SCALE

_T = TypeVar("_T")

COUNT_OPTIONS = ("fewest", "few", "root", "half", "most")
SEQUENCES = tuple(SEQUENCE_SHAPES)
_LEADING = (
    *("greatest", "sorted", "uniform", "all-different", "least", "reversed", "extremes"),
    *("few-values", "counting-up", "zigzag", "hash-colliding", "primes", "one-outlier"),
    "many-divisors",
)
#: In a narrower range, chance alone meets every square and prime.
_WIDE = 100
BEST_SEQUENCES = tuple(dict.fromkeys(_LEADING + SEQUENCES))


def draw_number(drawing: Drawing, low: int, high: int, axis: str) -> int:
    option, random = drawing.options.get(axis), drawing.random
    if option in ("middle", "square-root"):
        return (low + high) // 2 if option == "middle" else low + isqrt(high - low)
    if option:
        return SEQUENCE_SHAPES[option](random, 1, low, high)[0]
    may_be_great = not drawing.family.has_small_values
    if may_be_great and drawing.chance(0.12):
        return clamp(random.choice((low, low, low + 1, 0, high - 1, high, high)), low, high)
    if may_be_great and high - low > _WIDE and drawing.chance(0.12):
        return SEQUENCE_SHAPES[random.choice(tuple(STRUCTURED))](random, 1, low, high)[0]
    start, end = drawing.window(low, high)
    if 0 < end < high:
        # A capacity or a target matters where it is like a sum or a product of the other numbers.
        factor = random.choice((2, 4, SMALL_SCALE, end, 4 * end)) if drawing.chance(0.4) else 1
        end = min(high, end * drawing.remembered.setdefault(("factor", low, high), factor))
    return random.randint(start, end)


def draw_numbers(drawing: Drawing, count: int, low: int, high: int, axis: str) -> list[int]:
    if count == 0:
        return []
    if hacked := drawing.hacked(drawing.family.hack_of_numbers, count, low, high):
        return hacked
    if drawing.has_borders:
        return [drawing.border(low, high) for _ in range(count)]
    random = drawing.random
    option = drawing.option(axis, SEQUENCES, 0.3)
    bounds = low, high
    # Whatever looks up an earlier list's values would hardly ever find one in a wide range.
    if not option and (earlier := drawing.remembered.get(bounds)) and drawing.chance(0.2):
        return random.choices(earlier, k=count)
    if axis not in drawing.options and (
        option not in STRUCTURED or drawing.family.has_small_values
    ):
        low, high = drawing.window(low, high)
    drawing.remembered[bounds] = SEQUENCE_SHAPES[option or "uniform"](random, count, low, high)
    return list(drawing.remembered[bounds])


def draw_distinct(drawing: Drawing, count: int, low: int, high: int, axis: str) -> list[int]:
    if hacked := drawing.hacked(drawing.family.hack_of_numbers, count, low, high):
        return _set_apart(hacked, high)
    random = drawing.random
    option = drawing.option(axis, SEQUENCES, 0.3)
    if axis not in drawing.options:
        start, end = drawing.window(low, high)
        end = min(high, end + count - 1)
        low, high = max(low, min(start, end - count + 1)), end
    if option not in (None, "uniform") or high - low >= 2**62:
        return _set_apart(SEQUENCE_SHAPES[option or "uniform"](random, count, low, high), high)
    return random.sample(range(low, high + 1), count)


def with_repeats(random: Random, items: list[_T]) -> list[_T]:
    """Some items become copies of an earlier one: the last, a recent one, the first or any."""
    reach = random.choice((1, 3, len(items)))
    for at in sorted(integers(random, log_uniform(random, 1, len(items) // 2), 1, len(items) - 1)):
        items[at] = items[max(0, at - random.randint(1, reach))]
    return items


def shuffled(random: Random, items: Sequence[_T]) -> list[_T]:
    if len(items) < NUMPY_PAYS_FROM:
        return random.sample(items, len(items))
    order = numpy_generator(random).permutation(len(items)).tolist()
    return list(map(items.__getitem__, order))


def ranking(values: Sequence[Any]) -> list[int]:
    """The indexes of the values, from the least value to the greatest."""
    return sorted(range(len(values)), key=values.__getitem__)


def _set_apart(values: Sequence[int], high: int) -> list[int]:
    """Distinct values, none over `high`, near the given ones and in the same order of size."""
    apart, order = list(values), ranking(values)
    for before, index in zip(order, order[1:]):
        apart[index] = max(apart[index], apart[before] + 1)
    for rank, index in enumerate(reversed(order)):
        apart[index] = min(apart[index], high - rank)
    return apart


def lowered_to_sum(values: Sequence[int], low: int, total: int, distinct: bool) -> list[int]:
    """Scale the values towards `low` until they add up to `total`. Distinct ones stay so."""
    order = ranking(values)
    floors = [low + rank * distinct for rank in range(len(values))]
    least = sum(floors)
    slack, allowed = sum(values) - least, total - least
    lowered = list(values)
    for index, floor in zip(order, floors):
        lowered[index] = floor + (values[index] - floor) * allowed // slack
    for index in order[len(order) - (total - sum(lowered)) :]:
        lowered[index] += 1
    return lowered


def raised_to_sum(values: Sequence[int], high: int, total: int, distinct: bool) -> list[int]:
    mirrored = lowered_to_sum([-value for value in values], -high, -total, distinct)
    return [-value for value in mirrored]


def draw_count(drawing: Drawing, low: int, high: int, option: str | None, main: bool) -> int:
    """A main count stands at `high` unless the size is spread. Others are always drawn."""
    random, spread = drawing.random, drawing.size.spread
    if option is None and main and not spread:
        return high
    if option is None and drawing.chance(0.25 if spread else 0.7):
        option = random.choice(COUNT_OPTIONS)
    if option is None:
        wide = high - low > 4 * SMALL_SCALE and drawing.chance(0.5)
        return log_uniform(random, low, high) if wide else random.randint(low, high)
    wanted = {
        "fewest": low,
        "few": random.randint(2, 5),
        "root": isqrt(max(0, high)),
        "half": (high + 1) // 2,
        "most": high,
    }
    return clamp(wanted[option], low, high)
