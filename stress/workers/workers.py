"""Where work runs: the interface that this machine's workers and a cluster share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Any, Generic, Self, TypeVar, TypeVarTuple

State = TypeVarTuple("State")
Item = TypeVar("Item")
Result = TypeVar("Result")

POLL_SECONDS = 0.05


class Workers(ABC, Generic[*State]):
    """Each calls module-level functions with its own state and an item.

    The task of a worker that dies is run again. A task's exception is raised by `stream`.
    """

    #: How many tasks in flight keep every worker busy.
    capacity: int
    #: Whether their processors are this machine's, so that their timings count.
    are_local = True
    #: Why programs are not fully confined on some other machine, if they are not.
    shortcoming = ""

    def stream(
        self,
        function: Callable[[*State, Item], Result],
        items: Iterable[Item | None],
        *,
        ordered: bool = False,
        stop: Callable[[], bool] = bool,
    ) -> Generator[tuple[Item, Result], None, None]:
        """Each item with its result. Items are taken only as workers come free, so later ones may
        depend on earlier results: None means that there is no other until a result is in.

        Ending or closing it drops the tasks in flight, and leaves the workers idle.
        """
        remaining = iter(items)
        flying: dict[int, Item] = {}
        done: dict[int, Result] = {}
        try:
            while not stop():
                while len(flying) - len(done) < self.capacity:
                    if (item := next(remaining, None)) is None:
                        break
                    flying[self._submit(function, item)] = item
                if not flying:
                    return
                ticket = next(iter(flying if ordered else done), None)
                if ticket is not None and ticket in done:
                    yield flying.pop(ticket), done.pop(ticket)
                elif finished := self._collect(POLL_SECONDS):
                    done[finished[0]] = finished[1]
        finally:
            if flying:
                self._cancel()

    def map(
        self, function: Callable[[*State, Item], Result], items: Iterable[Item]
    ) -> list[Result]:
        with closing(self.stream(function, items, ordered=True)) as results:
            return [result for _, result in results]

    def call(self, function: Callable[[*State, Item], Result], item: Item) -> Result:
        return self.map(function, [item])[0]

    @abstractmethod
    def close(self) -> None:
        """Stops the workers and their programs."""

    @abstractmethod
    def _submit(self, function: Callable[..., object], item: object) -> int:
        """Returns the task's ticket."""

    @abstractmethod
    def _collect(self, timeout: float) -> tuple[int, Any] | None:
        """A finished task's ticket and result, or None if the time is up."""

    @abstractmethod
    def _cancel(self) -> None:
        """Forgets every task not yet collected, so that this machine is quiet on return."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
