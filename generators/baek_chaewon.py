"""Baek Chaewon: a connected road map with followers on some of its points."""

from stress import Format, Graph, Int, Line, List, Vertex

N = Int("N", 2, 200_000)
M = Int("M", 1, 500_000)
K = Int("K", 1, N - 1)
roads = Graph("roads", N, M, weight=Int("T", 1, 10_000), connected=True)
followers = List("followers", K, Vertex(roads, low=2), distinct=True)
INPUT = Format(Line(N, M, K), roads, Line(followers))
