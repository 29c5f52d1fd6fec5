"""Prepare the mutants of a problem's Python solver, and find those that pass every test."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from stress.export.choose.failures import Probe, Script, find_failures
from stress.export.report import MutantSurvivor, Mutation
from stress.export.tests import Test
from stress.export.write.programs import program_files, python_solver
from stress.run import Program
from stress.search import Context

MOST_MUTANTS = 300
#: Mutants are many, so they run only on inputs up to this long.
LONGEST_INPUT = 20_000
#: A mutant's loops may turn STEP_SLACK times the first of these that is enough for the solver.
STEP_BUDGETS = (10**4, 10**5, 10**6, 10**7)
STEP_SLACK = 3


@dataclass(frozen=True)
class RunnableMutant:
    change: MutantSurvivor
    script: Script


@dataclass(frozen=True)
class Mutants:
    solver: Path
    each: tuple[RunnableMutant, ...]


def make_mutants(
    context: Context, solvers: Sequence[Program], candidates: Sequence[Test]
) -> Mutants | None:
    """Return None if there is no Python solver. `candidates` set how long a loop may run."""
    solver = python_solver(solvers)
    pairs = [(one.input, one.answer) for one in candidates if len(one.input) <= LONGEST_INPUT]
    if solver is None or not pairs:
        return None
    if context.problem.is_dialogue:
        context.progress.notice("No mutants were tried, as they cannot hold a dialogue.")
        return None
    from libcst import ParserSyntaxError

    from stress.export.choose.mutants import mutants_of, with_step_budget

    context.progress.status(f"mutating {solver.source.name}")
    files = program_files(solver.source, solver.files[1:])
    source = files["main.py"].decode()

    def script(text: str, steps: int) -> Script:
        return Script({**files, "main.py": with_step_budget(text, steps).encode()})

    def passes(steps: int) -> bool:
        (result,) = context.workers.map(find_failures, [Probe(script(source, steps), pairs, 1)])
        return not result.places and result.timed_out is None

    try:
        mutants = mutants_of(source)
        steps = next(filter(passes, STEP_BUDGETS), None)
    except ParserSyntaxError:
        steps = None
    if steps is None:
        context.progress.notice(
            f"No mutants were tried: {solver.source.name} could not be run as one."
        )
        return None
    if len(mutants) > MOST_MUTANTS:
        mutants = sorted(Random(0).sample(mutants, MOST_MUTANTS), key=lambda one: one.line)
    runnable = (
        RunnableMutant(
            MutantSurvivor(one.line, one.before, one.after), script(one.source, STEP_SLACK * steps)
        )
        for one in mutants
    )
    return Mutants(solver.source, tuple(runnable))


def surviving_mutants(
    context: Context, mutants: Sequence[RunnableMutant], tests: Sequence[Test]
) -> list[RunnableMutant]:
    short = sorted((one for one in tests if len(one.input) <= LONGEST_INPUT), key=_length)
    pairs = [(one.input, one.answer) for one in short]
    probes = [Probe(one.script, pairs, 1) for one in mutants]
    results = zip(mutants, context.map("checking mutants", find_failures, probes), strict=True)
    return [mutant for mutant, result in results if not result.places and result.timed_out is None]


def mutation_report(
    mutants: Mutants, survivors: Sequence[RunnableMutant], tests: Sequence[Test]
) -> Mutation:
    has_longer = any(_length(test) > LONGEST_INPUT for test in tests)
    changes = tuple(mutant.change for mutant in survivors)
    return Mutation(
        mutants.solver, len(mutants.each), changes, LONGEST_INPUT if has_longer else None
    )


def _length(candidate: Test) -> int:
    return len(candidate.input)
