"""Which integers of a block give its size, and how freely each can be drawn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stress.describe.field import Field
from stress.describe.fields.integer import Int


@dataclass(frozen=True)
class Roles:
    #: The integers that give a length, in order.
    counts: tuple[str, ...]
    #: The counts that stand at their greatest in the longest inputs. K <= N - 1 is not one.
    main_counts: frozenset[str]
    #: The integers that any field refers to.
    used: frozenset[str]
    #: Those that only one field refers to, which may therefore lower them.
    loose: frozenset[str]


def find_roles(fields: Sequence[Field]) -> Roles:
    def counted_by(field: Field) -> set[str]:
        return {variable.name for count in field.all_counts for variable in count.variables}

    uses: Counter[str] = Counter()
    for field in fields:
        uses.update({variable.name for variable in field.references} | counted_by(field))
    counting = set().union(*map(counted_by, fields))
    counts = [field for field in fields if isinstance(field, Int) and field.name in counting]
    essential = {name for field in fields for name in field.count_caps(1)}
    secondary = {count.name for count in counts if count.high.variables} | {
        variable.name
        for field in fields
        if field.is_secondary()
        for variable in field.counts[0].variables
    }
    names = tuple(count.name for count in counts)
    main = frozenset(name for name in names if name in essential or name not in secondary)
    own = {field.name for field in fields}
    loose = frozenset(name for name, number in uses.items() if number == 1 and name in own)
    return Roles(names, main, frozenset(uses), loose)
