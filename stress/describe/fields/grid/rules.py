"""The symbols of a grid, and how many of each it may have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Optional, Union

from stress.describe.bounds import Bound, Constant, Expression, expression
from stress.describe.demands import Demand
from stress.describe.field import COUNTLESS, flat
from stress.describe.fields.grid.rectangle import Cells, Rectangle
from stress.describe.fields.string import checked_alphabet
from stress.describe.node import Values
from stress.describe.reader import Broken, excerpt
from stress.errors import DescriptionError

Symbol = Union[str, int]
Quota = Union[Bound, tuple[Bound, Optional[Bound]]]


class BoardRules(Rectangle):
    def __init__(
        self,
        name: str,
        rows: Bound,
        columns: Bound,
        symbols: Sequence[Symbol],
        counts: Mapping[Any, Quota] | None = None,
        walls: Sequence[Symbol] | int = (),
    ) -> None:
        super().__init__(name, rows, columns)
        self.spaced = not isinstance(symbols, str)
        self.symbols = list(symbols if self.spaced else checked_alphabet(name, symbols))
        self._by_text = {str(symbol): symbol for symbol in self.symbols}
        texts = list(self._by_text)
        if not 0 < len(texts) == len(symbols) <= 128 or " ".join(texts).split() != texts:
            raise DescriptionError(
                f"{name}: give 1 to 128 different symbols, or an Int for a matrix"
            )
        self._ranks = {symbol: rank for rank, symbol in enumerate(self.symbols)}
        self.walls = [self._rank(wall) for wall in ([walls] if isinstance(walls, int) else walls)]
        self.counted = {
            self._rank(key): self._quota(quota) for key, quota in (counts or {}).items()
        }
        self.bounds = tuple(end for ends in self.counted.values() for end in ends if end)
        #: The ranks of the symbols whose number has an upper limit, and of the others.
        self.specials = [rank for rank, (_, most) in sorted(self.counted.items()) if most]
        self.common = [rank for rank in range(len(symbols)) if rank not in self.specials]

    def _rank(self, symbol: Symbol) -> int:
        if symbol not in self._ranks:
            raise DescriptionError(f"{self.name}: {symbol!r} is not one of its symbols")
        return self._ranks[symbol]

    def _quota(self, quota: Quota) -> tuple[Expression, Expression | None]:
        least, most = quota if isinstance(quota, tuple) and len(quota) == 2 else (quota, quota)
        return expression(least, self.name), None if most is None else expression(most, self.name)

    def quotas(self, scope: Values) -> dict[int, tuple[int, int]]:
        """The least and most cells of each counted symbol, by rank."""
        return {
            rank: (max(0, least.span(scope)[0]), most.span(scope)[1] if most else COUNTLESS)
            for rank, (least, most) in self.counted.items()
        }

    def demands(self) -> list[Demand]:
        area, ends, zero = self.rows * self.columns, self.counted.values(), Constant(0)
        needed = sum((least for least, _ in ends), zero)
        complaint = "its counts need {least} cells, but it has at most {most}"
        demands = [*super().demands(), Demand(self.name, needed, area, complaint)]
        complaint = "a symbol must appear at least {least} times, but at most {most}"
        demands += [Demand(self.name, least, most, complaint) for least, most in ends if most]
        if not self.common:
            allowed = sum((most for _, most in ends if most), zero)
            complaint = "it has {least} cells, but its counts allow at most {most}"
            demands.append(Demand(self.name, area, allowed, complaint))
        return demands

    def check(self, value: Cells, scope: Values) -> None:
        self.check_sides(value, scope)
        cells: Any = flat(value) if self.spaced else "".join(value)
        if not self._ranks.keys() >= set(cells):
            at = next(at for at, cell in enumerate(cells) if cell not in self._ranks)
            rule = f"{excerpt(cells[at])} is not one of {' '.join(self._by_text)}"
            raise Broken(self.name, rule, at // len(value[0]))
        for rank, (least, most) in self.quotas(scope).items():
            symbol = self.symbols[rank]
            if not least <= (found := cells.count(symbol)) <= most:
                wanted = f"at least {least}" if found < least else f"at most {most}"
                wanted = f"exactly {least}" if least == most else wanted
                places = (at // len(value[0]) for at, cell in enumerate(cells) if cell == symbol)
                row = next(islice(places, max(0, most), None)) if found > max(0, most) else 0
                raise Broken(self.name, f"expected {wanted} of {symbol!r}, found {found}", row)
