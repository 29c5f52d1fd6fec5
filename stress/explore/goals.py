"""A worker scores the inputs of its batch, and returns the best of each kind for the corpus."""

import re
from collections.abc import Iterator, Sequence

from stress.explore.corpus import MUTABLE_BYTES, Entry, Goal
from stress.explore.families import TRYOUT_SCALE, shape_of
from stress.explore.plans import Draws, Plan
from stress.generate import NO_FAMILY, Size, largest_scale
from stress.inputs import SMALL_BYTES, Case, Source
from stress.judge import Judgement
from stress.run import Traces

#: A small input that takes this long is no noise.
NOTABLE_SECONDS = 0.1
_DECIMAL = re.compile(rb"-?\d{1,19}\.\d+")


def answer_entries(source: Source, plan: Plan, cases: Sequence[Case]) -> Iterator[Entry]:
    """Keep the largest answer of each kind, since rare and large answers break programs."""
    best: dict[tuple[str, int], tuple[float, Case]] = {}
    for case in cases:
        if case.answer is not None:
            kind, score = answer_kind(case.answer.text)
            key = kind, len(case.text).bit_length()
            if key not in best or score > best[key][0]:
                best[key] = score, case
    return (_extreme(source, plan, kind, *each) for (kind, _), each in best.items())


def shape_entries(source: Source, plan: Plan, cases: Sequence[Case]) -> Iterator[Entry]:
    """For each shape, keep the family whose tryout gave the largest answer."""
    description = source.drawn_from
    if description and isinstance(plan, Draws):
        is_tryout = plan.size == Size(min(largest_scale(description), TRYOUT_SCALE))
        if is_tryout and (shape := shape_of(description, plan.family)):
            for answer in (case.answer for case in cases if case.answer):
                yield Entry(Goal.RICH, shape, answer_kind(answer.text)[1], family=plan.family)


def cost_entries(
    source: Source, plan: Plan, solution: int, runs: Sequence[tuple[Case, Judgement]]
) -> Iterator[Entry]:
    """Keep the slowest run and the largest. A counted search must not use these."""
    slow_case, slowest = max(runs, key=lambda each: each[1].seconds)
    large_case, largest = max(runs, key=lambda each: each[1].megabytes)
    if len(slow_case.text) <= SMALL_BYTES and slowest.seconds < NOTABLE_SECONDS:
        return
    for cost, score, case in (
        ("time", slowest.seconds, slow_case),
        ("memory", largest.megabytes, large_case),
    ):
        yield _extreme(source, plan, f"{cost} {solution}", score, case)._replace(solution=solution)
    if isinstance(plan, Draws) and not plan.is_own_test:
        kind = solution, plan.size, plan.family
        yield Entry(Goal.SLOW, kind, slowest.seconds, None, plan.family, solution)
        yield Entry(Goal.MEMORY, kind, largest.megabytes, None, plan.family, solution)


def trace_entries(
    source: Source, solution: int, traces: Traces, cases: Sequence[Case]
) -> Iterator[Entry]:
    """For each place in a program, keep the input that comes there most often.

    Counts have no noise, and show a gain at one place that the time of the whole run would hide.
    This is the method of PerfFuzz (Lemieux and others, 2018).
    """
    counts = traces.tables().counts
    for site, run in enumerate(counts.argmax(axis=0).tolist() if traces.blobs else ()):
        if (count := int(counts[run, site])) > 1 and len(cases[run].text) <= MUTABLE_BYTES:
            yield Entry(
                Goal.BUSY, (solution, site), count, source.parent_of(cases[run]), solution=solution
            )


def answer_kind(answer: bytes) -> tuple[str, float]:
    """Return a name for answers like this one, and how large it is among them."""
    tokens = answer.split()
    if len(tokens) != 1:
        return (f"{_decade(len(tokens))} tokens" if tokens else "empty"), len(tokens)
    token = tokens[0]
    if token.isdigit() and len(token) < 20:
        return _decade(int(token)), int(token)
    if token.isalpha() and len(token) <= 12:
        return token.decode(), 0
    if token[:1] == b"-" and token[1:].isdigit() and len(token) < 20:
        return ("-1" if token == b"-1" else "negative"), -int(token)
    if _DECIMAL.fullmatch(token):
        value = float(token)
        if value < 0:
            return "negative", -value
        return ("between 0 and 1" if 0 < value < 1 else _decade(int(value))), value
    return "other", len(token)


def _decade(number: int) -> str:
    if number == 0:
        return "0"
    least = 10 ** (len(str(number)) - 1)
    return f"{least:,} to {least * 10 - 1:,}" if least < 10**6 else f"{len(str(number))} digits"


def _extreme(source: Source, plan: Plan, kind: str, score: float, case: Case) -> Entry:
    """An input competes only with others of about its length, or the longest would always win."""
    key = kind, len(case.text).bit_length()
    if len(case.text) <= MUTABLE_BYTES:
        return Entry(Goal.EXTREME, key, score, source.parent_of(case))
    family = plan.family if isinstance(plan, Draws) and not plan.is_own_test else NO_FAMILY
    return Entry(Goal.EXTREME, key, score, None, family)
