"""What the statement and the samples show, under one layout. Every reach is built from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stress.draft.fitting import Fit
from stress.draft.layout import Cases, OneLine, Table, in_words
from stress.draft.observed import Observed, flat, observe, rows_of_digits
from stress.draft.reading import read, split_lines
from stress.draft.rules import Total
from stress.draft.sample import Sample
from stress.draft.stated import Stated, read_stated, widths
from stress.draft.statement.constraints import word_names
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.sections import Statement
from stress.draft.statement.symbols import Symbols
from stress.errors import StressError

_is_negative = re.compile(r"-\d+").fullmatch


@dataclass(frozen=True)
class Evidence:
    statement: Statement | None
    samples: Sequence[Sample]
    fit: Fit
    seen: Observed
    stated: Stated


def gather(statement: Statement | None, samples: Sequence[Sample], fit: Fit) -> Evidence:
    seen = _observed(statement, fit, samples)
    stated = read_stated(statement, fit, seen) if statement else widths(seen)
    has_total = any(isinstance(rule, Total) for rule in stated.rules)
    match fit.layout:
        case (first, Table(count, (items,), "")) if fit.has_tests and has_total:
            # Only `Tests` can share a total of any kind among its tests.
            layout = first, Cases(count, (OneLine(items),))
            return gather(statement, samples, replace(fit, layout=layout))
    for sentence, rule in stated.contradicted:
        broken = (each for each in samples if not rule.holds(_observed(statement, fit, [each])))
        raise StressError(
            f"{next(broken, samples[0]).name} contradicts the statement: it breaks {rule}\n"
            f"The line is {sentence!r}, and the format was read as: {in_words(fit.layout)}"
        )
    return Evidence(statement, samples, fit, seen, stated)


def _observed(statement: Statement | None, fit: Fit, samples: Sequence[Sample]) -> Observed:
    tokens = [record for each in samples for record in read(fit.layout, split_lines(each.input))]
    if statement is None:
        return observe(fit.layout, tokens, rows_of_digits(fit.layout, tokens))
    sentences = [*statement.input, *statement.constraints]
    # Of a negative number, the bars of |t| give the absolute value and not the length.
    signed = {
        name for each in tokens for name in each if any(map(_is_negative, flat([each[name]])))
    }
    words = word_names(sentences, fit.layout) - signed
    compared = re.findall(rf"({SYMBOL})(?=(?:, ?{SYMBOL}){{0,9}} ?<)", " ".join(sentences))
    bounded = {name for each in compared for name in Symbols.of(fit.layout).resolve(each)}
    return observe(
        fit.layout, tokens, words | rows_of_digits(fit.layout, tokens).difference(bounded)
    )
