"""`score`: measure anyone's tests, and find the cases that they lack."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stress.cache import write_atomically
from stress.errors import StressError
from stress.export.choose.agreement import (
    check_inputs_and_reference,
    check_solvers_warm,
    disputed_answers,
)
from stress.export.choose.candidates import as_candidate
from stress.export.choose.cover import cover
from stress.export.choose.evidence import Evidence, failure_of
from stress.export.choose.existing import saved_candidates
from stress.export.choose.largest import Largest
from stress.export.choose.mutation import (
    Mutants,
    RunnableMutant,
    make_mutants,
    mutation_report,
    surviving_mutants,
)
from stress.export.choose.pool import CANDIDATES, FURTHER_CANDIDATES, Pool
from stress.export.measure.entrants import Entrant, enter_all, with_role
from stress.export.measure.standings import Measure, doubt_about, suite_report
from stress.export.measure.subtasks import Admissions
from stress.export.report import MissingCase, Role, SuiteReport
from stress.export.tests import Test
from stress.load import Package
from stress.problem import Subtask
from stress.save import read_cases, untidiness
from stress.search import Context, file_cases

MOST_MISSING = 20
LARGEST_AT_ONCE, MOST_LARGEST = 4, 24


@dataclass(frozen=True)
class Scored:
    measure: Measure
    #: Each one's purpose says what is wrong with it, if anything.
    tests: list[Test]
    mutants: Mutants | None
    alive: Sequence[RunnableMutant]
    #: New cases, and what each fails that the tests let through.
    missing: dict[Test, tuple[str, ...]]

    @property
    def trusted(self) -> list[Test]:
        return [test for test in self.tests if not test.purpose]

    @property
    def disputed(self) -> tuple[str, ...]:
        return tuple(test.origin for test in self.tests if test.purpose)


def score(
    context: Context, solutions: Sequence[Path], cases: Path | None, out: Path | None = None
) -> SuiteReport:
    """`out` is a folder for the missing cases."""
    started = time.monotonic()
    source = cases or context.assignment.tests
    if source is None:
        raise StressError("name the tests to score: --cases DIR or --cases ZIP")
    if cases is None and (absent := context.assignment.absent_tests):
        raise StressError(f"{absent} To score only the tests that it has, add --cases {source}")
    package = context.assignment
    own = package if cases is None and isinstance(package, Package) and package.scores else None
    found = scored(context, solutions, source, MOST_MISSING, own)
    missing = tuple(
        MissingCase(fails, case.input, case.origin, case.size, _write(out, case) if out else None)
        for case, fails in found.missing.items()
    )
    if missing and out is None:
        context.progress.notice("--out DIR writes the missing cases, with their answers.")
    tests = found.tests
    names = [test.origin for test in tests]
    report = suite_report("score", context, found.measure, tests, names, source, started)
    mutation = mutation_report(found.mutants, found.alive, tests) if found.mutants else None
    return replace(
        report,
        mutation=mutation,
        missing=missing,
        disputed=found.disputed,
        doubt=doubt_about(context, found.missing),
    )


def scored(
    context: Context,
    solutions: Sequence[Path],
    source: Path,
    most: int,
    package: Package | None = None,
) -> Scored:
    """The points are those of `package`, if it is given."""
    tests = read_tests(context, source)
    measure = Measure(context, enter_all(context, solutions))
    if package:
        measure, tests = _in_groups(context, package, measure.entrants, tests, source)
    solvers = with_role(measure.entrants, Role.CORRECT)
    suspects = with_role(measure.entrants, Role.KNOWN_WRONG, Role.GIVEN)
    measure.run(tests, solvers)
    # A wrong answer file fails every solution, which would pass for catching the wrong ones.
    disputed = disputed_answers(context, measure.matrix, solvers, tests)
    tests_to_trust = [test for test in tests if test not in disputed]
    measure.run(sorted(tests_to_trust, key=lambda test: len(test.input)), suspects)
    pool = Pool(context)
    small, others = pool.explore(CANDIDATES) if context.source.makes_inputs else ([], [])
    # One that fails a test is in the report already. The others are to answer new inputs.
    passing = measure.unfailed(solvers, tests_to_trust)
    check_solvers_warm(context, passing, small)
    mutants = make_mutants(context, [one.program for one in passing], tests_to_trust + small[:100])
    alive = surviving_mutants(context, mutants.each, tests_to_trust) if mutants else []
    survivors = measure.unfailed(suspects, tests)
    missing = {}
    if small:
        missing = _missing(context, measure, pool, (small, others), survivors, alive, most)
    elif survivors or alive:
        context.progress.notice("To search for the missing cases, add --gen.")
    tests = [replace(t, purpose="its answer is disputed") if t in disputed else t for t in tests]
    return Scored(measure, tests, mutants, alive, missing)


def read_tests(context: Context, source: Path) -> list[Test]:
    cases = list(file_cases(context, read_cases(source)))
    if untidy := [(one.origin, untidiness(one.original)) for one in cases if one.original]:
        name, fault = untidy[0]
        context.progress.notice(
            f"{len(untidy)} of the inputs were tidied before they were run, as a validator would "
            f"refuse them: {name} has {fault}."
        )
    given = [(one, "") for one in cases if one.answer]
    if not given:
        raise StressError(f"none of the cases in {source} has a legal input and an answer")
    return list(Admissions(context).marked(context.workers.map(as_candidate, given)))


def _in_groups(
    context: Context, package: Package, entrants: Sequence[Entrant], tests: list[Test], source: Path
) -> tuple[Measure, list[Test]]:
    paths = {file.name: file.stem for file in read_cases(source)}
    exact = {path: least for path, (least, most) in package.due_points.items() if least == most}
    entrants = [replace(each, due_points=exact.get(each.path)) for each in entrants]
    measure = Measure(context, entrants, [Subtask(one.name, one.points) for one in package.scores])
    return measure, [
        replace(
            test, counts_in=tuple(g.name for g in package.scores if paths[test.origin] in g.tests)
        )
        for test in tests
    ]


def _missing(
    context: Context,
    measure: Measure,
    pool: Pool,
    candidates: tuple[list[Test], list[Test]],
    survivors: Sequence[Entrant],
    mutants: Sequence[RunnableMutant],
    most: int,
) -> dict[Test, tuple[str, ...]]:
    if not (survivors or mutants):
        return {}
    evidence = Evidence(context, pool)
    evidence.gather(survivors, *candidates)
    evidence.fail_mutants(mutants, *candidates)
    for entrant, candidate in evidence.timeouts.items():
        pool.credit(candidate, failure_of(entrant))
    saved = saved_candidates(context)
    for candidate in saved:
        pool.admit(candidate)
    _credit_failures(measure, pool, survivors, saved)
    _search_largest(measure, pool, survivors)
    if left := [one for one in _uncaught(pool, survivors) if not one.is_known_slow]:
        evidence.gather(left, *pool.explore(FURTHER_CANDIDATES))
    # Shortest first, as a tie goes to the earlier. One case for each fault is enough here.
    catches = {
        text: [replace(one, again=0) for one in merits if one.fails]
        for text, merits in sorted(pool.merits.items(), key=lambda item: len(item[0]))
    }
    chosen = [pool.candidates[text] for text in cover(catches, most)]
    check_inputs_and_reference(context, chosen)
    return {
        case: tuple(dict.fromkeys(one.fails for one in sorted(catches[case.input], reverse=True)))
        for case in chosen
    }


def _search_largest(measure: Measure, pool: Pool, survivors: Sequence[Entrant]) -> None:
    """No seed is promised to give the same cases here, so a clock may choose."""
    largest = Largest(pool)
    for _ in range(MOST_LARGEST // LARGEST_AT_ONCE):
        if left := _uncaught(pool, survivors):
            _credit_failures(measure, pool, left, largest.make_spare(LARGEST_AT_ONCE))


def _credit_failures(
    measure: Measure, pool: Pool, entrants: Sequence[Entrant], cases: Sequence[Test]
) -> None:
    left = _uncaught(pool, entrants)
    measure.run(cases, left)
    for entrant in left:
        if failure := measure.first_failure(entrant, cases):
            pool.credit(failure[0], failure_of(entrant))


def _uncaught(pool: Pool, entrants: Sequence[Entrant]) -> list[Entrant]:
    earned = {merit for merits in pool.merits.values() for merit in merits}
    return [entrant for entrant in entrants if failure_of(entrant) not in earned]


def _write(folder: Path, case: Test) -> Path:
    """Named by its content, so that it never replaces another case."""
    path = folder / f"missing-{hashlib.sha256(case.input).hexdigest()[:8]}.in"
    write_atomically(path.with_suffix(".ans"), case.answer)
    write_atomically(path, case.input)
    return path
