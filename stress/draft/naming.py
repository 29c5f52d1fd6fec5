"""Names for values: the statement's where it has them, and otherwise the customary ones."""

import builtins
import keyword
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, count

import stress
from stress.draft.layout import (
    Cases,
    Layout,
    Table,
    all_values,
    count_names,
    flattened,
    renamed,
    rows_of,
    single_names,
    values_in,
)

#: What a problem file uses for itself.
_RESERVED = {*stress.__all__, *dir(builtins), "INPUT", "PROBLEM", "is_legal", "reached", "matrix"}
_RESERVED |= {"row", "column", "solution", "values", "output", "answer", "random"}


def identifier(symbol: str) -> str:
    """A_{1,2} becomes A_1_2."""
    name = "_".join(re.findall("[A-Za-z0-9]+", symbol.replace("'", "p")))
    return f"{name}_" if name in _RESERVED or keyword.iskeyword(name) else name


def unused(wishes: Iterable[str], taken: Collection[str]) -> str:
    wishes = list(wishes)
    numbered = (f"{wishes[0]}{number}" for number in count(2))
    return next(name for name in chain(wishes, numbered) if name not in taken)


def named(inferred: Layout) -> Layout:
    return renamed(inferred, all_names(inferred, {}, ()))


def all_names(inferred: Layout, given: Mapping[str, str], avoid: Collection[str]) -> dict[str, str]:
    """`given` has the statement's names for some values. `avoid` has its other symbols."""
    names = dict(given)
    printed = [value.name for value in all_values(inferred)]
    for name in [*printed, *sorted(count_names(inferred).difference(printed))]:
        if name not in names:
            names[name] = unused(_customary(name, inferred), {*names.values(), *avoid})
    return names


def _customary(name: str, layout: Layout) -> Iterable[str]:
    for part in (*layout, *flattened(layout)):
        if isinstance(part, Cases) and name == part.count.text:
            return "T"
        if isinstance(part, Table) and len(part.kinds) > 1 and name == part.count.text:
            return "QM"
    is_single = name in single_names(layout)
    if name in count_names(layout):
        return "NMKL" if is_single else "knm"
    if is_single:
        return "ABCDEFGH"
    columns = (row for part in flattened(layout) for row in rows_of(part) if len(row) > 1)
    return "xyzwuvpq" if any(value.name == name for value in values_in(*columns)) else "abcdefgh"
