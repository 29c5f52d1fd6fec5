"""Find which of a pool's candidates fail the wrong solutions and the mutants, and credit them.

Only wrong answers and crashes count, since they repeat on any machine. If a solution rarely fails,
the tests that it fails are likely to catch other rare faults too. So we keep several of them.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, takewhile

from stress.export.choose.cover import Merit
from stress.export.choose.failures import Failures, Probe, Script, find_failures
from stress.export.choose.mutation import LONGEST_INPUT, RunnableMutant
from stress.export.choose.pool import MUTANT, WRONG_SOLUTION, Pool
from stress.export.measure.entrants import Entrant
from stress.export.tests import Test
from stress.generate import MAX
from stress.inputs import LARGE_BYTES
from stress.run import Program
from stress.search import Context

ENOUGH_FAILURES, ENOUGH_ON_SHORTLIST = 5, 40
#: Longer candidates cost far more, so a solution gets half as many as small ones, or this many.
FEWEST_OTHERS = 200
#: How much input each mutant may read in one search. Equivalent ones read all of it.
MUTANT_BYTES = 90_000
#: A solution that fails more often than this does not help to choose among maximum-size inputs.
COMMON_RATE = 0.03
#: A second failure is worth this much for each halving of the solution's rate of failure.
RARITY = 2.0


def failure_of(entrant: Entrant) -> Merit:
    return Merit.of_failing(WRONG_SOLUTION, str(entrant.path), entrant.name)


class Evidence:
    def __init__(self, context: Context, pool: Pool) -> None:
        self.pool = pool
        #: The first small candidate on which each solution timed out, likely in an endless loop.
        self.timeouts: dict[Entrant, Test] = {}
        self._context = context

    def gather(
        self, entrants: Sequence[Entrant], small: Sequence[Test], others: Sequence[Test] = ()
    ) -> None:
        """Credit the candidates that fail each solution. A slow one runs only on the small ones."""
        everything = [each for each in (*small, *others) if len(each.input) < LARGE_BYTES]
        del everything[len(small) + max(len(small) // 2, FEWEST_OTHERS) :]
        trials = [
            (one.program, small if one.is_known_slow else everything, ENOUGH_FAILURES)
            for one in entrants
        ]
        failing: dict[Entrant, list[Test]] = {}
        rates: dict[Entrant, float] = {}
        results = self._probe("looking for failures", trials, cheap=len(small))
        for entrant, result in zip(entrants, results, strict=True):
            if result.timed_out is not None and result.timed_out < len(small):
                self.timeouts.setdefault(entrant, small[result.timed_out])
            if result.places:
                failing[entrant] = [everything[at] for at in result.places]
                rates[entrant] = len(result.places) / result.runs
        # Each solution also runs on the candidates that others failed, so that one test can fail
        # several. One that rarely fails also runs on the short inputs of the maximum size.
        found = sorted(chain(*failing.values()), key=lambda each: len(each.input))
        rivals = [each for each in others if (own := each.case.recipe) and own.size == MAX]
        shortlist = _short_ones([*dict.fromkeys(found)], MUTANT_BYTES)
        longlist = shortlist + _short_ones(rivals, 3 * MUTANT_BYTES)
        quick = [one for one in failing if not one.is_known_slow]
        trials = [
            (one.program, shortlist if rates[one] > COMMON_RATE else longlist, ENOUGH_ON_SHORTLIST)
            for one in quick
        ]
        for entrant, result in zip(quick, self._probe("comparing candidates", trials), strict=True):
            failing[entrant] += [longlist[at] for at in result.places]
        for entrant, candidates in failing.items():
            merit = replace(failure_of(entrant), again=RARITY * math.log2(1 / rates[entrant]))
            for candidate in dict.fromkeys(candidates):
                self.pool.credit(candidate, merit)

    def fail_mutants(self, mutants: Sequence[RunnableMutant], *lists: Sequence[Test]) -> None:
        """Credit the first candidate that fails each mutant. Each list gets the same bytes."""
        tried = [each for some in lists for each in _short_ones(some, MUTANT_BYTES // 2)]
        results = self._probe("trying mutants", [(one.script, tried, 1) for one in mutants])
        for number, (mutant, result) in enumerate(zip(mutants, results, strict=True)):
            target = f"a mutant of line {mutant.change.line}"
            for at in result.places:
                self.pool.credit(tried[at], Merit.of_failing(MUTANT, f"mutant {number}", target))

    def _probe(
        self,
        task: str,
        trials: Sequence[tuple[Program | Script, Sequence[Test], int]],
        cheap: float = math.inf,
    ) -> list[Failures]:
        """Run each target on its candidates, until it has failed the given number of them."""
        probes = [
            Probe(target, [(each.input, each.answer) for each in tried], enough, cheap)
            for target, tried, enough in trials
        ]
        return list(self._context.map(task, find_failures, probes))


def _short_ones(candidates: Sequence[Test], length: int) -> list[Test]:
    short = [each for each in candidates if len(each.input) <= LONGEST_INPUT]
    totals = accumulate(len(each.input) for each in short)
    return short[: len(list(takewhile(lambda total: total <= length, totals)))]
