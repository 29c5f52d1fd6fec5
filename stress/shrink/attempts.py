"""The one question that every shrinker asks: does this input still fail in the same way?"""

import time
from dataclasses import dataclass

from stress.confirm.bench import Bench
from stress.confirm.cutoff import Cutoff
from stress.errors import BrokenProgram
from stress.limits import Limits
from stress.run import Program
from stress.verdict import Verdict

#: An attempt costs one step, and one more for each of these.
BYTES_PER_STEP = 400
#: The steps that an attempt costs when it waits out a real time limit.
STEPS_PER_TIMEOUT = 2_000


class BudgetSpent(Exception):
    pass


@dataclass
class Budget:
    """In seconds, or in steps where the result must be reproducible."""

    deadline: float | None = None
    steps: int | None = None

    def check(self) -> None:
        late = self.deadline is not None and time.monotonic() > self.deadline
        if late or (self.steps is not None and self.steps <= 0):
            raise BudgetSpent

    def spend(self, steps: int) -> None:
        if self.steps is not None:
            self.steps -= steps


class Attempts:
    def __init__(
        self,
        bench: Bench,
        program: Program,
        kind: Verdict,
        limits: Limits,
        cutoff: Cutoff | None,
        budget: Budget,
        *,
        cold: bool,
    ) -> None:
        self.bench, self.budget = bench, budget
        self._program, self.kind, self._limits, self._cutoff = program, kind, limits, cutoff
        self._run = bench.confirm if cold else bench.judge
        self._known: dict[int, bool] = {}
        #: Each failure costs a whole time limit, so only a few attempts are affordable.
        self.slow = kind is Verdict.TLE and cutoff is None
        #: Some attempt could not be judged, so nothing is proven about the smallest input.
        self.inconclusive = False

    def __call__(self, text: bytes) -> bool:
        key = hash(text)
        if key not in self._known:
            self.budget.check()
            self.budget.spend(1 + len(text) // BYTES_PER_STEP)
            self._known[key] = self._fails(text)
        return self._known[key]

    def _fails(self, text: bytes) -> bool:
        try:
            answer = self.bench.answer(text) if self.kind is Verdict.WA else None
            limits = self._cutoff.within(self._limits) if self._cutoff else self._limits
            run = self._run(self._program, text, answer, limits)
        except BrokenProgram:
            # A counterexample is already in hand, and is worth more than this complaint.
            self.inconclusive = True
            return False
        if run.verdict is Verdict.TLE and self.slow:
            self.budget.spend(STEPS_PER_TIMEOUT)
        elif run.verdict is Verdict.TLE:
            self.inconclusive |= self.kind is not Verdict.TLE  # It might have failed, given time.
        elif self._cutoff:
            self._cutoff.passed(run.seconds)
        return run.verdict.kind is self.kind
