"""The values that the samples show, each as an integer, a decimal or a word."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from stress.describe.fields.integer import INTEGER
from stress.draft.layout import Layout, all_values, count_names, length_of, single_names
from stress.draft.reading import Record

_is_integer = re.compile(INTEGER).fullmatch
_is_decimal = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,15})?").fullmatch


class Kind(Enum):
    INTEGER = "integer"
    DECIMAL = "decimal"
    WORD = "word"


@dataclass(frozen=True)
class Observed:
    layout: Layout
    #: Also for lengths and counts that are not printed.
    kinds: dict[str, Kind]
    #: As read, and converted to their kinds.
    tokens: list[Record]
    records: list[Record]

    def values(self, name: str) -> list[Any]:
        return flat(record.get(name, []) for record in self.records)

    def texts(self, name: str) -> list[str]:
        return flat(record.get(name, []) for record in self.tokens)

    def lists(self, name: str) -> list[list[Any]]:
        """Its innermost lists: a line of values, or a column."""
        found = [record[name] for record in self.records if isinstance(record.get(name), list)]
        return [row for each in found for row in (each if _is_nested(each) else [each])]

    def together(self, names: Collection[str]) -> Iterator[Record]:
        """Their values as columns of one height, in which single values are repeated."""
        for record in self.records:
            if all(name in record for name in names):
                yield from _in_step({name: record[name] for name in names})

    def is_integer(self, name: str) -> bool:
        return self.kinds[name] is Kind.INTEGER

    def alike(self, tokens: list[Record]) -> "Observed":
        """Other inputs with the same layout and kinds. A token of another kind is a ValueError."""
        return _converted(self.layout, self.kinds, tokens)


def observe(layout: Layout, tokens: list[Record], words: Collection[str] = ()) -> Observed:
    """`words` names the values that the statement calls strings, though they may be digits."""
    kinds = dict.fromkeys(count_names(layout), Kind.INTEGER)
    for value in all_values(layout):
        if value.name not in kinds:
            is_word = value.length is not None or value.name in words
            texts = flat(record.get(value.name, []) for record in tokens)
            kinds[value.name] = Kind.WORD if is_word else _kind(texts)
    return _converted(layout, kinds, tokens)


def _converted(layout: Layout, kinds: dict[str, Kind], tokens: list[Record]) -> Observed:
    converters: dict[Kind, Callable[[str], Any]]
    converters = {Kind.INTEGER: int, Kind.DECIMAL: float, Kind.WORD: str}
    records = [
        {name: _mapped(converters[kinds[name]], each) for name, each in record.items()}
        for record in tokens
    ]
    for name in [name for name, kind in kinds.items() if kind is Kind.WORD]:
        kinds[length_of(name)] = Kind.INTEGER
        for record in records:
            if name in record:
                record[length_of(name)] = _mapped(len, record[name])
    return Observed(layout, kinds, tokens, records)


def rows_of_digits(layout: Layout, tokens: list[Record]) -> set[str]:
    """Values that look like integers, but whose lengths or digits show them to be words."""
    singles = single_names(layout)
    found = set()
    for value in all_values(layout):
        groups = [(flat([record.get(value.name, [])]), record) for record in tokens]
        texts = [text for group, _ in groups for text in group]
        if not texts or not all(map(str.isdigit, texts)):
            continue
        longest = max(map(len, texts))
        is_counted = any(
            all(str(len(text)) == record.get(name) for group, record in groups for text in group)
            for name in singles
        )
        is_binary = set("".join(texts)) == {"0", "1"} and any("1" in text[1:] for text in texts)
        if longest > 19 or (is_counted and longest > 2) or (is_binary and longest > 3):
            found.add(value.name)
    return found


def flat(nested: Iterable[Any]) -> list[Any]:
    found = []
    for each in nested:
        if isinstance(each, list):
            found += flat(each) if _is_nested(each) else each
        else:
            found.append(each)
    return found


def _kind(texts: Sequence[str]) -> Kind:
    if all(map(_is_integer, texts)):
        return Kind.INTEGER
    return Kind.DECIMAL if all(map(_is_decimal, texts)) else Kind.WORD


def _is_nested(values: list[Any]) -> bool:
    return bool(values) and isinstance(values[0], list)


def _mapped(function: Callable[[Any], Any], value: Any) -> Any:
    if not isinstance(value, list):
        return function(value)
    if _is_nested(value):
        return [_mapped(function, each) for each in value]
    return list(map(function, value))


def _in_step(scope: Record) -> Iterator[Record]:
    lists = {name: value for name, value in scope.items() if isinstance(value, list)}
    if not any(map(_is_nested, lists.values())):
        height = min(map(len, lists.values()), default=1)
        yield {name: lists[name] if name in lists else [scope[name]] * height for name in scope}
        return
    for items in zip(*lists.values(), strict=False):
        yield from _in_step({**scope, **dict(zip(lists, items, strict=True))})
