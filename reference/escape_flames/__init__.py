"""Escape the Flames (Jungol 1082). The limits are ours: the judge's are not confirmed."""

from stress.built_in.generators.escape_flames import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.fewest_minutes,
    reference_fits=reference.fits,
    solvers=["solver.py"],
    wrong={
        "wrong/same_minute.py": "WA",
        "wrong/house_burns.py": "WA",
        "wrong/first_fire_only.py": "WA",
        "wrong/capital_impossible.py": "WA",
    },
    time_limit=1,
    memory_limit=128,
    name="escape-flames",
    title="Escape the Flames",
    statement="statement.md",
    samples="samples",
)
