"""`hunt`: the legal inputs on which a solution takes the most time, and the most memory.

Answers are compared only on the inputs that are kept.
"""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from stress.errors import StressError
from stress.explore import Draws, Loop, Streams
from stress.generate import MAX, Recipe
from stress.inputs import Case
from stress.judge import Judgement, confirm
from stress.search.contestant import Contestant, enter, report_on
from stress.search.context import Context
from stress.search.decision import Grounds, Tried
from stress.search.files.keep import keep
from stress.search.grounds import examined, grounds_of, input_grounds, passes_under_another_limit
from stress.search.hints import hints_from
from stress.search.hunting.growth import FamilyNames, SizedRun, common_size, growth_table
from stress.search.hunting.measuring import measure
from stress.search.results import Finding, Peaks, Report
from stress.search.unrepeated import what_remains
from stress.verdict import Verdict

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
    seconds = hunter.budget.elapsed
    if hunter.measures:
        hunter.conclude()
    return report_on(context, "hunt", [contestant], len(hunter.measures), seconds, interrupted)


class _Hunter:
    def __init__(self, context: Context, contestant: Contestant) -> None:
        self._context, self._contestant, settings = context, contestant, context.settings
        self.budget = settings.budget()
        size = None if settings.size == MAX else settings.size
        hints = hints_from(context, [contestant]) if settings.looks_inside else None
        self._streams = Streams(context.source, self.budget, settings.seed, size, hints)
        self.measures: list[SizedRun] = []
        self._most_seconds = self._most_megabytes = -1.0
        self._confirmed: dict[Recipe, Finding] = {}
        description = context.source.drawn_from
        self._names = FamilyNames(description, self._streams.families.best if description else ())

    def search(self) -> None:
        context, budget = self._context, self.budget
        results = Loop(self._streams, self._streams.for_costs(), budget).run(
            context.workers,
            measure,
            lambda batch: (self._contestant.program, batch.plan),
            lambda: bool(self.measures) and not budget.seconds_left,
        )
        with closing(results):
            for _, result in results:
                for each in result.runs:
                    self._add(each)
                if self._failed():
                    break
                context.progress.update(
                    f"{len(self.measures):,} cases, worst {self._most_seconds:.2f} s "
                    f"and {self._most_megabytes:.0f} MB"
                )
        if not self.measures:
            raise StressError(f"no case finished in {budget.seconds:g} s: give it more --time")
        if not (self._failed() or budget.is_counted):
            self._scale_up(max(self.measures, key=_seconds).recipe)

    def _scale_up(self, slowest: Recipe) -> None:
        """Run the slowest family at the full size, if the time ran out before it got there."""
        context, size = self._context, self._streams.ladder[-1]
        if slowest.size != size:
            plan = Draws(range(slowest.seed, slowest.seed + 1), size, slowest.family)
            self._add(context.workers.call(measure, (self._contestant.program, plan)).runs[0])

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

        sizes = self._streams.ladder
        best = self._streams.families.best if context.source.drawn_from else ()
        main = {"random", *map(self._names.of, best)}
        size = common_size(measures, sizes, main)
        notable = (*failed, *peaks, max(measures, key=_megabytes))
        shown = main | {each.family for each in notable}
        contestant.growth = growth_table(measures, shown, sizes[sizes.index(size) :])
        contestant.peaks = Peaks(slowest, largest, str(size) if context.source.has_sizes else None)
        is_excused = self.budget.steps <= 0 or not context.source.has_sizes
        reached = is_excused or any(m.recipe.size == sizes[-1] for m in measures)
        guessed = context.source.guessed_bounds(max(each.size for each in measures))
        contestant.tried = Tried(guessed_bounds=guessed, reached_maximum=reached)
        if not failures and size != sizes[-1]:
            contestant.warn("Some families did not reach the maximum size: give it more --time.")

    def _peaks(self) -> tuple[SizedRun, SizedRun]:
        slowest, largest = max(self.measures, key=_seconds), max(self.measures, key=_megabytes)
        alike = _megabytes(largest) - _megabytes(slowest) < ALIKE_MEGABYTES
        return slowest, slowest if alike and not self._is_over(largest.judgement) else largest

    def _confirm(self, measure: SizedRun) -> None:
        """Run an input again, and keep its worst figures. A broken limit must repeat."""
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
        run = confirm(context.judge, program, case, runs=(1, 16))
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
                grounds, guesses=(*grounds.guesses, f"the input is legal, although {complaint}")
            )
        is_guessed = passes_under_another_limit(context, program, case, run)
        return run, replace(
            examined(context, program, case, run, grounds), is_limit_guessed=is_guessed
        )

    def _keep(self, chosen: list[SizedRun]) -> dict[Recipe, Finding]:
        """Save the chosen inputs, and any other that failed while it was being confirmed."""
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
        """Return its greater share of a limit. The memory that every input needs does not count."""
        limits = self._contestant.limits
        memory = _megabytes(measure) - min(map(_megabytes, self.measures))
        return max(_seconds(measure) / limits.seconds, memory / limits.megabytes)

    def _add(self, run: SizedRun) -> None:
        """Note a run. To save memory, keep its input only for a failure or a new record."""
        is_record = _seconds(run) > self._most_seconds or _megabytes(run) > self._most_megabytes
        is_kept = is_record or run.is_mutation or run.judgement.verdict is not Verdict.AC
        run = replace(run, usual_name=self._names.of(run.recipe.family))
        self.measures.append(run if is_kept else replace(run, text=None))
        self._most_seconds = max(self._most_seconds, _seconds(run))
        self._most_megabytes = max(self._most_megabytes, _megabytes(run))

    def _failed(self) -> bool:
        return bool(self.measures) and self.measures[-1].judgement.verdict is not Verdict.AC


def _seconds(measure: SizedRun) -> float:
    return measure.judgement.seconds


def _megabytes(measure: SizedRun) -> float:
    return measure.judgement.megabytes
