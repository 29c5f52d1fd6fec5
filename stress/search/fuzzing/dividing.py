"""Divide each batch among the solutions, and decide which extra checks go with it.

In a timed search each solution has an equal share of the work. One that is over its share sits a
batch out, or runs only the start of it, so it never holds up a quick one.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from stress.explore import BATCH_SECONDS, Batch, Budget, Draws, Mutations, Streams
from stress.generate import MAX, SMALL
from stress.search.contestant import Contestant
from stress.search.context import Context
from stress.search.decision import FEWEST_INPUTS_IN_TIME
from stress.search.fuzzing.batch import Screening, Task
from stress.search.fuzzing.side_builds import Build, Side, SideBuilds
from stress.search.fuzzing.tally import DRIED_UP, Tally

#: A solution that is slow on one input of a batch is slow on the rest, which would stall a search.
LONGEST_BATCH_SECONDS = 2.0
#: Few inputs are large or a package's own, and each may be the only one to show a fault. So a
#: solution may borrow this many times its share for them.
BORROWING = 2
#: While other solutions are in the search, the time of a problem's own right ones counts so often.
SOLVER_WEIGHT = 4
AUDIT_EVERY = 64
#: No side build starts before this many batches and seconds, so that none delays an easy fault.
QUIET_BATCHES, QUIET_SECONDS = 4, 0.5
#: Tracing waits for a fifth of the time, or this long. Plain inputs find most faults sooner.
LATEST_TRACING_SECONDS = 3
#: In a counted search, the batches before the first sanitized and the first traced one. A shorter
#: count would end before its traces could teach anything.
SANITIZE_FROM_BATCH, TRACE_FROM_BATCH, LEAST_TRACED_COUNT = 16, 24, 2_000
#: The most of a solution's work that tracing may take, and that the sanitizers may.
TRACING_SHARE, SANITIZING_SHARE = 0.1, 0.35
#: One sanitized run may take this part of a timed search, or this long. Its limit is far higher.
SANITIZED_RUN_SHARE, SANITIZED_RUN_SECONDS = 0.1, 3.0


class Divider:
    def __init__(
        self, context: Context, contestants: Sequence[Contestant], streams: Streams, budget: Budget
    ) -> None:
        self._context, self._contestants = context, contestants
        self._streams, self._budget = streams, budget
        self.tallies = [Tally() for _ in contestants]
        is_accepted = context.assignment.is_accepted
        self._solvers = {n for n, each in enumerate(contestants) if is_accepted(each.path)}
        #: A clock ends that search, and only a checked input may be edited.
        self._may_seek_thresholds = context.source.can_validate and not (
            budget.is_counted or context.problem.is_dialogue
        )
        self.side_builds = SideBuilds(context.job)
        #: The seconds of all batches so far.
        self.work = 0.0

    @property
    def running(self) -> list[int]:
        """Return the numbers of the solutions that have not failed, and may meet a new input."""
        is_timed = not self._budget.is_counted
        return [
            number
            for number, each in enumerate(self._contestants)
            if each.is_in and not (is_timed and self.tallies[number].repeats_in_a_row >= DRIED_UP)
        ]

    @property
    def suspected(self) -> list[int]:
        """Return those that are not the problem's own right ones, or all if there are none."""
        running = self.running
        return [number for number in running if number not in self._solvers] or running

    @property
    def awaits_sanitizers(self) -> bool:
        """Tell whether a solution could have run under the sanitizers, and has not yet."""
        made = self.side_builds.made
        return any(
            not self.tallies[number].sanitized and made.get(build, True)
            for number, build in self._sanitized_builds()
        )

    def task_for(self, batch: Batch) -> Task:
        plan, ordinal, is_counted = batch.plan, batch.ordinal, self._budget.is_counted
        if not is_counted and batch.number >= QUIET_BATCHES:
            self.side_builds.advance(self._wanted_builds())
        # Where nothing is varied, traces only show which lines ran.
        is_due = ordinal.bit_count() == 1
        if self._streams.varies_small_inputs:
            is_due = isinstance(plan, Mutations) or len(plan) == 1 or ordinal % 4 == 2
        is_due &= self._context.settings.looks_inside
        if is_counted:
            count = self._context.settings.count or 0
            is_due &= count >= LEAST_TRACED_COUNT and batch.number >= TRACE_FROM_BATCH
        elif isinstance(plan, Mutations) and self._needs_recording():
            plan = Draws(plan.seeds, SMALL)
        screenings = {
            number: self._screening(number, batch, seconds, is_due)
            for number, seconds in self._allowances(batch)
        }
        return Task(
            plan,
            screenings,
            is_counted,
            skips_repeats=not (is_counted or batch.is_resent),
            audit=ordinal in (1, 8) or ordinal % AUDIT_EVERY == AUDIT_EVERY // 2,
            seeks_threshold=isinstance(plan, Mutations) and self._may_seek_thresholds,
        )

    def once_more(self, task: Task, number: int) -> Task:
        """Return the same batch for one solution, to be run as that solution now is."""
        contestant, old = self._contestants[number], task.screenings[number]
        new = self._screening(number, Batch(task.plan, SANITIZE_FROM_BATCH, 0), old.seconds, False)
        sanitizes = self._may_sanitize(contestant)
        new = replace(
            new,
            sanitized=old.sanitized * sanitizes,
            sanitizes_large=old.sanitizes_large and sanitizes,
        )
        return replace(task, screenings={number: new}, skips_repeats=False, audit=False)

    def _screening(self, number: int, batch: Batch, seconds: float, may_trace: bool) -> Screening:
        contestant, tally = self._contestants[number], self.tallies[number]
        program, share = contestant.program, self.work / len(self.running or [number])
        sanitizes = self._may_sanitize(contestant) and self._is_ready((Side.SANITIZED, program))
        if self._budget.is_counted:
            is_long = (self._context.settings.count or 0) >= 40 * SANITIZE_FROM_BATCH
            sanitizes &= batch.number >= (SANITIZE_FROM_BATCH if is_long else 1)
        else:
            sanitizes &= tally.rechecking <= SANITIZING_SHARE * share or not tally.sanitized
            may_trace &= tally.tracing <= TRACING_SHARE * share
        is_due = batch.ordinal % 4 == 1 or not (tally.sanitized or self._budget.is_counted)
        longest_run = max(SANITIZED_RUN_SECONDS, SANITIZED_RUN_SHARE * self._budget.seconds)
        return Screening(
            program,
            contestant.provisional_limits,
            contestant.cold,
            contestant.skips_doubtful,
            contestant.was_misjudged,
            seconds,
            tally.case_seconds,
            sanitized=math.ceil(len(batch.plan) / 3) if sanitizes and is_due else 0,
            sanitizes_large=sanitizes,
            sanitized_seconds=math.inf if self._budget.is_counted else longest_run,
            traced=may_trace and self._is_ready((Side.TRACED, program)),
            is_suspected=number in self.suspected,
        )

    def _allowances(self, batch: Batch) -> Iterator[tuple[int, float]]:
        """Yield the solutions that run this batch, each with the seconds that it may take."""
        # The batches in flight are not yet paid for, and each may hold one of its cases.
        flying = self._context.workers.capacity
        owing = {
            n: self.tallies[n].spent + flying * self.tallies[n].case_seconds for n in self.running
        }
        suspected = self.suspected
        for number in owing.keys() - suspected:
            if self.tallies[number].distinct >= FEWEST_INPUTS_IN_TIME:
                owing[number] *= SOLVER_WEIGHT
        share, least = self.work / len(owing), min(owing.values())
        plan = batch.plan
        is_rare = isinstance(plan, Draws) and (plan.size == MAX or plan.is_own_test)
        for number, spent in owing.items():
            may_borrow = is_rare and spent <= BORROWING * (share + LONGEST_BATCH_SECONDS)
            may_borrow &= number in suspected or not self.tallies[number].reached_maximum
            # Until all have run, nobody knows which is the quick one.
            is_quickest = spent == least and (spent > 0 or len(owing) == 1)
            if self._budget.is_counted or is_quickest or may_borrow:
                yield number, LONGEST_BATCH_SECONDS
            elif spent <= share:
                yield number, min(max(share - spent, 2 * BATCH_SECONDS), LONGEST_BATCH_SECONDS)

    def _is_ready(self, build: Build) -> bool:
        """A counted search has no clock to keep to, so it makes each build when it needs it."""
        return self._budget.is_counted or self.side_builds.made.get(build, False)

    def _needs_recording(self) -> bool:
        return self._context.source.redraws and not self._is_ready((Side.RECORDING, None))

    def _may_sanitize(self, contestant: Contestant) -> bool:
        is_wanted = self._context.job.sanitize and contestant.latent is None
        return is_wanted and contestant.program.language.sanitizable

    def _sanitized_builds(self) -> Iterator[tuple[int, Build]]:
        for number in self.suspected:
            if self._may_sanitize(contestant := self._contestants[number]):
                yield number, (Side.SANITIZED, contestant.program)

    def _wanted_builds(self) -> Iterator[Build]:
        if self._budget.elapsed < QUIET_SECONDS:
            return
        yield from (build for _, build in self._sanitized_builds())
        if self._budget.elapsed < min(LATEST_TRACING_SECONDS, max(1, self._budget.seconds / 5)):
            return
        if self._streams.varies_small_inputs and self._context.source.redraws:
            yield Side.RECORDING, None
        if self._context.settings.looks_inside:
            yield from ((Side.TRACED, self._contestants[each].program) for each in self.suspected)
