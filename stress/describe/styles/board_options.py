"""The axes of a grid of symbols, and the combinations of them that deserve a large input."""

from __future__ import annotations

from itertools import cycle

from stress.describe.field import Axes, Options
from stress.describe.fields.board import Board
from stress.describe.shapes.grids import GRID_SHAPES, PLACEMENTS

SHAPES, PLACES = tuple(GRID_SHAPES), tuple(PLACEMENTS)
SYMMETRIES = ("asymmetric", "mirrored", "four-fold", "diagonal", "rotated")
GENERAL_FILLS = ("bare", "one-of-each", "sparse", "mixed")


def symbol_fills(board: Board) -> dict[str, tuple[str, int]]:
    """The fills that feature one symbol: how much of it there is, and its rank."""
    return {
        f"{amount}-of-{_spelled(board.symbols[rank])}": (amount, rank)
        for amount in ("half", "full", "block", "one")
        for rank in board.common[1:]
    }


def _spelled(symbol: object) -> str:
    """`+` and `=` already mean something in a family."""
    return str(symbol).replace("+", "plus").replace("=", "equals")


def board_axes(board: Board) -> Axes:
    axes = {
        "shape": SHAPES,
        "fill": (*GENERAL_FILLS, *symbol_fills(board)),
        "placement": PLACES,
        "symmetry": SYMMETRIES,
    }
    return {f"{board.name}.{axis}": options for axis, options in axes.items()}


def board_showcase(board: Board) -> list[Options]:
    fills = symbol_fills(board)
    loose = [rank for rank in board.common[1:] if rank not in board.walls]
    featured = [fill for fill, (_, rank) in fills.items() if rank in loose[:1] + loose[-1:]]
    lone = [fill for fill in featured if fill.startswith("one")]
    entries = [
        ("serpentine", "bare", "deepest"),
        *(("open", fill, "centre") for fill in featured if fill.startswith(("half", "full"))),
        ("open", "bare", "centre"),
        ("open", "one-of-each", "corners"),
        ("staircase", "bare", "deepest"),
        *(("serpentine", fill, "far-apart") for fill in lone),
        ("serpentine", "one-of-each", "deepest"),
        ("scattered", "sparse", "centre"),
        *(("open", fill, "last") for fill in featured if fill.startswith("block")),
        ("open", "mixed", "anywhere"),
        ("spiral", "one-of-each", "far-apart"),
        ("open", "bare", "last"),
        ("maze", "bare", "deepest"),
        ("open", "one-of-each", "far-apart"),
    ]
    companions = zip(cycle(("one-of-each", "bare", "sparse")), cycle(PLACES))
    entries += [(shape, *next(companions)) for shape in SHAPES if shape != "open"]
    others = [fill for fill in fills if fill not in featured and not fill.startswith("one")]
    entries += [("open", fill, next(companions)[1]) for fill in others]
    names = [f"{board.name}.{axis}" for axis in ("shape", "fill", "placement")]
    showcase = [dict(zip(names, entry)) for entry in entries]
    outline = f"{board.name}.outline"
    for at, option in enumerate(board.axes().get(outline, ())):
        narrow = dict(zip(names, ("open", "one-of-each", "far-apart")))
        showcase.insert(12 + 2 * at, {**narrow, outline: option})
    return showcase
