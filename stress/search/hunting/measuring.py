"""A worker's part in `hunt`: make a batch of inputs, and measure each in a fresh process."""

import time
from dataclasses import dataclass, replace

from stress.describe import weight
from stress.explore import Entry, Feedback, Mutations, Plan, cost_entries, make_cases, trace_entries
from stress.generate import MAX, Recipe
from stress.inputs import Case, Source
from stress.judge import Judge, Judgement, well_beyond
from stress.run import Program
from stress.search.hunting.growth import SizedRun
from stress.shrink import text_weight
from stress.verdict import Verdict


@dataclass(frozen=True)
class Measured:
    #: Only the last can be a failure.
    runs: list[SizedRun]
    feedback: Feedback


def measure(source: Source, judge: Judge, item: tuple[Program, Plan]) -> Measured:
    """Of the variations on an input, only the one that takes the most steps is timed."""
    started, program = time.perf_counter(), item[0]
    plan, cases, _ = make_cases(source, item[1])
    entries: list[Entry] = []
    if isinstance(plan, Mutations):
        tracer, busiest = judge.programs.tracer(program), 0
        if tracer and (traces := tracer.trace([case.text for case in cases])).blobs:
            entries += trace_entries(source, 0, traces, cases)
            busiest = int(traces.tables().counts.sum(axis=1).argmax())
        cases = [replace(cases[busiest], recipe=None)]
    runs: list[tuple[Case, Judgement]] = []
    for case in cases:
        runs.append((case, judge.run_cold(program, case, well_beyond(judge.limits(program)))))
        if runs[-1][1].verdict is not Verdict.AC:
            break
    entries += cost_entries(source, plan, 0, runs)
    sized = [_sized(source, plan, *each) for each in runs]
    return Measured(sized, Feedback(entries, time.perf_counter() - started))


def _sized(source: Source, plan: Plan, case: Case, run: Judgement) -> SizedRun:
    description = source.description
    size = (
        weight(description, case.values) if description and case.values else text_weight(case.text)
    )
    is_mutation = isinstance(plan, Mutations)
    recipe = Recipe(plan.seeds[0], MAX) if isinstance(plan, Mutations) else case.recipe
    assert recipe is not None
    text = None if source.drawn_from and not is_mutation else case.text
    return SizedRun(recipe, size, replace(run, actual=b"", stderr=b""), text, is_mutation)
