"""`fuzz`: keep the workers busy with batches, and stop them to look into each suspect."""

import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from stress.describe.block import unprinted_counts
from stress.errors import BrokenProgram, StressError
from stress.explore import Loop, Streams
from stress.generate import MAX, SMALL, Recipe
from stress.inputs import SMALL_BYTES, Case
from stress.judge import Judgement
from stress.search.accepted import Outvoted, require_majority
from stress.search.contestant import Contestant, enter, report_on, still_in
from stress.search.context import Context
from stress.search.drafted import UnusableDraft
from stress.search.fuzzing.batch import BatchResult, Task, run_batch
from stress.search.fuzzing.dividing import Divider
from stress.search.fuzzing.observe import fingerprint
from stress.search.fuzzing.saved import try_samples, try_saved_cases
from stress.search.fuzzing.side_builds import Side
from stress.search.fuzzing.tried import own_tests_left, require_varied_inputs, tried_by
from stress.search.hints import hints_from
from stress.search.inquiry import investigate, leave_unconfirmed
from stress.search.results import Report
from stress.verdict import Verdict

#: With a doubtful failure in hand, a proven one is sought for this part of the time.
DOUBTFUL_SHARE = 1 / 3
#: A pass needs no time for shrinking. It may use this part of it to wait for the sanitizers,
#: or for an input of the maximum size.
PASS_PATIENCE = 2 / 3


def fuzz(context: Context, solutions: Sequence[Path], saved_first: bool = True) -> Report:
    contestants = enter(context, solutions)
    for each in still_in(contestants) if solutions else ():
        if context.judge.examiner.is_reference(each.program):
            each.error = f"{each.path} is the reference, or a copy of it: name another solution"
    search = _Search(context, contestants)
    try:
        search.run(saved_first)
    except KeyboardInterrupt:
        return search.report(interrupted=True)
    except Outvoted as outvoted:
        outvoted.share_left = search.share_left
        raise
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
        context.judge.examiner.require_some_answer()
    return report


