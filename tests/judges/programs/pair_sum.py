"""A problem with many right answers, and a rule that only a predicate can state."""

from itertools import combinations

from stress import Format, Int, Line, List, Problem

N = Int("N", 2, 2000)
INPUT = Format(
    Line(N, Int("S", 2, 2000)),
    Line(List("a", N, Int("x", 1, 1000))),
    where=lambda S, a: min(a) < S,
)


def any_pair(S, a):
    pairs = combinations(range(len(a)), 2)
    return next(((i + 1, j + 1) for i, j in pairs if a[i] + a[j] == S), -1)


def check(input, output, answer):
    if answer.split() == ["-1"]:
        return output.split() == ["-1"]
    values = INPUT.parse(input)
    try:
        i, j = map(int, output.split())
    except ValueError:
        return "expected two positions"
    return 1 <= i < j <= values["N"] and values["a"][i - 1] + values["a"][j - 1] == values["S"]


PROBLEM = Problem(
    INPUT,
    any_pair,
    reference_fits=lambda N: N <= 100,
    solvers=["first_pair.py", "last_pair.cpp"],
    wrong={"same_twice.py": "WA", "no_pair_crashes.py": "RE"},
    checker=check,
    time_limit=1,
    name="pair-sum",
    title="Pair & Sum: 100% {x_1}",
    statement="statement.md",
    samples="samples",
)
