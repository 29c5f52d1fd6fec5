"""Tree cutting: the wood wanted, and a row of trees that holds at least that much."""

from stress import Format, Int, Line, List

N = Int("N", 1, 1_000_000)
M = Int("M", 1, 2_000_000_000)
INPUT = Format(Line(N, M), Line(List("heights", N, Int("h", 0, 10**9), min_sum=M)))
