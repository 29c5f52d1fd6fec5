"""What statement.md says, as a description."""

from stress import Format, Int, List, Problem

N = Int("N", 1, 200_000)
INPUT = Format(N, List("A", N, Int("A", -(10**9), 10**9)))
PROBLEM = Problem(name="stretch", input=INPUT, reference="reference.cpp")
