"""What a command works with: the three interfaces, its settings, its store and its progress."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from stress.assignment import Assignment
from stress.cache import DEFAULT_STORE
from stress.errors import BrokenProgram
from stress.explore import Budget
from stress.generate import Size
from stress.inputs import Source
from stress.job import Job
from stress.judge import Judge, local_workers, open_job
from stress.problem import Problem
from stress.progress import Progress
from stress.run import visible_cores
from stress.save import Store
from stress.search.files.store_folder import store_of
from stress.workers import Item, Result, Workers

DEFAULT_SECONDS = 30.0


def random_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


@dataclass(frozen=True)
class Settings:
    seed: int = field(default_factory=random_seed)
    #: The search's budget. With a count and no seconds, the run is reproducible.
    seconds: float | None = None
    count: int | None = None
    size: Size | None = None
    #: Whether the search traces the programs, and tries their numbers and words.
    looks_inside: bool = True
    shrink_seconds: float = 15.0
    jobs: int = field(default_factory=visible_cores)
    store: Path = DEFAULT_STORE
    #: Makes the workers, given the job and the number of jobs.
    workers: Callable[[Job, int], Workers[Source, Judge]] = local_workers
    #: Asked now and then during a search, which ends as if interrupted once it says yes.
    abandon: Callable[[], bool] = bool

    def budget(self) -> Budget:
        """Return a budget whose clock starts now."""
        if self.count is None:
            return Budget(self.seconds or DEFAULT_SECONDS)
        return Budget(self.seconds or math.inf, self.count)


@dataclass(frozen=True)
class Context:
    job: Job
    settings: Settings
    source: Source
    judge: Judge
    workers: Workers[Source, Judge]
    progress: Progress

    @property
    def assignment(self) -> Assignment:
        return self.job.assignment

    @property
    def problem(self) -> Problem:
        return self.job.assignment.problem

    @cached_property
    def store(self) -> Store:
        return store_of(self.settings.store, self.assignment, self.source, self.judge)

    def map(
        self, task: str, function: Callable[[Source, Judge, Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Yield the workers' results in order, and show a progress bar."""
        for done, (_, result) in enumerate(self.workers.stream(function, items, ordered=True), 1):
            self.progress.advance(task, done, len(items))
            yield result


@contextmanager
def open_context(
    job: Job, settings: Settings, progress: Progress | None = None
) -> Iterator[Context]:
    with ExitStack() as stack:
        source, judge = stack.enter_context(open_job(job, in_worker=False))
        workers = stack.enter_context(settings.workers(job, settings.jobs))
        context = Context(job, settings, source, judge, workers, progress or Progress())
        try:
            yield context
        except BrokenProgram as error:
            with suppress(OSError, BrokenProgram):
                if error.input is not None:
                    path = context.store.keep_for_debugging(error.input)
                    error.message += f"\nThe input is kept in {path}"
            raise