class _Search:
    def __init__(self, context: Context, contestants: list[Contestant]) -> None:
        self._context, self._contestants, settings = context, contestants, context.settings
        _prepare_the_source(context, bool(still_in(contestants)))
        if still_in(contestants):
            _ = context.judge.fingerprint  # Builds the reference once, for all workers.
        self._budget = settings.budget()
        hints = hints_from(context, contestants) if settings.looks_inside else None
        streams = Streams(context.source, self._budget, settings.seed, settings.size, hints)
        self._loop = Loop(streams, streams.for_faults(), self._budget)
        self._corpus = streams.corpus
        self._divider = Divider(context, contestants, streams, self._budget)
        self._tallies = self._divider.tallies
        #: What is left of the time that looking into failures may take beyond the budget.
        self._spare_seconds = settings.shrink_seconds

    @property
    def share_left(self) -> float:
        """Return the unused part of the time for searching and shrinking."""
        whole = self._budget.seconds + self._context.settings.shrink_seconds
        left = self._budget.seconds_left + self._spare_seconds
        return 1 if self._budget.is_counted else left / whole

    def run(self, saved_first: bool) -> None:
        context, contestants = self._context, self._contestants
        if still_in(contestants):
            try_samples(context, contestants, self._investigate)
        if saved_first and still_in(contestants):
            saved = try_saved_cases(
                context, contestants, self._budget, self._investigate, self._corpus
            )
            for tally in self._tallies:
                tally.saved, tally.saved_left = saved
        with closing(self._divider.side_builds):
            while self._divider.running and (suspicious := self._until_suspects()):
                for each in suspicious:
                    self._absorb(*each)
                if not self._budget.is_counted:  # How far it has planned depends on the jobs.
                    self._corpus.keep_only(self._divider.suspected)
        unfailed = [
            self._tallies[n] for n, c in enumerate(contestants) if c.is_in and not c.doubtful
        ]
        if unfailed and not any(each.cases for each in unfailed) and not context.settings.abandon():
            if unfailed[0].left_out:
                raise UnusableDraft(
                    "the draft is wrong: the reference failed on all of its inputs. "
                    "Write it out with `stress new`, and correct it"
                )
            raise StressError(
                f"no case finished in {self._budget.seconds:g} s: give it more --time"
            )

    def report(self, interrupted: bool) -> Report:
        """The coverage is that of the passing solution which ran the fewest cases."""
        context, seconds = self._context, self._budget.elapsed
        passing = [
            pair for pair in zip(self._contestants, self._tallies, strict=True) if pair[0].is_in
        ]
        for contestant, tally in passing:
            contestant.cases, contestant.never_run = tally.cases + tally.saved, tally.never_run
            if self._divider.side_builds.made.get((Side.SANITIZED, contestant.program)) is False:
                contestant.warn("It does not build with the sanitizers, so they were not used.")
            if not (interrupted or contestant.latent or contestant.doubtful):
                require_varied_inputs(context, tally)
                contestant.tried = tried_by(context, contestant, tally, len(self._contestants) == 1)
        longest = max(self._tallies, key=attrgetter("cases"))
        tally = min((tally for _, tally in passing), key=attrgetter("cases"), default=longest)
        coverage = tally.coverage(
            has_maximum=context.source.has_sizes and context.settings.size is None,
            checker_alone=bool(passing) and context.judge.checker.judges_without_answer,
        )
        if context.problem.reference is None:  # The solver is then the only one to answer.
            coverage = replace(coverage, solver_from=None)
        cases = tally.cases + tally.saved
        report = report_on(context, "fuzz", self._contestants, cases, seconds, interrupted)
        return replace(report, coverage=coverage)

    def _must_stop(self) -> bool:
        if self._context.settings.abandon():
            return True
        seconds = self._budget.seconds
        # A disputed input is most likely illegal, so it is no reason to end early.
        if not self._context.assignment.may_be_disputed and all(
            each.skips_doubtful for each in still_in(self._contestants)
        ):
            seconds *= DOUBTFUL_SHARE
        elif self._budget.elapsed < seconds:
            return False
        elif not any(each.made + each.left_out for each in self._tallies):
            return False  # The first batch is waited for, so that an endless generator is named.
        elif self._divider.awaits_sanitizers or self._lacks_the_maximum() or self._lacks_tests():
            seconds += min(seconds, PASS_PATIENCE * self._spare_seconds)
        return self._budget.elapsed >= seconds

    def _lacks_the_maximum(self) -> bool:
        source, size = self._context.source, self._context.settings.size
        is_wanted = source.has_sizes and size in (None, MAX)
        return is_wanted and not all(
            self._tallies[n].reached_maximum for n in self._divider.running
        )

    def _lacks_tests(self) -> bool:
        return any(
            own_tests_left(self._context, self._contestants[n], self._tallies[n])
            for n in self._divider.running
        )

    def _until_suspects(self) -> list[tuple[Task, BatchResult]]:
        """Leave the workers idle, and return nothing once the search is over.

        Batches in flight are waited for if other solutions need them, as they may be costly.
        """
        divider, workers = self._divider, self._context.workers
        suspicious: list[tuple[Task, BatchResult]] = []
        unsuspected = set(divider.running)
        results = self._loop.run(
            workers,
            run_batch,
            divider.task_for,
            self._must_stop,
            has_enough=lambda: bool(suspicious) or not divider.running,
        )
        with closing(results):
            for task, result in results:
                if suspects := {n for n, each in result.performances.items() if each.suspect}:
                    suspicious.append((task, result))
                    unsuspected -= suspects
                    if task.is_counted or not unsuspected:
                        break
                else:
                    self._absorb(task, result)
                    self._show_progress()
        return suspicious

    def _absorb(self, task: Task, result: BatchResult) -> None:
        self._divider.work += result.seconds
        self._budget.excuse(result.building / self._context.workers.capacity)
        for number in result.performances:
            self._follow_up(task, number, result)

    def _follow_up(self, task: Task, number: int, result: BatchResult) -> None:
        """Look into a solution's suspect. If it is cleared, run the rest of the batch."""
        context, contestant, tally = self._context, self._contestants[number], self._tallies[number]
        try:
            while True:
                tally.charge(performance := result.performances[number])
                contestant.used(performance.seconds, performance.megabytes)
                if performance.slowest_small_pass is not None:
                    contestant.cutoff.passed(performance.slowest_small_pass)
                if performance.suspect is None or not contestant.is_in:
                    return
                (case, seen), asked = performance.suspect, task.screenings[number]
                # An earlier suspect may since have changed how it is run.
                is_stale = asked.program != contestant.program or (
                    contestant.latent if seen.sanitized else contestant.cold and not seen.is_fresh
                )
                was_cut_off = seen.verdict is Verdict.TLE and len(case.text) <= SMALL_BYTES
                if was_cut_off and self._budget.seconds_left and not is_stale:
                    is_stale = (
                        contestant.provisional_limits.seconds > 2 * asked.provisional_limits.seconds
                    )
                if not is_stale:
                    self._investigate(contestant, case, seen, None)
                if not contestant.is_in or not self._budget.seconds_left:
                    return
                if not is_stale and asked.program.adaptation == contestant.program.adaptation:
                    task = replace(task, cleared=task.cleared | {fingerprint(case.text)})
                task = self._divider.once_more(task, number)
                result = run_batch(context.source, context.judge, task)
                self._divider.work += result.seconds
        finally:
            tally.add(result, result.performances[number])

    def _investigate(
        self, contestant: Contestant, case: Case, seen: Judgement, seconds: float | None
    ) -> None:
        """All failures share the time for shrinking, and may take a part of the search's own."""
        spare = self._spare_seconds - max(0, self._budget.elapsed - self._budget.seconds)
        is_costly = seen.waited_out(contestant.limits)
        if spare < 0 and is_costly and not self._context.assignment.has_generous_limit:
            return leave_unconfirmed(self._context, contestant, case, seen)
        began, held = time.monotonic(), (contestant.latent, contestant.doubtful)
        if seconds is None and self._budget.seconds < math.inf:
            spare = max(spare, 0) + self._budget.seconds_left / 3
            seconds = min(
                self._context.settings.shrink_seconds, spare / len(still_in(self._contestants))
            )
        try:
            investigate(self._context, contestant, case, seen, seconds, searches_on=True)
        finally:
            # Clearing a suspect is part of the search, or near misses could prolong it forever.
            if contestant.finding or (contestant.latent, contestant.doubtful) != held:
                excused = time.monotonic() - began
                if self._budget.seconds < math.inf and still_in(self._contestants):
                    excused = min(excused, self._spare_seconds)
                    self._spare_seconds -= excused
                self._budget.excuse(excused)
            elif seen.verdict is Verdict.TLE and self._context.assignment.is_accepted(
                contestant.path
            ):
                # What takes a right solution so long is no sign of an endless loop in any other.
                for each in self._contestants:
                    each.cutoff.passed(contestant.cutoff.slowest_pass or 0)

    def _show_progress(self) -> None:
        tally = max(self._tallies, key=attrgetter("cases"))
        rate = tally.cases / max(self._budget.elapsed, 1e-3)
        size = f", sizes up to {tally.largest.label}" if tally.largest else ""
        self._context.progress.update(f"{tally.cases:,} cases, {rate:,.0f} a second{size}")


def _prepare_the_source(context: Context, is_needed: bool) -> None:
    source, size, notice = context.source, context.settings.size, context.progress.notice
    if not source.makes_inputs:
        source.make(())  # It says what is missing.
    if is_needed and source.has_sizes and (source.description is None or size not in (None, MAX)):
        # This builds it once, for all workers, and refuses a size that cannot be.
        context.progress.status("drawing a first input")
        source.make([Recipe(0, size if size and (size.pins or source.drawn_from) else SMALL)])
    if size is not None and not source.has_sizes:
        notice("--size has no effect here: the generator chooses its own sizes.")
    if source.description and source.drawn_from and not source.is_guessed:
        for count, field in unprinted_counts(source.drawn_from.block):
            notice(f"{count} is never printed, so {field} runs to the end of the input.")
