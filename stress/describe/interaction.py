"""What an interactor function talks to. Exported packages carry it, with a channel of their own."""

from __future__ import annotations

import random
import re
import reprlib
from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn, Protocol

from stress.describe.calling import call_with, parameters
from stress.describe.node import Values

_INTEGER = re.compile(r"-?[0-9]{1,4000}")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{1,2})?")
_SPACES = (b" ", b"\t", b"\r")


class Channel(Protocol):
    def send(self, data: bytes) -> None: ...

    def receive(self) -> bytes:
        """Waits for more output. Empty at its end."""

    def note(self, data: bytes) -> None:
        """The function has come to this part of the output."""

    def end_input(self) -> None: ...

    def restart(self) -> None: ...


class Rejected(BaseException):
    """Not an Exception, so that it passes through the function's own `except Exception`."""


class Solution:
    """The solution under test, as an interactor function sees it.

    A read rejects the solution if it prints anything but what is asked for, so a function has no
    errors to handle. Only `read_line` tells a line break from a space.
    """

    def __init__(self, channel: Channel) -> None:
        self._channel, self._unread = channel, bytearray()
        #: Those of the current line that have not been read, last first.
        self._words: list[bytes] = []
        self._is_in_line = False

    def send(self, *values: object) -> None:
        """One line, as `print` would write it, but with a list or tuple as its items."""
        items = (each if isinstance(each, (list, tuple)) else [each] for each in values)
        line = " ".join(str(item) for each in items for item in each)
        self._channel.send(line.encode() + b"\n")

    def read_word(self, *allowed: str) -> str:
        wanted = " or ".join(map(repr, allowed)) or "a word"
        word = self._word(wanted)
        if allowed and word not in allowed:
            self._refuse(wanted, word)
        return word

    def read_int(self, least: int | None = None, most: int | None = None) -> int:
        return int(self._number("an integer", _INTEGER, int, least, most))

    def read_ints(self, count: int, least: int | None = None, most: int | None = None) -> list[int]:
        return [self.read_int(least, most) for _ in range(count)]

    def read_float(self, least: float | None = None, most: float | None = None) -> float:
        return self._number("a number", _DECIMAL, float, least, most)

    def read_line(self) -> str:
        """The words left on this line, or else those of the next that has any, one space apart."""
        words = [self._word("a line")]
        while self._words or (self._is_in_line and self._read_on()):
            words += [word.decode("utf-8", "replace") for word in reversed(self._words)]
            self._words = []
        return " ".join(words)

    def queries(
        self, budget: int, ask: str | Sequence[str] | None = "?", answer: str = "!"
    ) -> Iterator[str]:
        """Reads and yields the word that starts each query, until that word is `answer`.

        One query past the budget rejects the solution. Where queries have no such word, give
        `ask=None`, and leave the loop when the dialogue is over.
        """
        words = [ask] if isinstance(ask, str) else list(ask or ())
        for asked in range(budget + 1):
            word = self.read_word(*words, answer) if words else ""
            if words and word == answer:
                return
            if asked < budget:
                yield word
        self.reject(f"it needs more than {budget:,} {'query' if budget == 1 else 'queries'}")

    def reject(self, reason: str) -> NoReturn:
        raise Rejected(reason)

    def restart(self) -> None:
        """Lets this run end, and starts the solution afresh for the next pass."""
        self._require_end()
        self._channel.restart()

    def _require_end(self) -> None:
        self._channel.end_input()
        if self._has_word():
            self._refuse("no more output", self._word(""))

    def _number(
        self,
        kind: str,
        form: re.Pattern[str],
        convert: Callable[[str], float],
        least: float | None,
        most: float | None,
    ) -> float:
        word = self._word(kind)
        if not form.fullmatch(word):
            self._refuse(kind, word)
        value = convert(word)
        if (least is not None and value < least) or (most is not None and value > most):
            ends = ("from", least), ("up to" if least is None else "to", most)
            limits = [f"{name} {end}" for name, end in ends if end is not None]
            self._refuse(" ".join([kind, *limits]), word)
        return value

    def _refuse(self, wanted: str, word: str) -> NoReturn:
        self.reject(f"expected {wanted}, but it printed {reprlib.repr(word)}")

    def _word(self, wanted: str) -> str:
        if not self._has_word():
            self.reject(f"expected {wanted}, but its output ended")
        return self._words.pop().decode("utf-8", "replace")

    def _has_word(self) -> bool:
        while not self._words:
            if not self._read_on():
                return False
        return True

    def _read_on(self) -> bool:
        """Takes a line, or as many whole words of one as have come. False at the end."""
        unread, searched = self._unread, 0
        while not (end := _end_of_words(unread, searched)):
            searched = len(unread)
            unread += self._channel.receive()
            if len(unread) == searched:
                end = searched
                break
        piece = bytes(unread[:end])
        del unread[:end]
        self._channel.note(piece)
        self._words, self._is_in_line = piece.split()[::-1], piece.endswith(_SPACES)
        return bool(piece)


def _end_of_words(data: bytearray, start: int) -> int:
    return data.find(b"\n", start) + 1 or max(data.rfind(each, start) for each in _SPACES) + 1


def hold_dialogue(
    function: Callable[..., object],
    channel: Channel,
    text: str,
    values: Values | None,
    round: int = 0,
) -> str | None:
    """Why the solution is wrong, or None. With no `values`, the function is given the text."""
    scope = {"input": text, **values} if values else dict.fromkeys(parameters(function, 1), text)
    solution = Solution(channel)
    # An interactor that draws must do so alike in every run.
    random.seed(f"{round} {text}" if round else text)
    try:
        result = call_with(function, scope, solution)
        if result is True:
            solution._require_end()
            return None
    except Rejected as rejection:
        result = str(rejection) or False
    if result is False:
        return "the interactor rejected it"
    if isinstance(result, str) and result.strip():
        return result
    raise TypeError(
        f"it returned {reprlib.repr(result)}, and not True, False or a reason for rejecting"
    )
