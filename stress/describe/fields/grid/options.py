"""The axes of a grid of symbols, and the combinations of them that deserve a large input."""

from __future__ import annotations

from itertools import cycle

from stress.describe.field import Axes, Options
from stress.describe.fields.grid.rules import BoardRules
from stress.describe.shapes.grids import FACINGS, GRID_SHAPES
from stress.describe.shapes.placements import PLACEMENTS

SHAPES, PLACES = tuple(GRID_SHAPES), tuple(PLACEMENTS)
SYMMETRIES = ("asymmetric", "mirrored", "four-fold", "diagonal", "rotated")
GENERAL_FILLS = ("bare", "one-of-each", "sparse", "mixed", "uneven")

#: Shape, fill and placement. A fill that is not general stands for one of each featured symbol.
_LEADING = (
    ("staircase", "bare", "deepest"),
    ("open", "half", "centre"),
    ("open", "bare", "centre"),
    ("open", "full", "centre"),
    ("serpentine", "one", "far-apart"),
    ("broom", "bare", "deepest"),
    ("open", "one-of-each", "corners"),
    ("open", "ring", "centre"),
    ("scattered", "sparse", "centre"),
    ("open", "block", "last"),
    ("spiral", "one-of-each", "far-apart"),
    ("open", "mixed", "anywhere"),
    ("open", "bare", "last"),
    ("serpentine", "bare", "deepest"),
    ("open", "one-of-each", "far-apart"),
)
#: These come first for a grid with no symbol to place, such as one of zeros and ones.
_WITHOUT_SPECIALS = (
    ("open", "bare", "anywhere"),
    ("open", "mixed", "anywhere"),
    ("checkerboard", "bare", "anywhere"),
    ("open", "full", "anywhere"),
    ("full", "bare", "anywhere"),
    ("borderless-serpentine", "bare", "anywhere"),
    ("scattered", "bare", "anywhere"),
    ("stripes", "bare", "anywhere"),
    ("spiral", "bare", "anywhere"),
    ("rings", "bare", "anywhere"),
    ("maze", "bare", "anywhere"),
    ("half-filled", "bare", "anywhere"),
)


def symbol_fills(board: BoardRules) -> dict[str, tuple[str, int]]:
    """The fills that feature one symbol: how much of it there is, and its rank."""
    return {
        f"{amount}-of-{_spelled(board.symbols[rank])}": (amount, rank)
        for amount in ("half", "full", "block", "one", "ring", "behind")
        for rank in board.common[1:]
    }


def _spelled(symbol: object) -> str:
    """`+` and `=` already mean something in a family."""
    return str(symbol).replace("+", "plus").replace("=", "equals")


def board_axes(board: BoardRules) -> Axes:
    axes = {
        "shape": SHAPES,
        "fill": (*GENERAL_FILLS, *symbol_fills(board)),
        "placement": PLACES,
        "facing": FACINGS,
        "symmetry": SYMMETRIES,
    }
    return {f"{board.name}.{axis}": options for axis, options in axes.items()}


def best_board_options(board: BoardRules) -> list[Options]:
    """The first symbol that is no wall is featured, as low ones tend to do the most."""
    fills = symbol_fills(board)
    loose = [rank for rank in board.common[1:] if rank not in board.walls]
    featured = [
        fill
        for fill, (amount, rank) in fills.items()
        if rank in loose[:1] or (amount == "half" and rank in loose[-1:])
    ]
    entries = [
        (shape, each, placement)
        for shape, fill, placement in (_LEADING if board.specials else _WITHOUT_SPECIALS)
        for each in ([fill] if fill in GENERAL_FILLS else featured)
        if each == fill or fills[each][0] == fill
    ]
    pairings = zip(cycle(("one-of-each", "bare", "sparse")), cycle(PLACES))
    shown = {entry[0] for entry in entries}
    entries += [(shape, *next(pairings)) for shape in SHAPES if shape not in shown]
    others = [f for f in fills if f not in featured and fills[f][0] in ("half", "full", "block")]
    entries += [("open", fill, next(pairings)[1]) for fill in others]
    names = [f"{board.name}.{axis}" for axis in ("shape", "fill", "placement", "facing")]
    best = [
        dict(zip(names, entry if entry[0] == "open" else (*entry, facing)))
        for entry, facing in zip(entries, cycle(FACINGS))
    ]
    outline = f"{board.name}.outline"
    for at, option in enumerate(board.axes().get(outline, ())):
        entry = ("open" if option.startswith("one") else "room", "one-of-each", "far-apart")
        best.insert(8 + 2 * at, {**dict(zip(names, entry)), outline: option})
    return best
