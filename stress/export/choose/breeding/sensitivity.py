"""Where an answer hangs on a single value of the input.

A wrong solution acts as if some part of the input were different. So a test catches the most when
many of its values, in many kinds of surroundings, each decide the answer.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random

from stress.describe import Format, Values
from stress.describe.field import Slot, neighbour
from stress.explore import answer_kind
from stress.export.choose.breeding.traits import Traits

#: A digit with no more values than this is a symbol: each value means something of its own.
MOST_SYMBOLS = 10

Solve = Callable[[Sequence[Values]], list[bytes]]


class Sensitivity:
    def __init__(self, description: Format, values: Values, solve: Solve) -> None:
        self._block, self._values, self._solve = description.block, values, solve
        self._digits = self._block.numbers(values)
        self._slots = self._block.slots(values, {})
        #: How many of the changes so far were not legal.
        self.refusals = 0

    def traits(self) -> Traits:
        """One situation for each way to look at each single change that alters the answer."""
        changes = [
            (at, digit, changed)
            for at, slot in enumerate(self._slots)
            for digit in _nearby(self._digits[at], slot)
            if (changed := self._with(self._digits, at, digit)) is not None
        ]
        answer, *others = self._solve([self._values, *(changed for *_, changed in changes)])
        numbers = Counter(zip((slot.kind for slot in self._slots), self._digits, strict=True))
        traits = Traits()
        for (at, digit, _), other in zip(changes, others, strict=True):
            if other != answer:
                traits.situations.update(self._views(at, digit, _effect(answer, other), numbers))
        return traits

    def pushed(self, random: Random) -> Values:
        """The input with some like values moved one way, each as far as keeps the answer.

        That leaves them on the brink of changing it: ties, and margins of one.
        """
        digits, slots = list(self._digits), self._slots
        if not digits:
            return self._values
        (answer,), values = self._solve([self._values]), self._values
        model = random.randrange(len(digits))
        slot, is_symbol = slots[model], _is_symbol(slots[model])
        goal = random.choice(range(slot.low, slot.high + 1) if is_symbol else (slot.low, slot.high))
        alike = [
            at
            for at, other in enumerate(slots)
            if other.kind == slot.kind and (not is_symbol or digits[at] == digits[model])
        ]
        for at in random.sample(alike, 1 + int((len(alike) - 1) * random.choice((0.1, 0.3, 1, 1)))):
            trial, refused = goal, goal
            while trial != digits[at]:
                changed = self._with(digits, at, trial)
                if changed is not None and self._solve([changed]) == [answer]:
                    digits[at], values = trial, changed
                else:
                    refused = trial
                if is_symbol or abs(refused - digits[at]) < 2:
                    break
                trial = (digits[at] + refused) // 2
        return values

    def _with(self, digits: list[int], at: int, digit: int) -> Values | None:
        changed = self._block.with_numbers(
            self._values, iter([*digits[:at], digit, *digits[at + 1 :]])
        )
        if self._block.holds(changed, {}):
            return changed
        self.refusals += 1
        return None

    def _views(
        self, at: int, digit: int, effect: Hashable, numbers: Counter[tuple[str, int]]
    ) -> Iterator[Hashable]:
        slot, old = self._slots[at], self._digits[at]
        if _is_symbol(slot):
            change = slot.kind, old, digit, effect
            around = [-1 if each is None else each - slot.low for each in self._around(at)]
        else:
            change = slot.kind, (old > slot.low) + (old == slot.high), digit - old, effect
            around = [
                -1 if each is None else (each >= old) + (each > old) for each in self._around(at)
            ]
            # A tie among large values is another matter to a float, or to a boxed integer.
            yield change, "magnitude", old.bit_length() // 4
        yield change
        yield change, "edges", tuple(each < 0 for each in around)
        yield change, "among", tuple(sorted(around))
        yield change, "between", tuple(around)
        yield change, "numbers", *(numbers[slot.kind, each].bit_length() for each in (old, digit))

    def _around(self, at: int) -> Iterator[int | None]:
        """The digits beside one. None stands for the edge of its field."""
        for step in self._slots[at].beside:
            near = neighbour(self._slots, at, step)
            yield None if near is None else self._digits[near]


def _is_symbol(slot: Slot) -> bool:
    return 0 <= slot.high - slot.low < MOST_SYMBOLS


def _nearby(digit: int, slot: Slot) -> list[int]:
    wanted = [digit - 1, digit + 1]
    if _is_symbol(slot):
        wanted += [slot.simplest, *[digit + 2] * (digit == slot.simplest)]
    return [
        each for each in dict.fromkeys(wanted) if each != digit and slot.low <= each <= slot.high
    ]


def _effect(answer: bytes, other: bytes) -> Hashable:
    """Whether it was and became something special, such as IMPOSSIBLE or 0, and whether it grew."""
    before, after = answer_kind(answer)[1], answer_kind(other)[1]
    return before == 0, after == 0, after > before
