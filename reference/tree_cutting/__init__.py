"""Tree Cutting (BOJ 2805)."""

from stress.built_in.generators.tree_cutting import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.highest_cut,
    reference_fits=reference.fits,
    solvers=["solver.py"],
    wrong={
        "wrong/needs_more_than_enough.py": "WA",
        "wrong/lowest_cut_is_one.py": "WA",
        "wrong/last_midpoint.py": "WA",
        "wrong/int_total.java": "WA",
        "wrong/one_metre_at_a_time.py": "TLE",
    },
    time_limit=1,
    memory_limit=256,
    name="tree-cutting",
    title="Tree Cutting",
    statement="statement.md",
    samples="samples",
)
