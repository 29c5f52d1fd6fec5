"""Trees, as the parents of vertices 1..n-1. The root is 0, and a parent precedes its child."""

from __future__ import annotations

from math import isqrt
from random import Random
from typing import Callable

from stress.describe.shapes.bulk import integers


def path(random: Random, n: int) -> list[int]:
    return list(range(n - 1))


def star(random: Random, n: int) -> list[int]:
    return [0] * (n - 1)


def caterpillar(random: Random, n: int) -> list[int]:
    """A path in which every vertex has one leaf."""
    return [(child - 1) // 2 * 2 for child in range(1, n)]


def broom(random: Random, n: int) -> list[int]:
    """A path of half the vertices, with the other half as leaves at its far end."""
    handle = n // 2
    return [*range(handle), *[handle] * (n - 1 - handle)]


def binary(random: Random, n: int) -> list[int]:
    return [(child - 1) // 2 for child in range(1, n)]


def spider(random: Random, n: int) -> list[int]:
    """Equally long legs that meet at the root."""
    legs = random.randint(2, isqrt(n) + 2)
    return [max(0, child - legs) for child in range(1, n)]


def short_legs(random: Random, n: int) -> list[int]:
    """Legs of two edges, so that the root's degree is huge and each leaf has its own parent."""
    return [max(0, child - n // 2) for child in range(1, n)]


def random_recursive(random: Random, n: int) -> list[int]:
    """Any earlier vertex may be the parent, which makes the depth logarithmic."""
    return [int(random.random() * child) for child in range(1, n)]


def deep(random: Random, n: int) -> list[int]:
    """One of the last few vertices is the parent, which makes the depth linear."""
    steps = integers(random, n - 1, 1, random.randint(2, 5))
    return [max(0, child - step) for child, step in enumerate(steps, 1)]


def uniform(random: Random, n: int) -> list[int]:
    """Decodes a random Pruefer code, so that every labelled tree is as likely as any other."""
    if n == 1:
        return []
    root = n - 1
    code = [*integers(random, n - 2, 0, root), root]
    children = [0] * n
    for parent in code:
        children[parent] += 1
    # Leaves come off before their parents, so numbering them backwards puts parents first.
    number = [0] * n
    leaf = scanned = children.index(0)
    for backwards, parent in zip(range(n - 1, 0, -1), code):
        number[leaf] = backwards
        children[parent] -= 1
        if children[parent] == 0 and parent < scanned:
            leaf = parent
        else:
            leaf = scanned = children.index(0, scanned + 1)
    return [number[parent] for parent in reversed(code)]


TREE_SHAPES: dict[str, Callable[[Random, int], list[int]]] = {
    "uniform": uniform,
    "path": path,
    "star": star,
    "caterpillar": caterpillar,
    "broom": broom,
    "binary": binary,
    "random-recursive": random_recursive,
    "deep": deep,
    "spider": spider,
    "short-legs": short_legs,
}
