"""Two Dijkstras: one from all the followers at once, then one from point 1. O(M log M)."""

import gc
import sys
from heapq import heappop, heappush

# A distance and a point share one integer, which a heap compares far faster than a pair.
POINT_BITS = 18
POINT_MASK = (1 << POINT_BITS) - 1
UNREACHED = 1 << 59


def improve(best: list[int], roads: list[list[int]], starts: list[int]) -> list[int]:
    """Lower `best` wherever `starts` are strictly nearer, and return those points."""
    heap = sorted(starts)
    for start in starts:
        best[start] = start
    improved = []
    while heap:
        entry = heappop(heap)
        point = entry & POINT_MASK
        if entry != best[point]:
            continue
        improved.append(point)
        distance = entry - point
        for road in roads[point]:
            entry = distance + road
            near = road & POINT_MASK
            if entry < best[near]:
                best[near] = entry
                heappush(heap, entry)
    return improved


def main() -> None:
    gc.disable()  # Nothing here forms a cycle, and the collector would rescan every list.
    n, m, _, *numbers = map(int, sys.stdin.buffer.read().split())
    roads: list[list[int]] = [[] for _ in range(n + 1)]
    road_numbers = iter(numbers[: 3 * m])
    for a, b, length in zip(road_numbers, road_numbers, road_numbers):
        length <<= POINT_BITS
        roads[a].append(length + b)
        roads[b].append(length + a)
    best = [UNREACHED] * (n + 1)
    improve(best, roads, numbers[3 * m :])
    # The runner's search stops where a follower is level with her: she cannot get ahead again.
    safe = sorted(improve(best, roads, [1]))[1:]
    print(" ".join(map(str, safe)) or 0)


if __name__ == "__main__":
    main()
