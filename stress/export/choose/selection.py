"""Choose the tests, run the solutions on them, and search again for each that scores too much.

Running times never choose a test, so a seed gives the same tests on any machine. The one
exception is an endless loop on a small input, which is too slow on every machine.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from stress.errors import StressError
from stress.export.choose.agreement import check_inputs_and_reference, check_on_small, check_solvers
from stress.export.choose.cover import Merit
from stress.export.choose.evidence import Evidence, failure_of
from stress.export.choose.existing import samples, saved_candidates
from stress.export.choose.largest import Largest
from stress.export.choose.mutation import Mutants, make_mutants
from stress.export.choose.pool import CANDIDATES, FURTHER_CANDIDATES, SAVED_CASE, Pool
from stress.export.measure.entrants import Entrant, with_role
from stress.export.measure.standings import Measure
from stress.export.measure.subtasks import Admissions
from stress.export.report import Role
from stress.export.tests import SAMPLE, Test
from stress.judge import Preference
from stress.search import Context
from stress.verdict import Verdict

FURTHER_LARGEST = 8
#: How many candidates are sharpened, in all the subtasks together.
SHARPENED = 100
#: This part of the usual candidates is made even with no effort.
LEAST_EFFORT = 0.1


@dataclass(frozen=True)
class Suite:
    #: The samples, and then each subtask's tests from short to long.
    tests: tuple[Test, ...]
    mutants: Mutants | None


@dataclass
class _Group:
    """The search for one subtask's tests. `room` is how many it may choose."""

    evidence: Evidence
    largest: Largest
    room: int
    saved: list[Test] = field(default_factory=list)
    small: list[Test] = field(default_factory=list)


#: It says whether the judge takes a suite of these tests.
Fits = Callable[[tuple[Test, ...]], bool]


def choose_suite(context: Context, measure: Measure, most: int, effort: float, fits: Fits) -> Suite:
    return _Selection(context, measure, most, effort, fits).run()


def verify(
    context: Context, measure: Measure, tests: Sequence[Test], fresh: Sequence[Test]
) -> None:
    """Run every solution, and check that the correct ones agree on the `fresh` tests."""
    check_inputs_and_reference(context, fresh)
    measure.run(tests)
    check_solvers(context, measure.matrix, with_role(measure.entrants, Role.CORRECT), fresh)


