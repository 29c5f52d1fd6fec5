"""Stair Climbing (BOJ 2579)."""

from stress.built_in.generators.stair_climbing import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.best_score,
    reference_fits=reference.fits,
    solvers=["solver.py"],
    wrong={
        "wrong/three_in_a_row.py": "WA",
        "wrong/may_skip_last.py": "WA",
        "wrong/must_take_first.py": "WA",
        "wrong/assumes_three_stairs.py": "RE",
    },
    time_limit=1,
    memory_limit=128,
    name="stair-climbing",
    title="Stair Climbing",
    statement="statement.md",
    samples="samples",
)
