"""The inputs on which a program is first tried, to see how it reads and writes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from stress.assignment import Assignment
from stress.errors import DescriptionError
from stress.generate import Recipe
from stress.inputs import EXAMPLE_SEEDS, SMALL_BYTES, Case, Source
from stress.save import read_cases


def examples(source: Source, assignment: Assignment, at_hand: Sequence[Case]) -> Iterator[Case]:
    """Yield legal inputs, the small ones first. Most programs need only the first."""
    given = sorted((case for case in at_hand if case.text), key=lambda case: len(case.text))
    yield from (case for case in given if len(case.text) <= SMALL_BYTES)
    yield from map(Case, assignment.draft.sample_inputs if assignment.draft else ())
    for seed in EXAMPLE_SEEDS if source.makes_inputs else ():
        with suppress(DescriptionError):
            yield from source.admitted(source.make([Recipe(seed)]))
    if assignment.tests:
        files = sorted(read_cases(assignment.tests), key=lambda f: f.path.stat().st_size)
        yield from (Case(file.read_input()) for file in files)
    yield from (case for case in given if len(case.text) > SMALL_BYTES)
