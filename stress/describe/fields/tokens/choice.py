"""A token from a list."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from stress.describe.field import field_name
from stress.describe.fields.integer import Int
from stress.describe.fields.tokens.numbered import Numbered
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader, excerpt
from stress.errors import DescriptionError

_MOST_NAMED = 12


class Choice(Numbered):
    """One of `options`, which are words or whole numbers, simplest first."""

    def __init__(self, name: str, options: Sequence[int | str]) -> None:
        self.name = field_name(name)
        self._options = list(options) if isinstance(options, (list, tuple, range, str)) else []
        self._by_text = {str(option): option for option in self._options}
        texts, kinds = list(self._by_text), set(map(type, self._options))
        if not (kinds and kinds <= {int, str}) or " ".join(texts).split() != texts:
            raise DescriptionError(f"{name}: give a list of words with no spaces, or of integers")
        if len(texts) < len(self._options):
            raise DescriptionError(f"{name}: an option is listed twice in {excerpt(options)}")
        if len(kinds) > 1:
            raise DescriptionError(f"{name}: beside words, put numbers in quotes too")
        self._numbers = {option: number for number, option in enumerate(self._options)}
        self.index = Int(name, 0, len(texts) - 1)

    def numbers_many(self, values: Sequence[Any]) -> list[int]:
        return list(map(self._numbers.__getitem__, values))

    def tokens(self, numbers: Sequence[int]) -> list[Any]:
        return list(map(self._options.__getitem__, numbers))

    def read_many(self, reader: Reader, count: int, scope: Values) -> list[Any]:
        tokens = reader.take(count, self.name)
        return list(map(self._by_text.get, tokens, tokens))

    def check(self, value: Any, scope: Values) -> None:
        if value not in self._numbers:
            raise Broken(self.name, not_among(value, self._options))

    def bound_names(self) -> list[str]:
        """Every option deserves a test, if they are few."""
        return [
            f"{self.name} = {each}" for each in self._options if len(self._options) <= _MOST_NAMED
        ]

    def touched_many(self, values: Sequence[Any], scope: Values) -> set[str]:
        return {f"{self.name} = {value}" for value in set(values)}.intersection(self.bound_names())


def not_among(token: object, options: Iterable[object]) -> str:
    shown = " ".join(map(str, islice(options, 30)))
    return f"{excerpt(token)} is not one of {shown if len(shown) <= 60 else shown[:57] + '...'}"