class _Selection:
    def __init__(
        self, context: Context, measure: Measure, most: int, effort: float, fits: Fits
    ) -> None:
        self._fits, self._admissions = fits, Admissions(context)
        self._context, self._measure, self._effort = context, measure, max(effort, LEAST_EFFORT)
        self._solvers = with_role(measure.entrants, Role.CORRECT)
        self._suspects = with_role(measure.entrants, Role.KNOWN_WRONG, Role.GIVEN)
        self._mutants: Mutants | None = None
        self._agreed: set[Test] = set()
        names = [subtask.name for subtask in context.problem.subtasks] or [""]
        if most < len(names):
            raise StressError(
                f"--max-tests {most} leaves no test for some of {len(names)} subtasks"
            )
        every_sample = samples(context)
        self._samples = every_sample[: most - len(names)]
        if left_out := len(every_sample) - len(self._samples):
            context.progress.notice(f"{left_out} of the samples did not fit: raise --max-tests.")
        rooms = _even_shares(most - len(self._samples), len(names))
        # Any solver may give the answers, as all of them must agree on every test.
        pools = [Pool(context, name, Preference.QUICKEST_SOLVER) for name in names]
        self._groups = [
            _Group(Evidence(context, pool), Largest(pool), room)
            for pool, room in zip(pools, rooms, strict=True)
        ]

    def run(self) -> Suite:
        self._keep_saved_cases()
        for group in self._groups:
            self._explore(group)
        suite = self._verified()
        for search_on in (self._credit_timeouts, self._search_small, self._search_largest):
            for group in reversed(self._groups):
                subtask = group.evidence.pool.subtask
                if survivors := self._measure.yet_to_fail(self._suspects, suite.tests, subtask):
                    search_on(group, survivors)
                    suite = self._verified()
        saved = [case for group in self._groups for case in group.saved]
        if left_out := {case.input for case in saved} - {test.input for test in suite.tests}:
            self._context.progress.notice(
                f"{len(left_out)} saved cases did not fit: raise --max-tests."
            )
        return suite

    def _keep_saved_cases(self) -> None:
        for case in saved_candidates(self._context):
            group = next(one for one in self._groups if one.evidence.pool.subtask == case.subtask)
            group.saved.append(case)
            group.evidence.pool.credit(case, Merit(SAVED_CASE, case.origin, "saved case"))

    def _explore(self, group: _Group) -> None:
        pool = group.evidence.pool
        small, medium = pool.explore(round(CANDIDATES * self._effort / min(len(self._groups), 4)))
        if not pool.candidates:
            raise StressError(
                "no input could be answered: the problem needs a reference or a solver"
            )
        check_on_small(self._context, self._solvers, small)
        largest = group.largest.make(max(group.room - len(group.saved), 1))
        group.largest.make_ladder()
        if not largest and pool.source.drawn_from:
            group.largest.keep_longest(max(group.room // 2, 1))
            self._context.progress.notice(
                f"No test of {pool.subtask or 'the problem'} has the maximum size, as no family "
                "meets its rule there. Add a family, or give the subtask a narrower field."
            )
        sharpened = pool.sharpen(round(SHARPENED * self._effort / len(self._groups)))
        others = [*group.saved, *sharpened, *largest, *medium]
        programs = [solver.program for solver in self._solvers]
        if group is self._groups[-1] or self._mutants is None:
            self._mutants = make_mutants(self._context, programs, small[:100] + others[:150])
        quick = [entrant for entrant in self._suspects if not entrant.is_known_slow]
        group.evidence.gather(quick, small, others)
        group.small = small
        if self._mutants:
            # Most mutants fail a test that is chosen anyway, so they run on those first.
            likely = [
                pool.candidates[text] for text in sorted(pool.choose(group.room, ()), key=len)
            ]
            group.evidence.fail_mutants(self._mutants.each, likely, small, others)

    def _verified(self) -> Suite:
        # A judge may count a test once for each of its subtasks.
        while not self._fits(tests := self._choose()):
            if (roomiest := max(self._groups, key=lambda group: group.room)).room == 1:
                break
            roomiest.room -= 1
        suite = Suite(tests, self._mutants)
        fresh = [test for test in suite.tests if test not in self._agreed]
        verify(self._context, self._measure, suite.tests, fresh)
        self._agreed.update(fresh)
        for group in self._groups:
            pool = group.evidence.pool
            own = [test for test in suite.tests if pool.candidates.get(test.input) == test]
            self._credit_failures(pool, self._suspects, own)
        return suite

    def _choose(self) -> tuple[Test, ...]:
        chosen = [replace(test, purpose=SAMPLE) for test in self._samples]
        for group in self._groups:
            pool = group.evidence.pool
            purposes = pool.choose(group.room, (test.input for test in chosen))
            if not purposes and pool.subtask:
                raise StressError(f"subtask {pool.subtask} has no input that another test lacks")
            # Of one length, those with large answers tend to be the ones that stop a slow solution.
            for text in sorted(purposes, key=lambda t: (len(t), -pool.candidates[t].magnitude)):
                chosen.append(replace(pool.candidates[text], purpose=purposes[text]))
        return self._admissions.marked(chosen)

    def _credit_failures(
        self, pool: Pool, entrants: Sequence[Entrant], tests: Sequence[Test]
    ) -> None:
        """Record which test failed each solution, so that the next choice keeps that test."""
        for entrant in entrants:
            failure = self._measure.first_failure(entrant, tests)
            if failure and failure[1].kind is not Verdict.TLE:
                pool.credit(failure[0], failure_of(entrant))

    def _credit_timeouts(self, group: _Group, survivors: Sequence[Entrant]) -> None:
        slow = [
            one for one in survivors if one.is_known_slow and one not in group.evidence.timeouts
        ]
        group.evidence.gather(slow, group.small)
        for entrant in survivors:
            if candidate := group.evidence.timeouts.get(entrant):
                group.evidence.pool.credit(candidate, failure_of(entrant))

    def _search_small(self, group: _Group, survivors: Sequence[Entrant]) -> None:
        # A named solution that survives gets the full search, however low the effort is.
        count = round(FURTHER_CANDIDATES * max(self._effort, 1))
        small, medium = group.evidence.pool.explore(count)
        quick = [entrant for entrant in survivors if not entrant.is_known_slow]
        group.evidence.gather(survivors, small, medium)
        group.evidence.gather(self._measure.sanitized(quick), small[:2000], medium[:500])
        self._credit_timeouts(group, survivors)

    def _search_largest(self, group: _Group, survivors: Sequence[Entrant]) -> None:
        if quick := [entrant for entrant in survivors if not entrant.is_known_slow]:
            largest = group.largest.make_spare(FURTHER_LARGEST)
            self._measure.run(largest, quick)
            self._credit_failures(group.evidence.pool, quick, largest)


def _even_shares(total: int, parts: int) -> list[int]:
    """Divide the total evenly. The later subtasks are harder, so they get the remainder."""
    return [(total + place) // parts for place in range(parts)]
