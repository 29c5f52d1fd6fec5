"""Baek Chaewon (BOJ 16211)."""

from stress.built_in.generators.baek_chaewon import INPUT

from stress import Problem

from . import reference, trace

PROBLEM = Problem(
    INPUT,
    reference.safe_points,
    reference_fits=reference.fits,
    solvers=["solver.py", "solver.cpp", "solver.java"],
    wrong={
        "wrong/tie_is_safe.py": "WA",
        "wrong/one_way_roads.py": "WA",
        "wrong/no_zero_when_none.py": "WA",
        "wrong/small_infinity.cpp": "WA",
        "wrong/fifo_queue.cpp": "TLE",
        "wrong/dijkstra_per_follower.cpp": "TLE",
    },
    time_limit=2,
    memory_limit=512,
    name="baek-chaewon",
    title="Baek Chaewon",
    statement="statement.md",
    samples="samples",
    trace=trace.race,
)
