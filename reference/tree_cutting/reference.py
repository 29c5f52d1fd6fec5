"""Measure the wood tree by tree, and find the lowest cut that yields too little."""

from bisect import bisect_left


def highest_cut(M: int, heights: list[int]) -> int:
    def yields_too_little(cut: int) -> bool:
        return sum(height - cut for height in heights if height > cut) < M

    return bisect_left(range(max(heights) + 1), True, key=yields_too_little) - 1


def fits(N: int) -> bool:
    return N <= 50_000
