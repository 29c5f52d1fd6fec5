"""Rotated Shelf: an interactive problem of our own."""

from stress.built_in.generators.rotated_shelf import INPUT

from stress import Problem

from .interactor import interact

PROBLEM = Problem(
    INPUT,
    interactor=interact,
    solvers=["solver.py", "solver.cpp"],
    wrong={
        "wrong/assumes_a_rotation.py": "WA",
        "wrong/asks_twice_a_step.py": "WA",
        "wrong/counts_from_zero.py": "WA",
        "wrong/no_flush.cpp": "TLE",
    },
    time_limit=1,
    memory_limit=256,
    name="rotated-shelf",
    title="Rotated Shelf",
    statement="statement.md",
    samples="samples",
)
