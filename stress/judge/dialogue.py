"""What an interactor and a solution said to each other."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

#: Of a long dialogue, this many lines are kept from each end.
KEPT_LINES = 500


class Side(StrEnum):
    """The values are those of the JSON key `from`."""

    INTERACTOR = "interactor"
    SOLUTION = "solution"


class Utterance(NamedTuple):
    """One line."""

    #: Each line of the solution's starts a turn. What it is told before its first is turn 0.
    turn: int
    side: Side
    text: bytes
    pass_number: int


@dataclass(frozen=True)
class Dialogue:
    lines: tuple[Utterance, ...]
    #: How many lines are missing after the first KEPT_LINES.
    left_out: int
    #: The last turn, or the one that the solution owed and did not take.
    turn: int
    #: Each side was waiting to read from the other.
    is_deadlocked: bool = False


class Transcript:
    """It stores what was said in raw pieces, since few dialogues are ever shown as lines."""

    def __init__(self) -> None:
        self._pieces: list[tuple[int, Side, bytes]] = []
        self.pass_number = 1

    def add(self, side: Side, data: bytes) -> None:
        if data:
            self._pieces.append((self.pass_number, side, data))

    @property
    def awaits_solution(self) -> bool:
        """Whether it has said nothing in this pass since the interactor last spoke."""
        return not self._pieces or self._pieces[-1][:2] != (self.pass_number, Side.SOLUTION)

    @property
    def may_await_interactor(self) -> bool:
        """Whether this pass is silent so far, or ends in a whole line of the solution's."""
        if not self._pieces or self._pieces[-1][0] != self.pass_number:
            return True
        return not self.awaits_solution and self._pieces[-1][2].endswith(b"\n")

    def dialogue(self, owes_a_turn: bool, is_deadlocked: bool) -> Dialogue:
        first: list[Utterance] = []
        last: deque[Utterance] = deque(maxlen=KEPT_LINES)
        turn = total = 0
        for (number, side), pieces in groupby(self._pieces, itemgetter(0, 1)):
            speech = b"".join(map(itemgetter(2), pieces)).removesuffix(b"\n")
            count, step = speech.count(b"\n") + 1, side is Side.SOLUTION
            for place, text in _both_ends(speech, count):
                line = Utterance(turn + step * place, side, text, number)
                (first if len(first) < KEPT_LINES else last).append(line)
            turn, total = turn + step * count, total + count
        lines = (*first, *last)
        return Dialogue(lines, total - len(lines), turn + owes_a_turn, is_deadlocked)


def _both_ends(speech: bytes, count: int) -> Iterator[tuple[int, bytes]]:
    """Yield the first and last lines with their numbers. There may be millions between them."""
    if count <= 2 * KEPT_LINES:
        yield from enumerate(speech.split(b"\n"), 1)
    else:
        yield from enumerate(speech.split(b"\n", KEPT_LINES)[:-1], 1)
        yield from enumerate(speech.rsplit(b"\n", KEPT_LINES)[1:], count - KEPT_LINES + 1)
