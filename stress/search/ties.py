"""Keep a shrunk input free of ties that its generator never prints.

A generator often counts on luck to make values distinct, as in `randint(1, 10**9)`. Shrinking
would lower them all to 1, and so could blame a solution for an input that the problem forbids.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby

from stress.errors import StressError
from stress.inputs import Source, first_inputs

MOST_OUTPUTS = 100
#: A place is known to be free of ties only after this many values there had a chance to tie.
FEWEST_CHANCES = 20
#: Later lines are taken to be alike, and so are the columns of wider lines.
OWN_LINES, OWN_COLUMNS = 4, 4

#: Where values are compared: along one line, down one column, or as whole lines.
Place = tuple[str, int, int]


class Ties:
    def __init__(self, source: Source, printed: bytes) -> None:
        """`printed` is the generator's own output, from which shrinking starts."""
        self._source, self._allowed = source, _tied(printed)

    def are_usual_in(self, text: bytes) -> bool:
        new = _tied(text) - self._allowed
        return not new or new.isdisjoint(self._never_tied)

    @cached_property
    def _never_tied(self) -> set[Place]:
        chances, tied = Counter[Place](), set[Place]()
        with suppress(StressError):
            for case in first_inputs(self._source, MOST_OUTPUTS):
                tied |= _tied(case.text)
                for place, values in _groups(case.text):
                    chances[place] += len(values) - 1
        return {place for place, count in chances.items() if count >= FEWEST_CHANCES} - tied


def _tied(text: bytes) -> set[Place]:
    return {place for place, values in _groups(text) if len(set(values)) < len(values)}


def _groups(text: bytes) -> Iterator[tuple[Place, Sequence[object]]]:
    lines = [tuple(line.split()) for line in text.splitlines() if line.strip()]
    for number, line in enumerate(lines):
        yield ("line", min(number, OWN_LINES), 0), line
    if len(lines) > 1:
        yield ("last line", 0, 0), lines[-1]
    # The first line usually holds counts, and is no row of the table below it.
    for width, alike in groupby(lines[1:], key=len):
        rows = list(alike)
        if width <= OWN_COLUMNS:
            yield ("rows", width, 0), rows
            yield from (
                (("column", width, at), each) for at, each in enumerate(zip(*rows, strict=True))
            )
