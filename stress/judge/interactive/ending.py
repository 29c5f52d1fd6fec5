"""How a dialogue ended, and the verdict that follows. The order is that of problemtools.

1. The interactor's own failure is no verdict: it raises BrokenProgram.
2. If it rejected before it had seen the solution's output end, that is WA, whatever came next.
3. Otherwise a broken limit or a crash counts, even after it accepted.
4. Otherwise its word stands.
"""

import hashlib
from dataclasses import dataclass, replace
from typing import Protocol

from stress.compare.remarks import CHECKER_SECONDS
from stress.inputs import Case
from stress.judge.dialogue import Transcript
from stress.limits import Limits
from stress.run import Outcome, Runner, Speaker
from stress.verdict import Verdict

#: Both sides are known to be reading by then, so this only allows for a solution's other threads.
DEADLOCK_SECONDS = 0.5
#: A rejected solution may end by itself in this time, which keeps a JVM warm.
REJECTED_TICKS = 3
DEADLOCK = "it waits for a reply to a line that the interactor never got: a missing flush?"


@dataclass(frozen=True)
class Ending:
    run: Outcome
    #: Why the interactor rejects the solution, if it does.
    complaint: str | None = None
    is_rejected_first: bool = False
    #: The interactor wanted more than the solution printed.
    owes_a_turn: bool = False
    is_deadlocked: bool = False
    #: What a testlib interactor wrote for the checker.
    for_checker: bytes = b""

    @property
    def verdict(self) -> tuple[Verdict, str]:
        if self.run.failure and not self.is_rejected_first:
            return self.run.failure, DEADLOCK if self.is_deadlocked else self.run.detail
        return (Verdict.WA, self.complaint) if self.complaint else (Verdict.AC, "")

    def after(self, earlier: Outcome | None) -> "Ending":
        """Keep the greatest time and memory of any pass, since the limits hold for each pass."""
        if earlier is None:
            return self
        seconds = max(self.run.seconds, earlier.seconds)
        megabytes = max(self.run.megabytes, earlier.megabytes)
        return replace(self, run=replace(self.run, seconds=seconds, megabytes=megabytes))


@dataclass(frozen=True)
class Trial:
    """One solution on one input."""

    runner: Runner
    case: Case
    limits: Limits
    cold: bool
    transcript: Transcript
    #: An interactor that draws random numbers draws others in each round.
    round: int = 0
    #: The processor time that an interactor program may take.
    patience: float = CHECKER_SECONDS

    @property
    def seed(self) -> int:
        """It follows from the input, so that a saved case gives the same dialogue again."""
        digest = hashlib.sha256(b"%d %s" % (self.round, self.case.text)).digest()
        return int.from_bytes(digest[:4]) >> 1


class Interactor(Protocol):
    @property
    def source(self) -> str:
        """Its code, or nothing if that cannot be read."""

    def talk(self, trial: Trial) -> Ending:
        """Play all the passes. Raises BrokenProgram, or RunLost if it must be tried again."""


def deadlock_seconds(limits: Limits) -> float:
    return min(DEADLOCK_SECONDS, limits.seconds / 2)


def dismiss(solution: Speaker) -> Outcome:
    """End a rejected solution. Drop its later errors, which only come from its closed input."""
    said = None if solution.outcome else solution.stderr_size()
    run = solution.finish(REJECTED_TICKS)
    return replace(run, stderr=run.stderr[:said], source_line=None)
