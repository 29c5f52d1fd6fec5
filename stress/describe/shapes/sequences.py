"""Lists of integers in low..high, and strings over an alphabet."""

from __future__ import annotations

from functools import partial
from itertools import cycle, islice
from math import isqrt
from random import Random
from typing import Callable

from stress.describe.shapes.arithmetic import STRUCTURED
from stress.describe.shapes.bulk import NUMPY_PAYS_FROM, integers, numpy_generator

# The bucket counts through which a growing libstdc++ `unordered_map` passes.
BUCKET_COUNTS = (
    *(13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229),
    *(172933, 351061, 712697, 1447153, 2938679, 5967347),
)
_MOST_STRUCTURED = 50


def least(random: Random, length: int, low: int, high: int) -> list[int]:
    return [low] * length


def greatest(random: Random, length: int, low: int, high: int) -> list[int]:
    return [high] * length


def nearly_greatest(random: Random, length: int, low: int, high: int) -> list[int]:
    """Sums of these are huge and differ by very little, which shows up lost precision."""
    values = [high] * length
    for at in random.sample(range(length), min(length, random.randint(1, 3))):
        values[at] = max(low, high - 1)
    return values


def greatest_but_first(random: Random, length: int, low: int, high: int) -> list[int]:
    """Sums that differ only in the first item are huge, and as close as they can be."""
    return [low, *[high] * length][:length]


def equal(random: Random, length: int, low: int, high: int) -> list[int]:
    return [random.randint(low, high)] * length


def few_values(random: Random, length: int, low: int, high: int) -> list[int]:
    return random.choices(integers(random, random.randint(2, 4), low, high), k=length)


