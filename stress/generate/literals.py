"""Put a program's own numbers and words into an input. Random values almost never equal them."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from stress.describe import Format, Values
from stress.describe.bounds import clamp
from stress.describe.field import Slot
from stress.errors import InvalidInput
from stress.generate.recipe import Family

_ATTEMPTS = 4


@dataclass(frozen=True)
class Hints:
    """What the programs spell out, such as 1000000007 or "dream"."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    #: Families that would defeat a hash which a solution may hold, and a way of sorting.
    colliding: tuple[Family, ...] = ()
    slow: tuple[Family, ...] = ()


def with_a_literal(
    description: Format, values: Values, random: Random, hints: Hints
) -> Values | None:
    """Return a valid neighbour, or None if a few attempts find none."""
    block = description.block
    original, slots = block.numbers(values), block.slots(values, {})
    for _ in range(_ATTEMPTS if original else 0):
        if hints.words and random.random() < 0.3:
            changed = _with_a_word(description, values, random, random.choice(hints.words))
        else:
            numbers = with_a_number(original, slots, random, hints)
            changed = block.with_numbers(values, iter(numbers))
        if changed is not None and changed != values and block.holds(changed, {}):
            return changed
    return None


def with_a_number(old: list[int], slots: list[Slot], random: Random, hints: Hints) -> list[int]:
    """One, a few or all of the numbers of one kind take it, or a value next to it."""
    kind = random.choice(list(dict.fromkeys(slot.kind for slot in slots)))
    places = [at for at, slot in enumerate(slots) if slot.kind == kind]
    numbers, slot = list(old), slots[one := random.choice(places)]
    signed = (sign * number for number in hints.numbers for sign in (1, -1))
    if fitting := [number for number in signed if slot.low - 1 <= number <= slot.high + 1]:
        literal = random.choice(fitting)
        for at in random.choice(([one], [one], places, random.choices(places, k=3))):
            value = literal * random.choice((1, 1, 1, 1, 2)) + random.choice((0, 0, 0, 0, 1, -1))
            numbers[at] = clamp(value, slots[at].low, slots[at].high)
    return numbers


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
