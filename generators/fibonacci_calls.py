"""Fibonacci calls: the arguments of several calls."""

from stress import Format, Int, Rows

T = Int("T", 1, 1000)
INPUT = Format(T, Rows("arguments", T, Int("N", 0, 40)))
