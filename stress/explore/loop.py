"""Take a batch, have a worker run it, and offer its best inputs to the corpus.

The open stream that is furthest behind its share goes next. A timed search measures what each
batch cost. A counted one uses the streams' own estimates, and learns from each batch a fixed
number of batches later. So its seed alone fixes every input, with any number of workers.
"""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol, TypeVar

from stress.explore.budget import Budget
from stress.explore.corpus import Entry
from stress.explore.plans import Draws, Plan
from stress.explore.streams import MODEST_SCALE, Stream, Streams
from stress.inputs import Source
from stress.judge import Judge
from stress.workers import Workers

#: A batch is long enough to hide the cost of a message, and short enough to stop promptly.
BATCH_SECONDS = 0.06
SMALL_CASE_SECONDS = 0.001
FIRST_BATCH, MOST_PER_BATCH = 4, 512
#: The first batches start every program. Charged in full, their stream would not run again.
STARTING_BATCHES, STARTING_SECONDS, LONGEST_START_SECONDS = 3, 0.1, 1.0
#: Streams open sooner in a search that is shorter than this.
SHORT_SEARCH_SECONDS, SHORT_SEARCH_STEPS = 10, 2_000
#: A smaller count opens no costly stream any sooner, so that a run of a few cases stays quick.
LEAST_STEPS_FOR_LARGE = 250
#: In a counted search, this many batches may be in flight, and feedback comes this much later.
WINDOW = 48


@dataclass(frozen=True)
class Feedback:
    entries: Sequence[Entry]
    #: What the batch's inputs cost. Builds and extra checks are left out.
    seconds: float


class _Result(Protocol):
    @property
    def feedback(self) -> Feedback: ...


Task = TypeVar("Task")
Result = TypeVar("Result", bound=_Result)


@dataclass
class _Account:
    stream: Stream
    case_seconds: float
    spent: float = 0.0
    batches: int = 0


@dataclass(frozen=True)
class Batch:
    plan: Plan
    #: How many batches came before it, in all and in its own stream.
    number: int
    ordinal: int
    #: Whether it was sent once before, and dropped when the search paused.
    is_resent: bool = False


class Loop:
    def __init__(self, streams: Streams, table: Sequence[Stream], budget: Budget) -> None:
        self._streams, self._budget = streams, budget
        self._accounts = [_Account(each, each.cost * SMALL_CASE_SECONDS) for each in table]
        pace = min(1, budget.seconds / SHORT_SEARCH_SECONDS)
        self._cheap_pace = min(pace, budget.steps / SHORT_SEARCH_STEPS)
        self._pace = min(pace, max(budget.steps, LEAST_STEPS_FOR_LARGE) / SHORT_SEARCH_STEPS)
        self._spent = 0.0
        #: The latest stream's work divided by its share. All open streams stay close to this.
        self._level = 0.0
        self._planned = 0
        #: The batches that have no result yet, with their accounts and estimated costs.
        self._pending: dict[int, tuple[Batch, _Account, float]] = {}
        self._unlearnt: deque[Sequence[Entry]] = deque()

    def run(
        self,
        workers: Workers[Source, Judge],
        function: Callable[[Source, Judge, Task], Result],
        task_for: Callable[[Batch], Task],
        stop: Callable[[], bool],
        has_enough: Callable[[], bool] = lambda: False,
    ) -> Generator[tuple[Task, Result], None, None]:
        """`stop` drops the batches in flight, and `has_enough` only ends the planning of new ones.

        Closing this leaves the workers idle. A later call goes on with the batches it dropped.
        """
        numbers: dict[int, int] = {}

        def tasks() -> Iterator[Task | None]:
            dropped = deque(batch for batch, _, _ in self._pending.values())
            while not has_enough():
                if dropped:
                    old = dropped.popleft()
                    batch: Batch | None = Batch(old.plan, old.number, old.ordinal, is_resent=True)
                else:
                    batch = self._next_batch()
                if batch:
                    numbers[id(task := task_for(batch))] = batch.number
                yield task if batch else None

        results = workers.stream(function, tasks(), ordered=self._budget.is_counted, stop=stop)
        with closing(results):
            for task, result in results:
                self._finish(numbers.pop(id(task)), result.feedback)
                yield task, result

    def _next_batch(self) -> Batch | None:
        if self._budget.is_counted:
            if self._budget.steps <= 0 or len(self._pending) >= WINDOW:
                return None
            if self._planned >= WINDOW:
                self._learn(self._unlearnt.popleft())
        account, plan = self._take()
        if not (account.batches or account.stream.after):
            # A stream that opens late is not owed the time before, or it would crowd out the rest.
            account.spent = account.stream.share * self._level
        self._level = account.spent / account.stream.share
        batch, each = Batch(plan, self._planned, account.batches), account.case_seconds
        if self._budget.is_counted and isinstance(plan, Draws) and plan.size.scale:
            each = min(each, plan.size.scale * SMALL_CASE_SECONDS)
        estimate = len(plan) * each
        self._pending[batch.number] = batch, account, estimate
        self._planned += 1
        account.batches += 1
        self._charge(account, estimate)
        self._budget.charge(len(plan))
        return batch

    def _take(self) -> tuple[_Account, Plan]:
        while True:
            running = [each.stream for each in self._accounts]
            due = [each for each in self._accounts if each.stream.after not in running]
            open_ones = [each for each in due if self._is_open(each.stream)] or due
            account = min(open_ones, key=lambda each: each.spent / each.stream.share)
            most = min(
                self._budget.steps,
                MOST_PER_BATCH,
                FIRST_BATCH << min(account.batches, 10),
                max(1, round(BATCH_SECONDS / account.case_seconds)),
            )
            if (plan := self._streams.take(account.stream, int(most))) is not None:
                return account, plan
            self._accounts.remove(account)
            for later in (each for each in self._accounts if each.stream.after is account.stream):
                later.spent, later.case_seconds = account.spent, account.case_seconds

    def _is_open(self, stream: Stream) -> bool:
        pace = self._cheap_pace if stream.cost <= MODEST_SCALE else self._pace
        return stream.opens * pace <= self._spent

    def _finish(self, number: int, feedback: Feedback) -> None:
        batch, account, estimate = self._pending.pop(number)
        if self._budget.is_counted:
            self._unlearnt.append(feedback.entries)
            return
        self._learn(feedback.entries)
        seconds = feedback.seconds
        if batch.ordinal < STARTING_BATCHES and not (account.stream.opens or account.stream.after):
            seconds = min(seconds, max(STARTING_SECONDS, seconds - LONGEST_START_SECONDS))
        self._charge(account, seconds - estimate)
        # The mean is geometric, so that one slow batch does not keep the next ones small.
        account.case_seconds = math.sqrt(
            account.case_seconds * max(seconds, 1e-6) / len(batch.plan)
        )

    def _learn(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._streams.corpus.offer(entry)

    def _charge(self, account: _Account, seconds: float) -> None:
        account.spent += seconds
        self._spent = max(0, self._spent + seconds)
