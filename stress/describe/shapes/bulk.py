"""Many random numbers at once, through numpy where their number repays its import."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.random import Generator

NUMPY_PAYS_FROM = 20_000
_INT64 = 1 << 63
# `Random.choices` scales one float, so it is only even over ranges far below 2 ** 53.
_EVEN_CHOICES = 1 << 32


def numpy_generator(random: Random) -> Generator:
    import numpy

    return numpy.random.default_rng(random.getrandbits(64))


def integers(random: Random, count: int, low: int, high: int) -> list[int]:
    """Uniform in low..high, both included and of any magnitude."""
    if count >= NUMPY_PAYS_FROM and low >= -_INT64 and high < _INT64:
        drawn: list[int] = (
            numpy_generator(random).integers(low, high, count, endpoint=True).tolist()
        )
        return drawn
    if high - low < _EVEN_CHOICES:
        return random.choices(range(low, high + 1), k=count)
    return [random.randint(low, high) for _ in range(count)]
