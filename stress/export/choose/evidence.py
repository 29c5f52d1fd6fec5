"""Find which of a pool's candidates fail the wrong solutions and the mutants, and credit them.

Only wrong answers and crashes count, since they repeat on any machine. A test that fails a rarely
failed solution is a rich one, so such a solution is worth failing several times over.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, takewhile

from stress.export.choose.cover import Merit
from stress.export.choose.kills import Kills, Probe, Script, find_kills
from stress.export.choose.mutation import LONGEST_INPUT, RunnableMutant
from stress.export.choose.pool import MUTANT, WRONG_SOLUTION, Pool
from stress.export.measure.entrants import Entrant
from stress.export.tests import Test
from stress.generate import MAX
from stress.inputs import LARGE_BYTES
from stress.run import Program
from stress.search import Context

ENOUGH_KILLS, ENOUGH_ON_SHORTLIST = 5, 40
#: Longer candidates cost far more, so a solution gets half as many as small ones, or this many.
FEWEST_OTHERS = 200
#: How much input each mutant may read in one search. Equivalent ones read all of it.
MUTANT_BYTES = 90_000
#: A wrong solution that fails this often is too common to tell the rivals for a place apart.
COMMON_RATE = 0.03
#: What a second kill is worth, for each halving of a target's rate of failure.
RARITY = 2.0


def failure_of(entrant: Entrant) -> Merit:
    return Merit.of_failing(WRONG_SOLUTION, str(entrant.path), entrant.name)


class Evidence:
    def __init__(self, context: Context, pool: Pool) -> None:
        self.pool = pool
        #: The first small candidate on which a solution ran away: most likely an endless loop.
        self.runaways: dict[Entrant, Test] = {}
        self._context = context

    def gather(
        self, entrants: Sequence[Entrant], small: Sequence[Test], others: Sequence[Test] = ()
    ) -> None:
        """A solution that is known to be slow is spared all but the small candidates."""
        everything = [each for each in (*small, *others) if len(each.input) < LARGE_BYTES]
        del everything[len(small) + max(len(small) // 2, FEWEST_OTHERS) :]
        trials = [
            (one.program, small if one.is_known_slow else everything, ENOUGH_KILLS)
            for one in entrants
        ]
        killers: dict[Entrant, list[Test]] = {}
        rates: dict[Entrant, float] = {}
        results = self._probe("looking for failures", trials, cheap=len(small))
        for entrant, kills in zip(entrants, results, strict=True):
            if kills.runaway is not None and kills.runaway < len(small):
                self.runaways.setdefault(entrant, small[kills.runaway])
            if kills.failed:
                killers[entrant] = [everything[at] for at in kills.failed]
                rates[entrant] = len(kills.failed) / kills.runs
        # Each meets the others' killers too, so that one test can fail several. One that fails
        # rarely also chooses among the rivals for a place at the maximum size.
        found = sorted(chain(*killers.values()), key=lambda each: len(each.input))
        rivals = [each for each in others if (own := each.case.recipe) and own.size == MAX]
        shortlist = _within([*dict.fromkeys(found)], MUTANT_BYTES)
        longlist = shortlist + _within(rivals, 3 * MUTANT_BYTES)
        quick = [one for one in killers if not one.is_known_slow]
        trials = [
            (one.program, shortlist if rates[one] > COMMON_RATE else longlist, ENOUGH_ON_SHORTLIST)
            for one in quick
        ]
        for entrant, kills in zip(quick, self._probe("comparing candidates", trials), strict=True):
            killers[entrant] += [longlist[at] for at in kills.failed]
        for entrant, candidates in killers.items():
            merit = replace(failure_of(entrant), again=RARITY * math.log2(1 / rates[entrant]))
            for candidate in dict.fromkeys(candidates):
                self.pool.credit(candidate, merit)

    def fail_mutants(self, mutants: Sequence[RunnableMutant], *lists: Sequence[Test]) -> None:
        """Credit the first candidate that fails each mutant. Each list gets the same room."""
        tried = [each for some in lists for each in _within(some, MUTANT_BYTES // 2)]
        results = self._probe("trying mutants", [(one.script, tried, 1) for one in mutants])
        for number, (mutant, kills) in enumerate(zip(mutants, results, strict=True)):
            target = f"a mutant of line {mutant.change.line}"
            for at in kills.failed:
                self.pool.credit(tried[at], Merit.of_failing(MUTANT, f"mutant {number}", target))

    def _probe(
        self,
        task: str,
        trials: Sequence[tuple[Program | Script, Sequence[Test], int]],
        cheap: float = math.inf,
    ) -> list[Kills]:
        """Each trial ends after so many failures."""
        probes = [
            Probe(target, [(each.input, each.answer) for each in tried], enough, cheap)
            for target, tried, enough in trials
        ]
        return list(self._context.map(task, find_kills, probes))


def _within(candidates: Sequence[Test], length: int) -> list[Test]:
    short = [each for each in candidates if len(each.input) <= LONGEST_INPUT]
    totals = accumulate(len(each.input) for each in short)
    return short[: len(list(takewhile(lambda total: total <= length, totals)))]
