"""Baby Shark (BOJ 16236)."""

from stress.built_in.generators.baby_shark import INPUT

from stress import Problem

from . import reference, trace

PROBLEM = Problem(
    INPUT,
    reference.seconds_of_hunting,
    reference_fits=reference.fits,
    solvers=["solver.py", "solver.cpp", "solver.java"],
    wrong={
        "wrong/grows_by_fish_size.py": "WA",
        "wrong/grows_with_every_fish.py": "WA",
        "wrong/dfs_distance.py": "WA",
        "wrong/start_not_cleared.py": "WA",
        "wrong/direction_order_ties.py": "WA",
        "wrong/tie_of_four.py": "WA",
        "wrong/rare_tie_of_four.py": "WA",
        "wrong/unreachable_fish.py": "TLE",
        "wrong/bfs_per_fish.py": "TLE",
    },
    time_limit=2,
    memory_limit=512,
    name="baby-shark",
    title="Baby Shark",
    statement="statement.md",
    samples="samples",
    trace=trace.hunt,
)
