"""Choose the few candidates that together have the most merit: a greedy weighted cover."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True, order=True)
class Merit:
    """A reason to keep a test, such as a wrong solution that it fails."""

    #: What the first test with this merit is worth.
    first: float
    #: Merits with different names are counted apart.
    name: str
    #: The report gives this as the test's purpose.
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
    """Return up to `room` inputs, each with its main purpose. The earlier input wins a tie."""
    counts = Counter[Merit]()
    # Thousands of inputs have the same merits, so only the first of each such queue is weighed.
    queues: dict[tuple[Merit, ...], deque[tuple[int, bytes]]] = {}
    for place, (text, listed) in enumerate(merits.items()):
        queues.setdefault(tuple(sorted(set(listed))), deque()).append((place, text))
    waiting = list(queues.items())
    chosen: dict[bytes, str] = {}

    def worth(merit: Merit) -> float:
        return merit.worth(counts[merit])

    while waiting and len(chosen) < room:
        own, queue = max(waiting, key=lambda each: (sum(map(worth, each[0])), -each[1][0][0]))
        if not any(map(worth, own)):
            break
        chosen[queue.popleft()[1]] = max(own, key=worth).purpose
        waiting = [each for each in waiting if each[1]]
        counts.update(own)
    return chosen
