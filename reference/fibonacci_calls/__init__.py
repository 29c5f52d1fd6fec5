"""Fibonacci Calls (BOJ 1003). The bound on T is ours: the judge states none."""

from stress.built_in.generators.fibonacci_calls import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.base_calls,
    solvers=["solver.py"],
    wrong={
        "wrong/zero_reads_from_the_end.py": "WA",
        "wrong/counters_not_reset.py": "WA",
        "wrong/table_too_short.py": "RE",
        "wrong/naive_recursion.py": "TLE",
    },
    time_limit=0.25,
    time_allowance=False,
    memory_limit=128,
    name="fibonacci-calls",
    title="Fibonacci Calls",
    statement="statement.md",
    samples="samples",
)
