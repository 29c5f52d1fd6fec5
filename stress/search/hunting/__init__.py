"""`hunt`: the legal inputs on which a solution takes the most time, and the most memory.

Every family climbs the ladder of sizes, which gives the growth table. What is left of the budget
goes to variations of the costliest inputs at the maximum size. Answers are compared only on the
inputs that are kept.
"""

import heapq
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice, repeat
from pathlib import Path
from random import Random

from stress.describe import weight
from stress.errors import DescriptionError, StressError
from stress.generate import (
    MAX,
    NO_FAMILY,
    SCALE_RATIO,
    Extremes,
    Families,
    Family,
    Recipe,
    Size,
    largest_scale,
)
from stress.inputs import Case, Source
from stress.judge import Judge, Judgement, well_beyond
from stress.run import Program
from stress.search.contestant import Contestant, enter, report_on
from stress.search.context import Context
from stress.search.decision import Grounds, Tried
from stress.search.files.keep import keep
from stress.search.grounds import examined, grounds_of, input_grounds, passes_under_another_limit
from stress.search.hunting.climbing import Climb, climb, is_mutable
from stress.search.hunting.growth import SizedRun, common_size, growth_table
from stress.search.results import Finding, Peaks, Report
from stress.search.unrepeated import what_remains
from stress.shrink import text_weight
from stress.verdict import Verdict

MOST_LEADERS = 50
#: For a source that has sizes, but does not know its largest.
UNDESCRIBED_LADDER = Size(100), Size(1_000), Size(10_000)
#: Runs whose memory differs by less are alike, and one input will do for both peaks.
ALIKE_MEGABYTES = 0.5


def hunt(context: Context, solution: Path) -> Report:
    (contestant,) = enter(context, [solution])
    hunter = _Hunter(context, contestant)
    interrupted = False
    try:
        if contestant.is_in:
            hunter.search()
    except KeyboardInterrupt:
        interrupted = True
    seconds = time.monotonic() - hunter.started
    if hunter.measures:
        hunter.conclude()
    return report_on(context, "hunt", [contestant], len(hunter.measures), seconds, interrupted)


def measure(source: Source, judge: Judge, item: tuple[Program, Recipe | Climb]) -> SizedRun:
    program, order = item
    recipe = order if isinstance(order, Recipe) else replace(order.recipe, seed=order.seed)
    try:
        if isinstance(order, Recipe):
            (case,) = source.make([recipe])
        else:
            case = climb(source, judge, program, order)
    except DescriptionError:
        if not recipe.family:
            raise
        # A rule forbids that shape.
        return measure(source, judge, (program, replace(recipe, family=NO_FAMILY)))
    size = (
        weight(source.description, case.values)
        if source.description and case.values
        else text_weight(case.text)
    )
    judgement = judge.run_cold(program, case, well_beyond(judge.limits(program)))
    is_mutation = isinstance(order, Climb) and case.recipe is None
    text = None if source.drawn_from and not is_mutation else case.text
    judgement = replace(judgement, actual=b"", stderr=b"")
    return SizedRun(
        case.recipe or recipe, size, judgement, text, is_mutation, is_mutable(case.text)
    )


