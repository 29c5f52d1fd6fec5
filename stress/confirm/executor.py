"""Where work runs: the small interface that the local pool and the cluster share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Self, TypeVar

from stress.confirm.bench import Bench

Item = TypeVar("Item")
Result = TypeVar("Result")


class Executor(ABC):
    """Runs module-level functions on workers that each hold a bench.

    The task of a worker that dies is run again. A task's exception is raised by `collect`.
    """

    #: How many tasks in flight keep every worker busy.
    capacity: int

    @abstractmethod
    def submit(self, function: Callable[[Bench, Item], object], item: Item) -> int:
        """Returns the task's ticket."""

    @abstractmethod
    def collect(self, timeout: float | None = None) -> tuple[int, Any] | None:
        """A finished task's ticket and result, or None if the time is up."""

    @abstractmethod
    def cancel(self) -> None:
        """Forgets every task not yet collected, so that this machine is quiet on return."""

    @abstractmethod
    def close(self) -> None:
        """Stops the workers and their programs."""

    def map(
        self, function: Callable[[Bench, Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        """Results in the items' order. Close it, or finish it, before submitting anything else."""
        remaining = iter(items)
        tickets: list[int] = []
        done: dict[int, Result] = {}
        try:
            while True:
                room = self.capacity - len(tickets) + len(done)
                tickets += [self.submit(function, item) for item in islice(remaining, room)]
                if not tickets:
                    return
                if tickets[0] in done:
                    yield done.pop(tickets.pop(0))
                elif finished := self.collect():
                    done[finished[0]] = finished[1]
        finally:
            if tickets:
                self.cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
