# Wrong: the runner wins a point that a follower reaches at the same moment.
import sys
from array import array
from heapq import heappop, heappush

INF = 10**18
read = sys.stdin.buffer.readline
n, m, k = map(int, read().split())
# One Dijkstra for everyone. An entry is (2 * distance + side) * BASE + point.
BASE = n + 1
RUNNER, FOLLOWER = 0, 1


def read_roads() -> "list[array[int]]":
    roads = [array("q") for _ in range(n + 1)]
    for _ in range(m):
        a, b, length = map(int, read().split())
        roads[a].append(2 * length * BASE + b)
        roads[b].append(2 * length * BASE + a)
    return roads


def safe_points() -> list[int]:
    roads = read_roads()
    heap = sorted([RUNNER * BASE + 1, *(FOLLOWER * BASE + int(p) for p in read().split())])
    best = [INF] * (n + 1)
    for entry in heap:
        best[entry % BASE] = entry
    safe = []
    while heap:
        entry = heappop(heap)
        point = entry % BASE
        if entry != best[point]:
            continue
        if entry // BASE % 2 == RUNNER and point != 1:
            safe.append(point)
        so_far = entry - point
        for road in roads[point]:
            if so_far + road < best[road % BASE]:
                best[road % BASE] = so_far + road
                heappush(heap, so_far + road)
    return sorted(safe)


print(" ".join(map(str, safe_points())) or 0)
