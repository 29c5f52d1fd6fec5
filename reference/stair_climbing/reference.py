"""List every legal climb, and add up each."""

from collections.abc import Iterator


def best_score(n: int, scores: list[int]) -> int:
    return max(sum(scores[stair - 1] for stair in climb) for climb in climbs(n, []))


def climbs(n: int, so_far: list[int]) -> Iterator[list[int]]:
    """Every way to go on to stair n from the stairs taken so far. The ground is 0."""
    here = so_far[-1] if so_far else 0
    if here == n:
        yield so_far
    for stair in (here + 1, here + 2):
        if stair <= n and so_far[-2:] != [stair - 2, stair - 1]:
            yield from climbs(n, [*so_far, stair])


def fits(n: int) -> bool:
    return n <= 32
