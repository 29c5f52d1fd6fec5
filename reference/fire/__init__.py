"""Fire (BOJ 4179, Kattis fire3, Waterloo 2009-06-13 B)."""

from stress.built_in.generators.fire import INPUT

from stress import Problem

from . import reference, trace

PROBLEM = Problem(
    INPUT,
    reference.fewest_minutes,
    reference_fits=reference.fits,
    solvers=["solver.py", "solver_fire_first.py", "solver.cpp", "solver.java"],
    wrong={
        "wrong/border_start.py": "WA",
        "wrong/same_minute.py": "WA",
        "wrong/same_minute.cpp": "WA",
        "wrong/unreached_cells_burn.py": "WA",
        "wrong/first_fire_only.java": "WA",
        "wrong/straight_line_fire.py": "WA",
        "wrong/runner_overwrites_fire.py": "TLE",
        "wrong/reads_before_bounds_test.cpp": "RE",
        "wrong/rescans_every_minute.cpp": "TLE",
        "wrong/bfs_per_fire.py": "TLE",
        "wrong/list_as_queue.py": "TLE",
    },
    time_limit=1,
    memory_limit=256,
    name="fire",
    title="Fire!",
    statement="statement.md",
    samples="samples",
    trace=trace.escape,
)