class _Hunter:
    def __init__(self, context: Context, contestant: Contestant) -> None:
        self._context, self._contestant = context, contestant
        self._random = Random(context.settings.seed)
        self.measures: list[SizedRun] = []
        self._slowest: list[SizedRun] = []
        self._largest: list[SizedRun] = []
        #: The ladder, and the families that climb it.
        self._sizes = [Recipe(0).size]
        self._main = {"random"}
        self._confirmed: dict[Recipe, Finding] = {}
        self.started = time.monotonic()

    def search(self) -> None:
        settings, seconds = self._context.settings, self._context.settings.search_seconds
        items = ((self._contestant.program, r) for r in islice(self._recipes(), settings.count))
        deadline = self.started + seconds
        stream = self._context.workers.stream(
            measure, items, stop=lambda: time.monotonic() > deadline
        )
        with closing(stream):
            for _, result in stream:
                self._add(result)
                if self._failed():
                    break
                self._context.progress.update(
                    f"{len(self.measures):,} cases, worst {_seconds(self._slowest[0]):.2f} s "
                    f"and {_megabytes(self._largest[0]):.0f} MB"
                )
        if not self.measures:
            raise StressError(f"no case finished in {seconds:g} s: give it more --time")

    def conclude(self) -> None:
        context, contestant, measures = self._context, self._contestant, self.measures
        context.progress.status("confirming the worst cases")
        failed = [measures[-1]] if self._failed() else []
        while pending := [m for m in (*failed, *self._peaks()) if m.recipe not in self._confirmed]:
            self._confirm(pending[0])
        peaks = self._peaks()
        kept = self._keep([*failed, *peaks])
        slowest, largest = (kept[each.recipe] for each in peaks)
        failures = [each for each in kept.values() if each.judgement.verdict is not Verdict.AC]
        failures.sort(key=lambda each: not each.is_proven)
        contestant.finding = failures[0] if failures else kept[max(peaks, key=self._strain).recipe]
        contestant.used(max(map(_seconds, measures)), max(map(_megabytes, measures)))

        described = context.source.drawn_from is not None or context.source.has_sizes
        size = common_size(measures, self._sizes, self._main)
        notable = (*failed, *peaks, max(measures, key=_megabytes))
        shown = self._main | {each.family for each in notable}
        contestant.growth = growth_table(measures, shown, self._sizes[self._sizes.index(size) :])
        contestant.peaks = Peaks(slowest, largest, str(size) if described else None)
        is_bounded = context.settings.count is not None and len(measures) >= context.settings.count
        reached = (
            is_bounded or not described or any(m.recipe.size == self._sizes[-1] for m in measures)
        )
        draft = context.assignment.draft
        contestant.tried = Tried(
            guessed_bounds=draft.guessed_bounds if draft else (), reached_maximum=reached
        )
        if not failures and size != self._sizes[-1]:
            contestant.warn("Some families did not reach the maximum size: give it more --time.")

    def _peaks(self) -> tuple[SizedRun, SizedRun]:
        slowest, largest = max(self.measures, key=_seconds), max(self.measures, key=_megabytes)
        alike = _megabytes(largest) - _megabytes(slowest) < ALIKE_MEGABYTES
        return slowest, slowest if alike and not self._is_over(largest.judgement) else largest

    def _confirm(self, measure: SizedRun) -> None:
        """An input's figures are the worst of its runs, but for an excess that does not repeat."""
        text = measure.text or self._context.source.make([measure.recipe])[0].text
        recipe = None if measure.is_mutation else measure.recipe
        fresh, grounds = self._confirmed_run(Case(text, recipe=recipe), measure.judgement)
        runs = [fresh, measure.judgement]
        if self._is_over(measure.judgement) and not self._is_over(fresh):
            runs.pop()
        seconds, megabytes = max(run.seconds for run in runs), max(run.megabytes for run in runs)
        judgement = replace(fresh, seconds=seconds, megabytes=megabytes)
        self.measures[self.measures.index(measure)] = replace(measure, judgement=judgement)
        legality = self._context.source.legality
        finding = Finding(text, judgement, None, measure.family, recipe, legality=legality)
        self._confirmed[measure.recipe] = replace(finding, grounds=grounds)

    def _confirmed_run(self, case: Case, seen: Judgement) -> tuple[Judgement, Grounds]:
        context, program = self._context, self._contestant.program
        run = context.judge.confirm(program, case, runs=(1, 16))
        if run.verdict is Verdict.AC and seen.verdict is not Verdict.AC:
            run = what_remains(context, self._contestant, program, case, seen, run) or run
        if run.verdict is Verdict.AC:
            return run, input_grounds(context, case) or Grounds()
        if (grounds := grounds_of(context, case, run)) is None:
            return replace(run, verdict=Verdict.AC), Grounds()
        if run is seen:
            return run, replace(grounds, is_repeated=False)
        if context.source.is_guessed and (complaint := context.source.complaint(case.text)):
            grounds = replace(
                grounds, guesses=(*grounds.guesses, f"it is legal though {complaint}")
            )
        is_guessed = passes_under_another_limit(context, program, case, run)
        return run, replace(
            examined(context, program, case, run, grounds), is_limit_guessed=is_guessed
        )

    def _keep(self, chosen: list[SizedRun]) -> dict[Recipe, Finding]:
        """The chosen inputs, and any other that failed while it was being confirmed."""
        return {
            recipe: keep(self._context, self._contestant, finding)
            for recipe, finding in self._confirmed.items()
            if finding.judgement.verdict is not Verdict.AC
            or any(each.recipe == recipe for each in chosen)
        }

    def _is_over(self, run: Judgement) -> bool:
        limits = self._contestant.limits
        beyond = run.seconds > limits.seconds or run.megabytes > limits.megabytes
        return beyond or run.verdict is not Verdict.AC

    def _strain(self, measure: SizedRun) -> float:
        """The greater share of a limit. The memory that every input needs does not count."""
        limits = self._contestant.limits
        memory = _megabytes(measure) - min(map(_megabytes, self.measures))
        return max(_seconds(measure) / limits.seconds, memory / limits.megabytes)

    def _recipes(self) -> Iterator[Recipe | Climb]:
        seeds = count(self._random.randrange(1 << 30))
        if (description := self._context.source.drawn_from) is None:
            if self._context.source.has_sizes:
                size = self._context.settings.size or MAX
                self._sizes = [*UNDESCRIBED_LADDER, size] if size == MAX else [size]
            sizes = chain(self._sizes, repeat(self._sizes[-1]))
            yield from map(Recipe, seeds, sizes)
            return
        families = Families(description, Extremes(), self._random)
        names = {family: next(seeds) for family in families.best or [NO_FAMILY]}
        top, size = largest_scale(description), self._context.settings.size or MAX
        lower = [top // SCALE_RATIO**power for power in (3, 2, 1)] if size == MAX else []
        self._sizes = [*dict.fromkeys(Size(max(scale, 2)) for scale in lower), size]
        self._main.update(map(str, filter(None, names)))
        for scale in self._sizes[:-1]:
            yield from (Recipe(seed, scale, family) for family, seed in names.items())
        # The costliest so far go first, in case the budget cannot cover them all.
        leaders = [family for family in self._leaders(MOST_LEADERS) if family in names]
        order = dict.fromkeys([*leaders, *names])
        yield from (Recipe(names[family], size, family) for family in order)
        for seed in seeds:
            leader = self._random.choice(self._leaders(2) or [NO_FAMILY])
            slowest = [each for each in self._slowest[:3] if each.recipe.size == size]
            if seed % 2 or not slowest or not self._context.settings.looks_inside:
                yield Recipe(seed, size, families.changed(leader))
            else:
                start = self._random.choice(slowest)
                yield Climb(start.recipe, start.text, start.is_mutable, seed)

    def _leaders(self, most: int) -> list[Family]:
        """The families of the slowest and of the largest runs, in turn."""
        pairs = zip(self._slowest[:most], self._largest, strict=False)
        return [each.recipe.family for pair in pairs for each in pair]

    def _add(self, measure: SizedRun) -> None:
        if not (measure.is_mutation or self._may_be_kept(measure)):
            measure = replace(measure, text=None)
        self.measures.append(measure)
        self._slowest = heapq.nlargest(MOST_LEADERS, [*self._slowest, measure], key=_seconds)
        self._largest = heapq.nlargest(MOST_LEADERS, [*self._largest, measure], key=_megabytes)

    def _may_be_kept(self, measure: SizedRun) -> bool:
        """Only a failure or a new record is worth the memory that its text takes."""
        return (
            measure.judgement.verdict is not Verdict.AC
            or all(_seconds(measure) > _seconds(each) for each in self._slowest)
            or all(_megabytes(measure) > _megabytes(each) for each in self._largest)
        )

    def _failed(self) -> bool:
        return bool(self.measures) and self.measures[-1].judgement.verdict is not Verdict.AC


def _seconds(measure: SizedRun) -> float:
    return measure.judgement.seconds


def _megabytes(measure: SizedRun) -> float:
    return measure.judgement.megabytes
