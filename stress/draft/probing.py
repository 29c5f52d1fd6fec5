"""A description of what a validator accepts, learnt by asking it about inputs.

The validator may be in any language, as only its verdicts are used.

known inputs -> accepted variations -> a layout -> each value's range -> the rules -> each count
"""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from stress.draft.evidence import gather
from stress.draft.fitting import Fit, Origin, fit_layouts
from stress.draft.layout import (
    Layout,
    Table,
    all_values,
    values_in,
)
from stress.draft.observed import flat
from stress.draft.prober import MOST_TAGS, SECONDS, UNUSABLE, Accepts, Prober
from stress.draft.reading import Lines, fits, read, split_lines
from stress.draft.rules import (
    Rule,
)
from stress.draft.sample import Sample
from stress.draft.statement.sections import Statement, read_statement
from stress.generate import (
    near,
)

#: What a pass rests on where no bound is known.
SIZES_OF_TESTS = "the sizes of the package's tests"

_VARIATIONS, _LONGEST_VARIATION = 120, 400
#: A description is of use if the validator accepts so many of its small inputs.
_FEWEST_ACCEPTED = 2
#: A lax validator takes 007 or --5 for a number. Where it takes -5 too, they are not words.
_NEGATIVE, _ODD_NUMBER = r"(?<!\S)-\d", r"(?<!\S)(0\d|-0(?!\.)|--+\d)"


@dataclass(frozen=True)
class Probed:
    #: The Python that defines INPUT. It is empty if no description's inputs were accepted.
    description: str
    #: Small accepted inputs.
    examples: list[str]
    #: Whether the validator checks the layout and every bound, so that any edit may be tried.
    is_strict: bool
    #: The bounds that the real inputs may go beyond.
    guessed_bounds: list[str]
    #: Whether the validator accepts most of the description's inputs.
    is_mostly_accepted: bool
    #: Those of the operations that take something and free it, if the validator keeps such state.
    tags: Sequence[str] = ()


def probed(
    known: Sequence[str], source: str | None, numbers: Sequence[int], accepts: Accepts
) -> Probed:
    """`known` has small legal inputs. `source` is the statement, and `numbers` may be bounds."""
    is_strict = not accepts(known[0] + "7 7 7 7 7 7 7\n")
    examples = _with_variations(known, numbers, accepts) if is_strict else [*known]
    attempts, deadline = [], time.monotonic() + SECONDS
    for fit, stated in islice(_layouts(known, examples, source), 4):
        with suppress(*UNUSABLE):
            prober = Prober(fit, stated, examples, numbers, accepts, deadline)
            if prober.unchecked and is_strict:  # The variations may then be illegal.
                prober = Prober(fit, stated, known, numbers, accepts, deadline)
            attempts.append(prober)
        if time.monotonic() > deadline or any(each.is_mostly_accepted for each in attempts):
            break
    best = max(attempts, key=lambda each: each.accepted, default=None)
    description, guessed = "", [SIZES_OF_TESTS]
    if best and best.accepted >= _FEWEST_ACCEPTED:
        with suppress(*UNUSABLE):
            guessed, description = best.raise_counts(), best.text()
    if not is_strict or (best and best.unchecked):
        is_strict, examples = False, [*known]
    elif best:
        examples = [*dict.fromkeys([*examples, *best.examples])]
    is_mostly_accepted = bool(description and best and best.is_mostly_accepted)
    tags = best.tags if best else ()
    return Probed(description, examples, is_strict, guessed, is_mostly_accepted, tags)


def _with_variations(known: Sequence[str], numbers: Sequence[int], accepts: Accepts) -> list[str]:
    """They break the rules that the known inputs keep only by chance."""
    found, random, deadline = [*known], Random(0), time.monotonic() + SECONDS / 3
    for _ in range(_VARIATIONS):
        if time.monotonic() > deadline:
            break
        text = min(random.choice(found), random.choice(found[-8:]), key=lambda t: len(t) > 200)
        new = near(text, random, accepts, numbers, random.choice(found), tries=6)
        if new and new not in found and len(new) < _LONGEST_VARIATION:
            found.append(new)
    if re.search(_NEGATIVE, "".join(found)) and not re.search(_ODD_NUMBER, "".join(known)):
        return [text for text in found if not re.search(_ODD_NUMBER, text)]
    return found


def _layouts(
    known: Sequence[str], examples: Sequence[str], source: str | None
) -> Iterator[tuple[Fit, list[Rule]]]:
    """Yield each with the statement's rules. Those that fit nearly every example come first."""
    lines, samples = list(map(split_lines, examples)), [Sample("", text) for text in known]
    by_shape = {tuple(map(len, each)): text for each, text in zip(lines, examples, strict=True)}
    varied = [Sample("", text) for text in dict.fromkeys([*known, *by_shape.values()])]
    others = []
    for words, shown in ((source, samples), (source, varied[:30]), (None, varied[:30])):
        with suppress(*UNUSABLE):
            statement: Statement | None = read_statement(words) if words else None
            for fit in fit_layouts(statement, shown)[:2]:
                found = fit, [*gather(statement, samples, fit).stated.rules]
                if fit.origin is Origin.NONE or found in others:
                    continue
                others.append(found)
                if sum(fits(fit.layout, [each]) for each in lines) >= 0.9 * len(lines):
                    yield found
                    if by_tag := _split_by_tag(fit.layout, lines):
                        gone = {value.name for value in all_values(fit.layout[-1:])}
                        rules = [rule for rule in found[1] if gone.isdisjoint(rule.names)]
                        yield replace(fit, layout=by_tag), rules
    yield from others


def _split_by_tag(layout: Layout, examples: Sequence[Lines]) -> Layout | None:
    """Take the last table's first column for the tags of operations, each with its own bounds."""
    *before, last = layout
    if (
        not isinstance(last, Table)
        or len(last.kinds) > 1
        or len(values := values_in(*last.kinds)) < 2
    ):
        return None
    records = (read(layout, lines)[-1] for lines in examples if fits(layout, [lines]))
    tags = sorted({tag for record in records for tag in flat([record.get(values[0].name, [])])})
    kinds = tuple(
        (tag, *(replace(each, name=f"{each.name}_{at}") for each in values[1:]))
        for at, tag in enumerate(tags, 1)
    )
    return (*before, replace(last, kinds=kinds)) if 2 <= len(tags) <= MOST_TAGS else None
