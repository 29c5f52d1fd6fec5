"""Where each value stands in an input, with nothing yet said of its bounds.

A count that names no printed value is taken from the text: the rest of the line, or of the file.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from stress.draft.formula import Formula


@dataclass(frozen=True)
class Value:
    """One token, or `count` of them. `length` is given where a token is a row of characters."""

    name: str
    count: Formula | None = None
    length: Formula | None = None


#: A plain string is fixed text.
Items = tuple[Value | str, ...]


@dataclass(frozen=True)
class OneLine:
    items: Items


@dataclass(frozen=True)
class Table:
    """`count` lines. If they are of several kinds, each starts with its tag."""

    count: Formula
    kinds: tuple[Items, ...]
    #: The line that follows the last, where the count is not printed.
    end: str = ""


@dataclass(frozen=True)
class Cases:
    count: Formula
    parts: tuple[OneLine | Table, ...]
    end: str = ""


Part = OneLine | Table | Cases
Layout = tuple[Part, ...]


def length_of(name: str) -> str:
    """The name under which a word's length takes part in formulas."""
    return f"{name}_length"


def flattened(layout: Layout) -> Iterator[OneLine | Table]:
    for part in layout:
        yield from part.parts if isinstance(part, Cases) else [part]


def rows_of(part: OneLine | Table) -> tuple[Items, ...]:
    return part.kinds if isinstance(part, Table) else (part.items,)


def values_in(*rows: Items) -> list[Value]:
    return [item for items in rows for item in items if isinstance(item, Value)]


def all_values(layout: Layout) -> list[Value]:
    return [value for part in flattened(layout) for value in values_in(*rows_of(part))]


def single_names(layout: Layout) -> list[str]:
    """The values that stand once in an input, or once in each of its tests."""
    lines = (part.items for part in flattened(layout) if isinstance(part, OneLine))
    return [value.name for value in values_in(*lines) if value.count is None]


def counts_in(layout: Layout) -> list[Formula]:
    """Return the counts of its tests, its lines and its lists."""
    counts = [part.count for part in (*layout, *flattened(layout)) if not isinstance(part, OneLine)]
    return counts + [value.count for value in all_values(layout) if value.count]


def count_names(layout: Layout) -> set[str]:
    lengths = {name for value in all_values(layout) if value.length for name in value.length.names}
    counts = {name for count in counts_in(layout) for name in count.names}
    return counts | lengths.intersection(single_names(layout))


def renamed(layout: Layout, names: Mapping[str, str]) -> Layout:
    def value(old: Value) -> Value:
        count, length = (size and size.renamed(names) for size in (old.count, old.length))
        return Value(names.get(old.name, old.name), count, length)

    return with_values(layout, value, names)


def with_values(
    layout: Layout, change: Callable[[Value], Value], names: Mapping[str, str] = {}
) -> Layout:
    """`names` renames what counts the lines."""

    def item(old: Value | str) -> Value | str:
        return old if isinstance(old, str) else change(old)

    def lines(old: OneLine | Table) -> OneLine | Table:
        if isinstance(old, OneLine):
            return OneLine(tuple(map(item, old.items)))
        kinds = tuple(tuple(map(item, kind)) for kind in old.kinds)
        return Table(old.count.renamed(names), kinds, old.end)

    return tuple(
        replace(part, count=part.count.renamed(names), parts=tuple(map(lines, part.parts)))
        if isinstance(part, Cases)
        else lines(part)
        for part in layout
    )


def in_words(layout: Layout) -> str:
    """As in `N M; N lines of (u v)`, for a message."""

    def row(items: Items) -> str:
        texts = (
            item if isinstance(item, str) else item.name + (f"[{item.count}]" if item.count else "")
            for item in items
        )
        return " ".join(texts) or "a blank line"

    def part(each: Part) -> str:
        if isinstance(each, OneLine):
            return row(each.items)
        if isinstance(each, Table):
            return f"{each.count} lines of ({' or '.join(map(row, each.kinds))})"
        return f"{each.count} tests of ({in_words(each.parts)})"

    return "; ".join(map(part, layout))


def list_length(layout: Layout, name: str) -> Formula | None:
    """The length of the innermost list that holds a value: its line, or its column."""
    for part in flattened(layout):
        for value in values_in(*rows_of(part)):
            if value.name == name:
                return value.count or (part.count if isinstance(part, Table) else None)
    return None


def tables(layout: Layout) -> list[tuple[Table, list[str]]]:
    """Each table whose lines are of one kind and hold only single tokens, with its columns."""
    return [
        (part, [value.name for value in values_in(*part.kinds)])
        for part in flattened(layout)
        if isinstance(part, Table)
        and len(part.kinds) == 1
        and all(isinstance(item, Value) and not item.count for item in part.kinds[0])
    ]
