"""Where a grid's special cells go: `count` distinct cells, open ones as long as there are any.

Each placement lists the open cells that it prefers, best first.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice
from random import Random
from typing import Callable

Mask = list[bytearray]
Cell = tuple[int, int]

_INVERTED = b"\1" + bytes(255)


class _Board:
    """A mask as one row of flags, in which a rim of walls spares every bounds test."""

    def __init__(self, mask: Mask) -> None:
        self.rows, self.columns = len(mask), len(mask[0])
        self.stride = self.columns + 1
        self.is_open = (b"\1".join(mask) + b"\1" * (self.stride + 1)).translate(_INVERTED)

    def every_cell(self) -> Iterator[int]:
        return (at for at in range(self.rows * self.stride) if at % self.stride < self.columns)

    def open_cells(self) -> Iterator[int]:
        return compress(range(len(self.is_open)), self.is_open)

    def only_open(self, cells: Iterable[int]) -> list[int]:
        return [at for at in cells if self.is_open[at]]

    def ring(self, row: int, column: int, last_row: int, last_column: int) -> list[int]:
        """The outline of a rectangle, as far as it lies on the board."""
        rows = range(max(row, 0), min(last_row + 1, self.rows))
        columns = range(max(column, 0), min(last_column + 1, self.columns))
        across = (r * self.stride + c for r in (row, last_row) if r in rows for c in columns)
        down = (r * self.stride + c for c in (column, last_column) if c in columns for r in rows)
        return list(dict.fromkeys(chain(across, down)))

    def open_ring(self, depth: int) -> list[int]:
        last_row, last_column = self.rows - 1 - depth, self.columns - 1 - depth
        return self.only_open(self.ring(depth, depth, last_row, last_column))

    def walk(self, starts: Iterable[int]) -> Iterator[int]:
        """The open cells within reach of the starts, nearest first."""
        unseen, stride = bytearray(self.is_open), self.stride
        queue = list(starts)
        for at in queue:
            unseen[at] = 0
        for at in queue:
            yield at
            for neighbour in (at - stride, at - 1, at + 1, at + stride):
                if unseen[neighbour]:
                    unseen[neighbour] = 0
                    queue.append(neighbour)


def _placement(
    prefer: Callable[[Random, _Board, int], Iterable[int]],
) -> Callable[[Random, Mask, int], list[Cell]]:
    def place(random: Random, mask: Mask, count: int) -> list[Cell]:
        board = _Board(mask)
        chosen: dict[int, None] = {}
        candidates = chain(prefer(random, board, count), board.open_cells(), board.every_cell())
        for at in candidates:
            if len(chosen) == count:
                break
            chosen[at] = None
        return [divmod(at, board.stride) for at in chosen]

    return place


def anywhere(random: Random, board: _Board, count: int) -> list[int]:
    cells = list(board.open_cells())
    return random.sample(cells, min(count, len(cells)))


def near(random: Random, board: _Board, count: int) -> Iterator[int]:
    """Each is next to an earlier one."""
    return board.walk(anywhere(random, board, 1))


def far_apart(random: Random, board: _Board, count: int) -> list[int]:
    """The ends of a long walk, then even steps between them."""
    end = list(board.walk(anywhere(random, board, 1)))[-1:]
    cells = list(board.walk(end))
    step = max(1, len(cells) // max(1, count - 1))
    return end + cells[-1:] + cells[step::step]


def deepest(random: Random, board: _Board, count: int) -> list[int]:
    """The longest walks from the border."""
    return list(board.walk(board.open_ring(0)))[::-1]


def border(random: Random, board: _Board, count: int) -> Iterator[int]:
    for depth in range((min(board.rows, board.columns) + 1) // 2):
        ring = board.open_ring(depth)
        yield from random.sample(ring, min(count, len(ring)))


def _around(board: _Board, row: int, column: int) -> Iterator[int]:
    for reach in range(max(board.rows, board.columns)):
        yield from board.only_open(
            board.ring(row - reach, column - reach, row + reach, column + reach)
        )


def corners(random: Random, board: _Board, count: int) -> Iterator[int]:
    """Opposite corners first; the nearest open cells where a corner is a wall or taken."""
    top, bottom = random.sample((0, board.rows - 1), 2)
    left, right = random.sample((0, board.columns - 1), 2)
    order = ((top, left), (bottom, right), (top, right), (bottom, left))
    return chain.from_iterable(zip(*(_around(board, *corner) for corner in order)))


def centre(random: Random, board: _Board, count: int) -> Iterator[int]:
    return _around(board, board.rows // 2, board.columns // 2)


def first(random: Random, board: _Board, count: int) -> Iterator[int]:
    return board.open_cells()


def last(random: Random, board: _Board, count: int) -> Iterator[int]:
    backwards = compress(reversed(range(len(board.is_open))), reversed(board.is_open))
    return islice(backwards, count)


PLACEMENTS: dict[str, Callable[[Random, Mask, int], list[Cell]]] = {
    "anywhere": _placement(anywhere),
    "near": _placement(near),
    "far-apart": _placement(far_apart),
    "deepest": _placement(deepest),
    "border": _placement(border),
    "corners": _placement(corners),
    "centre": _placement(centre),
    "first": _placement(first),
    "last": _placement(last),
}
