"""The part that each symbol plays in a grid, so that the terminal and the page colour it alike."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from stress.describe.picture import GridPicture

SPECIAL_ROLES = ("blue", "violet", "teal")
OTHER_ROLES = ("red", "amber", "green", "pink", "teal", "violet")


def roles(
    picture: GridPicture, later_rows: Iterable[Sequence[str | int]] = ()
) -> dict[str | int, str]:
    """Each symbol's role: "floor", "wall", "plain" or a colour. A trace may bring new symbols."""
    known: dict[str | int, str] = dict(zip(picture.specials, cycle(SPECIAL_ROLES)))
    known |= {picture.background: "floor"} | dict.fromkeys(picture.walls, "wall")
    others = _symbols(picture.rows, known)
    others += _symbols(later_rows, [*known, *others])
    # In a matrix of many values, colours that repeat would suggest a likeness that is not there.
    unused = [role for role in OTHER_ROLES if role not in known.values()]
    colours = unused if len(others) <= 2 * len(unused) else ["plain"]
    return known | dict(zip(others, cycle(colours)))


def _symbols(rows: Iterable[Sequence[str | int]], taken: Iterable[str | int]) -> list[str | int]:
    return sorted({cell for row in rows for cell in row}.difference(taken), key=str)
