"""Workers on this machine. Where they can be forked, they start at once."""

import pickle
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from multiprocessing.connection import wait
from typing import Any

from stress.errors import StressError
from stress.garbage import collect_garbage_rarely
from stress.run import Channel, Child, can_fork
from stress.workers.shipping import dumps_by_value
from stress.workers.workers import Item, State, Workers

#: A task that has killed this many workers is itself the cause.
MOST_DEATHS = 3
#: A worker this close to done is worth waiting for: its programs stay warm.
GRACE_SECONDS = 0.1


@dataclass
class _Task:
    ticket: int
    function: Callable[..., object]
    item: object
    deaths: int = 0


class LocalWorkers(Workers[*State]):
    """Each starts when there is first work for it, and opens its own state."""

    def __init__(
        self,
        open_state: Callable[[], AbstractContextManager[tuple[*State]]],
        capacity: int = 1,
        may_fork: bool = True,
        quiet: bool = False,
    ) -> None:
        self.capacity, self._open_state = capacity, open_state
        self._quiet = quiet
        self._forks = may_fork and can_fork()
        self._tasks: dict[Child, _Task | None] = {}
        self._waiting: deque[_Task] = deque()
        self._tickets = count()

    def close(self) -> None:
        self._waiting.clear()
        self._stop(list(self._tasks))

    def begin(self, function: Callable[[*State, Item], object], item: Item) -> None:
        """Start a task that nobody waits for. Do not mix this with `stream`."""
        self._submit(function, item)

    def finished(self) -> list[Any]:
        """Return the result of such a task, if one has ended."""
        return [done[1]] if (done := self._collect(0)) else []

    def _submit(self, function: Callable[..., object], item: object) -> int:
        task = _Task(next(self._tickets), function, item)
        self._waiting.append(task)
        self._dispatch()
        return task.ticket

    def _collect(self, timeout: float) -> tuple[int, Any] | None:
        while busy := {child.channel: (child, t) for child, t in self._tasks.items() if t}:
            if not (ready := wait(list(busy), timeout)):
                break
            child, task = next(busy[channel] for channel in busy if channel is ready[0])
            try:
                succeeded, result = child.channel.recv()
            except (EOFError, OSError):
                self._replace(child, task)
                self._dispatch()
                continue
            self._tasks[child] = None
            if not succeeded:
                raise result
            self._dispatch()
            return task.ticket, result
        return None

    def _cancel(self) -> None:
        self._waiting.clear()
        deadline = time.monotonic() + GRACE_SECONDS
        with suppress(StressError):
            while self._collect(max(0, deadline - time.monotonic())):
                pass
        self._waiting.clear()
        self._stop([child for child, task in self._tasks.items() if task])

    def _dispatch(self) -> None:
        while self._waiting:
            child = next((each for each, task in self._tasks.items() if task is None), None)
            if child is None and len(self._tasks) == self.capacity:
                return
            others = (each.channel for each in self._tasks)
            child = child or Child(self._main, self._forks, others, self._quiet)
            task = self._tasks[child] = self._waiting.popleft()
            try:
                child.channel.send((task.function, task.item))
            except OSError:
                self._replace(child, task)

    @cached_property
    def _main(self) -> Callable[[Channel], None]:
        return partial(
            _serve, self._open_state if self._forks else dumps_by_value(self._open_state)
        )

    def _replace(self, child: Child, task: _Task) -> None:
        self._stop([child])
        task.deaths += 1
        if task.deaths == MOST_DEATHS:
            raise StressError(
                f"{MOST_DEATHS} workers died on the same cases. Is the machine out of memory, "
                "or does the reference function crash Python?"
            )
        self._waiting.appendleft(task)

    def _stop(self, children: list[Child]) -> None:
        for child in children:
            del self._tasks[child]
            child.ask_to_stop()
        for child in children:
            child.wait()


def holding(*state: *State) -> Callable[[], AbstractContextManager[tuple[*State]]]:
    """For workers whose state needs no opening."""
    return partial(nullcontext, state)  # type: ignore[return-value]


def _serve(open_state: Any, channel: Channel) -> None:
    collect_garbage_rarely()
    state = None
    with ExitStack() as resources:
        while True:
            function, item = channel.recv()
            try:
                if state is None:
                    opener = open_state if callable(open_state) else pickle.loads(open_state)
                    state = resources.enter_context(opener())
                reply = True, function(*state, item)
            except (StressError, OSError) as error:
                reply = False, error
            except Exception:
                reply = False, RuntimeError(f"a worker failed:\n{traceback.format_exc()}")
            channel.send(reply)
