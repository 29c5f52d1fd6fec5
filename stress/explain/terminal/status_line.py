"""Progress on standard error. It starts no thread, because the engine forks its workers."""

import re
import sys
import time
from typing import Self

from stress.explain.terminal.console import Line, console_on, print_lines
from stress.explain.text import byte_size, one_line, printable
from stress.progress import Progress

SECONDS_BETWEEN_DRAWS = 0.1
SECONDS_BETWEEN_MILESTONES = 10.0
BAR_WIDTH = 24
#: Before a smaller counterexample gets a line of its own. The wait doubles each time.
FIRST_WAIT_SECONDS = 1.0
SHOWN_BYTES = 200


class TerminalProgress(Progress):
    """One line that overwrites itself. In a pipe or a log: notices and rare milestones."""

    def __init__(self) -> None:
        super().__init__()
        self._live = sys.stderr.isatty() and console_on(sys.stderr).is_interactive
        self._task = ""
        self._drawn = False
        self._drawn_at = float("-inf")
        self._milestone_at = time.monotonic()
        #: By failure: when its input was last shown, and how long the next must wait.
        self._shown: dict[str, tuple[float, float]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()

    def status(self, text: str) -> None:
        if self._live:
            self._draw([(one_line(text), "dim")])

    def update(self, text: str) -> None:
        if self._is_due(""):
            self.status(text)

    def advance(self, task: str, done: int, total: int) -> None:
        if self._live:
            if self._is_due(task) or done == total:
                self._draw([(one_line(task) + " ", ""), *_bar(done, total)])
        elif time.monotonic() - self._milestone_at >= SECONDS_BETWEEN_MILESTONES:
            self._milestone_at = time.monotonic()
            print_lines(console_on(sys.stderr), [[(f"{one_line(task)}: {done:,}/{total:,}", "")]])

    def best_so_far(self, failure: str, input: bytes) -> None:
        shown = input[:SHOWN_BYTES]
        if len(input) > SHOWN_BYTES:  # Its last token may not be whole.
            shown = re.sub(rb"(?<=\s)\S{1,28}\Z", b"", shown)
        start = shown.decode(errors="replace")
        rest = "..." if len(input) > SHOWN_BYTES else ""
        text = f"so far: {one_line(failure)} on {byte_size(len(input))}: {start!r}{rest}"
        shown_at, wait = self._shown.get(failure, (float("-inf"), FIRST_WAIT_SECONDS / 2))
        if self._live:
            if self._is_due(failure):
                self.status(text)
        elif time.monotonic() - shown_at >= wait:
            self._shown[failure] = time.monotonic(), 2 * wait
            print_lines(console_on(sys.stderr), [[(text, "")]])

    def show_notice(self, text: str) -> None:
        self.clear()
        print_lines(console_on(sys.stderr), [notice_line(text)])

    def clear(self) -> None:
        """Make room for other output. The next status draws the line again."""
        if self._drawn:
            self._draw([])
        self._drawn_at = float("-inf")

    def _is_due(self, task: str) -> bool:
        is_new, self._task = task != self._task, task
        return is_new or time.monotonic() - self._drawn_at >= SECONDS_BETWEEN_DRAWS

    def _draw(self, line: Line) -> None:
        from rich.text import Text

        console = console_on(sys.stderr)
        text = Text.assemble(*line)
        # A line that wrapped could not be overwritten. Padding erases without an escape code.
        text.truncate(console.width - 1, overflow="crop", pad=True)
        console.print(text, end="\r")
        self._drawn, self._drawn_at = bool(line), time.monotonic()


def notice_line(text: str) -> Line:
    return [("note: ", "cyan"), (printable(text), "")]


def _bar(done: int, total: int) -> Line:
    filled = min(BAR_WIDTH, BAR_WIDTH * done // max(total, 1))
    return [
        ("=" * filled, "bold green"),
        ("-" * (BAR_WIDTH - filled), "dim"),
        (f" {done:,}/{total:,}", ""),
    ]
