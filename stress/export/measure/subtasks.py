"""A test counts in every subtask that admits it, so a wider subtask is never the easier one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from stress.errors import InvalidInput
from stress.export.tests import Test
from stress.inputs import Source
from stress.judge import Judge
from stress.search import Context


class Admissions:
    """It remembers each input, as reading a large one once for each subtask is slow."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._known: dict[bytes, tuple[str, ...]] = {}

    def marked(self, tests: Sequence[Test]) -> tuple[Test, ...]:
        """Return the tests, each with the subtasks that it counts in."""
        if not self._context.problem.subtasks:
            return tuple(tests)
        new = [test.input for test in tests if test.input not in self._known]
        self._known.update(zip(new, self._context.workers.map(subtasks_of, new), strict=True))
        return tuple(replace(test, counts_in=self._known[test.input]) for test in tests)


def subtasks_of(source: Source, judge: Judge, text: bytes) -> tuple[str, ...]:
    """The input must be legal."""

    def admitting() -> Iterator[str]:
        for subtask in judge.programs.job.assignment.problem.subtasks:
            with suppress(InvalidInput):
                if (description := source.within(subtask.name)) not in (None, source.description):
                    assert description is not None
                    description.parse(text.decode())
                yield subtask.name

    return tuple(admitting())
