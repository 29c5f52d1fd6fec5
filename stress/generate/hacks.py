"""The families that are aimed at what a solution's source holds: a fixed hash, or a fixed pivot."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, permutations, product

from stress.describe import Format
from stress.describe.shapes.arithmetic import is_prime
from stress.describe.shapes.collisions import Hashes
from stress.describe.shapes.hacks import ANTI_QUICKSORT, QUICKSORTS, hash_option, is_within_reach
from stress.generate.families import axes, has_strings
from stress.generate.recipe import Family

#: What a hash with no modulus wraps around at. A collision there holds in 32 bits too.
WRAPPING = 2**64
MOST_BASES, MOST_MODULI, MOST_GUESSES = 6, 4, 32
#: A hash is multiplied again and again, or so are the powers of its base.
_MULTIPLIES = re.compile(
    r"(?i)hash|mul\w*\(|\*=|(?:append|push\w*|reduce|fold|accumulate)\(.{0,200}\*"
    r"|\b(\w+)(?:\[.{0,40}?\])? *=(?=[^;\n]{0,200}\*)[^;\n]{0,200}\b\1\b"
)
_HALVES = re.compile(r"/ *2\b|>>>? *1\b")
_PARTITIONS = re.compile(r"(?i)pivot|partition|quick|swap|\b(\w+)\[\w+\] *= *\1\[\w+\] *[;,\n]")


def against_pivots(description: Format, sources: Sequence[str]) -> list[Family]:
    """A quicksort with a fixed pivot halves an index, and swaps or partitions."""
    has_lists = any("organ-pipe" in options for options in axes(description).values())
    if not has_lists or not any(_HALVES.search(t) and _PARTITIONS.search(t) for t in sources):
        return []
    return [Family.named(f"{ANTI_QUICKSORT}{each}") for each in range(QUICKSORTS)]


def against_hashes(
    description: Format, source: str, numbers: Sequence[int], trusted: Collection[int]
) -> list[Family]:
    """Guess which of the source's `numbers` are bases and moduli, the likeliest first.

    No guess is made of the `trusted` numbers, which are the reference's. If its own hash collided,
    a right solution would be blamed.
    """
    if not _MULTIPLIES.search(source) or not (has_strings(description) or "hash" in source.lower()):
        return []
    guesses = (
        hashes
        for hashes in _guesses(numbers)
        if is_within_reach(hashes) and not any(base == modulus for base, modulus in hashes)
        if not any(b in trusted and (m in trusted or m == WRAPPING) for b, m in hashes)
    )
    return [Family.named(hash_option(each)) for each in dict.fromkeys(guesses)][:MOST_GUESSES]


def _guesses(numbers: Sequence[int]) -> Iterator[Hashes]:
    usable = [each for each in dict.fromkeys(numbers) if 1 < each < WRAPPING]
    primes = [each for each in usable if each > 2 and is_prime(each)]
    odd_and_great = [each for each in usable if each > 10**8 and each % 2]
    moduli = [*dict.fromkeys(each for each in (*primes, *odd_and_great) if each > 10**5)]
    moduli = [*sorted(moduli, key=lambda each: each < 10**8)[:MOST_MODULI], WRAPPING]
    bases = sorted(
        usable, key=lambda each: (each in moduli and each > 10**8, each < 10, each not in primes)
    )
    # One collision under several hashes also serves for each, but takes a longer string.
    singles = [(base, modulus) for base in bases[:MOST_BASES] for modulus in moduli]
    doubles = (
        tuple(zip(some, others, strict=True))
        for some, others in chain(
            product(permutations(bases[:3], 2), combinations(moduli[:3], 2)),
            product(([each] * 2 for each in bases[:2]), combinations(moduli[:3], 2)),
            product(combinations(bases[:3], 2), ([each] * 2 for each in moduli[:2])),
        )
    )
    triple = tuple(zip(bases[:3], moduli[:3], strict=False))

    def unlikeliness(hashes: Hashes) -> float:
        ranks = (bases.index(base) + moduli.index(modulus) for base, modulus in hashes)
        return sum(ranks) / len(hashes)

    yield from sorted(filter(None, (*zip(singles), *doubles, triple)), key=unlikeliness)
