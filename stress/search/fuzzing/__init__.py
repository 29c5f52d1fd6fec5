"""The search: keeps the workers fed with batches, and stops them to look into each suspect."""

import math
import time
from collections.abc import Iterator, Sequence, Sized
from contextlib import closing
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from stress.describe.block import unprinted_counts
from stress.errors import BrokenProgram, StressError
from stress.generate import NO_HINTS, SMALL, Batch, Hints, Mutations, Recipe, Schedule
from stress.run import numbers_in, words_in
from stress.search.accepted import cross_check, require_majority
from stress.search.contestant import Contestant, enter, report_on, still_in
from stress.search.context import Context
from stress.search.drafted import UnusableDraft
from stress.search.fuzzing.batch import BatchResult, Screening, Task, run_batch
from stress.search.fuzzing.lane import Lane
from stress.search.fuzzing.observe import fingerprint
from stress.search.fuzzing.pacing import CountedPacing, TimedPacing
from stress.search.fuzzing.saved import try_samples, try_saved_cases
from stress.search.fuzzing.signals import Lines
from stress.search.fuzzing.tally import Tally
from stress.search.fuzzing.tried import require_varied_inputs, tried_by
from stress.search.inquiry import investigate
from stress.search.results import NeverRun, Report

AUDIT_EVERY = 64
MOST_LITERALS = 200
#: Builds do not count towards the time, but how long they took is known only afterwards.
BUILDING_PATIENCE = 20
#: With a doubtful failure in hand, a proven one is sought for this part of the time.
DOUBTFUL_SHARE = 1 / 3


def fuzz(context: Context, solutions: Sequence[Path], saved_first: bool = True) -> Report:
    contestants = enter(context, solutions)
    for each in still_in(contestants) if solutions else ():
        if context.judge.is_reference(each.program):
            each.error = f"{each.path} is the reference, or a copy of it: name another solution"
    search = _Search(context, contestants)
    try:
        search.run(saved_first)
    except KeyboardInterrupt:
        return search.report(interrupted=True)
    except BrokenProgram as error:
        if error.input is not None and not context.source.complaint(error.input):
            require_majority(context, error.input)
        for each in contestants:
            if (found := each.finding or each.latent) and found.path:
                verdict = found.judgement.verdict
                error.message += f"\nBefore that, {each.path} got {verdict} on {found.path}"
        raise
    report = search.report(context.settings.abandon())
    if still_in(contestants) and report.coverage and set(report.coverage.answers) == {"empty"}:
        context.judge.require_some_answer()
    return report


