"""What differs between a search that is timed and one that is counted."""

import math
from abc import ABC, abstractmethod
from collections import deque

from stress.generate import MAX, Batch, Feedback, Plan, Schedule, Size
from stress.search.fuzzing.batch import BatchResult
from stress.search.fuzzing.tally import Tally

#: In a counted search, how many batches may be in flight, and so how late feedback comes.
WINDOW = 48
#: After this many repeats in a row, there is nothing new to find.
DRIED_UP = 5_000
#: Work done before the sanitized build starts, so that it never delays an easy fault.
SANITIZE_FROM_BATCH = 16
#: However slow they are, so many go first: each solution that they fail is spared the builds.
QUIET_BATCHES = 4
#: Likewise for the traced build. A shorter count would end before its feedback came.
TRACE_FROM_SECONDS, TRACE_FROM_BATCH, LEAST_TRACED_COUNT = 3, 24, 2_000
#: A search that will not reach so many cases is traced just once, after this part of its time.
FEWEST_CASES_TO_STEER, LATE_TRACE = 1_000, 0.8
#: The most of a timed search that tracing may take, and that the sanitizers may.
TRACING_SHARE, SANITIZING_SHARE = 0.25, 0.35
#: Among many slow solutions, the climb to the maximum size could take the whole search.
LONGEST_CLIMB_SECONDS = 10


class Pacing(ABC):
    is_reproducible: bool

    @property
    def is_building(self) -> bool:
        return False

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        #: Planned so far.
        self.batches = self.cases = 0

    def plan(self, pending: int, seconds: float) -> Batch | None:
        """None if no batch may be planned now, with so many still pending."""
        if batch := self._next(pending, seconds):
            self.batches += 1
            self.cases += len(batch.plan)
        return batch

    @abstractmethod
    def finished(self, number: int, result: BatchResult) -> None: ...

    @abstractmethod
    def may_sanitize(self, number: int, seconds: float, is_due: bool) -> bool: ...

    @abstractmethod
    def may_trace(self, number: int, seconds: float, is_due: bool) -> bool: ...

    @abstractmethod
    def _next(self, pending: int, seconds: float) -> Batch | None: ...


class _Builds:
    """One batch has them made, while the rest go on without."""

    def __init__(self) -> None:
        self._are_made, self._maker = False, -1

    @property
    def are_under_way(self) -> bool:
        return self._maker >= 0

    def allow(self, number: int, may_begin: bool, is_due: bool) -> bool:
        if self._are_made:
            return is_due
        if self._maker < 0 and may_begin:
            self._maker = number
        return number == self._maker

    def finished(self, number: int, were_used: bool) -> None:
        if number == self._maker:
            self._are_made, self._maker = were_used, -1


class TimedPacing(Pacing):
    is_reproducible = False

    def __init__(self, schedule: Schedule, tally: Tally, size: Size | None, budget: float) -> None:
        super().__init__(schedule)
        self._tally, self._size, self._budget = tally, size, budget
        self._sanitized, self._traced = _Builds(), _Builds()
        self._seconds = self._tracing = self._rechecking = 0.0
        #: By solution, the least that the slowest case of a batch took.
        self.quickest: dict[int, float] = {}

    @property
    def is_building(self) -> bool:
        return self._sanitized.are_under_way or self._traced.are_under_way

    def for_another(self, schedule: Schedule, tally: Tally) -> "TimedPacing":
        return TimedPacing(schedule, tally, self._size, self._budget)

    def finished(self, number: int, result: BatchResult) -> None:
        self._sanitized.finished(number, bool(result.sanitized))
        self._traced.finished(number, result.was_traced)
        self._seconds += result.seconds
        self._tracing += result.tracing
        self._rechecking += result.rechecking
        runs = result.performances.values()
        records = [*result.observations.records, *(one for each in runs for one in each.records)]
        seconds = 0.0
        for member, each in result.performances.items():
            if each.seconds:
                self.quickest[member] = min(each.seconds, self.quickest.get(member, math.inf))
                seconds = max(seconds, each.seconds - self.quickest[member])
        self._schedule.learn(result.plan, Feedback(records, result.leads, seconds, result.can_vary))

    def may_sanitize(self, number: int, seconds: float, is_due: bool) -> bool:
        may_begin = number >= SANITIZE_FROM_BATCH or (seconds > 1 and number >= QUIET_BATCHES)
        is_due = is_due and self._rechecking <= SANITIZING_SHARE * self._seconds
        return self._size == MAX or self._sanitized.allow(number, may_begin, is_due)

    def may_trace(self, number: int, seconds: float, is_due: bool) -> bool:
        may_begin = seconds > min(TRACE_FROM_SECONDS, max(1, self._budget / 10))
        # With few cases to spend, none could follow a lead: only the unrun lines are wanted.
        is_worth_it = self.cases * self._budget > FEWEST_CASES_TO_STEER * seconds
        is_due = is_due and (is_worth_it or not self._tracing)
        may_begin = may_begin and number >= QUIET_BATCHES
        may_begin = may_begin and (is_worth_it or seconds > LATE_TRACE * self._budget)
        is_due = is_due and self._tracing <= TRACING_SHARE * self._seconds
        return self._traced.allow(number, may_begin, is_due)

    def _next(self, pending: int, seconds: float) -> Batch | None:
        is_late = seconds > min(LONGEST_CLIMB_SECONDS, self._budget / 3)
        if is_late and not self._tally.reached_maximum:
            self._schedule.put_largest_first()
        return self._schedule.next_batch() if self._tally.repeats_in_a_row < DRIED_UP else None


class CountedPacing(Pacing):
    """Batches are added up in the order planned, and steer only those a fixed distance later.

    So the cases do not depend on the number of workers.
    """

    is_reproducible = True

    def __init__(self, schedule: Schedule, count: int) -> None:
        super().__init__(schedule)
        self._count = count
        self._feedback: deque[tuple[Plan, Feedback]] = deque()

    def finished(self, number: int, result: BatchResult) -> None:
        feedback = Feedback(result.observations.records, result.leads, 0, result.can_vary)
        self._feedback.append((result.plan, feedback))

    def may_sanitize(self, number: int, seconds: float, is_due: bool) -> bool:
        first = 1 if self._count < 40 * SANITIZE_FROM_BATCH else SANITIZE_FROM_BATCH
        return is_due and number >= first

    def may_trace(self, number: int, seconds: float, is_due: bool) -> bool:
        return is_due and self._count >= LEAST_TRACED_COUNT and number >= TRACE_FROM_BATCH

    def _next(self, pending: int, seconds: float) -> Batch | None:
        if self.cases >= self._count or pending >= WINDOW:
            return None
        if self.batches >= WINDOW:
            self._schedule.learn(*self._feedback.popleft())
        return self._schedule.next_batch(self._count - self.cases)
