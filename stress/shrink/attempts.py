"""Connects the shrinkers to a judge. Nothing else in this room knows of one."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from stress.errors import BrokenProgram
from stress.explore import Budget
from stress.inputs import SMALL_BYTES, Case, Source
from stress.judge import Cutoff, Judge, Judgement
from stress.limits import Limits
from stress.run import Program
from stress.shrink.order import text_weight
from stress.shrink.predicate import Predicate
from stress.verdict import Verdict
from stress.workers import Workers

#: The steps that an attempt costs when it waits out a real time limit.
STEPS_PER_TIMEOUT = 2_000
#: Fewer cases take longer to send to a worker than to run here.
LEAST_PER_WORKER = 4
LATEST_TRIALS = 200


@dataclass
class Trials:
    """What the attempts showed besides a smaller failure."""

    #: For a wrong answer: the small inputs that were tried last, and whether each failed.
    latest: deque[tuple[bytes, bool]] = field(default_factory=lambda: deque(maxlen=LATEST_TRIALS))
    #: For a time limit: the size, the seconds and the megabytes of each run that ended.
    costs: list[tuple[int, float, float]] = field(default_factory=list)

    def note(self, kind: Verdict, text: bytes, run: Judgement) -> None:
        if kind is Verdict.TLE and run.verdict is Verdict.AC:
            self.costs.append((text_weight(text), run.seconds, run.megabytes))
        is_compared = run.expected and run.verdict in (Verdict.AC, Verdict.WA)
        if kind is Verdict.WA and is_compared and len(text) <= SMALL_BYTES:
            self.latest.append((text, run.verdict is Verdict.WA))


class Attempts(Predicate):
    """Whether a program fails on an input with one kind of verdict."""

    def __init__(
        self,
        source: Source,
        judge: Judge,
        program: Program,
        kind: Verdict,
        limits: Limits,
        cutoff: Cutoff | None,
        budget: Budget,
        *,
        cold: bool,
        workers: Workers[Source, Judge] | None = None,
        is_wanted: Callable[[bytes], bool] = lambda text: True,
        counts: Callable[[Judgement], bool] = lambda run: True,
        trials: Trials | None = None,
    ) -> None:
        """`is_wanted` has the last word on an input that fails, and that its source allows.

        `counts` tells which runs of that kind of verdict are the failure.
        """
        super().__init__(self._fail, budget)
        self._is_wanted, self._counts, self._trials = is_wanted, counts, trials or Trials()
        self._source, self._judge, self._kind = source, judge, kind
        self._program, self._limits, self._cutoff, self._cold = program, limits, cutoff, cold
        # The cut-off was measured on this machine.
        self._workers = workers if workers and workers.are_local else None
        self.times_out = kind is Verdict.TLE
        self.slow = self.times_out and cutoff is None

    def _fail(self, cases: Sequence[Case]) -> list[bool]:
        try:
            admitted = self._source.admitted(cases)
            runs = zip(admitted, self._screen(admitted), strict=True)
            failing = {
                c.text
                for c, run in runs
                if self._is_same_failure(run) and self._counts(run) and self._is_legal(c)
            }
            return [case.text in failing for case in cases]
        except BrokenProgram:
            # A counterexample is already in hand, and is worth more than this complaint.
            self.inconclusive = True
            return [len(cases) > 1 and self._fail([case])[0] for case in cases]

    def _screen(self, cases: Sequence[Case]) -> list[Judgement]:
        limits = self._cutoff.within(self._limits) if self._cutoff else self._limits
        whole = _Share(self._program, cases, limits, self._cold, self._kind is Verdict.WA)
        runs = self._run_spread(whole)
        for case, run in zip(cases, runs, strict=True):
            self._trials.note(self._kind, case.text, run)
            if whole.needs_answers and run.expected:
                self.answers[hash(case.text)] = hash(run.expected.text)
        return runs

    def _run_spread(self, whole: "_Share") -> list[Judgement]:
        """Over as many workers as the cases are worth, or else here."""
        workers = self._workers
        ways = min(workers.capacity, len(whole.cases) // LEAST_PER_WORKER) if workers else 1
        if not workers or ways < 2:
            return _run_share(self._source, self._judge, whole)
        runs = [run for some in workers.map(_run_share, whole.split(ways)) for run in some]
        for case, run in zip(whole.cases, runs, strict=True):
            if run.verdict is Verdict.AC:
                self._judge.examiner.note_pass(Case(case.text, answer=run.expected))
        return runs

    def _is_same_failure(self, run: Judgement) -> bool:
        if run.verdict is Verdict.TLE and self.slow:
            self.budget.charge(STEPS_PER_TIMEOUT)
        elif run.verdict is Verdict.TLE:
            self.inconclusive |= not self.times_out  # It might have failed, given time.
        elif self._cutoff:
            self._cutoff.passed(run.seconds)
        return run.verdict.kind is self._kind

    def _is_legal(self, case: Case) -> bool:
        """A validator may know rules that the description or the generator does not."""
        source = self._source
        if not self._is_wanted(case.text):
            self.inconclusive = True
            return False
        is_described = source.drawn_from and not self._judge.programs.job.assignment.validators
        return bool(is_described and not source.is_guessed) or source.complaint(case.text) is None


@dataclass(frozen=True)
class _Share:
    """The attempts that one process makes, of those that are wanted at once."""

    program: Program
    cases: Sequence[Case]
    limits: Limits
    cold: bool
    needs_answers: bool

    def split(self, ways: int) -> list["_Share"]:
        cuts = (len(self.cases) * way // ways for way in range(ways + 1))
        return [replace(self, cases=self.cases[start:end]) for start, end in pairwise(cuts)]


def _run_share(_: Source, judge: Judge, share: _Share) -> list[Judgement]:
    cases = judge.answered(share.cases) if share.needs_answers else share.cases
    return list(judge.screen(share.program, cases, share.limits, cold=share.cold))
