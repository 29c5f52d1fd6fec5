# Wrong: stores each road in one direction only.
import sys
from heapq import heappop, heappush

INF = 10**18
read = sys.stdin.buffer.readline
n, m, k = map(int, read().split())
# Both a road and a heap entry are length * BASE + point.
BASE = n + 1
roads: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, length = map(int, read().split())
    roads[a].append(length * BASE + b)
followers = list(map(int, read().split()))


def arrivals(starts: list[int]) -> list[int]:
    best = [INF] * (n + 1)
    heap = sorted(starts)
    for start in starts:
        best[start] = start
    while heap:
        entry = heappop(heap)
        point = entry % BASE
        if entry == best[point]:
            so_far = entry - point
            for road in roads[point]:
                if so_far + road < best[road % BASE]:
                    best[road % BASE] = so_far + road
                    heappush(heap, so_far + road)
    return best


runner, nearest = arrivals([1]), arrivals(followers)
safe = [point for point in range(2, n + 1) if runner[point] < nearest[point]]
print(" ".join(map(str, safe)) or 0)
