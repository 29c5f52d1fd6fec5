"""The largest input of baek-chaewon, made with CYaRon."""

import random

from cyaron import Graph

N, M, K = 200_000, 500_000, 100_000
roads = Graph.connected(N, M, weight_limit=10_000, self_loop=False, repeated_edges=False)
print(N, M, K)
print(roads.to_str(shuffle=True))
print(*random.sample(range(2, N + 1), K))
