"""One Dijkstra from everyone at once, in which a tie goes to the followers. O(M log T)."""

import gc
import sys
from array import array
from heapq import heappop, heappush

# An arrival is twice the distance, plus 1 for the runner. A road is its doubled length and its end.
POINT_BITS = 18
POINT_MASK = (1 << POINT_BITS) - 1
UNREACHED = 1 << 59


def first_arrivals(roads: "list[array[int]]", followers: list[int]) -> "array[int]":
    """The heap holds each arrival time once, however many points wait for it."""
    best = array("q", [UNREACHED]) * len(roads)
    best[1] = 1
    for point in followers:
        best[point] = 0
    heap, waiting = [0, 1], {0: followers, 1: [1]}
    while heap:
        now = heappop(heap)
        for point in waiting.pop(now):
            if best[point] != now:
                continue
            for road in roads[point]:
                arrival, near = now + (road >> POINT_BITS), road & POINT_MASK
                if arrival < best[near]:
                    best[near] = arrival
                    if arrival not in waiting:
                        waiting[arrival] = []
                        heappush(heap, arrival)
                    waiting[arrival].append(near)
    return best


def main() -> None:
    gc.disable()  # Nothing here forms a cycle, and the collector would rescan every list.
    numbers = map(int, sys.stdin.buffer.read().split())
    n, m, _ = next(numbers), next(numbers), next(numbers)
    roads = [array("q") for _ in range(n + 1)]
    for _, a, b, length in zip(range(m), numbers, numbers, numbers):
        length = 2 * length << POINT_BITS
        roads[a].append(length + b)
        roads[b].append(length + a)
    best = first_arrivals(roads, list(numbers))
    print(" ".join(str(point) for point in range(2, n + 1) if best[point] % 2) or 0)


if __name__ == "__main__":
    main()
