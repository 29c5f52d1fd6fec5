"""A layout from a picture of the format, as AtCoder draws it.

N M
A_1 A_2 ... A_N          N M; A[N]; M lines of (u v)
u_1 v_1
:
u_M v_M
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from stress.draft.formula import Formula
from stress.draft.layout import (
    Cases,
    Items,
    Layout,
    OneLine,
    Part,
    Table,
    Value,
    all_values,
    counts_in,
    flattened,
    rows_of,
    values_in,
    with_values,
)
from stress.draft.naming import identifier
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.symbols import formula_from, split_symbol

_DOTS = "..."
#: The count in S_1 S_2 ... S_{|S|}.
UNPRINTED = "size"
#: Stands for lines that another block, or the prose, describes.
PLACEHOLDER = re.compile(r"(?i)(query|(test)?case|test|operation|event|command|dataset)(_\w+)?")


class _Unclear(Exception):
    pass


@dataclass(frozen=True)
class _Term:
    """A symbol, or a run of them along one subscript. `indexes` are the other subscripts."""

    base: str
    indexes: tuple[str, ...] = ()
    count: Formula | None = None
    #: Whether it follows the one before with no space, or is a run of such symbols.
    is_glued: bool = False


def layout_from_blocks(blocks: Sequence[Sequence[str]]) -> Layout | None:
    """The first block is the whole input. Later ones may show a test, or the kinds of query."""
    layouts = [_layout(block) for block in blocks]
    if not layouts or not (layout := layouts[0]) or not all_values(layout):
        return None
    details = [part for each in layouts[1:] for part in flattened(each or ())]
    *head, last = layout
    tagged = [
        part.items
        for part in details
        if isinstance(part, OneLine) and isinstance(part.items[0], str)
    ]
    if isinstance(last, Table) and has_placeholder((last,)) and details:
        if tagged:
            return (*head, Table(last.count, _with_own_names(tagged, layout)))
        return (*head, Cases(last.count, tuple(flattened(layouts[1] or ()))))
    if len(layout) == 1 == len(all_values(layout)) and layouts[1:] and layouts[1] and not tagged:
        count = all_values(layout)[0].name
        if count in "Tt":
            return (last, Cases(Formula(count), tuple(flattened(layouts[1]))))
    return layout


def variants(layout: Layout) -> Iterator[Layout]:
    """What a picture may mean, likeliest first. Samples tell which."""

    def changed(change: Callable[[Value], Value]) -> Layout:
        return with_values(layout, change)

    yield layout
    yield changed(lambda v: Value(v.name, length=v.count) if v.count else v)
    yield changed(lambda v: Value(v.name, count=v.length) if v.length else v)
    in_tables = values_in(
        *(kind for part in layout if isinstance(part, Table) for kind in part.kinds)
    )
    yield changed(lambda v: Value(v.name, length=v.count) if v.count and v in in_tables else v)
    if not any(isinstance(part, Cases) for part in layout):
        first = next(iter(rows_of(next(flattened(layout)))))
        for end in (" ".join("0" * len(first)), "0"):
            yield (Cases(Formula("tests_count"), tuple(flattened(layout)), end),)


def has_placeholder(layout: Layout) -> bool:
    return any(PLACEHOLDER.fullmatch(value.name) for value in all_values(layout))


def _with_own_names(kinds: list[Items], layout: Layout) -> tuple[Items, ...]:
    """Kinds of query often share a letter. The second x becomes x_2, which is still an x."""
    taken = [value.name for value in all_values(layout)]

    def own(item: Value | str) -> Value | str:
        if isinstance(item, str):
            return item
        base = item.name.removesuffix("_i")
        taken.append(base)
        return replace(item, name=base if taken.count(base) == 1 else f"{base}_{taken.count(base)}")

    return tuple(tuple(map(own, kind)) for kind in kinds)


def _layout(block: Sequence[str]) -> Layout | None:
    try:
        layout = _parts([_terms(line) for line in block])
    except _Unclear:
        return None
    names = [value.name for value in all_values(layout)]
    is_tagged = all(isinstance(part, OneLine) and isinstance(part.items[0], str) for part in layout)
    if not all(each.names <= set(names) or each.text.isidentifier() for each in counts_in(layout)):
        return None
    return layout if is_tagged or 0 < len(set(names)) == len(names) else None


def _terms(line: str) -> list[_Term]:
    """Empty for a line of dots."""
    if not re.sub(r"[.:・ ]", "", line):
        return []
    terms: list[_Term] = []
    for gap, token in re.findall(rf"( *)({SYMBOL}|\.\.+|-?\d+|\S)", line):
        if re.fullmatch(r"\.+|:", token):
            terms += [] if terms and terms[-1].base == _DOTS else [_Term(_DOTS, is_glued=not gap)]
        elif re.match(r"[A-Za-z]|-?\d", token):
            base, indexes = split_symbol(token)
            terms.append(_Term(base, indexes, is_glued=not gap and bool(terms)))
        else:
            raise _Unclear
    return _with_runs(terms)


def _with_runs(terms: list[_Term]) -> list[_Term]:
    found: list[_Term] = []
    while terms:
        first, size = terms[0], 1
        while size < len(terms) and _continues(first, terms[size - 1], terms[size]):
            size += 1
        members = [term for term in terms[:size] if term.base != _DOTS]
        has_dots, is_glued = len(members) < size, size > 1 and terms[1].is_glued
        is_numbered = all(index.isdigit() for term in members for index in term.indexes[-1:])
        if first.base == _DOTS or (first.is_glued and found) or (has_dots and len(members) < 2):
            raise _Unclear
        if has_dots or is_glued or (size > 4 and is_numbered):
            count, indexes = _extent(members[0].indexes, members[-1].indexes)
            found.append(_Term(first.base, indexes, count, is_glued))
        else:
            found += members
        terms = terms[size:]
    return found


def _continues(first: _Term, before: _Term, term: _Term) -> bool:
    return term.base == _DOTS or (
        term.base == first.base and bool(term.indexes or before.base == _DOTS)
    )


def _extent(first: tuple[str, ...], last: tuple[str, ...]) -> tuple[Formula, tuple[str, ...]]:
    """How many symbols run from one to the other, and the subscripts that they share."""
    if (
        len(first) == 1 == len(last)
        and re.fullmatch(r"(\w)[01]", first[0])
        and last[0][0] == first[0][0]
        and (not last[0].isdigit() or (len(last[0]) == 2 and first[0] != "10"))
    ):
        first, last = (first[0][0], first[0][1:]), (last[0][0], last[0][1:])  # A_{11} to A_{1W}
    differing = [at for at, pair in enumerate(zip(first, last, strict=False)) if pair[0] != pair[1]]
    if len(first) != len(last) or not differing:
        raise _Unclear
    at = differing[-1]
    if "|" in last[at]:
        return Formula(UNPRINTED), ()
    end = formula_from(last[at], lambda symbol: [identifier(split_symbol(symbol)[0])])
    if not end or not first[at].isdigit():
        raise _Unclear
    return end[0].plus(1 - int(first[at])), first[:at] + first[at + 1 :]


def _parts(lines: list[list[_Term]]) -> Layout:
    parts: list[Part] = []
    while lines:
        if not lines[0]:
            raise _Unclear
        period, size = _repetition(lines)
        if period:
            shown = [line for line in lines[:size] if line]
            count = _height(shown[0], shown[-period])
            if period == 1:
                parts.append(Table(count, (_items(shown[0], shown[-1]),)))
            else:
                parts.append(
                    Cases(count, tuple(OneLine(_items(line, line)) for line in shown[:period]))
                )
        else:
            parts.append(OneLine(_items(lines[0])))
        lines = lines[size:]
    return tuple(parts)


def _repetition(lines: list[list[_Term]]) -> tuple[int, int]:
    """How many lines repeat at the start, and how many the picture spends on them."""
    forms = [[term.base for term in line] for line in lines]
    for period in (1, 2, 3):
        unit = forms[:period]
        if not all(unit) or not all(any(term.indexes for term in line) for line in lines[:period]):
            break
        size = repeats = 0
        while size < len(forms) and (not forms[size] or forms[size : size + period] == unit):
            repeats += bool(forms[size])
            size += period if forms[size] else 1
        has_dots = not all(forms[:size])
        is_list = any(term.count for term in lines[0])
        is_numbered = any(
            index.isdigit() for index in lines[0][0].indexes[:1] or lines[0][-1].indexes[:1]
        )
        if repeats > 1 and (has_dots or (is_numbered and (is_list or repeats > 2))):
            return period, size
    return 0, 1


def _height(first: list[_Term], last: list[_Term]) -> Formula:
    for top, bottom in zip(first, last, strict=True):
        if top.indexes and bottom.indexes:
            return _extent(top.indexes[:1], bottom.indexes[:1])[0]
    raise _Unclear


def _items(line: list[_Term], last: list[_Term] | None = None) -> Items:
    """`last` is the last line of a table, whose row number is no part of a name."""
    items: list[Value | str] = []
    for term, below in zip(line, last or line, strict=True):
        if not term.base[0].isalpha():
            items.append(term.base)
            continue
        if term.count != below.count:
            raise _Unclear
        name = identifier("_".join((term.base, *term.indexes[bool(last) :])))
        items.append(
            Value(name, length=term.count)
            if term.is_glued and term.count
            else Value(name, term.count)
        )
    return tuple(items)
