"""A layout from the symbols of an Input section, where there is no sample to show it."""

from itertools import groupby

from stress.draft.formula import Formula
from stress.draft.layout import Cases, Layout, OneLine, Table, Value
from stress.draft.naming import unused
from stress.draft.statement.mentions import Mentions, Unit


def layout_from_prose(said: Mentions, counts_tests: bool) -> Layout:
    """Each line that is announced holds the symbols that are new. Return () if any is missed."""
    parts: list[OneLine | Table] = []
    known: list[str] = []
    in_input = [each for each in said.in_order if each.sentence < len(said.announced)]
    lists = {each.name for each in in_input if each.is_item}
    bounded = {name for _, rule in said.comparisons for name in rule.names}
    for _, group in groupby(in_input, lambda each: (said.announced[each.sentence], each.lines)):
        mentions = list(group)
        sizes = {m.unit: m.count for m in mentions if m.count and m.count.names <= set(known)}
        new = [m for m in mentions if m.name not in known and not m.is_compared]
        # A list may be spoken of before its line, and an explanation has symbols of its own.
        new = [m for m in new if sizes or m.name not in lists]
        new = [m for m in new if m.sentence == new[0].sentence]
        new = [m for m in new if m.name in bounded] or new[: bool(sizes) if known else None]
        values = [Value(name) for name in dict.fromkeys(each.name for each in new)]
        count, length = sizes.get(Unit.ITEMS), sizes.get(Unit.LETTERS)
        if count or length:
            name = values[0].name if values else unused("st" if length else "abcd", known)
            values = [Value(name, length=length) if length else Value(name, count)]
        if not values:
            if sizes:
                return ()
            continue
        known += [value.name for value in values]
        height = sizes.get(Unit.LINES)
        parts.append(Table(height, (tuple(values),)) if height else OneLine(tuple(values)))
    if len(parts) < sum(said.announced[-1:]) or not bounded <= {*known, "i", "j"}:
        return ()
    match parts:
        case [OneLine((Value(name),)) as first, OneLine(items)] if counts_tests:
            return first, Table(Formula(name), (items,))
        case [OneLine((Value(name),)) as first, *body] if counts_tests and body:
            if not (isinstance(body[0], Table) and body[0].count.text == name):
                return first, Cases(Formula(name), tuple(body))
    return tuple(parts)
