"""Choose the few candidates that together have the most merit: a greedy weighted cover."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True, order=True)
class Merit:
    """A reason to keep a test, such as a wrong solution that it fails."""

    #: What the first test with this merit is worth.
    first: float
    #: Tells merits apart.
    name: str
    #: How the report words it.
    purpose: str
    #: What a second test with it is worth. Each later one is worth less again.
    again: float = field(default=0.0, compare=False)
    #: The wrong solution or mutant that such a test fails, as the report names it.
    fails: str = field(default="", compare=False)

    @classmethod
    def of_failing(cls, first: float, name: str, target: str) -> Self:
        return cls(first, name, f"fails {target}", fails=target)

    def worth(self, held: int) -> float:
        return self.first if held == 0 else self.again / held**2


def cover(merits: Mapping[bytes, Sequence[Merit]], room: int) -> dict[bytes, str]:
    """Up to `room` inputs, each with its chief purpose. A tie goes to the earlier input."""
    counts = Counter[Merit]()
    waiting = {text: sorted(set(own)) for text, own in merits.items() if own}
    chosen: dict[bytes, str] = {}

    def worth(merit: Merit) -> float:
        return merit.worth(counts[merit])

    while waiting and len(chosen) < room:
        best = max(waiting, key=lambda text: sum(map(worth, waiting[text])))
        own = waiting.pop(best)
        if not any(map(worth, own)):
            break
        chosen[best] = max(own, key=worth).purpose
        counts.update(own)
    return chosen
