"""Deletions that keep an input whole, for mutation and shrinking alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stress.describe import Format, Values
from stress.describe.block import Block
from stress.describe.cut import Cut


@dataclass(frozen=True)
class Site:
    """Where a block's values stand in an input: at the top, or as one test of a field."""

    block: Block
    field: str | None = None
    index: int = 0

    def get(self, values: Values) -> Values:
        return values if self.field is None else values[self.field][self.index]

    def outer(self, values: Values) -> Values:
        return {} if self.field is None else values

    def put(self, values: Values, own: Values) -> Values:
        if self.field is None:
            return own
        tests = values[self.field]
        return {**values, self.field: [*tests[: self.index], own, *tests[self.index + 1 :]]}


def sites(fmt: Format, values: Values) -> list[Site]:
    tests = [
        Site(field.block, field.name, index)
        for field in fmt.block.fields
        if field.block
        for index in range(len(values[field.name]))
    ]
    return [Site(fmt.block), *tests]


def without(values: Values, site: Site, count: str, gone: Iterable[int]) -> Iterator[Values]:
    """Each way to delete some of the items that a count counts. They may be invalid."""
    block, own, outer = site.block, site.get(values), site.outer(values)
    plain, scope = Cut(frozenset(gone)), {**outer, **own}
    if own[count] - len(plain.gone) < block.solver.span(count, {})[0]:
        return
    yield site.put(values, block.cut(own, {count: plain}, outer))
    tried = [plain]
    for field in block.fields:
        for cut in field.readings(own[field.name], count, plain, scope):
            if cut.gone and cut not in tried:
                tried.append(cut)
                yield site.put(values, block.cut(own, {count: cut}, outer))
