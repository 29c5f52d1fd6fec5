"""Workers on top of Dask, which places the tasks and reruns a dead worker's."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from distributed import KilledWorker

from stress.cluster.connection import CONNECT_SECONDS, connect
from stress.cluster.packing import Packer
from stress.cluster.relay import dismiss
from stress.cluster.sending import DASK_TASKS_PER_THREAD, ORDERS_PER_TASK, PendingOrder, Sender
from stress.errors import StressError
from stress.inputs import Source
from stress.job import Job
from stress.judge import Judge
from stress.run import sandbox
from stress.workers import Workers

T = TypeVar("T")

#: Enough for every task, and for one more to be full when it sets out.
TASKS_PER_THREAD = ORDERS_PER_TASK * (DASK_TASKS_PER_THREAD + 1)


class ClusterWorkers(Workers[Source, Judge]):
    are_local = False

    def __init__(self, address: str, job: Job) -> None:
        self._packer = Packer(job)
        self._client = connect(address)
        self._loop: asyncio.AbstractEventLoop = self._client.loop.asyncio_loop
        self._sender = Sender(self._client, self._packer.with_bundles)
        self._lost = StressError(f"the connection to the scheduler at {address} was lost")
        self._tickets = count()
        self._flying: dict[Future[bytes], int] = {}
        self._times_needed: Counter[str] = Counter()
        self._watch: Future[bytes] = self._start(self._sender.watch_workers())
        try:
            self._start_children()
        except BaseException:
            self.close()
            raise
        self._make_room()

    def _submit(self, function: Callable[..., object], item: object) -> int:
        order = self._packer.order(function, item)
        self._times_needed.update(order.needs)
        if any(self._times_needed[name] <= self.capacity for name in order.needs):
            order = self._packer.with_bundles(order)
        pending = PendingOrder(order, Future())
        ticket = self._flying[pending.reply] = next(self._tickets)
        self._loop.call_soon_threadsafe(self._sender.take, pending)
        return ticket

    def _collect(self, timeout: float) -> tuple[int, Any] | None:
        self._make_room()
        if not self._flying:
            return None
        done, _ = wait([*self._flying, self._watch], timeout, FIRST_COMPLETED)
        if not done:
            return None
        # The watch ends only by raising.
        first = min(done, key=lambda each: self._flying.get(each, -1))
        reply = self._outcome(first)
        return self._flying.pop(first), self._packer.result(reply)

    def _cancel(self) -> None:
        for task in self._flying:
            task.cancel()
        self._flying.clear()
        self._loop.call_soon_threadsafe(self._sender.drop_everything)

    def close(self) -> None:
        self._cancel()
        self._watch.cancel()
        # Workers that cannot be told stop their programs by themselves, a little later.
        with suppress(Exception):
            self._start(self._dismiss_workers()).result(CONNECT_SECONDS)
        with suppress(OSError):
            self._client.close()

    def _start_children(self) -> None:
        """Starts every worker's child before the clock does, and shows up a worker that is unfit.

        One that is busy with somebody else's work is not waited for.
        """
        threads = self._outcome(self._start(self._sender.count_threads()))
        order = self._packer.with_bundles(self._packer.order(_get_ready, ()))
        workers = [worker for worker, number in threads.items() for _ in range(number)]
        starts = [self._start(self._sender.deliver([order], worker)) for worker in workers]
        done, late = wait(starts, CONNECT_SECONDS)
        for start in late:
            start.cancel()
        lacks = (self._packer.result(self._outcome(start)[0]) for start in done)
        self.shortcoming = max(lacks, default="")

    def _start(self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def _outcome(self, task: Future[T]) -> T:
        try:
            return task.result()
        except KilledWorker:
            raise StressError(
                "several workers died on the same cases. Are their machines out of memory?"
            ) from None
        except StressError:
            raise
        except (CancelledError, OSError):
            raise self._lost from None
        except Exception as error:
            if self._client.status != "running":
                raise self._lost from None
            raise StressError(
                f"a worker could not take its task: {error!r}. Is the same stress installed on it?"
            ) from None

    def _make_room(self) -> None:
        """For workers that join. It never shrinks, since the tasks in flight must still fit."""
        self.capacity = TASKS_PER_THREAD * self._sender.threads

    async def _dismiss_workers(self) -> None:
        if self._client.status == "running":
            await self._client.run(dismiss, self._packer.session, on_error="ignore")


def _get_ready(source: Source, judge: Judge, item: object) -> str:
    return sandbox.shortcoming()
