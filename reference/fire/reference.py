"""Play the maze minute by minute, keeping every cell on which the runner could stand."""

from __future__ import annotations

from collections.abc import Iterator

Cell = tuple[int, int]
STAY_OR_STEP = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))


def fewest_minutes(maze: list[str]) -> int | str:
    for minute, (standing, _) in enumerate(play(maze)):
        if any(on_border(maze, cell) for cell in standing):
            return minute + 1
    return "IMPOSSIBLE"


def play(maze: list[str]) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """Where the runner could stand and what burns, from minute 0 until nothing changes."""
    standing, burning, floor = find(maze, "J"), find(maze, "F"), find(maze, ".JF")
    before = None
    while standing and (standing, burning) != before:
        yield standing, burning
        before = standing, burning
        burning = spread(burning) & floor
        standing = (spread(standing) & floor) - burning


def spread(cells: set[Cell]) -> set[Cell]:
    return {(r + down, c + right) for r, c in cells for down, right in STAY_OR_STEP}


def find(maze: list[str], symbols: str) -> set[Cell]:
    return {(r, c) for r, row in enumerate(maze) for c, cell in enumerate(row) if cell in symbols}


def on_border(maze: list[str], cell: Cell) -> bool:
    return cell[0] in (0, len(maze) - 1) or cell[1] in (0, len(maze[0]) - 1)


def fits(R: int, C: int) -> bool:
    return R * C <= 900
