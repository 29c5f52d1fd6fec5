"""What a search does with a draft, beyond what it does with any description."""

from contextlib import suppress
from dataclasses import replace

from stress.errors import StressError
from stress.explore import Budget
from stress.inputs import Case, Legality, first_inputs
from stress.job import Job
from stress.judge import Cutoff, confirm, open_job
from stress.load import draft_of_texts, with_draft
from stress.search.contestant import Contestant
from stress.search.context import Context
from stress.search.decision import Grounds
from stress.search.results import Finding, NeverRun, Report, SolutionResult
from stress.shrink import Attempts, shrink
from stress.verdict import Verdict

#: How many of a generator's outputs show its format.
OUTPUTS = 6
#: An input of so few tokens is easy to follow as it is.
FEW_TOKENS = 12
STEPS = 10_000


class UnusableDraft(StressError):
    """The reference or a validator refused every input of the draft."""


def merged(narrow: Report, wide: Report) -> Report:
    """Join the report of a search with that of a wider one, on the solutions that passed."""
    later = {each.solution: each for each in wide.results}
    coverage, more = narrow.coverage, wide.coverage
    if coverage and more:
        # The wide search may repeat inputs of the narrow one, so neither count can be added.
        coverage = replace(
            max(coverage, more, key=lambda each: each.distinct),
            reached_maximum=coverage.reached_maximum,
            families=tuple(dict.fromkeys(coverage.families + more.families)),
        )
    results = tuple(_joined(each, later.get(each.solution)) for each in narrow.results)
    return replace(
        narrow,
        cases=narrow.cases + wide.cases,
        seconds=narrow.seconds + wide.seconds,
        results=results,
        coverage=coverage,
        notices=wide.notices,
        interrupted=wide.interrupted,
    )


def _joined(first: SolutionResult, later: SolutionResult | None) -> SolutionResult:
    if later is None or later.failure:
        return later or first
    never_run, a, b = None, first.never_run, later.never_run
    if a and b and (lines := tuple(line for line in a.lines if line in b.lines)):
        never_run = NeverRun(lines, a.traced_inputs + b.traced_inputs)
    # The wide draft has dropped the guesses, and with them any `where` that only they needed.
    tried = replace(
        first.tried,
        guessed_bounds=later.tried.guessed_bounds,
        one_sided_at=first.tried.one_sided_at and later.tried.one_sided_at,
    )
    cases = (first.cases or 0) + (later.cases or 0)
    return replace(first, cases=cases, never_run=never_run, tried=tried)


def shrunk_by_a_draft(
    context: Context, contestant: Contestant, found: Finding, seconds: float
) -> Finding | None:
    """A generator of one fixed size cannot make a smaller input, but a draft of its outputs can."""
    source, kind = context.source, found.judgement.verdict.kind
    if found.legality is not Legality.GENERATED or kind not in (Verdict.WA, Verdict.RE):
        return None
    if not seconds or found.judgement.sanitized or len(found.input.split()) <= FEW_TOKENS:
        return None
    # A counterexample is in hand, and is worth more than any complaint from here.
    with suppress(StressError):
        outputs = [case.text for case in first_inputs(source, OUTPUTS)]
        if 2 * len(found.input.split()) < max(len(text.split()) for text in outputs or [b""]):
            return None
        context.progress.status(f"{contestant.path.name}: shrinking further, by a draft")
        return _shrunk(context, contestant, found, [found.input, *outputs], seconds)
    return None


def _shrunk(
    context: Context, contestant: Contestant, found: Finding, texts: list[bytes], seconds: float
) -> Finding | None:
    draft, settings, old = draft_of_texts(texts), context.settings, context.job
    program, kind = contestant.program, found.judgement.verdict.kind
    job = Job(with_draft(old.assignment, draft), old.toolchain, old.warm, old.sanitize)
    job.trusted.update(old.trusted)
    is_counted = settings.count is not None and settings.seconds is None
    budget = Budget(steps=STEPS) if is_counted else Budget(seconds)
    trail: list[Case] = []
    with open_job(job, in_worker=False) as (source, judge):
        cutoff = Cutoff(max(contestant.cutoff.slowest_pass or 0, found.judgement.seconds))
        fails = Attempts(
            source, judge, program, kind, contestant.limits, cutoff, budget, cold=contestant.cold
        )
        start = Case(draft.samples[0].input.encode())
        shrink(start, source, fails, settings.seed, context.progress, trail.append)
        if not trail or len(trail[-1].text.split()) >= len(found.input.split()):
            return None
        judgement = confirm(judge, program, trail[-1])
    if judgement.verdict.kind is not kind:
        return None
    return Finding(
        trail[-1].text,
        judgement,
        shrunk_from=len(found.input),
        legality=Legality.DRAFTED,
        grounds=Grounds(guesses=draft.guesses),
    )
