"""The interface that turns runs into verdicts, and the one rule for a final verdict.

A wrong answer or a crash must repeat. A time limit must be missed by a wide margin, or else on
every one of several runs. Runs that disagree for any other reason make the solution FLAKY.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from stress.compare import Checker
from stress.inputs import Answer, Author, Case
from stress.job import Programs
from stress.judge.answers import Preference
from stress.judge.judgement import DoubtfulAnswer, Judgement
from stress.limits import Limits
from stress.run import Program, Traces, sandbox
from stress.verdict import Verdict

TIME_MARGIN = 1.5
MEMORY_MARGIN = 1.25
#: Sanitizers slow a program about threefold; past this, the run says nothing.
SANITIZER_SLOWDOWN = 3
#: Past the least number of runs, they repeat only while they are cheap.
REPEAT_SECONDS = 0.25

#: What a program does inside, on as many of the leading cases as can be told.
Tracing = Callable[[Sequence[Case]], Traces]


class Judge(ABC):
    """A way of judging decides what one run is worth. How runs add up is the same for all."""

    def __init__(self, programs: Programs) -> None:
        self.programs = programs

    @property
    @abstractmethod
    def checker(self) -> Checker: ...

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Changes when whatever gives the answers is edited."""

    @abstractmethod
    def answers(
        self, cases: Sequence[Case], preference: Preference = Preference.SUREST
    ) -> list[Answer | None]:
        """None where nobody can answer."""

    @abstractmethod
    def fresh_answer(self, text: bytes) -> Answer | None:
        """One that no earlier input can have affected."""

    @abstractmethod
    def adapted(
        self, program: Program, at_hand: Sequence[Case] = (), first: Case | None = None
    ) -> Program:
        """A solution, with whatever it proves to need on some inputs. Raises MissingModule."""

    @abstractmethod
    def screen(
        self,
        program: Program,
        cases: Sequence[Case],
        limits: Limits | None = None,
        *,
        cold: bool = False,
        stop_at_failure: bool = False,
    ) -> Iterator[Judgement]:
        """One run on each case, in the fastest trusted way, against the answer that it carries.

        With `stop_at_failure`, a crash or a broken limit is the last.
        """

    @abstractmethod
    def examine(self, program: Program, case: Case, judgement: Judgement) -> DoubtfulAnswer | None:
        """Raises BrokenProgram if the failure is another program's fault."""

    @abstractmethod
    def require_strictness(self, program: Program, at_hand: Sequence[Case]) -> None:
        """Raises BrokenProgram if the checker or the interactor accepts garbage."""

    @abstractmethod
    def require_steady(self, text: bytes, answer: Answer) -> None:
        """Raises BrokenProgram if the answer's author does not always give it."""

    def note_pass(self, case: Case) -> None:
        """A solution passed this case, here or in a worker. `examine` may want to know."""
        return

    def require_some_answer(self) -> None:
        """Every answer so far was empty. Raises BrokenProgram if the reference never gives one."""
        return

    def is_reference(self, program: Program) -> bool:
        """Whether its outputs would be compared with its own."""
        return False

    def leaves_output_unchecked(self, program: Program, at_hand: Sequence[Case]) -> bool:
        """Whether the interactor writes something for a checker, and nothing can judge that."""
        return False

    def screen_small(
        self, program: Program, cases: Sequence[Case], limits: Limits
    ) -> Iterator[Judgement]:
        """As `screen` up to the first crash, for many cases of which nearly all will pass."""
        return self.screen(program, cases, limits, stop_at_failure=True)

    def tracing(self, program: Program | None) -> Tracing | None:
        """For a solution, or with None for whatever gives the answers. It may take a build."""
        return None

    def answered(
        self, cases: Sequence[Case], preference: Preference = Preference.SUREST
    ) -> list[Case]:
        pairs = zip(cases, self.answers(cases, preference), strict=True)
        return [
            Case(c.text, c.values, c.recipe, answer, c.origin, c.path, redrawn=c.redrawn)
            for c, answer in pairs
        ]

    def answer(self, text: bytes, preference: Preference = Preference.SUREST) -> Answer | None:
        return self.answers([Case(text)], preference)[0]

    def limits(self, program: Program) -> Limits:
        limits = program.allowed(self.programs.job.assignment.limits)
        if program.sanitized:
            return replace(limits, seconds=limits.seconds * SANITIZER_SLOWDOWN)
        return limits

    def run_cold(self, program: Program, case: Case, limits: Limits | None = None) -> Judgement:
        return replace(next(self.screen(program, [case], limits, cold=True)), is_fresh=True)

    @sandbox.watching()
    def confirm(
        self,
        program: Program,
        case: Case,
        runs: tuple[int, int] = (2, 16),
        limits: Limits | None = None,
        allowed: Limits | None = None,
    ) -> Judgement:
        """The only final verdict, from the least to the most `runs` in fresh processes.

        The program may overstay its `limits` up to those `allowed`, to show by how much it does.
        """
        limits = limits or self.limits(program)
        allowed = allowed or replace(limits, seconds=limits.seconds * TIME_MARGIN)
        if case.answer is None or case.answer.author is not Author.FILE:
            case = replace(case, answer=self.fresh_answer(case.text) or case.answer)
        deadline = time.monotonic() + REPEAT_SECONDS
        made: list[Judgement] = []
        while not made or _wants_another(made, limits, runs, deadline):
            made.append(_held_to(limits, self.run_cold(program, case, allowed), program))
        if any(run.verdict is not Verdict.AC for run in made):
            sandbox.require_nothing_refused(program)
        return _summed_up(made[0], made[-1], limits)


