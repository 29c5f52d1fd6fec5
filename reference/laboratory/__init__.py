"""Laboratory (BOJ 14502)."""

from stress.built_in.generators.laboratory import INPUT

from stress import Problem

from . import reference

PROBLEM = Problem(
    INPUT,
    reference.most_safe_cells,
    reference_fits=reference.fits,
    solvers=["solver.py"],
    wrong={
        "wrong/counts_new_walls.py": "WA",
        "wrong/walls_only_beside_viruses.py": "WA",
        "wrong/rows_wrap_round.py": "WA",
        "wrong/first_virus_only.py": "WA",
    },
    time_limit=2,
    memory_limit=512,
    name="laboratory",
    title="Laboratory",
    statement="statement.md",
    samples="samples",
)
