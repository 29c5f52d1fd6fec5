"""Farm (BOJ 16283)."""

from stress.built_in.generators.farm import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.sheep_and_goats,
    solvers=["solver.py"],
    wrong={
        "wrong/allows_no_goats.py": "WA",
        "wrong/first_of_several.py": "WA",
        "wrong/equal_appetites_never_fit.py": "WA",
        "wrong/ignores_remainder.py": "WA",
        "wrong/divides_by_zero.py": "RE",
    },
    time_limit=0.1,
    memory_limit=512,
    name="farm",
    title="Farm",
    statement="statement.md",
    samples="samples",
)
