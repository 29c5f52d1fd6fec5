"""The first step of every search: the samples, and the cases that failed before."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from stress.explore import Budget, Corpus, Entry, Goal
from stress.generate import Recipe
from stress.inputs import SMALL_BYTES, Case
from stress.judge import Judgement
from stress.save import Metadata
from stress.search.contestant import Contestant, still_in
from stress.search.context import Context
from stress.search.files.reading import run_case, saved_case
from stress.search.files.samples import sample_cases
from stress.search.inquiry import investigate
from stress.verdict import Verdict

#: So many saved cases are run however short the budget.
ALWAYS_RUN = 10

#: Looks into a suspect, and shrinks it for so many seconds, or for the usual time with None.
Investigate = Callable[[Contestant, Case, Judgement, float | None], None]


def try_samples(
    context: Context, contestants: Sequence[Contestant], look_into: Investigate
) -> None:
    for case in sample_cases(context):
        context.progress.update(case.origin)
        _try(context, contestants, case, look_into)


def try_saved_cases(
    context: Context,
    contestants: Sequence[Contestant],
    budget: Budget,
    look_into: Investigate,
    corpus: Corpus,
) -> tuple[int, int]:
    """Return how many were run, and how many the time did not allow."""
    source, paths, done = context.source, context.store.paths(), 0
    for index, path in enumerate(paths):
        if not still_in(contestants):
            break
        if index >= ALWAYS_RUN and not budget.seconds_left:
            return done, len(paths) - index
        context.progress.update(f"saved case {index + 1}")
        if case := saved_case(context, path, sets_aside=True):
            _try(context, contestants, replace(case, origin="saved case"), look_into, case.metadata)
            done += 1
            # A mended solution often still fails nearby. A count must not depend on the store.
            if not budget.is_counted and len(case.text) <= SMALL_BYTES and source.can_validate:
                corpus.offer(Entry(Goal.EXTREME, path, 0, source.parent_of(case)))
    return done, 0


def _try(
    context: Context,
    contestants: Sequence[Contestant],
    case: Case,
    look_into: Investigate,
    saved: Metadata | None = None,
) -> None:
    source, judge = context.source, context.judge
    for contestant in still_in(contestants):
        program, sanitize = (
            contestant.program,
            bool(saved and saved.sanitized) and not contestant.latent,
        )
        if len(case.text) <= SMALL_BYTES and not contestant.cold and not sanitize:
            seen = next(judge.screen(program, [case], contestant.provisional_limits))
        else:
            seen = run_case(source, judge, (program, case, sanitize))
        if seen.verdict is Verdict.AC:
            if len(case.text) <= SMALL_BYTES and not seen.sanitized:
                contestant.cutoff.passed(seen.seconds)
            continue
        failure = contestant.path.name, seen.verdict
        is_minimal = saved and saved.shrunk and (saved.solution, saved.verdict) == failure
        look_into(contestant, case, seen, 0 if is_minimal else None)
        if contestant.finding and saved and not saved.shrunk and saved.generator_seed is not None:
            _shrink_from_its_seed(context, contestant, Recipe(saved.generator_seed))


def _shrink_from_its_seed(context: Context, contestant: Contestant, recipe: Recipe) -> None:
    """With nothing to validate an edited text, only the generator can make a smaller one."""
    source, judge, found = context.source, context.judge, contestant.finding
    if source.can_validate or source.generator is None or found is None:
        return
    (case,) = judge.answered(source.make([recipe]))
    seen = judge.run_cold(contestant.program, case)
    if seen.verdict is not Verdict.AC:
        investigate(context, contestant, replace(case, origin=found.origin), seen)
        if contestant.finding is None or len(contestant.finding.input) > len(found.input):
            contestant.finding = found
