"""Fire, with many mazes (UVa 11624). The limits are ours: the judge's are not confirmed."""

from stress.built_in.generators.fire_many import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.fewest_minutes,
    reference_fits=reference.fits,
    solvers=["solver.py"],
    wrong={
        "wrong/same_minute.py": "WA",
        "wrong/queue_not_cleared.py": "WA",
        "wrong/stops_after_impossible.py": "WA",
        "wrong/clears_whole_array.py": "TLE",
    },
    time_limit=1,
    memory_limit=256,
    name="fire-many",
    title="Fire! (many mazes)",
    statement="statement.md",
    samples="samples",
)
