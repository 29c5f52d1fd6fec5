"""Changes aimed by what is known of the programs, or by the input's own values."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from math import isqrt
from operator import xor
from random import Random

from stress.describe import Format, Values
from stress.describe.bounds import clamp
from stress.describe.field import Slot
from stress.errors import InvalidInput
from stress.generate.recipe import Family

_ATTEMPTS = 6
#: So many of the leading numbers are tried as factors.
_FACTORS = 8


@dataclass(frozen=True)
class Hints:
    #: Those that the programs spell out.
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    #: What a program compared on this very input, and has never yet found equal.
    operands: tuple[int, int] | None = None
    #: Families that would defeat a hash which a solution may hold, and a way of sorting.
    colliding: tuple[Family, ...] = ()
    slow: tuple[Family, ...] = ()


def steer(description: Format, values: Values, random: Random, hints: Hints) -> Values | None:
    """A valid neighbour, or None if a few attempts find none."""
    block = description.block
    original, slots = block.numbers(values), block.slots(values, {})
    for _ in range(_ATTEMPTS if original else 0):
        if hints.words and random.random() < 0.1:
            changed = _with_a_word(description, values, random, random.choice(hints.words))
        else:
            numbers = steered_numbers(original, slots, random, hints)
            changed = block.with_numbers(values, iter(numbers))
        if changed is not None and changed != values and block.holds(changed, {}):
            return changed
    return None


def steered_numbers(old: list[int], slots: list[Slot], random: Random, hints: Hints) -> list[int]:
    """Each stays within its slot."""
    changes: dict[Callable[[_Numbers], None], int] = {
        _Numbers.close_the_gap: 16 * bool(hints.operands),
        _Numbers.put_a_literal: 3 * bool(hints.numbers),
        _Numbers.derive_one: 3,
        _Numbers.align_a_row: 1,
    }
    numbers = _Numbers(list(old), slots, random, hints)
    random.choices(list(changes), list(changes.values()))[0](numbers)
    return numbers.values


def _with_a_word(description: Format, values: Values, random: Random, word: str) -> Values | None:
    """In place of a token, or over a part of one. Parsing decides whether it may stand there."""
    lines = [line.split(" ") for line in description.write(values).split("\n")]
    tokens = random.choice([line for line in lines if line != [""]] or lines)
    at = random.randrange(len(tokens))
    start = random.randint(0, max(0, len(tokens[at]) - len(word)))
    laid_over = tokens[at][:start] + word + tokens[at][start + len(word) :]
    for tokens[at] in (laid_over, word):
        with suppress(InvalidInput):
            return description.parse("\n".join(map(" ".join, lines)))
    return None


class _Numbers:
    def __init__(self, values: list[int], slots: list[Slot], random: Random, hints: Hints) -> None:
        self.values, self._slots, self._random, self._hints = values, slots, random, hints
        #: The places of the numbers of each kind.
        self._columns: dict[str, list[int]] = defaultdict(list)
        for at, slot in enumerate(slots):
            self._columns[slot.kind].append(at)

    def close_the_gap(self) -> None:
        """Guesses how one operand follows from the input, and changes that to meet the other."""
        assert self._hints.operands
        random, values = self._random, self.values
        now, wanted = random.sample(self._hints.operands, 2)
        copies = [at for at, value in enumerate(values) if value == now]
        if copies and random.random() < 0.4:
            for at in random.choice((copies, [random.choice(copies)])):
                self._put(at, wanted + self._nudge())
            return
        at, gap, other = self._some_place(), wanted - now, random.choice(values)
        if self._hints.numbers and random.random() < 0.15:  # It may be a remainder.
            gap += random.choice(self._hints.numbers)
        if random.random() < 0.5:  # It may be a multiple, and then its factor divides the gap.
            factors = (*range(2, 10), *self._hints.numbers, *filter(None, values[:_FACTORS]))
            gap //= random.choice([each for each in factors if gap % each == 0] or [1])
        if random.random() < 0.4:  # It may be a sum, which takes many numbers to move.
            column = self._columns[self._slots[at].kind]
            for at in random.sample(column, len(column)):
                gap += values[at] - self._put(at, values[at] + gap)
            return
        value, factor = values[at], random.choice((other, -other, random.randint(2, 9))) or 1
        scaled, root = value * wanted // (now or 1), isqrt(abs(value**2 * wanted // (now or 1)))
        guesses = (value + gap, value + gap // factor, scaled, root, value ^ now ^ wanted)
        self._put(at, random.choices(guesses, (4, 3, 2, 1, 1))[0])

    def put_a_literal(self) -> None:
        random, at = self._random, self._some_place()
        slot = self._slots[at]
        signed = [sign * number for number in self._hints.numbers for sign in (1, -1)]
        if fitting := [number for number in signed if slot.low - 1 <= number <= slot.high + 1]:
            literal, column = random.choice(fitting), self._columns[slot.kind]
            for each in random.choice(([at], [at], column, random.choices(column, k=3))):
                self._put(each, literal * random.choice((1, 1, 1, 1, 2)) + self._nudge())

    def derive_one(self) -> None:
        random, at = self._random, self._some_place()
        places = random.choice(list(self._columns.values()))
        column = [self.values[each] for each in places if each != at] or [len(places)]
        a, b = random.choice(column), random.choice(self.values)
        start = random.randrange(len(column))
        parts = column, column[: start + 1], column[start : random.randint(start + 1, len(column))]
        some = random.choice((*parts, random.sample(column, start + 1)))
        derived = (
            *(sum(some), sum(some), -sum(some), sum(some) // 2, reduce(xor, some), max(some)),
            *(a, a + b, a - b, a * b, a * a, a * random.randint(2, 5), a // 2, -a, len(places)),
        )
        slot = self._slots[at]
        if fitting := [value for value in derived if slot.low <= value <= slot.high]:
            self._put(at, random.choice(fitting) + self._nudge())

    def align_a_row(self) -> None:
        """Repeats a row, or puts it on or just beside the line through two others."""
        random, values = self._random, self.values
        length = len(random.choice(list(self._columns.values())))
        first, second, third = (random.randrange(length) for _ in range(3))
        halves = random.choice((0, 0, 1, 4, -2, 6))
        for column in (each for each in self._columns.values() if len(each) == length):
            a, b = values[column[first]], values[column[second]]
            self._put(column[third], a + (b - a) * halves // 2 + self._nudge())

    def _some_place(self) -> int:
        """A lone number is as likely as a whole list."""
        return self._random.choice(self._random.choice(list(self._columns.values())))

    def _nudge(self) -> int:
        return self._random.choice((0, 0, 0, 0, 1, -1))

    def _put(self, at: int, value: int) -> int:
        self.values[at] = clamp(value, self._slots[at].low, self._slots[at].high)
        return self.values[at]