class _Search:
    def __init__(self, context: Context, contestants: list[Contestant]) -> None:
        self._context, self._contestants = context, contestants
        settings, description = context.settings, context.source.drawn_from
        self._seconds = settings.search_seconds
        notice = context.progress.notice
        if not context.source.makes_inputs:
            context.source.make(())  # It says what is missing.
        has_sizes = context.source.has_sizes
        if has_sizes and still_in(contestants):
            # Builds it once, for all workers, and refuses a size that cannot be.
            context.progress.status("drawing a first input")
            size = settings.size if settings.size and settings.size.pins else SMALL
            context.source.make([Recipe(0, size)])
        if settings.size is not None and description is None and not has_sizes:
            notice("--size has no effect here: the generator chooses its own sizes.")
        for count, field in (
            unprinted_counts(description.block)
            if description and not context.source.is_guessed
            else ()
        ):
            notice(f"{count} is never printed, so {field} runs to the end of the input.")
        is_timed, pace = settings.count is None, min(1, self._seconds / 10)
        hints = _literals(context, contestants) if settings.looks_inside else NO_HINTS
        # Changed draws can break a rule that a generator keeps by luck, such as distinct values.
        redraws = context.source.redraws and context.source.can_validate and settings.looks_inside
        schedule = Schedule(
            description, settings.seed, settings.size, is_timed, pace, has_sizes, hints, redraws
        )
        tally = Tally()
        pacing = (
            TimedPacing(schedule, tally, settings.size, self._seconds)
            if settings.count is None
            else CountedPacing(schedule, settings.count)
        )
        self._lanes = [Lane(0, dict(enumerate(contestants)), schedule, tally, pacing)]
        self._lines: dict[int, Lines] = {}
        self._started, self._paused = time.monotonic(), 0.0

    def run(self, saved_first: bool) -> None:
        context, contestants, tally = self._context, self._contestants, self._lanes[0].tally
        if still_in(contestants):
            _ = context.judge.fingerprint  # Builds the reference once, for all workers.
            try_samples(context, contestants)
        if saved_first and still_in(contestants):
            tally.saved, tally.saved_left = try_saved_cases(context, contestants, self._seconds)
        for contestant in contestants:
            cross_check(context, contestant)
        self._started = time.monotonic()
        while still_in(contestants) and (suspicious := self._until_suspects()):
            for each in suspicious:
                self._absorb(*each)
        unfailed = [each for each in still_in(contestants) if not each.doubtful]
        if unfailed and not tally.cases and not context.settings.abandon():
            if tally.left_out:
                raise UnusableDraft(
                    "the draft is wrong: the reference failed on all of its inputs. "
                    "Write it out with `stress new`, and correct it"
                )
            raise StressError(f"no case finished in {self._seconds:g} s: give it more --time")

    def report(self, interrupted: bool) -> Report:
        """What it says was tried holds for every solution that passed."""
        context = self._context
        for lane in self._lanes:
            for number, contestant in lane.still_in.items():
                contestant.cases = lane.tally.cases + lane.tally.saved
                if (lines := self._lines.get(number)) and lines.unrun:
                    contestant.never_run = NeverRun(tuple(sorted(lines.unrun)), lines.inputs)
                if not (interrupted or contestant.latent or contestant.doubtful):
                    require_varied_inputs(context, lane.tally)
                    is_alone = len(self._contestants) == 1
                    contestant.tried = tried_by(context, contestant, lane.tally, is_alone)
        passing = [lane.tally for lane in self._lanes if lane.still_in]
        tally = min(passing, key=attrgetter("cases"), default=self._lanes[0].tally)
        has_sizes = context.source.has_sizes or context.source.drawn_from is not None
        coverage = tally.coverage(
            has_maximum=has_sizes and context.settings.size is None,
            checker_alone=bool(passing) and context.judge.checker.judges_without_answer,
        )
        if context.problem.reference is None:  # The solver stood in for nobody.
            coverage = replace(coverage, solver_from=None)
        report = report_on(
            context, "fuzz", self._contestants, tally.cases + tally.saved, self._searched()
        )
        return replace(report, coverage=coverage, interrupted=interrupted)

    def _searched(self) -> float:
        return time.monotonic() - self._started - self._paused

    def _must_stop(self) -> bool:
        """The first batch is waited for, so that an endless generator or reference is named."""
        tally = self._lanes[0].tally
        if all(each.skips_doubtful for each in still_in(self._contestants)):
            return (
                self._searched() >= DOUBTFUL_SHARE * self._seconds
                or self._context.settings.abandon()
            )
        is_late = self._searched() >= self._seconds and tally.cases + tally.left_out > 0
        if is_late and any(lane.still_in and lane.pacing.is_building for lane in self._lanes):
            is_late = self._searched() >= self._seconds + BUILDING_PATIENCE
        return is_late or self._context.settings.abandon()

    def _until_suspects(self) -> list[tuple[Task, BatchResult]]:
        """Leaves the workers idle. Empty once the search is over.

        Batches in flight are waited for if other solutions need them, as they may be dear.
        """
        is_ordered = self._lanes[0].pacing.is_reproducible
        suspicious: list[tuple[Task, BatchResult]] = []
        unsuspected = {number for lane in self._lanes for number in lane.still_in}
        stream = self._context.workers.stream(
            run_batch, self._tasks(suspicious), ordered=is_ordered, stop=self._must_stop
        )
        with closing(stream):
            for task, result in stream:
                if suspects := {n for n, each in result.performances.items() if each.suspect}:
                    suspicious.append((task, result))
                    unsuspected -= suspects
                    if is_ordered or not unsuspected:
                        break
                else:
                    self._absorb(task, result)
                    self._show_progress()
        return suspicious

    def _tasks(self, suspicious: Sized) -> Iterator[Task | None]:
        # Batches that were dropped for a suspect go again, to whichever solutions are left.
        dropped = [(lane, *each) for lane in self._lanes for each in lane.pending.items()]
        for lane, number, batch in dropped:
            if lane.still_in and not suspicious:
                yield replace(self._task(lane, number, batch), skip_repeats=False)
        while not suspicious:
            yield self._next_task()

    def _next_task(self) -> Task | None:
        for lane in sorted(self._lanes, key=attrgetter("committed")):
            number = lane.pacing.batches
            if lane.still_in and (planned := lane.pacing.plan(len(lane.pending), self._searched())):
                lane.pending[number] = planned
                return self._task(lane, number, planned)
        return None

    def _task(self, lane: Lane, number: int, batch: Batch) -> Task:
        context, pacing, ordinal, seconds = (
            self._context,
            lane.pacing,
            batch.ordinal,
            self._searched(),
        )

        def may_sanitize(is_due: bool) -> bool:
            return context.job.sanitize and pacing.may_sanitize(number, seconds, is_due)

        # Where no lead can be followed, only the lines that ran are of interest.
        is_due = ordinal.bit_count() == 1
        if lane.schedule.uses_leads:
            is_due = isinstance(batch.plan, Mutations) or len(batch.plan) == 1 or ordinal % 4 == 2
        traced = context.settings.looks_inside and pacing.may_trace(number, seconds, is_due)
        return Task(
            lane.number,
            number,
            batch.plan,
            {member: _screening(each) for member, each in lane.still_in.items()},
            audit=ordinal in (1, 8) or ordinal % AUDIT_EVERY == AUDIT_EVERY // 2,
            sanitized=math.ceil(len(batch.plan) / 3) if may_sanitize(ordinal % 4 == 1) else 0,
            sanitize_large=may_sanitize(True),
            traced=traced,
            wants_leads=traced and lane.schedule.uses_leads,
            skip_repeats=not pacing.is_reproducible,
            may_stop_early=not pacing.is_reproducible,
        )

    def _absorb(self, task: Task, result: BatchResult) -> None:
        lane = self._lanes[task.lane]
        plain_seconds = result.seconds - result.tracing - result.rechecking
        # What a suspect took is no reason to give the others less of that stream.
        own = sum(each.spent for each in result.performances.values() if each.suspect)
        plain_seconds = max(plain_seconds - own, plain_seconds / (1 + len(result.performances)))
        lane.schedule.finished(lane.pending.pop(task.number), plain_seconds)
        lane.charge_for(result)
        self._paused += result.building / self._context.workers.capacity
        last = max((each.position + 1 for each in result.performances.values()), default=0)
        try:
            for number in result.performances:
                self._follow_up(task, number, result)
        finally:
            counted = result.cases if still_in(self._contestants) else min(last, result.cases)
            lane.tally.add(result, counted)
        lane.pacing.finished(task.number, result)
        while another := lane.split_off(len(self._lanes)):
            self._lanes.append(another)

    def _follow_up(self, task: Task, number: int, result: BatchResult) -> None:
        """After a suspicion is cleared, the rest of its batch is still owed to that solution."""
        context, contestant = self._context, self._contestants[number]
        if number in result.unsanitizable:
            contestant.warn("It does not build with the sanitizers, so they were not used.")
        while True:
            performance = result.performances[number]
            contestant.used(performance.seconds, performance.megabytes)
            if performance.slowest_small_pass is not None:
                contestant.cutoff.passed(performance.slowest_small_pass)
            if performance.lines:
                self._lines[number] = performance.lines.joined(self._lines.get(number))
            if performance.suspect is None or not contestant.is_in:
                return
            case, judgement = performance.suspect
            began, program = time.monotonic(), contestant.program
            held = contestant.latent, contestant.doubtful
            # An earlier suspect may since have changed how it is run.
            asked, now = task.screenings[number], _screening(contestant)
            is_stale = replace(asked, provisional_limits=now.provisional_limits) != now
            is_stale &= not (
                judgement.is_fresh and asked.program == now.program and not judgement.sanitized
            )
            try:
                if not is_stale:
                    investigate(context, contestant, case, judgement, searches_on=True)
                    cross_check(context, contestant)
            finally:
                # Clearing a suspect is part of the search, or near misses could prolong it forever.
                if contestant.finding or (contestant.latent, contestant.doubtful) != held:
                    self._paused += time.monotonic() - began
                    began = time.monotonic()
            if not contestant.is_in:
                return
            was_adapted = is_stale or contestant.program.adaptation != program.adaptation
            cleared = task.cleared if was_adapted else task.cleared | {fingerprint(case.text)}
            task = replace(task, screenings={number: _screening(contestant)}, cleared=cleared)
            task = replace(task, skip_repeats=False, audit=False, traced=False, wants_leads=False)
            result = run_batch(context.source, context.judge, task)
            lane = next(lane for lane in self._lanes if number in lane.members)
            lane.charge(number, (time.monotonic() - began) * context.workers.capacity)

    def _show_progress(self) -> None:
        tally = max((lane.tally for lane in self._lanes), key=attrgetter("cases"))
        rate = tally.cases / max(self._searched(), 1e-3)
        size = f", sizes up to {tally.largest.label}" if tally.largest else ""
        self._context.progress.update(f"{tally.cases:,} cases, {rate:,.0f} a second{size}")


def _literals(context: Context, contestants: Sequence[Contestant]) -> Hints:
    """The numbers and words of the solutions and the reference."""
    files = [each.program.files[0] for each in still_in(contestants)]
    if isinstance(reference := context.problem.reference, str | Path):
        files.append(Path(reference))
    texts = [file.read_text("utf-8", "replace") for file in files if file.is_file()]
    numbers = dict.fromkeys(number for text in texts for number in numbers_in(text) if number > 2)
    words = dict.fromkeys(word for text in texts for word in words_in(text))
    return Hints(tuple(numbers)[:MOST_LITERALS], tuple(words)[:MOST_LITERALS])


def _screening(contestant: Contestant) -> Screening:
    limits = contestant.provisional_limits
    program, may_sanitize = contestant.program, contestant.latent is None
    return Screening(
        program,
        limits,
        contestant.cold,
        may_sanitize,
        contestant.was_misjudged,
        contestant.skips_doubtful,
    )
