"""Strict reading of lines and tokens, naming the cause of whatever a judge would refuse."""

from __future__ import annotations

from stress.errors import InvalidInput


class Broken(Exception):
    """A value breaks a rule. `offset` counts lines from the first of its field."""

    def __init__(self, field: str, rule: str, offset: int = 0) -> None:
        super().__init__(field, rule, offset)
        self.field, self.rule, self.offset = field, rule, offset

    def at(self, first_line: int) -> InvalidInput:
        return InvalidInput(first_line + self.offset, self.field, self.rule)


def excerpt(item: object) -> str:
    """Short enough for a message, with control characters escaped."""
    text = repr(item)
    return text if len(text) <= 40 else f"{text[:37]}..."


class Reader:
    def __init__(self, text: str) -> None:
        if text.startswith("\ufeff"):
            raise InvalidInput(1, "input", "the file starts with a byte order mark (BOM)")
        if "\r" in text:
            line = text.count("\n", 0, text.index("\r")) + 1
            raise InvalidInput(line, "input", "a carriage return (CRLF line ends); use LF alone")
        self._lines = text.split("\n")
        if self._lines.pop():
            raise InvalidInput(len(self._lines) + 1, "input", "the final newline is missing")
        #: How many lines have been started, which is also the number of the current one.
        self.line = 0
        self._tokens: list[str] = []
        self._taken = 0

    @property
    def lines_left(self) -> int:
        return len(self._lines) - self.line

    @property
    def tokens_left(self) -> int:
        return len(self._tokens) - self._taken

    def lines_before(self, terminator: str | None) -> int:
        try:
            return self._lines.index(terminator, self.line) - self.line  # type: ignore[arg-type]
        except ValueError:
            return self.lines_left

    def tokens_before(self, terminator: str | None) -> int:
        return [*self.peek(), terminator].index(terminator)

    def upcoming(self, count: int) -> list[str]:
        """Up to `count` lines, without moving on."""
        return self._lines[self.line : self.line + min(count, self.lines_left)]

    def start_line(self, field: str) -> None:
        if not self.lines_left:
            raise InvalidInput(self.line + 1, field, "the input ends too early")
        text = self._lines[self.line]
        self.line += 1
        self._tokens, self._taken = text.split(" ") if text else [], 0
        if "\t" in text:
            raise self.error(field, "a tab; separate tokens with one space")
        if "" in self._tokens:
            cause = "trailing" if text[-1] == " " else "leading" if text[0] == " " else "double"
            raise self.error(field, f"a {cause} space")

    def take(self, count: int, field: str) -> list[str]:
        if count > self.tokens_left:
            wanted = "a value" if count == 1 else f"{count} values"
            raise self.error(field, f"expected {wanted}, found {self.tokens_left or 'none'}")
        self._taken += count
        return self._tokens[self._taken - count : self._taken]

    def peek(self) -> list[str]:
        return self._tokens[self._taken :]

    def end_line(self, field: str) -> None:
        if self.tokens_left:
            raise self.error(field, f"expected the line to end, found {excerpt(self.peek()[0])}")

    def end_input(self) -> None:
        if self.lines_left:
            extra = "more text" if any(self._lines[self.line :]) else "a blank line"
            raise InvalidInput(self.line + 1, "input", f"expected the input to end, found {extra}")

    def error(self, field: str, rule: str) -> InvalidInput:
        return InvalidInput(self.line, field, rule)
