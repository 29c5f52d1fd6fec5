"""The lines that a Stateful function goes through, which it can draw, replay and read alike.

Each call stands for one token. When drawing, the call picks the token. When reading, it takes the
next one and checks it against the same arguments. So one function is generator and validator.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import chain
from random import Random
from typing import Any

from stress.describe.bounds import clamp
from stress.describe.drawing import Rejected
from stress.describe.fields.functions.picking import Pickers
from stress.describe.fields.functions.trace import CallSite, Pick
from stress.describe.fields.integer import INTEGER
from stress.describe.fields.tokens.choice import not_among
from stress.describe.reader import Broken, excerpt

_is_integer = re.compile(INTEGER).fullmatch
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
#: `Lines.int` hides the name within the class.
_Int = int


class Lines:
    """What the function is given. Iterating gives this same object, once for each line."""

    def __init__(self, name: str, count: _Int) -> None:
        self._name, self._count = name, count
        #: The tokens of each line so far.
        self.rows: list[list[Any]] = []

    def __len__(self) -> _Int:
        return self._count

    def __iter__(self) -> Iterator[Lines]:
        while len(self.rows) < self._count:
            self._start()
            self.rows.append([])
            yield self

    def int(self, low: _Int, high: _Int, *, outside: Container[_Int] = (), xor: _Int = 0) -> _Int:
        """An integer from `low` to `high`, not in `outside`. It is printed xored with `xor`."""
        number = self._integer(_site(), low, high, outside, xor)
        self.rows[-1].append(number ^ xor)
        return number

    def choice(self, options: Collection[Any]) -> Any:
        """One of the options: words, integers, or tuples of them, which print as several tokens."""
        listed = options if isinstance(options, Sequence) else sorted(options)
        option = self._option(_site(), listed)
        self.rows[-1] += option if isinstance(option, tuple) else (option,)
        return option

    def word(self, shortest: _Int, longest: _Int, alphabet: str = _LETTERS) -> str:
        word = self._word(_site(), max(1, shortest), longest, alphabet)
        self.rows[-1].append(word)
        return word

    def finished(self) -> list[tuple[Any, ...]]:
        self._start()
        if len(self.rows) < self._count:
            raise self._broken(f"its function stops after {len(self.rows)} of {self._count} lines")
        return list(map(tuple, self.rows))

    def _broken(self, rule: str) -> Broken:
        return Broken(self._name, rule, max(0, len(self.rows) - 1))

    def _start(self) -> None:
        """The line before is complete."""

    def _integer(
        self, site: CallSite, low: _Int, high: _Int, outside: Container[_Int], xor: _Int
    ) -> _Int:
        raise NotImplementedError

    def _option(self, site: CallSite, options: Sequence[Any]) -> Any:
        raise NotImplementedError

    def _word(self, site: CallSite, shortest: _Int, longest: _Int, alphabet: str) -> str:
        raise NotImplementedError


def _site() -> CallSite:
    frame = sys._getframe(2)
    return frame.f_code.co_firstlineno, frame.f_lasti


def _letters_site(site: CallSite) -> CallSite:
    return site[0], -site[1]


class WrittenLines(Lines):
    """Draws in a style, or else keeps as close to earlier picks as the function now allows."""

    def __init__(
        self,
        name: str,
        count: _Int,
        source: Pickers | Sequence[list[Pick]],
        scale: _Int | None = None,
    ) -> None:
        super().__init__(name, count)
        self._pickers, self._scale = source if isinstance(source, Pickers) else None, scale
        self._replayed = () if isinstance(source, Pickers) else source
        #: The picks of the current line that have not been used again.
        self._earlier: list[Pick] = []
        self._last_free: dict[CallSite, _Int] = {}
        self._random = Random(self._pickers.seed() if self._pickers else 0)

    def _start(self) -> None:
        line = len(self.rows)
        self._earlier = list(self._replayed[line]) if line < len(self._replayed) else []

    def _pick(
        self, site: CallSite, low: _Int, high: _Int, options: Sequence[Any] | None = None
    ) -> _Int:
        if low > high:
            what = (
                f"an integer from {low} to {high}"
                if options is None
                else "an item of an empty list"
            )
            raise Rejected(f"its function asks for {what}")
        if self._pickers:
            done = (len(self.rows) - 1) / self._count
            return self._pickers.at(site, options is not None)(low, high, done)
        for at, pick in enumerate(self._earlier):
            if pick.site == site:
                del self._earlier[at]
                break
        else:
            return clamp(0, low, high)
        if options is not None and pick.option is not None and pick.option in options:
            return options.index(pick.option)
        return clamp(pick.number, low, high)

    def _integer(
        self, site: CallSite, low: _Int, high: _Int, outside: Container[_Int], xor: _Int
    ) -> _Int:
        number = self._pick(site, low, high)
        if number not in outside:
            return number
        # A style may want the same number every time, so look on from the last that was free.
        last = self._last_free.get(site, number)
        near = (at + step for at in (number, last) for step in (1, -1, 2, -2))
        anywhere = (self._random.randint(low, high) for _ in range(100))
        for number in chain(near, anywhere, range(low, high + 1)):
            if low <= number <= high and number not in outside:
                self._last_free[site] = number
                return number
        raise Rejected(f"its function rules out every integer from {low} to {high}")

    def _option(self, site: CallSite, options: Sequence[Any]) -> Any:
        return options[self._pick(site, 0, len(options) - 1, options)]

    def _word(self, site: CallSite, shortest: _Int, longest: _Int, alphabet: str) -> str:
        length = self._pick(site, shortest, min(longest, max(shortest, self._scale or longest)))
        site, last = _letters_site(site), len(alphabet) - 1
        return "".join(alphabet[self._pick(site, 0, last)] for _ in range(length))


class ReadLines(Lines):
    """Checks the given lines, and finds the picks that would draw each, if given lists for them."""

    def __init__(
        self, name: str, lines: Sequence[str], picks: list[list[Pick]] | None = None
    ) -> None:
        super().__init__(name, len(lines))
        self._lines, self._picks = lines, picks
        #: The rest of the current line, last first.
        self._tokens: list[str] = []

    def _start(self) -> None:
        if self._tokens:
            raise self._broken(f"expected the line to end, found {excerpt(self._tokens[-1])}")
        if len(self.rows) < self._count:
            self._tokens = list(filter(None, self._lines[len(self.rows)].split(" ")))[::-1]

    def _take(self) -> str:
        if not self._tokens:
            raise self._broken("expected a value, found none")
        return self._tokens.pop()

    def _record(
        self, site: CallSite, low: _Int, high: _Int, number: _Int, option: Any = None
    ) -> None:
        if self._picks is not None:
            self._picks[len(self.rows) - 1].append(Pick(site, low, high, number, option))

    def _integer(
        self, site: CallSite, low: _Int, high: _Int, outside: Container[_Int], xor: _Int
    ) -> _Int:
        if not _is_integer(token := self._take()):
            raise self._broken(f"{excerpt(token)} is not a plain integer")
        number = _Int(token) ^ xor
        if not low <= number <= high or number in outside:
            shown = excerpt(_Int(token)) + (f" xor {xor} = {excerpt(number)}" if xor else "")
            flaw = "is ruled out here" if low <= number <= high else f"is not from {low} to {high}"
            raise self._broken(f"{shown} {flaw}")
        self._record(site, low, high, number)
        return number

    def _option(self, site: CallSite, options: Sequence[Any]) -> Any:
        found: list[Any]
        if options and isinstance(model := options[0], tuple):
            found = [
                tuple(self._take() if isinstance(p, str) else _number(self._take()) for p in model)
            ]
        else:
            token = self._take()
            # `in` would walk a range to look for a word, and finds substrings of a string.
            found = [token] if not isinstance(options, range) and _fits(token, options) else []
            found += [_Int(token)] if _is_integer(token) and not isinstance(options, str) else []
        for option in found:
            if option in options:
                self._record(site, 0, len(options) - 1, options.index(option), option)
                return option
        raise self._broken(not_among(found[-1] if found else token, options))

    def _word(self, site: CallSite, shortest: _Int, longest: _Int, alphabet: str) -> str:
        word = self._take()
        if not shortest <= len(word) <= longest:
            raise self._broken(f"expected {shortest} to {longest} characters, found {len(word)}")
        if unknown := word.lstrip(alphabet):
            raise self._broken(f"{unknown[0]!r} is not one of {alphabet!r}")
        self._record(site, shortest, longest, len(word))
        for letter in word if self._picks is not None else ():
            self._record(_letters_site(site), 0, len(alphabet) - 1, alphabet.index(letter))
        return word


def _number(token: str) -> _Int | str:
    return _Int(token) if _is_integer(token) else token


def _fits(token: str, options: Sequence[Any]) -> bool:
    return len(token) == 1 or not isinstance(options, str)
