"""One level-by-level search per meal. O(N^4)."""

import sys

SHARK = 9
SHORE = 1000


def seconds_of_hunting(n: int, cells: list[int]) -> int:
    # One flat array with a shore all round. A lower index is higher up, then further left.
    width = n + 1
    sea = [SHORE] * width
    for start in range(0, n * n, n):
        sea += [*cells[start : start + n], SHORE]
    sea += [SHORE] * width
    shark = sea.index(SHARK)
    size, eaten, clock = 2, 0, 0
    while True:
        sea[shark] = 0
        seconds, shark = next_meal(sea, width, shark, size)
        if not seconds:
            return clock
        clock += seconds
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0


def next_meal(sea: list[int], width: int, shark: int, size: int) -> tuple[int, int]:
    """The seconds to the next meal and its cell; 0 seconds if there is none."""
    unseen = sea.copy()
    unseen[shark] = SHORE
    level, seconds = [shark], 0
    while level:
        seconds += 1
        reached = []
        for cell in level:
            for near in (cell - width, cell - 1, cell + 1, cell + width):
                if unseen[near] <= size:
                    unseen[near] = SHORE
                    reached.append(near)
        if edible := [cell for cell in reached if 0 < sea[cell] < size]:
            return seconds, min(edible)
        level = reached
    return 0, shark


if __name__ == "__main__":
    n, *cells = map(int, sys.stdin.buffer.read().split())
    print(seconds_of_hunting(n, cells))
