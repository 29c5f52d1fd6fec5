# TLE: each safe point is looked up in the list of followers, slow when both are many.
import sys
from heapq import heappop, heappush


def dijkstra(adj, sources):
    dist = [1 << 60] * len(adj)
    for s in sources:
        dist[s] = 0
    heap = sorted(sources)
    while heap:
        key = heappop(heap)
        d, u = key >> 18, key & 262143
        if d > dist[u]:
            continue
        for v, w in adj[u]:
            if d + w < dist[v]:
                dist[v] = d + w
                heappush(heap, (d + w) << 18 | v)
    return dist


def main():
    read = sys.stdin.buffer.readline
    n, m, _ = map(int, read().split())
    adj = [[] for _ in range(n + 1)]
    for _ in range(m):
        a, b, t = map(int, read().split())
        adj[a].append((b, t))
        adj[b].append((a, t))
    followers = list(map(int, read().split()))
    mine, theirs = dijkstra(adj, [1]), dijkstra(adj, followers)
    safe = [v for v in range(2, n + 1) if mine[v] < theirs[v] and v not in followers]
    print(" ".join(map(str, safe)) or 0)


main()