def well_beyond(limits: Limits) -> Limits:
    """Limits that only a program which clearly fails the real ones will miss."""
    return replace(
        limits,
        seconds=limits.seconds * TIME_MARGIN,
        megabytes=round(limits.megabytes * MEMORY_MARGIN),
    )


def flaky(failed: Judgement, other: Judgement) -> Judgement:
    detail = f"{failed.verdict} in one fresh run and {other.verdict} in another"
    return replace(
        failed, verdict=Verdict.FLAKY, detail=detail, other=other, own_verdict=failed.verdict
    )


def _summed_up(first: Judgement, last: Judgement, limits: Limits) -> Judgement:
    if first.verdict.kind is last.verdict.kind:
        return first
    failed, other = (last, first) if first.verdict is Verdict.AC else (first, last)
    for slow, finished in ((failed, other), (other, failed)):
        if slow.verdict is Verdict.TLE and finished.seconds > limits.seconds / 2:
            return finished  # Timing noise near the limit, not a second behaviour.
    if failed.verdict is Verdict.MLE and other.megabytes > limits.megabytes / 2:
        return other
    return flaky(failed, other)


def _wants_another(
    made: list[Judgement], limits: Limits, runs: tuple[int, int], deadline: float
) -> bool:
    first, last = made[0], made[-1]
    if first.verdict.kind is not last.verdict.kind:
        return False
    if last.verdict is Verdict.TLE:
        was_close = limits.seconds < last.seconds < limits.seconds * TIME_MARGIN * 0.95
        return was_close and len(made) < 3
    if len(made) < min(2, runs[1]) and last.verdict is not Verdict.AC:
        return True
    if last.seconds > limits.seconds / 4:
        return False
    return len(made) < runs[0] or (len(made) < runs[1] and time.monotonic() < deadline)


def _held_to(limits: Limits, run: Judgement, program: Program) -> Judgement:
    if program.sanitized:
        return run
    if run.seconds <= limits.seconds and run.verdict is not Verdict.TLE:
        if run.verdict is not Verdict.AC or not run.exceeds_memory(limits, program):
            return run
        detail = f"used more than {limits.megabytes} MB"
        return replace(run, verdict=Verdict.MLE, detail=detail, given_room=run.verdict)
    if run.dialogue and run.dialogue.is_deadlocked:
        return replace(run, given_room=run.verdict)
    if run.verdict is not Verdict.TLE:
        spent = f"took {run.seconds:.2f} s"
    elif run.seconds < limits.seconds:
        spent = "was asleep or waiting when it was stopped"
    else:
        spent = f"was stopped after {run.seconds:.2f} s"
    detail = f"{spent}; the limit is {limits.seconds:g} s"
    return replace(run, verdict=Verdict.TLE, detail=detail, given_room=run.verdict)
