"""Which values each sentence of a statement is describing, where it names none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from stress.draft.fitting import Fit, Origin
from stress.draft.layout import all_values, flattened, rows_of, values_in
from stress.draft.statement.mentions import moves_on
from stress.draft.statement.sections import Statement
from stress.draft.statement.symbols import Symbols


@dataclass(frozen=True)
class Context:
    sentence: str
    #: The symbols as they are meant at that point.
    symbols: Symbols
    #: The values of the line that it is describing. The Constraints section describes none.
    topic: tuple[str, ...] | None = None
    brings_values: bool = False


def in_context(statement: Statement, fit: Fit, symbols: Symbols) -> Iterator[Context]:
    parts = [[value.name for value in values_in(*rows_of(part))] for part in flattened(fit.layout)]
    places = {name: at for at, names in enumerate(parts) for name in names}
    brought = {name: each.sentence for name, each in fit.mentions.items() if name in places}
    first, at = sum(map(len, statement.blocks)), -1
    lists = {value.name for value in all_values(fit.layout) if value.count}.difference(brought)
    waiting = len(parts)
    for number, text in enumerate(statement.input, first):
        here = [places[name] for name in brought if brought[name] == number]
        here += [places[name] for name in fit.counted if fit.counted[name] == number]
        later = [places[name] for name in brought if brought[name] > number]
        later += [places[name] for name in fit.counted if fit.counted[name] > number]
        if here:
            start, at = min(here), max(here)
        else:
            start = at = min([at + (at < 0 or moves_on(text)), *later, len(parts) - 1])
        # Lists with no names, of which nothing has been said, share what is said next.
        start = min(start, waiting) if fit.mentions.keys().isdisjoint(parts[at]) else start
        is_waiting = lists.issuperset(parts[at]) and not re.search(r"\d\d|<", text)
        waiting = start if is_waiting else len(parts)
        # The last line that is announced may stand for all the rest, as in "two lines follow".
        is_last = not later and not any(map(moves_on, statement.input[number - first + 1 :]))
        end = len(parts) if is_last and not brought.keys() & parts[at] else at + 1
        topic = [name for names in parts[start:end] for name in names]
        is_known = fit.origin is not Origin.PICTURE and not statement.blocks
        yield Context(text, _as_meant(symbols, fit, number), tuple(topic) * is_known, bool(here))
    for text in statement.constraints:
        yield Context(text, symbols)


def _as_meant(symbols: Symbols, fit: Fit, sentence: int) -> Symbols:
    """Where a symbol names several values, it means the one that it last brought in."""
    meant: dict[str, str] = {}
    for name, mention in fit.mentions.items():
        if mention.name not in meant or mention.sentence <= sentence:
            meant[mention.name] = name
    hidden = set(fit.mentions).difference(meant.values())
    return replace(symbols, names=tuple(name for name in symbols.names if name not in hidden))
