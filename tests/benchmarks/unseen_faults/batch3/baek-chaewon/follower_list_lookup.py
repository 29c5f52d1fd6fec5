# TLE: each point she reaches first is also looked up in the list of followers.
import heapq
import sys


def dijkstra(roads: list[list[tuple[int, int]]], sources: list[int]) -> list[int]:
    dist = [10**18] * len(roads)
    heap = sorted((0, source) for source in sources)
    for source in sources:
        dist[source] = 0
    while heap:
        d, u = heapq.heappop(heap)
        if d > dist[u]:
            continue
        for v, t in roads[u]:
            if d + t < dist[v]:
                dist[v] = d + t
                heapq.heappush(heap, (d + t, v))
    return dist


def main() -> None:
    read = sys.stdin.buffer.readline
    n, m, _ = map(int, read().split())
    roads: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
    for _ in range(m):
        a, b, t = map(int, read().split())
        roads[a].append((b, t))
        roads[b].append((a, t))
    followers = list(map(int, read().split()))
    mine, theirs = dijkstra(roads, [1]), dijkstra(roads, followers)
    safe = [v for v in range(2, n + 1) if mine[v] < theirs[v] and v not in followers]
    print(*(safe or [0]))


main()
