"""Find which of a pool's candidates fail the wrong solutions and the mutants, and credit them.

Only wrong answers and crashes count, since they repeat on any machine. A test that fails a rarely
failed target is a rich one, so such a target is worth failing several times over.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile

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
#: A mutant that fails this often will fail any suite.
OBVIOUS_RATE = 0.5
#: A wrong solution that fails this often needs only a few of the rivals for a place to fail it.
COMMON_RATE = 0.03
#: What a second kill is worth, for each halving of a target's rate of failure.
RARITY = 2.0


@dataclass(frozen=True)
class _Target:
    subject: Program | Script
    merit: Merit
    entrant: Entrant | None = None


def failure_of(entrant: Entrant) -> Merit:
    return Merit.of_failing(WRONG_SOLUTION, str(entrant.path), entrant.name)


class Evidence:
    def __init__(self, context: Context, pool: Pool) -> None:
        self.pool = pool
        #: The first small candidate on which a solution ran away: most likely an endless loop.
        self.runaways: dict[Entrant, Test] = {}
        self._context = context

    def gather(
        self,
        entrants: Sequence[Entrant],
        mutants: Sequence[RunnableMutant],
        small: Sequence[Test],
        others: Sequence[Test] = (),
    ) -> None:
        """A solution that is known to be slow is spared all but the small candidates."""
        everything = [each for each in (*small, *others) if len(each.input) < LARGE_BYTES]
        del everything[len(small) + max(len(small) // 2, FEWEST_OTHERS) :]
        trials = [
            (_solution_target(entrant), small if entrant.is_known_slow else everything)
            for entrant in entrants
        ]
        for_mutants = _within(small, MUTANT_BYTES // 2) + _within(others, MUTANT_BYTES // 2)
        trials += [(_mutant_target(n, mutant), for_mutants) for n, mutant in enumerate(mutants)]
        searches = [(*each, ENOUGH_KILLS) for each in trials]
        found = self._probe("looking for failures", searches, cheap=len(small))
        rates: dict[int, float] = {}
        for place, ((target, tried), kills) in enumerate(zip(trials, found, strict=True)):
            if target.entrant and kills.runaway is not None and kills.runaway < len(small):
                self.runaways.setdefault(target.entrant, tried[kills.runaway])
            rate = len(kills.failed) / max(kills.runs, 1)
            if rate and (target.entrant or rate < OBVIOUS_RATE):
                rates[place] = rate
        killers = {place: [trials[place][1][i] for i in found[place].failed] for place in rates}
        self._cross_examine({place: trials[place][0] for place in rates}, killers, rates, others)
        self._credit({place: trials[place][0] for place in rates}, killers, rates)

    def _cross_examine(
        self,
        targets: dict[int, _Target],
        killers: dict[int, list[Test]],
        rates: dict[int, float],
        others: Sequence[Test],
    ) -> None:
        """Put every target to the others' killers, to find the candidates that fail several."""
        favoured = [each for each in others if (own := each.case.recipe) and own.size == MAX]
        found = [each for some in killers.values() for each in some]
        shortlist = _within(
            list(dict.fromkeys(_within(favoured, MUTANT_BYTES // 2) + found)), MUTANT_BYTES
        )
        places = [
            p for p, one in targets.items() if not (one.entrant and one.entrant.is_known_slow)
        ]
        # Wrong solutions are few, so they can afford to meet every rival for a place.
        longlist = _within(list(dict.fromkeys(shortlist + favoured)), 3 * MUTANT_BYTES)
        trials = [
            (targets[p], longlist, ENOUGH_KILLS if rates[p] > COMMON_RATE else ENOUGH_ON_SHORTLIST)
            if targets[p].entrant
            else (targets[p], shortlist, ENOUGH_ON_SHORTLIST)
            for p in places
        ]
        results = self._probe("comparing candidates", trials)
        for place, kills in zip(places, results, strict=True):
            killers[place] += [longlist[index] for index in kills.failed]

    def _credit(
        self,
        targets: dict[int, _Target],
        killers: dict[int, list[Test]],
        rates: dict[int, float],
    ) -> None:
        seen: set[frozenset[Test]] = set()
        for place, target in targets.items():
            # Mutants that fail on the same candidates are one fault, and count once.
            candidates = frozenset(killers[place])
            again = 0 if candidates in seen else RARITY * math.log2(1 / rates[place])
            seen.add(candidates)
            for candidate in candidates:
                self.pool.credit(candidate, replace(target.merit, again=again))

    def _probe(
        self,
        task: str,
        trials: Sequence[tuple[_Target, Sequence[Test], int]],
        cheap: float = math.inf,
    ) -> list[Kills]:
        """Each trial ends after so many failures."""
        probes = [
            Probe(target.subject, [(each.input, each.answer) for each in tried], enough, cheap)
            for target, tried, enough in trials
        ]
        return list(self._context.map(task, find_kills, probes))


def _solution_target(entrant: Entrant) -> _Target:
    return _Target(entrant.program, failure_of(entrant), entrant)


def _mutant_target(number: int, mutant: RunnableMutant) -> _Target:
    target = f"a mutant of line {mutant.change.line}"
    return _Target(mutant.script, Merit.of_failing(MUTANT, f"mutant {number}", target))


def _within(candidates: Sequence[Test], length: int) -> list[Test]:
    short = [each for each in candidates if len(each.input) <= LONGEST_INPUT]
    totals = accumulate(len(each.input) for each in short)
    return short[: len(list(takewhile(lambda total: total <= length, totals)))]
