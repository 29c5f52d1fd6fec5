"""What one solution did on one input."""

from dataclasses import dataclass
from pathlib import Path

from stress.inputs import Answer
from stress.judge.dialogue import Dialogue
from stress.limits import Limits
from stress.run import Program
from stress.verdict import Verdict


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    #: None where only crashes and limits are judged.
    expected: Answer | None = None
    actual: bytes = b""
    stderr: bytes = b""
    seconds: float = 0.0
    megabytes: float = 0.0
    #: One line: the checker's words, the signal, the limit, or the compiler's whole message.
    detail: str = ""
    #: The line of the solution's source at which it crashed.
    source_line: int | None = None
    #: A sanitizer's finding. Unless the plain build fails too, it is undefined behaviour.
    sanitized: bool = False
    #: For FLAKY, the fresh run that disagreed with this one.
    other: "Judgement | None" = None
    #: For FLAKY, what this run alone would have got.
    own_verdict: Verdict | None = None
    plain_fails: bool = False
    #: For a run that was allowed to overstay a limit, and did: the verdict within that allowance.
    given_room: Verdict | None = None
    #: With an interactor or several passes. `actual` is then only what a checker judged.
    dialogue: Dialogue | None = None
    #: Whether a failure came from a fresh process. Then it counts even if it never comes again.
    is_fresh: bool = False

    def waited_out(self, limits: Limits) -> bool:
        """Tell whether it used up the real time limit, and was not cut off early."""
        return self.verdict is Verdict.TLE and self.seconds >= limits.seconds

    def exceeds_memory(self, limits: Limits, program: Program) -> bool:
        """A JVM's resident size follows the host's memory, not the program's needs."""
        return self.megabytes > limits.megabytes and not program.language.is_jvm


@dataclass(frozen=True)
class DoubtfulAnswer:
    """The reference overflowed or had undefined behaviour, and that may have changed its answer."""

    program: Path
    line: int | None
    #: Such as "signed integer overflow: 65536 * 65536 cannot be represented in type 'int'".
    detail: str
