"""The executor's interface on top of Dask, which places the tasks and reruns a dead worker's."""

import asyncio
import time
import uuid
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from distributed import KilledWorker

from stress.cluster.connection import CONNECT_SECONDS, connect
from stress.cluster.messages import Order, Resend
from stress.cluster.packing import Packer
from stress.cluster.relay import dismiss, relay
from stress.confirm.bench import Bench, Job
from stress.confirm.executor import Executor, Item
from stress.errors import StressError

T = TypeVar("T")

#: One task runs, one waits on the worker, and the others are on their way there or back.
TASKS_PER_THREAD = 4
#: How long a cluster that has lost every worker is given to replace one.
DESERTED_SECONDS = 20


class ClusterExecutor(Executor):
    """Each task is a coroutine in the Dask client's own thread."""

    def __init__(self, address: str, job: Job) -> None:
        self._packer = Packer(job)
        self._client = connect(address)
        self._lost = StressError(f"the connection to the scheduler at {address} was lost")
        self._tickets = count()
        self._flying: dict[Future[bytes], int] = {}
        self._times_needed: Counter[str] = Counter()
        self.capacity = TASKS_PER_THREAD
        self._watch = self._start(self._watch_workers())
        try:
            self._greet()
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[Bench, Item], object], item: Item) -> int:
        order = self._packer.order(function, item)
        self._times_needed.update(order.needs)
        if any(self._times_needed[name] <= self.capacity for name in order.needs):
            order = self._packer.with_parcels(order)
        ticket = self._flying[self._start(self._deliver(order))] = next(self._tickets)
        return ticket

    def collect(self, timeout: float | None = None) -> tuple[int, Any] | None:
        if not self._flying:
            return None
        done, _ = wait([*self._flying, self._watch], timeout, FIRST_COMPLETED)
        if not done:
            return None
        # The watch ends only by raising.
        first = min(done, key=lambda each: self._flying.get(each, -1))
        reply = self._outcome(first)
        return self._flying.pop(first), self._packer.result(reply)

    def cancel(self) -> None:
        for task in self._flying:
            task.cancel()
        self._flying.clear()

    def close(self) -> None:
        self.cancel()
        self._watch.cancel()
        # Workers that cannot be told stop their programs by themselves, a little later.
        with suppress(Exception):
            self._start(self._dismiss_workers()).result(CONNECT_SECONDS)
        with suppress(OSError):
            self._client.close()

    def _greet(self) -> None:
        """Starts every worker's child before the clock does, and shows up a worker that is unfit.

        One that is busy with somebody else's work is not waited for.
        """
        threads = self._client.nthreads()
        self._make_room(threads)
        order = self._packer.with_parcels(self._packer.order(_nothing, None))
        workers = [worker for worker, number in threads.items() for _ in range(number)]
        greetings = [self._start(self._deliver(order, worker)) for worker in workers]
        done, late = wait(greetings, CONNECT_SECONDS)
        for greeting in late:
            greeting.cancel()
        for greeting in done:
            self._packer.result(self._outcome(greeting))

    def _start(self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._client.loop.asyncio_loop)

    def _outcome(self, task: Future[bytes]) -> bytes:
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

    async def _deliver(self, order: Order, worker: str | None = None) -> bytes:
        while True:
            key = f"stress-{uuid.uuid4().hex}"
            place = {"workers": [worker], "allow_other_workers": True} if worker else {}
            future = self._client.submit(relay, order, key, key=key, **place)
            try:
                reply: bytes | Resend = await future
            finally:
                future.release()
            if isinstance(reply, bytes):
                return reply
            order, worker = self._packer.with_parcels(order), reply.worker

    async def _watch_workers(self) -> bytes:
        last_seen = time.monotonic()
        while time.monotonic() - last_seen < DESERTED_SECONDS:
            await asyncio.sleep(1)
            if threads := await self._client.nthreads():
                self._make_room(threads)
                last_seen = time.monotonic()
        raise StressError(f"every worker has gone, and none came back in {DESERTED_SECONDS} s")

    def _make_room(self, threads: dict[str, int]) -> None:
        """It never shrinks, since callers count on room for the tasks already in flight."""
        self.capacity = max(self.capacity, TASKS_PER_THREAD * sum(threads.values()))

    async def _dismiss_workers(self) -> None:
        if self._client.status == "running":
            await self._client.run(dismiss, self._packer.session, on_error="ignore")


def _nothing(bench: Bench, item: None) -> None:
    """The task that only gets a worker ready."""
