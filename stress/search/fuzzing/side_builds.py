"""The builds that a search can do without. They are made in another process, while it goes on."""

from collections.abc import Iterable
from enum import Enum, auto

from stress.inputs import Source
from stress.job import Job
from stress.judge import Judge, local_workers
from stress.run import Program


class Side(Enum):
    SANITIZED = auto()
    TRACED = auto()
    #: The generator's build that records its draws, so that they can be varied.
    RECORDING = auto()


#: A recording build is of no solution, so it has no program.
Build = tuple[Side, Program | None]


class SideBuilds:
    def __init__(self, job: Job) -> None:
        self._worker = local_workers(job)
        self._current: Build | None = None
        #: For each build that has ended, whether it succeeded.
        self.made: dict[Build, bool] = {}

    def advance(self, wanted: Iterable[Build]) -> None:
        """Note a build that has ended, and start the first wanted one. This never waits."""
        if self._current and (done := self._worker.finished()):
            self.made[self._current], self._current = done[0], None
        if not self._current:
            self._current = next((each for each in wanted if each not in self.made), None)
            if self._current:
                self._worker.begin(_build, self._current)

    def close(self) -> None:
        self._worker.close()


def _build(source: Source, judge: Judge, build: Build) -> bool:
    """Make the build, so that the search's workers find it in the cache."""
    side, program = build
    if program is None:
        return source.can_vary
    if side is Side.SANITIZED:
        return judge.programs.sanitized(program) is not None
    return judge.programs.tracer(program) is not None
