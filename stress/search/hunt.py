"""`hunt`: the legal input on which a solution comes closest to its time or memory limit.

Every family climbs the ladder of sizes, which gives the growth table. What is left of the budget
goes to variations of the costliest families at the maximum size. Answers are not compared.
"""

import heapq
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path
from random import Random

from stress.confirm.bench import Bench
from stress.confirm.fresh import fresh_verdict, well_beyond
from stress.confirm.judgement import Judgement
from stress.describe import weight
from stress.errors import DescriptionError, StressError
from stress.generate import largest_scale
from stress.generate.recipe import Recipe
from stress.generate.schedule_feedback import Elites
from stress.generate.schedule_streams import RUNG_RATIO, Families
from stress.run import Program
from stress.search.contestant import Contestant, enter
from stress.search.fuzz import DEFAULT_SECONDS
from stress.search.keep import keep
from stress.search.results import Finding, Growth, Report
from stress.search.session import Session
from stress.verdict import Verdict

#: Work shorter than this, beyond the program's start-up, is mostly noise.
MEASURABLE_SECONDS = 0.004
MOST_LEADERS = 50


@dataclass(frozen=True)
class Measure:
    recipe: Recipe
    size: int
    judgement: Judgement


def hunt(session: Session, solution: Path) -> Report:
    (contestant,) = enter(session.bench, [solution], session)
    hunter = _Hunter(session, contestant)
    try:
        if contestant.finding is None:
            hunter.search()
    except KeyboardInterrupt:
        session.interrupted = True
    seconds = time.monotonic() - hunter.started
    if hunter.measures:
        hunter.conclude()
    return session.report("hunt", [contestant], len(hunter.measures), seconds)


def measure(bench: Bench, item: tuple[Program, Recipe]) -> Measure:
    program, recipe = item
    try:
        (case,) = bench.cases([recipe])
    except DescriptionError:
        if not recipe.family:
            raise
        return measure(bench, (program, replace(recipe, family="")))  # A rule forbids that shape.
    size = weight(bench.description, case.values) if case.values else len(case.text.split())
    judgement = bench.confirm(program, case.text, None, well_beyond(bench.limits(program)))
    return Measure(recipe, size, replace(judgement, actual=b"", stderr=b""))


class _Hunter:
    def __init__(self, session: Session, contestant: Contestant) -> None:
        self._session, self._contestant = session, contestant
        self._random = Random(session.settings.seed)
        self.measures: list[Measure] = []
        self._leaders: list[Measure] = []
        self._least_megabytes = math.inf
        self.started = time.monotonic()

    def search(self) -> None:
        settings, executor = self._session.settings, self._session.executor
        seconds = settings.seconds or (DEFAULT_SECONDS if settings.count is None else math.inf)
        recipes = islice(self._recipes(), settings.count)
        in_flight = 0
        while not self._failed() and (left := self.started + seconds - time.monotonic()) > 0:
            for recipe in islice(recipes, executor.capacity - in_flight):
                executor.submit(measure, (self._contestant.program, recipe))
                in_flight += 1
            if not in_flight:
                break
            if finished := executor.collect(min(left, 1)):
                in_flight -= 1
                self._add(finished[1])
                worst = self._leaders[0].judgement
                self._session.status(
                    f"{len(self.measures):,} cases, worst {worst.seconds:.2f} s "
                    f"and {worst.megabytes:.0f} MB"
                )
        executor.cancel()
        if not self.measures:
            raise StressError(f"no case finished in {seconds:g} s: give it more --time")

    def conclude(self) -> None:
        session, contestant = self._session, self._contestant
        contestant.growth = _growth(self.measures)
        worst = self._leaders[0]
        session.status("confirming the worst case")
        text = session.bench.make(worst.recipe)
        answer = session.bench.answer(text)
        judgement = fresh_verdict(session.bench, contestant.program, text, answer, least_runs=1)
        contestant.used(judgement.seconds, max(m.judgement.megabytes for m in self.measures))
        finding = Finding(text, judgement, None, worst.recipe.family or "random", worst.recipe)
        contestant.finding = keep(session, contestant, finding)
        described = session.assignment.generator is None
        at_top = any(each.recipe.size == (session.settings.size or "max") for each in self.measures)
        if described and not at_top and judgement.verdict is Verdict.AC:
            contestant.warn("The budget ended before the maximum size: give it more --time.")

    def _recipes(self) -> Iterator[Recipe]:
        seeds = count(self._random.randrange(1 << 30))
        if self._session.assignment.generator is not None:
            yield from map(Recipe, seeds)
            return
        description = self._session.bench.description
        families = Families(description, Elites(), self._random)
        names = {family: next(seeds) for family in families.showcase or [""]}
        top, size = largest_scale(description), self._session.settings.size or "max"
        lower = [top // RUNG_RATIO**power for power in (3, 2, 1)] if size == "max" else []
        for scale in dict.fromkeys(max(scale, 2) for scale in lower):
            yield from (Recipe(seed, str(scale), family) for family, seed in names.items())
        # The costliest so far go first, in case the budget cannot cover them all.
        order = dict.fromkeys([*(each.recipe.family for each in self._leaders), *names])
        yield from (Recipe(names[family], size, family) for family in order)
        for seed in seeds:
            leaders = [each.recipe.family for each in self._leaders[:3]] or [""]
            yield Recipe(seed, size, families.changed(self._random.choice(leaders)))

    def _add(self, measure: Measure) -> None:
        """Leaders are ranked by the share of a limit used. A crash outranks everything."""
        limits = self._contestant.limits

        def strain(each: Measure) -> tuple[bool, float]:
            run = each.judgement
            memory = (run.megabytes - self._least_megabytes) / limits.megabytes
            return run.verdict is not Verdict.AC, max(run.seconds / limits.seconds, memory)

        self.measures.append(measure)
        self._least_megabytes = min(self._least_megabytes, measure.judgement.megabytes)
        self._leaders = heapq.nlargest(MOST_LEADERS, [*self._leaders, measure], key=strain)

    def _failed(self) -> bool:
        return bool(self.measures) and self.measures[-1].judgement.verdict is not Verdict.AC


def _growth(measures: list[Measure]) -> tuple[Growth, ...]:
    start_up = min(each.judgement.seconds for each in measures)
    by_family: dict[str, dict[int, Judgement]] = defaultdict(dict)
    for each in sorted(measures, key=lambda each: (each.size, each.judgement.seconds)):
        by_family[each.recipe.family or "random"][each.size] = each.judgement
    table = [
        Growth(
            family,
            tuple((size, run.seconds, run.megabytes) for size, run in runs.items()),
            _exponent(runs, start_up),
        )
        for family, runs in by_family.items()
    ]
    table.sort(key=lambda row: -max(seconds for _, seconds, _ in row.points))
    # A variation measured at one size shows no growth, and matters only if it is the worst.
    return tuple(row for row in table if len(row.points) > 1 or row is table[0])


def _exponent(runs: dict[int, Judgement], start_up: float) -> float | None:
    """The slope of log time against log size. A run that was cut off would flatten it."""
    least = max(MEASURABLE_SECONDS, start_up / 2)
    points = [
        (math.log(size), math.log(run.seconds - start_up))
        for size, run in runs.items()
        if run.verdict is Verdict.AC and run.seconds - start_up > least and size > 0
    ]
    if len(points) < 2 or points[-1][0] - points[0][0] < math.log(2):
        return None
    return statistics.linear_regression(*zip(*points, strict=True)).slope
