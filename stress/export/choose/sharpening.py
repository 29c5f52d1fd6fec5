"""Sharpen a candidate: change it until many of its single values decide its answer.

A wrong solution acts as if some part of the input were different. A random input hides that, as
most of its values can change with no effect. So we push values one way for as long as the answer
stays the same: we take away every wall that is not needed, or raise every weight that has slack.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from stress.describe.field import Slot, neighbour
from stress.explore import answer_kind
from stress.export.choose.candidates import as_candidate
from stress.export.tests import Test
from stress.inputs import Case, Source
from stress.judge import Judge, Preference

#: One input gets so many pushes, and together they may try so many changes.
PUSHES, PUSHED_CHANGES = 8, 150
#: At most this many single changes are tried, to learn which values decide the answer.
SCANNED_CHANGES = 250
#: A number with no more values than this is a symbol: each value means something of its own.
MOST_SYMBOLS = 10

#: A change maps the places of some of an input's numbers to their new values.
Change = dict[int, int]


@dataclass(frozen=True)
class SharpenOrder:
    parent: Test
    seed: int


def sharpen(source: Source, judge: Judge, order: SharpenOrder) -> tuple[Test, Counter[Hashable]]:
    """Return the new candidate, and how many of its values decide the answer in each way."""
    sharpener = _Sharpener(source, judge, order)
    for _ in range(PUSHES):
        sharpener.push()
    case = Case(sharpener.text, origin="a variation of another input")
    candidate = as_candidate(
        source, judge, (case, order.parent.subtask), Preference.QUICKEST_SOLVER
    )
    return candidate, Counter(sharpener.deciding_changes())


class _Sharpener:
    def __init__(self, source: Source, judge: Judge, order: SharpenOrder) -> None:
        description = source.within(order.parent.subtask)
        assert description is not None
        self._description, self._block = description, description.block
        self._judge, self._random, self._tried = judge, Random(order.seed), 0
        self.text = order.parent.input
        self._values = description.parse(self.text.decode())
        self._numbers = self._block.numbers(self._values)
        self._slots = self._block.slots(self._values, {})
        (self._answer,) = self._answers([{}])

    def push(self) -> None:
        """Move all values of one sort towards one goal. A group that cannot move is halved."""
        sorts: dict[Hashable, list[int]] = {}
        for at, (slot, number) in enumerate(zip(self._slots, self._numbers, strict=True)):
            sorts.setdefault((slot.kind, number if _is_symbol(slot) else None), []).append(at)
        if not sorts:
            return
        places = self._random.choice(list(sorts.values()))
        slot, number = self._slots[places[0]], self._numbers[places[0]]
        goals = range(slot.low, slot.high + 1) if _is_symbol(slot) else (slot.low, slot.high)
        goal = self._random.choice([each for each in goals if each != number] or [number])
        groups = [self._random.sample(places, len(places))]
        while groups and self._tried < PUSHED_CHANGES:
            if self._keep_if_same_answer(dict.fromkeys(group := groups.pop(), goal)):
                continue
            if half := len(group) // 2:
                groups += [group[:half], group[half:]]
            elif not _is_symbol(slot):
                self._approach(group[0], goal)

    def deciding_changes(self) -> Iterator[Hashable]:
        changes = [
            (at, new)
            for at, slot in enumerate(self._slots)
            for new in _nearby(self._numbers[at], slot)
        ]
        changes = self._random.sample(changes, min(len(changes), SCANNED_CHANGES))
        answers = self._answers([{at: new} for at, new in changes])
        for (at, new), answer in zip(changes, answers, strict=True):
            if answer is not None and self._answer is not None and answer != self._answer:
                slot, old = self._slots[at], self._numbers[at]
                before, after = answer_kind(self._answer)[1], answer_kind(answer)[1]
                edges = tuple(neighbour(self._slots, at, step) is None for step in slot.beside)
                way = slot.kind, (old, new) if _is_symbol(slot) else new - old, after > before
                yield from (way, (way, edges))

    def _approach(self, at: int, refused: int) -> None:
        """Move one number as near to a refused value as it can go, by binary search."""
        while abs(refused - self._numbers[at]) > 1 and self._tried < PUSHED_CHANGES:
            if not self._keep_if_same_answer({at: (middle := (self._numbers[at] + refused) // 2)}):
                refused = middle

    def _keep_if_same_answer(self, change: Change) -> bool:
        self._tried += 1
        case = self._changed(change)
        if not (case and case.values) or self._answers_to([case]) != [self._answer]:
            return False
        # A field that a function draws may now have more numbers or fewer, and so other places.
        if len(numbers := self._block.numbers(case.values)) != len(self._slots):
            return False
        self.text, self._values, self._numbers = case.text, case.values, numbers
        return True

    def _answers(self, changes: Sequence[Change]) -> list[bytes | None]:
        """Return the answer after each change, or None where the change is not legal."""
        cases = list(map(self._changed, changes))
        answers = iter(self._answers_to([case for case in cases if case]))
        return [next(answers) if case else None for case in cases]

    def _answers_to(self, cases: Sequence[Case]) -> list[bytes | None]:
        answers = self._judge.answers(cases, Preference.QUICKEST_SOLVER)
        return [answer.text if answer else None for answer in answers]

    def _changed(self, change: Change) -> Case | None:
        numbers = (change.get(at, number) for at, number in enumerate(self._numbers))
        values = self._block.with_numbers(self._values, numbers)
        if not self._block.holds(values, {}):
            return None
        return Case(self._description.write(values).encode(), values)


def _is_symbol(slot: Slot) -> bool:
    return 0 <= slot.high - slot.low < MOST_SYMBOLS


def _nearby(number: int, slot: Slot) -> list[int]:
    wanted = [number - 1, number + 1]
    if _is_symbol(slot):
        wanted += [slot.simplest, *[number + 2] * (number == slot.simplest)]
    return [new for new in dict.fromkeys(wanted) if new != number and slot.low <= new <= slot.high]
