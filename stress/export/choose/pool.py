"""A pool holds the candidates for one subtask, and the reasons to keep each of them."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice
from random import Random

from stress.describe import weight
from stress.explore import Budget, Draws, Loop, Streams
from stress.export.choose.candidates import MadeBatch, Order, is_small, make_candidates, narrowed
from stress.export.choose.cover import Merit, cover
from stress.export.choose.sharpening import SharpenOrder, sharpen
from stress.export.choose.where import options_that_meet
from stress.export.tests import Test
from stress.generate import Family, Size
from stress.inputs import SMALL_BYTES
from stress.judge import Preference
from stress.search import Context

#: How many inputs are made at first, and how many more for a wrong solution that survives.
CANDIDATES, FURTHER_CANDIDATES = 4_000, 14_000
#: The search stops after so many bytes, because some generators have no small inputs.
MOST_BYTES = 32_000_000
#: A candidate is sharpened only if it has about so many numbers or symbols.
SHARPENED_WEIGHTS = range(20, 300)

#: What each reason is worth, from the failure of a wrong solution down to one of a mutant.
WRONG_SOLUTION = 10_000
SAVED_CASE = 5_000
SHAPE = 400
BOUND = 100
ANSWER = 60
LADDER = 30
MUTANT = 20
DECIDING_VALUES = 2


class Pool:
    def __init__(
        self, context: Context, subtask: str = "", answerer: Preference = Preference.SOLVER
    ) -> None:
        self.subtask, self.source = subtask, narrowed(context.source, subtask)
        #: They are in the order in which they were made. The earlier one wins a tie.
        self.candidates: dict[bytes, Test] = {}
        self.merits: dict[bytes, list[Merit]] = {}
        self.random = Random(f"{context.settings.seed}/{subtask}")
        self._context, self._answerer = context, answerer
        description = self.source.description and self.source.drawn_from
        #: With any of these options, an input meets the subtask's `where` rule.
        self.options = options_that_meet(context, description, subtask) if description else ()

    def admit(self, candidate: Test) -> bool:
        """Add a candidate, and return whether it is new."""
        if candidate.input in self.candidates:
            return False
        self.candidates[candidate.input] = candidate
        kind = f"answer {candidate.kind}"
        if self._context.problem.is_dialogue and not candidate.answer.strip():
            kind = "other hidden data"
        self.merits[candidate.input] = [
            Merit(ANSWER, kind, kind, again=2),
            *(Merit(BOUND, bound, f"boundary {bound}") for bound in sorted(candidate.bounds)),
        ]
        return True

    def credit(self, candidate: Test, merit: Merit) -> None:
        self.admit(candidate)
        self.merits[candidate.input].append(merit)

    def choose(self, room: int, taken: Iterable[bytes]) -> dict[bytes, str]:
        excluded = set(taken)
        return cover({t: own for t, own in self.merits.items() if t not in excluded}, room)

    def explore(self, count: int) -> tuple[list[Test], list[Test]]:
        """Make so many inputs in a counted search. Return the new small ones, and the others."""
        budget = Budget(steps=count)
        streams = Streams(self.source, budget, self.random.getrandbits(32), None, None)
        results = Loop(streams, streams.for_tests(), budget).run(
            self._context.workers,
            make_candidates,
            lambda batch: Order(self.subtask, batch.plan, self._answerer, self.options),
            stop=lambda: False,
        )
        small, others = list[Test](), list[Test]()
        done = length = 0
        with closing(results):
            for order, made in results:
                is_drawn_small = isinstance(order.plan, Draws) and is_small(order.plan.size)
                (small if is_drawn_small else others).extend(
                    filter(self.admit, self._answered(made))
                )
                done += len(order.plan)
                self._context.progress.advance("making candidates", done, count)
                if (length := length + sum(len(one.input) for one in made.candidates)) > MOST_BYTES:
                    break
        return small, others

    def sharpen(self, count: int) -> list[Test]:
        """Return variations on so many candidates, in which many values decide the answer."""
        description = self.source.description and self.source.drawn_from
        if not (description and self._context.problem.solvers) or self._context.problem.is_dialogue:
            return []
        short = [each for each in self.candidates.values() if len(each.input) <= SMALL_BYTES]
        fit = (
            each
            for each in self.random.sample(short, len(short))
            if weight(description, description.parse(each.input.decode())) in SHARPENED_WEIGHTS
        )
        orders = [SharpenOrder(each, self.random.getrandbits(32)) for each in islice(fit, count)]
        sharpened = list(self._context.map("sharpening candidates", sharpen, orders))
        for candidate, ways in sharpened:
            for way, times in ways.items():
                # Each doubling of their number is worth the same.
                for level in range(times.bit_length()):
                    name, purpose = f"{way} {level}", "small changes alter its answer"
                    self.credit(candidate, Merit(DECIDING_VALUES, name, purpose, DECIDING_VALUES))
        return [self.candidates[candidate.input] for candidate, ways in sharpened if ways]

    def draw(self, size: Size, families: Sequence[Family], count: int = 1) -> list[list[Test]]:
        """Return up to `count` candidates of each family, without adding them to the pool."""
        starts = [self.random.randrange(1 << 30) for _ in families]
        orders = [
            Order(
                self.subtask,
                Draws(range(start, start + count), size, family),
                self._answerer,
                self.options,
            )
            for start, family in zip(starts, families, strict=True)
        ]
        results = self._context.map("making large candidates", make_candidates, orders)
        return [
            [
                one
                for one in self._answered(made)
                if one.case.recipe and one.case.recipe.size == size
            ]
            for made in results
        ]

    def _answered(self, made: MadeBatch) -> list[Test]:
        if made.unanswered:
            self._context.progress.notice(
                "Some inputs were left out: they are beyond the reference, and there is no solver "
                "to answer them."
            )
        return made.candidates
