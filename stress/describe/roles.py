"""Which integers of a block give its size, and how freely each can be drawn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stress.describe.bounds import Expression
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
    #: Those that are mentioned once, so that the field which does may lower them.
    loose: frozenset[str]


def find_roles(fields: Sequence[Field]) -> Roles:
    counting = set(_names(count for field in fields for count in field.all_counts))
    counts = [field for field in fields if isinstance(field, Int) and field.name in counting]
    essential = {name for field in fields for name in field.count_caps(1)}
    secondary = {count.name for count in counts if count.high.variables}
    secondary.update(_names(field.counts[0] for field in fields if field.is_secondary()))
    names = tuple(count.name for count in counts)
    main = frozenset(name for name in names if name in essential or name not in secondary)

    uses = Counter(variable.name for field in fields for variable in field.references)
    uses.update(_names(c for field in fields for c in field.all_counts[len(field.counts) :]))
    # An element is drawn many times, so only a field's own mention can be changed as it draws.
    direct = _names(bound for field in fields for bound in field.counts + field.bounds)
    own = {field.name for field in fields}
    loose = frozenset(name for name in direct if uses[name] == 1 and name in own)
    return Roles(names, main, frozenset(uses), loose)


def _names(expressions: Iterable[Expression]) -> list[str]:
    return [variable.name for expression in expressions for variable in expression.variables]
