"""A case as a judge's test. It is only a candidate until a suite has chosen it."""

from dataclasses import dataclass, field

from stress.explore import answer_kind
from stress.inputs import Case
from stress.judge import Dialogue

SAMPLE = "sample"


@dataclass(frozen=True)
class Test:
    #: It has an answer, which counts as a file's: no run asks the reference again.
    case: Case
    #: The subtask that it was made for. It is empty for the problem as a whole.
    subtask: str = ""
    #: Its counts, such as "R=3,C=4", or its length in bytes.
    size: str = field(default="", compare=False)
    #: The bounds that it reaches, such as "N = 1".
    bounds: frozenset[str] = field(default=frozenset(), compare=False)
    #: Every subtask that admits it. This is filled in once it is chosen.
    counts_in: tuple[str, ...] = field(default=(), compare=False)
    #: Why it is in the suite. For `score`, what is wrong with it.
    purpose: str = field(default="", compare=False)
    #: A right solution's dialogue, for the samples and a few short tests.
    dialogue: Dialogue | None = field(default=None, compare=False)

    @property
    def input(self) -> bytes:
        return self.case.text

    @property
    def answer(self) -> bytes:
        assert self.case.answer is not None
        return self.case.answer.text

    @property
    def origin(self) -> str:
        return self.case.origin

    @property
    def kind(self) -> str:
        """Such as "IMPOSSIBLE" or "1 to 9"."""
        return answer_kind(self.answer)[0]

    @property
    def magnitude(self) -> float:
        """How large its answer is."""
        return answer_kind(self.answer)[1]

    @property
    def is_sample(self) -> bool:
        return self.purpose == SAMPLE
