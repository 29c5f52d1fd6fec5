"""A sample of a source's small inputs, for checks that must not hold a command up."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from stress.errors import DescriptionError
from stress.generate import Recipe
from stress.inputs.case import Case
from stress.inputs.source import Source

MOST_SECONDS, MOST_BYTES = 1.5, 200_000
MOST_AT_ONCE = 16

Item = TypeVar("Item")


def first_inputs(source: Source, count: int) -> Iterator[Case]:
    """Yield those of the first seeds. There are fewer if they are slow to make, or large."""
    length = 0
    with suppress(DescriptionError):
        for seeds in in_time(range(count if source.makes_inputs else 0)):
            yield from (cases := source.make(list(map(Recipe, seeds))))
            if (length := length + sum(len(case.text) for case in cases)) > MOST_BYTES:
                return


def in_time(items: Sequence[Item], seconds: float = MOST_SECONDS) -> Iterator[Sequence[Item]]:
    """Yield the items a few at a time, until the caller has spent too long on them."""
    started, done = time.monotonic(), 0
    while done < len(items) and time.monotonic() - started < seconds:
        yield (some := items[done : done + min(done or 1, MOST_AT_ONCE)])
        if not done:
            started = time.monotonic()  # The first run also starts the program.
        done += len(some)
