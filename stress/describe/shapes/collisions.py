"""Different sequences with the same polynomial hash.

Two sequences of one length collide exactly when the hash of their difference is 0. So the task is
to find a short difference whose numbers are small enough for the alphabet.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log2
from operator import mul
from random import Random

#: Each is a base and a modulus.
Hashes = tuple[tuple[int, int], ...]
#: A longer lattice takes seconds to reduce.
_LONGEST_LATTICE = 40
_LONGEST_BLOCK = 200_000
_WIDEST_DIFFERENCE = 25


@dataclass
class Layout:
    """What the sequences of one input share, so that they collide with each other as well."""

    style: int
    #: The length of a block, once one is drawn.
    block: int = 0


def colliding(
    hashes: Hashes, layout: Layout, random: Random, length: int, low: int, high: int
) -> list[int] | None:
    """Join two colliding blocks in a random order. Return None if not even one block fits."""
    if low == high:
        return None
    # A program may hash from the left, from the right, or both ways to find palindromes.
    way = layout.style % 3
    difference = zero_hash(hashes, min(high - low, _WIDEST_DIFFERENCE), is_palindrome=way == 0)
    if not 0 < len(difference) <= length:
        return None
    difference, layout.block = difference[:: -1 if way == 1 else 1], len(difference)
    count, spare = divmod(length, layout.block)
    blocks = [[low + max(0, sign * each) for each in difference] for sign in (1, -1)]
    before = spare // 2 if way == 0 and layout.style % 2 else 0
    joined = [each for block in random.choices(blocks, k=count) for each in block]
    return [high] * before + joined + [high] * (spare - before)


@lru_cache(maxsize=256)
def zero_hash(hashes: Hashes, most: int, is_palindrome: bool) -> list[int]:
    """Return numbers in -most..most, not all 0, whose hashes are all 0. Or an empty list."""

    def weights(count: int, base: int, modulus: int) -> list[int]:
        powers = [pow(base, at, modulus) for at in range(count * (1 + is_palindrome))]
        return [powers[at] + is_palindrome * powers[~at] for at in range(count)]

    def whole(half: list[int]) -> list[int]:
        return half + half[::-1] if is_palindrome else half

    bits = sum(log2(modulus) for _, modulus in hashes)
    # With fewer numbers than this, there are too few differences for one of them to hash to 0.
    fewest = 1 + int(bits / log2(2 * most + 1))
    for count in range(fewest, _LONGEST_LATTICE + 1, 1 + fewest // 8):
        rules = [(weights(count, base, modulus), modulus) for base, modulus in hashes]
        for vector in _small_solutions(rules, count):
            if max(map(abs, vector)) <= most:
                return whole(vector)
    if len(hashes) > 1:
        # Any multiples of a block that defeats the first hash defeat it too.
        block = zero_hash(hashes[:1], 1, is_palindrome)
        others = tuple((pow(base, len(block), modulus), modulus) for base, modulus in hashes[1:])
        multiples = zero_hash(others, most, is_palindrome)
        is_short = len(multiples) * len(block) <= _LONGEST_BLOCK
        return [times * each for times in multiples for each in block] if is_short else []
    count, (base, modulus) = 64, hashes[0]
    while not (signs := _cancelling([each % modulus for each in weights(count, base, modulus)])):
        count *= 2
    return whole(signs)


def _small_solutions(rules: Sequence[tuple[list[int], int]], count: int) -> list[list[int]]:
    """Return short vectors whose product with each rule's weights is a multiple of its modulus."""
    basis = [[int(at == row) for at in range(count)] for row in range(count)]
    for weights, modulus in rules:
        # A last column holds the remainder. It is scaled up, so that short vectors have 0 there.
        rows = [[*row, sum(map(mul, row, weights)) % modulus << 40] for row in basis]
        reduced = _reduced([*rows, [0] * count + [modulus << 40]])
        basis = [row[:-1] for row in reduced if row[-1] == 0]
    return basis


def _reduced(rows: list[list[int]]) -> list[list[int]]:
    """The lattice reduction of Lenstra, Lenstra and Lovász, in whole numbers only."""
    # `volumes[k]` is the Gram determinant of the first k rows, and it scales `shares[...][k - 1]`.
    volumes, shares = [1], [[0] * len(rows) for _ in rows]
    k = 0
    while k < len(rows):
        if k == len(volumes) - 1:
            for j in range(k + 1):
                share = sum(map(mul, rows[k], rows[j]))
                for i in range(j):
                    share = (volumes[i + 1] * share - shares[k][i] * shares[j][i]) // volumes[i]
                shares[k][j] = share
            volumes.append(shares[k][k])
        for j in reversed(range(k)):
            if times := (2 * shares[k][j] + volumes[j + 1]) // (2 * volumes[j + 1]):
                rows[k] = [a - times * b for a, b in zip(rows[k], rows[j])]
                shares[k][j] -= times * volumes[j + 1]
                shares[k][:j] = [a - times * b for a, b in zip(shares[k][:j], shares[j])]
        share = shares[k][k - 1]
        if k == 0 or 10 * (swapped := volumes[k + 1] * volumes[k - 1] + share**2) >= (
            9 * volumes[k] ** 2
        ):
            k += 1
            continue
        rows[k - 1], rows[k] = rows[k], rows[k - 1]
        shares[k - 1][: k - 1], shares[k][: k - 1] = shares[k][: k - 1], shares[k - 1][: k - 1]
        volume = swapped // volumes[k]
        for later in shares[k + 1 : len(volumes) - 1]:
            old = later[k]
            later[k] = (volumes[k + 1] * later[k - 1] - share * old) // volumes[k]
            later[k - 1] = (volume * old + share * later[k]) // volumes[k + 1]
        volumes[k] = volume
        k = max(1, k - 1)
    return rows


def _cancelling(weights: list[int]) -> list[int] | None:
    """Return a sign or 0 for each weight, such that their sum is 0. This is the "tree attack".

    Neighbours in sorted order are subtracted, again and again, so the sums fall very quickly.
    """
    sums: list[tuple[int, list[int], list[int]]] = [(w, [at], []) for at, w in enumerate(weights)]
    while sums := sorted(sums):
        if sums[0][0] == 0:
            signs = dict.fromkeys(sums[0][1], 1) | dict.fromkeys(sums[0][2], -1)
            return [signs.get(at, 0) for at in range(len(weights))]
        sums = [(b[0] - a[0], b[1] + a[2], b[2] + a[1]) for a, b in zip(sums[::2], sums[1::2])]
    return None
