# Heap keys are distance * 200000 + point, so point 200,000 is never expanded: WA.
import sys
from heapq import heappop, heappush

BASE = 200000


def dijkstra(adj, sources):
    dist = [10**18] * len(adj)
    heap = sorted(sources)
    for s in sources:
        dist[s] = 0
    while heap:
        d, u = divmod(heappop(heap), BASE)
        if d > dist[u]:
            continue
        for v, w in adj[u]:
            if d + w < dist[v]:
                dist[v] = d + w
                heappush(heap, (d + w) * BASE + v)
    return dist


def main():
    read = sys.stdin.buffer.readline
    n, m, _ = map(int, read().split())
    adj = [[] for _ in range(n + 1)]
    for _ in range(m):
        a, b, t = map(int, read().split())
        adj[a].append((b, t))
        adj[b].append((a, t))
    her = dijkstra(adj, [1])
    them = dijkstra(adj, list(map(int, read().split())))
    print(" ".join(str(v) for v in range(2, n + 1) if her[v] < them[v]) or 0)


main()
