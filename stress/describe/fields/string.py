"""A word over an alphabet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice, product
from random import Random

from stress.describe.bounds import Bound, expression
from stress.describe.cut import Cuts, kept
from stress.describe.demands import Demand, not_negative
from stress.describe.drawing import Drawing, refuse_if_huge
from stress.describe.field import BULK_FROM, Axes, Inline, Slot, field_name, power, split
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader
from stress.describe.shapes.brackets import BRACKET_SHAPES
from stress.describe.shapes.sequences import STRING_SHAPES, uniform_string
from stress.errors import DescriptionError

_LETTERS_LOOKED_AT = 100


def checked_alphabet(name: str, alphabet: object) -> str:
    if not isinstance(alphabet, str) or alphabet.split() != [alphabet]:
        raise DescriptionError(
            f"{name}: the symbols must be a string with no whitespace"
            " (a line of words is a List of String)"
        )
    if span := re.search("a-z|A-Z|[01]-9", alphabet):
        raise DescriptionError(f"{name}: list every symbol, as {span[0]} is not read as a range")
    if len(set(alphabet)) < len(alphabet):
        raise DescriptionError(f"{name}: a symbol is listed twice in {alphabet!r}")
    return alphabet


def _part_of(random: Random, word: str, length: int) -> str:
    """A piece of it or of its reverse, perhaps with one letter changed. A short word repeats."""
    start = random.choice((0, random.randint(0, max(0, len(word) - length))))
    whole = word[:: random.choice((1, 1, 1, -1))] * (1 + length // len(word))
    part, at = whole[start : start + length], random.randrange(length)
    return part if random.random() < 0.6 else part[:at] + random.choice(word) + part[at + 1 :]


class String(Inline):
    """`length` characters of `alphabet`, whose first is the simplest."""

    measures_itself = True

    def __init__(
        self, name: str, length: Bound, alphabet: str = "abcdefghijklmnopqrstuvwxyz"
    ) -> None:
        self.name, self.alphabet = field_name(name), checked_alphabet(name, alphabet)
        self.length = expression(length, name)
        self.counts, self._axis = (self.length,), f"{name}.letters"
        self._ranks = {letter: rank for rank, letter in enumerate(alphabet)}
        self._pairs = [pair for pair in ("()", "[]", "{}") if set(pair) <= set(alphabet)]

    @cached_property
    def _run(self) -> str:
        """Letters whose codes rise by one, as their places do. Any two differ evenly too."""
        runs = groupby(enumerate(sorted(self.alphabet)), lambda each: ord(each[1]) - each[0])
        longest = max(("".join(letter for _, letter in run) for _, run in runs), key=len)
        return longest if len(longest) > 1 else self.alphabet[:2]

    def demands(self) -> list[Demand]:
        return [not_negative(self.name, self.length)]

    def read(self, reader: Reader, scope: Values) -> str:
        least, most = self.length.span(scope)
        if most == 0 or (least == 0 and not reader.tokens_left):
            return ""
        return reader.take(1, self.name)[0]

    def check(self, value: str, scope: Values) -> None:
        self.check_length(len(value), self.length, scope, "characters")
        if unknown := value.lstrip(self.alphabet):
            raise Broken(self.name, f"{unknown[0]!r} is not one of {self.alphabet!r}")

    def check_many(self, values: Sequence[str], scope: Values) -> None:
        (least, most), lengths = self.length.span(scope), set(map(len, values))
        if any(not least <= n <= most for n in lengths) or "".join(values).lstrip(self.alphabet):
            super().check_many(values, scope)

    def read_many(self, reader: Reader, count: int, scope: Values) -> list[str]:
        if count <= 0 or self.length.span(scope)[0] > 0:
            return reader.take(count, self.name)
        return super().read_many(reader, count, scope)

    def write_many(self, values: Sequence[str]) -> list[str]:
        return list(values)

    def draw(self, drawing: Drawing, scope: Values) -> str:
        length, random, axis = self.draw_length(drawing, scope), drawing.random, self._axis
        if codes := drawing.hacked(drawing.family.hack_of_words, length, 0, len(self._run) - 1):
            return "".join(map(self._run.__getitem__, codes))
        if self._pairs:
            brackets = drawing.option(axis, tuple(BRACKET_SHAPES), 0.6)
            if brackets in BRACKET_SHAPES:
                return BRACKET_SHAPES[brackets](random, length, self._pairs, self.alphabet)
        # Strings that share their few letters have something in common to find.
        low, high = 0, len(self.alphabet) - 1
        if axis not in drawing.options:
            low, high = drawing.window(low, high)
        plain = [option for option in self.options() if option in STRING_SHAPES]
        shape = drawing.option(axis, plain, 0.3) or "uniform"
        earlier = drawing.remembered.get(self.alphabet)
        if earlier and length and drawing.chance(0.3):
            return _part_of(random, earlier, length)
        letters = self.alphabet[low : high + 1]
        if earlier and drawing.chance(0.5):
            letters = "".join(sorted(set(earlier[:_LETTERS_LOOKED_AT])))
        word = STRING_SHAPES[shape](random, length, letters) if length else ""
        drawing.remembered[self.alphabet] = word
        return word

    def draw_sized(self, drawing: Drawing, lengths: Sequence[int], scope: Values) -> list[str]:
        if len(lengths) < BULK_FROM:
            return super().draw_sized(drawing, lengths, scope)
        refuse_if_huge(self.name, sum(lengths))
        random = drawing.random
        if drawing.options.get(self._axis) == "uniform" or not (
            self._axis in drawing.options or drawing.chance(0.6 if self._pairs else 0.3)
        ):
            low, high = 0, len(self.alphabet) - 1
            low, high = (low, high) if self._axis in drawing.options else drawing.window(low, high)
            return split(
                uniform_string(random, sum(lengths), self.alphabet[low : high + 1]), lengths
            )
        # Words of one shape are much alike, so a few thousand of each length stand for all.
        by_length = {}
        for length, times in Counter(lengths).items():
            words = Inline.draw_sized(self, drawing, [length] * min(times, BULK_FROM), scope)
            by_length[length] = iter(words + random.choices(words, k=times - len(words)))
        return [next(by_length[length]) for length in lengths]

    def options(self) -> tuple[str, ...]:
        brackets = BRACKET_SHAPES if self._pairs else ()
        return tuple(dict.fromkeys((*brackets, "one-letter", "odd-end", "uniform", *STRING_SHAPES)))

    def axes(self) -> Axes:
        return {self._axis: self.options()}

    def variety(self, scope: Values) -> int:
        least, most = self.length.span(scope)
        return power(len(self.alphabet), most) * (most - least + 1)

    def every(self, scope: Values) -> Iterator[str]:
        least, most = self.length.span(scope)
        for length in range(least, most + 1):
            yield from map("".join, product(self.alphabet, repeat=length))

    def weight(self, value: str) -> int:
        return len(value)

    def weight_many(self, values: Sequence[str]) -> int:
        return sum(map(len, values))

    def least_weight(self, scope: Values) -> int:
        return self.length.span(scope)[0]

    def numbers(self, value: str) -> list[int]:
        return list(map(self._ranks.__getitem__, value))

    def slots(self, value: str, scope: Values) -> list[Slot]:
        return [Slot(self.name, 0, len(self.alphabet) - 1)] * len(value)

    def with_numbers(self, value: str, numbers: Iterator[int]) -> str:
        return "".join(map(self.alphabet.__getitem__, islice(numbers, len(value))))

    def cut(self, value: str, cuts: Cuts, scope: Values) -> str:
        return "".join(kept(value, self.length, cuts, scope))
