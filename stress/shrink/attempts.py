"""The one question that every shrinker asks: does this input still fail in the same way?"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from stress.confirm.bench import Bench
from stress.confirm.case import Case, may_run_warm
from stress.confirm.cutoff import Cutoff
from stress.confirm.judgement import Judgement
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
        self.bench, self.budget, self.kind = bench, budget, kind
        self._program, self._limits, self._cutoff, self._cold = program, limits, cutoff, cold
        self._known: dict[int, bool] = {}
        self._answers: dict[int, int] = {}
        #: Each failure costs a whole time limit, so only a few attempts are affordable.
        self.slow = kind is Verdict.TLE and cutoff is None
        #: Some attempt could not be judged, so nothing is proven about the smallest input.
        self.inconclusive = False

    def answer_to(self, text: bytes) -> int | None:
        """A hash of the right answer to an input that was tried, if it was needed."""
        return self._answers.get(hash(text))

    def __call__(self, text: bytes) -> bool:
        return self.each([Case(text)])[0]

    def each(self, cases: Sequence[Case]) -> list[bool]:
        """Several at once cost about half as much apiece."""
        new = [case for case in cases if hash(case.text) not in self._known]
        if new:
            self.budget.check()
            self.budget.spend(sum(1 + len(case.text) // BYTES_PER_STEP for case in new))
            self._known |= zip((hash(case.text) for case in new), self._fail(new), strict=True)
        return [self._known[hash(case.text)] for case in cases]

    def _fail(self, cases: Sequence[Case]) -> list[bool]:
        try:
            return [self._is_same_failure(run) for run in self._judge(cases)]
        except BrokenProgram:
            # A counterexample is already in hand, and is worth more than this complaint.
            self.inconclusive = True
            return [len(cases) > 1 and self._fail([case])[0] for case in cases]

    def _judge(self, cases: Sequence[Case]) -> list[Judgement]:
        bench, program, texts = self.bench, self._program, [case.text for case in cases]
        answers = bench.answers.of(cases) if self.kind is Verdict.WA else [None] * len(cases)
        self._answers |= {hash(t): hash(a.text) for t, a in zip(texts, answers, strict=True) if a}
        limits = self._cutoff.within(self._limits) if self._cutoff else self._limits
        warm = not self._cold and may_run_warm(texts)
        outcomes = bench.runner(program, warm).run_many(texts, limits)
        return [bench.assess(program, *each) for each in zip(texts, answers, outcomes, strict=True)]

    def _is_same_failure(self, run: Judgement) -> bool:
        if run.verdict is Verdict.TLE and self.slow:
            self.budget.spend(STEPS_PER_TIMEOUT)
        elif run.verdict is Verdict.TLE:
            self.inconclusive |= self.kind is not Verdict.TLE  # It might have failed, given time.
        elif self._cutoff:
            self._cutoff.passed(run.seconds)
        return run.verdict.kind is self.kind
