"""What one solution did on one input."""

from dataclasses import dataclass

from stress.verdict import Verdict


@dataclass(frozen=True)
class Answer:
    text: bytes
    #: Who vouches for it: "oracle", "solver" or "file".
    source: str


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
    plain_fails: bool = False
