"""A grid over a few symbols, some of which may be counted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from math import comb
from typing import Any

from stress.describe.bounds import Constant, Expression
from stress.describe.drawing import Drawing
from stress.describe.field import COUNTLESS, Axes, Options, Slot, flat, power
from stress.describe.fields.grid.drawing import draw_board
from stress.describe.fields.grid.options import best_board_options, board_axes
from stress.describe.fields.grid.rectangle import Cells, folded
from stress.describe.fields.grid.rules import BoardRules, Symbol
from stress.describe.fields.rows.lines import as_lines
from stress.describe.node import Values
from stress.describe.picture import GridPicture
from stress.describe.reader import Reader

_MOST_ENUMERATED_CELLS = 64


class Board(BoardRules):
    """Inside, a cell is the rank of its symbol, and a grid is one byte for each cell."""

    def read(self, reader: Reader, scope: Values) -> Cells:
        (rows, columns), value = self.sides(scope), []
        for _ in range(rows):
            reader.start_line(self.name)
            tokens = reader.take(max(0, columns if self.spaced else min(1, columns)), self.name)
            cells = list(map(self._by_text.get, tokens, tokens))
            value.append(cells if self.spaced else "".join(tokens))
            reader.end_line(self.name)
        return value

    def write(self, value: Cells) -> str:
        return as_lines([" ".join(map(str, row)) for row in value] if self.spaced else value)

    def as_row(self, cells: list[Any]) -> Sequence[Any]:
        return cells if self.spaced else "".join(cells)

    def _grid(self, ranks: bytes | bytearray, rows: int, columns: int) -> Cells:
        if self.spaced:
            return folded(list(map(self.symbols.__getitem__, ranks)), rows, columns)
        return folded(ranks.decode().translate(self.symbols), rows, columns)

    def draw(self, drawing: Drawing, scope: Values) -> Cells:
        return self._grid(draw_board(self, drawing, scope), *self.sides(scope))

    def axes(self) -> Axes:
        return {**board_axes(self), **super().axes()}

    def best_options(self) -> list[Options]:
        return best_board_options(self)

    def variety(self, scope: Values) -> int:
        area, quotas = self.area(scope), self.quotas(scope)
        if area > _MOST_ENUMERATED_CELLS:
            return COUNTLESS
        ways = {area: 1}  # By the number of cells still free.
        for rank in self.specials:
            least, most = quotas[rank]
            before, ways = ways, {}
            for free, number in before.items():
                for used in range(least, min(most, free) + 1):
                    ways[free - used] = ways.get(free - used, 0) + number * comb(free, used)
        return sum(number * power(len(self.common), free) for free, number in ways.items())

    def every(self, scope: Values) -> Iterator[Cells]:
        (rows, columns), quotas = self.sides(scope), self.quotas(scope)
        cells = bytearray(rows * columns)

        def fill(free: list[int], specials: list[int]) -> Iterator[Cells]:
            if not specials:
                for ranks in product(self.common, repeat=len(free)):
                    for at, rank in zip(free, ranks):
                        cells[at] = rank
                    yield self._grid(cells, rows, columns)
                return
            least, most = quotas[specials[0]]
            for used in range(least, min(most, len(free)) + 1):
                for places in combinations(free, used):
                    for at in places:
                        cells[at] = specials[0]
                    yield from fill([at for at in free if at not in places], specials[1:])

        return fill(list(range(len(cells))), self.specials)

    def bound_names(self) -> list[str]:
        return list(self._named_bounds())

    def _named_bounds(self) -> dict[str, tuple[Symbol, Expression]]:
        quotas = {**dict.fromkeys(self.common[1:], (Constant(0), None)), **self.counted}
        return {
            f"count of {self.symbols[rank]} in {self.name} = {end}": (self.symbols[rank], end)
            for rank, ends in quotas.items()
            for end in ends
            if end and str(ends[0]) != str(ends[1])
        }

    def touched(self, value: Cells, scope: Values) -> set[str]:
        return {
            name
            for name, (symbol, end) in self._named_bounds().items()
            if sum(row.count(symbol) for row in value) == end.evaluate(scope)
        }

    def picture(self, value: Cells, scope: Values) -> GridPicture:
        walls, specials = (
            [self.symbols[r] for r in ranks] for ranks in (self.walls, self.specials)
        )
        return GridPicture(self.name, value, self.symbols[0], tuple(walls), tuple(specials))

    def numbers(self, value: Cells) -> list[int]:
        return list(map(self._ranks.__getitem__, flat(value)))

    def slots(self, value: Cells, scope: Values) -> list[Slot]:
        columns, slots = len(value[0]) if value else 0, []
        for row in range(len(value) if columns else 0):
            up, down = -columns * (row > 0), columns * (row < len(value) - 1)
            first, inner, last, only = (
                Slot(self.name, 0, len(self.symbols) - 1, (up, down, *sides))
                for sides in ((0, 1), (-1, 1), (-1, 0), (0, 0))
            )
            slots += [first, *[inner] * (columns - 2), last] if columns > 1 else [only]
        return slots

    def with_numbers(self, value: Cells, numbers: Iterator[int]) -> Cells:
        ranks = bytes(islice(numbers, self.weight(value)))
        return self._grid(ranks, len(value), len(value[0]) if value else 0)

    def adjusted(self, value: Cells, scope: Values) -> Values:
        """A field that gives the exact number of a symbol follows the grid."""
        return {
            at[0].name: sum(row.count(self.symbols[rank]) for row in value) - at[1]
            for rank, (least, most) in self.counted.items()
            if least is most and (at := least.offset())
        }
