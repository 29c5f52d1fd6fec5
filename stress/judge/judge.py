"""The interface that turns runs into verdicts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stress.compare import Checker
from stress.inputs import Answer, Case
from stress.job import Programs
from stress.judge.answers import Preference
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.run import Program

if TYPE_CHECKING:
    from stress.judge.examine.examiner import Examiner

#: Sanitizers slow a program about threefold; past this, the run says nothing.
SANITIZER_SLOWDOWN = 3


class Judge(ABC):
    """A way of judging decides what one run is worth. How runs add up is in confirming.py."""

    examiner: "Examiner"

    def __init__(self, programs: Programs) -> None:
        self.programs = programs

    @property
    @abstractmethod
    def checker(self) -> Checker: ...

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """It changes when the program that gives the answers is edited."""

    @abstractmethod
    def answers(
        self, cases: Sequence[Case], preference: Preference = Preference.SUREST
    ) -> list[Answer | None]:
        """Return each case's right answer, or None where no program can give it."""

    @abstractmethod
    def fresh_answer(self, text: bytes) -> Answer | None:
        """Return an answer that no earlier input can have affected."""

    @abstractmethod
    def adapted(
        self, program: Program, at_hand: Sequence[Case] = (), first: Case | None = None
    ) -> Program:
        """Return the solution with the files and modules that it needs. Raises MissingModule."""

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
        """Run each case once, in the fastest trusted way, and compare with the case's answer.

        With `stop_at_failure`, no case runs after a crash or a broken limit.
        """

    def screen_small(
        self, program: Program, cases: Sequence[Case], limits: Limits
    ) -> Iterator[Judgement]:
        """Do as `screen` up to the first crash, but faster where nearly all cases will pass."""
        return self.screen(program, cases, limits, stop_at_failure=True)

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
