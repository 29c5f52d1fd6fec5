"""A token that matches a regular expression."""

from __future__ import annotations

import re
from collections.abc import Sequence

from stress.describe.drawing import Drawing
from stress.describe.field import field_name
from stress.describe.fields.integer import Int
from stress.describe.fields.tokens.matches import Matches, Unsupported
from stress.describe.fields.tokens.numbered import Numbered
from stress.describe.node import Values
from stress.describe.reader import Broken, excerpt
from stress.errors import DescriptionError


class Pattern(Numbered):
    """One token that all of `pattern` matches. Shorter ones are simpler, and then earlier ones."""

    def __init__(self, name: str, pattern: str) -> None:
        self.name, self.pattern = field_name(name), pattern
        try:
            if not isinstance(pattern, str):
                raise Unsupported("is not a string")
            self._matches = Matches(pattern)
        except (re.error, Unsupported) as error:
            raise DescriptionError(f"{name}: the pattern {excerpt(pattern)}: {error}") from None
        self.index = Int(name, 0, self._matches.up_to(None) - 1)

    def numbers_many(self, values: Sequence[str]) -> list[int]:
        return list(map(self._matches.number, values))

    def tokens(self, numbers: Sequence[int]) -> list[str]:
        if len(distinct := set(numbers)) > len(numbers) / 2:
            return list(map(self._matches.token, numbers))
        made = {number: self._matches.token(number) for number in distinct}
        return list(map(made.__getitem__, numbers))

    def drawn_index(self, drawing: Drawing) -> Int:
        """The size limits how much longer than the shortest a token is."""
        return Int(self.name, 0, self._matches.up_to(drawing.size.scale) - 1)

    def check(self, value: str, scope: Values) -> None:
        if not self._matches.has(value):
            raise Broken(self.name, f"{excerpt(value)} does not match {excerpt(self.pattern)}")