def narrow(random: Random, length: int, low: int, high: int) -> list[int]:
    """A few neighbouring values: at either bound, around zero, or anywhere."""
    width = min(high - low, random.randint(1, 4))
    start = random.choice((low, high, -(width // 2), random.randint(low, high)))
    start = max(low, min(start, high - width))
    return integers(random, length, start, start + width)


def extremes(random: Random, length: int, low: int, high: int) -> list[int]:
    return random.choices((low, high), k=length)


def ascending(random: Random, length: int, low: int, high: int) -> list[int]:
    return sorted(integers(random, length, low, high))


def descending(random: Random, length: int, low: int, high: int) -> list[int]:
    return ascending(random, length, low, high)[::-1]


def nearly_sorted(random: Random, length: int, low: int, high: int) -> list[int]:
    values = ascending(random, length, low, high)
    for _ in range(length.bit_length() // 2):
        i, j = random.randrange(length), random.randrange(length)
        values[i], values[j] = values[j], values[i]
    return values


def organ_pipe(random: Random, length: int, low: int, high: int) -> list[int]:
    """Up, then down: the worst case of a quicksort that pivots on the middle."""
    values = ascending(random, length, low, high)
    return values[::2] + values[1::2][::-1]


def zigzag(random: Random, length: int, low: int, high: int) -> list[int]:
    """The least, the greatest, the second least, and so on inwards."""
    values = ascending(random, length, low, high)
    half = (length + 1) // 2
    values[::2], values[1::2] = values[:half], values[half:][::-1]
    return values


def log_uniform(random: Random, length: int, low: int, high: int) -> list[int]:
    """Every number of digits is as likely, counted from the allowed value nearest to zero."""
    origin = max(low, min(0, high))
    sides = [side for side in (high - origin, low - origin) if side] or [0]
    values = []
    for side in random.choices(sides, k=length):
        bits = int(random.random() * (side.bit_length() + 1))
        distance = min(abs(side), random.getrandbits(bits))
        values.append(origin + distance if side > 0 else origin - distance)
    return values


def near_powers_of_two(random: Random, length: int, low: int, high: int) -> list[int]:
    powers = (1 << bits for bits in range(max(-low, high).bit_length() + 1))
    near = [sign * power + offset for power in powers for sign in (1, -1) for offset in (-1, 0, 1)]
    allowed = [value for value in near if low <= value <= high]
    return random.choices(allowed or (low, high), k=length)


def structured(kind: str, random: Random, length: int, low: int, high: int) -> list[int]:
    """Such as primes, near the bound or of any magnitude, and some of their neighbours."""
    kinds, values = min(length, random.choice((3, _MOST_STRUCTURED))), []
    for near in log_uniform(random, kinds, low, high):
        near = random.choice((near, random.randint(low, high), max(low, high, key=abs)))
        value = STRUCTURED[kind](random, max(1, abs(near))) * (-1 if near < 0 else 1)
        values.append(max(low, min(high, value + random.choice((0, 0, 0, 0, 1, -1)))))
    return values + random.choices(values, k=length - kinds)


def far_repeats(random: Random, length: int, low: int, high: int) -> list[int]:
    """Each value comes back much later: in the same order, or in the opposite one."""
    half = integers(random, (length + 1) // 2, low, high)
    return (half + half[:: random.choice((1, -1))])[:length]


def counting_up(random: Random, length: int, low: int, high: int) -> list[int]:
    """From 1, or as near to it as the bounds allow, and again if the range runs out."""
    return _repeated(range(max(low, min(1, high - length + 1)), high + 1), length)


def all_different(random: Random, length: int, low: int, high: int) -> list[int]:
    """Uniform values from a range of about their own number miss a third of it."""
    values = counting_up(random, length, low, high)
    random.shuffle(values)
    return values


def plateaus(random: Random, length: int, low: int, high: int) -> list[int]:
    width = random.choice((2, isqrt(length) + 1, length // 3 + 1))
    levels = integers(random, length // width + 1, low, high)
    return [levels[at // width] for at in range(length)]


def sawtooth(random: Random, length: int, low: int, high: int) -> list[int]:
    period = random.choice((2, 3, isqrt(length) + 1))
    return _repeated(ascending(random, period, low, high), length)


def one_outlier(random: Random, length: int, low: int, high: int) -> list[int]:
    """One bound everywhere, and the other bound once: first, last or anywhere."""
    usual, outlier = random.sample((low, high), 2)
    values = [usual] * length
    if values:
        values[random.choice((0, -1, random.randrange(length)))] = outlier
    return values


def _repeated(values: list[int] | range, length: int) -> list[int]:
    return list(islice(cycle(values), length))


def colliding_modulo_primes(random: Random, length: int, low: int, high: int) -> list[int]:
    """Fills one bucket of a libstdc++ `unordered_map`, at the table size where that costs most."""
    low = 0 if low < 0 < high else low  # A negative key wraps round, into another bucket.

    def plan(smaller: int, buckets: int) -> tuple[int, int, int]:
        colliding = min(length, buckets, (high - low) // buckets + 1)
        # Where too few keys collide, others must grow the table to this size first.
        fillers = max(0, min(length, smaller + 1 - colliding))
        return colliding * (length - max(fillers, smaller // 2)), buckets, fillers

    _, buckets, fillers = max(map(plan, (0, *BUCKET_COUNTS), BUCKET_COUNTS))
    keys = range(low, high + 1, buckets)[:buckets]
    others = (value for value in range(low, high + 1) if (value - low) % buckets)
    growth = list(islice(others, fillers))
    return growth + _repeated(keys, length - len(growth))


def colliding_low_bits(random: Random, length: int, low: int, high: int) -> list[int]:
    """Multiples of as great a power of two as leaves enough of them, for tables that mask bits."""
    step = 1 << max(0, ((high - low) // max(1, length)).bit_length() - 1)
    return _repeated(range(low + -low % step, high + 1, step), length)


def colliding_in_python(random: Random, length: int, low: int, high: int) -> list[int]:
    """Occupies the slots that a CPython `dict` probes for one key, then repeats that key."""
    slots = 8
    while slots <= length // 2:
        slots *= 2
    victim = max(low, 0)
    if high - victim < slots:
        return colliding_low_bits(random, length, low, high)
    # A table grows when it is two thirds full, so this many keys leave it with `slots` slots.
    blockers = min(length, slots // 3 + 1 + slots // 8)
    probed: dict[int, None] = {}
    slot, perturbation = victim % slots, victim
    while len(probed) < blockers:
        probed[slot] = None
        perturbation >>= 5
        slot = (5 * slot + perturbation + 1) % slots
    keys = [victim + 1 + (slot - victim - 1) % slots for slot in probed]
    return keys + [victim] * (length - blockers)


SEQUENCE_SHAPES: dict[str, Callable[[Random, int, int, int], list[int]]] = {
    "uniform": integers,
    "least": least,
    "greatest": greatest,
    "nearly-greatest": nearly_greatest,
    "greatest-but-first": greatest_but_first,
    "equal": equal,
    "few-values": few_values,
    "narrow": narrow,
    "extremes": extremes,
    "sorted": ascending,
    "reversed": descending,
    "nearly-sorted": nearly_sorted,
    "organ-pipe": organ_pipe,
    "zigzag": zigzag,
    "log-uniform": log_uniform,
    "near-powers-of-two": near_powers_of_two,
    "one-outlier": one_outlier,
    "hash-colliding": colliding_modulo_primes,
    "same-low-bits": colliding_low_bits,
    "dict-colliding": colliding_in_python,
    "far-repeats": far_repeats,
    "all-different": all_different,
    "counting-up": counting_up,
    "plateaus": plateaus,
    "sawtooth": sawtooth,
    **{kind: partial(structured, kind) for kind in STRUCTURED},
}


def uniform_string(random: Random, length: int, alphabet: str) -> str:
    if length < NUMPY_PAYS_FROM:
        return "".join(random.choices(alphabet, k=length))
    codes = numpy_generator(random).choice(list(map(ord, alphabet)), length).astype("<u4")
    return codes.tobytes().decode("utf-32-le")


def _two_letters(random: Random, alphabet: str) -> tuple[str, str]:
    letters = random.sample(alphabet, min(2, len(alphabet)))
    return letters[0], letters[-1]


def one_letter(random: Random, length: int, alphabet: str) -> str:
    return random.choice(alphabet) * length


def two_letters(random: Random, length: int, alphabet: str) -> str:
    return uniform_string(random, length, "".join(_two_letters(random, alphabet)))


def periodic(random: Random, length: int, alphabet: str) -> str:
    # Short periods come more often, as they make the most overlapping matches.
    period = 1 + int((isqrt(length) + 2) ** random.random())
    return (uniform_string(random, period, alphabet) * (length // period + 1))[:length]


def palindrome(random: Random, length: int, alphabet: str) -> str:
    half = uniform_string(random, (length + 1) // 2, alphabet)
    return half + half[: length // 2][::-1]


def runs(random: Random, length: int, alphabet: str) -> str:
    cuts = sorted(integers(random, random.randint(1, isqrt(length) + 1), 0, length))
    return "".join(
        random.choice(alphabet) * (end - start) for start, end in zip([0, *cuts], [*cuts, length])
    )


def fibonacci(random: Random, length: int, alphabet: str) -> str:
    """Rich in borders and repeats, with no period."""
    a, b = _two_letters(random, alphabet)
    shorter, longer = a, a + b
    while len(longer) < length:
        shorter, longer = longer, longer + shorter
    return longer[:length]


def thue_morse(random: Random, length: int, alphabet: str) -> str:
    """Its blocks of 1,024 letters collide under every polynomial hash modulo 2 ** 64."""
    word, complement = _two_letters(random, alphabet)
    while len(word) < length:
        word, complement = word + complement, complement + word
    return word[:length]


def odd_end(random: Random, length: int, alphabet: str) -> str:
    """One letter throughout but for the first or last: the worst case of naive matching."""
    usual, odd = _two_letters(random, alphabet)
    return (odd + usual * length)[:length][:: random.choice((1, -1))]


STRING_SHAPES: dict[str, Callable[[Random, int, str], str]] = {
    "uniform": uniform_string,
    "one-letter": one_letter,
    "two-letters": two_letters,
    "periodic": periodic,
    "palindrome": palindrome,
    "runs": runs,
    "fibonacci": fibonacci,
    "thue-morse": thue_morse,
    "odd-end": odd_end,
}
