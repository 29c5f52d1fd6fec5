"""Lower the saw past one treetop after another, tallest first. O(N log N)."""

import sys


def highest_cut(wanted: int, heights: list[int]) -> int:
    heights.sort(reverse=True)
    total = trees = 0
    for height in heights:
        # A cut level with this treetop takes wood from the taller trees alone.
        if total - trees * height >= wanted:
            break
        total += height
        trees += 1
    return (total - wanted) // trees


if __name__ == "__main__":
    _, wanted, *heights = map(int, sys.stdin.buffer.read().split())
    print(highest_cut(wanted, heights))
