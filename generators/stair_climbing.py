"""Stair climbing: a score for each stair."""

from stress import Format, Int, Rows

n = Int("n", 1, 300)
INPUT = Format(n, Rows("scores", n, Int("score", 1, 10_000)))
