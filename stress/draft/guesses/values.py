"""A range, an alphabet or a list of tokens for each value by itself."""

import string
from collections.abc import Collection, Iterator, Sequence

from stress.draft.formula import Formula, constant
from stress.draft.guesses.reach import Reach
from stress.draft.layout import count_names, length_of, single_names
from stress.draft.observed import Kind, Observed
from stress.draft.rules import Alphabet, Comparison, Decimals, OneOf, Rule, between

#: For a value that no sample shows.
_UNSEEN = 1, 10
_MOST_CHOICES, _FEW_LETTERS = 30, 5
CLASSES = string.ascii_lowercase, string.ascii_uppercase, string.digits
#: Few statements ask for more than this of a count, of a word's length, or of another number.
_SAFE_COUNT, _SAFE_LENGTH, _SAFE_NUMBER = 5, 10, 3


def guess_values(
    seen: Observed, reach: Reach, tests: Collection[str] = (), may_rise: bool = True
) -> Iterator[Rule]:
    """`tests` has the counts of tests. They fall to 1, and rise even where others may not."""
    counts = count_names(seen.layout)
    lengths = set(map(length_of, seen.kinds))
    for name, kind in seen.kinds.items():
        values = seen.values(name)
        if kind is Kind.WORD:
            yield from [_as_seen(name, values)] * is_from_a_list(name, seen)
            symbols = set("".join(values))
            if reach is Reach.WIDE and len(symbols) > _FEW_LETTERS:
                symbols |= next((set(each) for each in CLASSES if symbols <= set(each)), set())
            yield Alphabet(name, "".join(sorted(symbols)) or string.ascii_lowercase)
            continue
        low, high = (min(values), max(values)) if values else _UNSEEN
        if kind is Kind.DECIMAL:
            places = {len(text.partition(".")[2]) for text in seen.texts(name)}
            yield Decimals(name, *places) if len(places) == 1 else _as_seen(name, seen.texts(name))
        elif reach is Reach.NARROW and name in counts:
            # One that every sample shares could otherwise never vary.
            low, high = min(low, _SAFE_COUNT), high + 3 * (2 < low == high <= _SAFE_COUNT)
        elif reach is Reach.NARROW and name in lengths:
            low = min(low, _SAFE_LENGTH if low < high else low if values[1:] else _SAFE_COUNT)
        elif reach is Reach.NARROW:
            is_least_shown = len(values) > 2 or (values[1:] and (low < high or low > 10))
            low = low if is_least_shown else min(low, _SAFE_NUMBER)
        elif not (reach is Reach.WIDE and name in lengths and values[1:] and low == high):
            if reach is Reach.WIDE and (may_rise or name in tests) and not _shows_its_range(values):
                low, high = -_round_bound(-low) if low < -1 else low, _round_bound(high)
            low, high = min(low, 1), max(high, -1)
        yield from between(constant(min(low, 1) if name in tests else low), name, constant(high))


def _shows_its_range(values: Sequence[int]) -> bool:
    """As flags and digits do, which are few and repeat often."""
    return bool(values) and len(values) >= 4 * (max(values) - min(values) + 1)


def _round_bound(value: int) -> int:
    """The least of 10, 100, 1000 and so on that it does not exceed."""
    return int(10 ** len(str(max(value - 1, 1))))


def is_from_a_list(name: str, seen: Observed) -> bool:
    """Whether a word is a keyword, or has a form such as 12:30 that random letters would break."""
    words = seen.values(name)
    letters, different = set("".join(words)), len(set(words))
    if different > _MOST_CHOICES or max(map(len, words), default=0) < 2 or _has_width(name, seen):
        return False
    kinds = sum(not letters.isdisjoint(each) for each in CLASSES)
    has_form = kinds > 1 or (kinds == 1 and not "".join(letters).isalnum())
    return has_form or (len(words) >= 2 * different and len(letters) > 3)


def _has_width(name: str, seen: Observed) -> bool:
    length = Formula(length_of(name))
    widths = filter(seen.is_integer, single_names(seen.layout))
    return any(Comparison(length, "==", Formula(width)).holds(seen) for width in widths)


def _as_seen(name: str, tokens: Sequence[str]) -> OneOf:
    return OneOf(name, tuple(sorted(set(tokens), key=lambda token: (len(token), token))))
