"""The runner's way out, minute by minute, or the minute at which fire cuts it."""

from __future__ import annotations

from collections.abc import Iterator

from stress import Step

from .reference import Cell, find, fits, on_border, play, spread


def escape(R: int, C: int, maze: list[str]) -> Iterator[Step]:
    if not fits(R, C):
        return
    route = _way_out(maze) or _way_out([row.replace("F", ".") for row in maze])
    if not route:
        yield Step("Walls shut the runner in: IMPOSSIBLE.", grid=maze)
        return
    burning, floor = find(maze, "F"), find(maze, ".JF")
    for minute, cell in enumerate(route):
        place = f"row {cell[0] + 1}, column {cell[1] + 1}"
        if cell in burning:
            yield Step(
                f"Minute {minute}: fire cuts the shortest way out at {place}, "
                "and no other way is safe: IMPOSSIBLE.",
                grid=_picture(maze, burning, route[minute - 1]),
                marks=[cell],
            )
            return
        grid = _picture(maze, burning, cell)
        yield Step(f"Minute {minute}: the runner is at {place}.", grid=grid, marks=[cell])
        burning = spread(burning) & floor
    yield Step(
        f"Minute {len(route)}: the runner is out.", grid=_picture(maze, burning, None), marks=route
    )


def _way_out(maze: list[str]) -> list[Cell]:
    """The runner's cell at each minute of a quickest escape, or nothing."""
    earlier: list[set[Cell]] = []
    for standing, _ in play(maze):
        if exits := [cell for cell in standing if on_border(maze, cell)]:
            route = [min(exits)]
            for cells in reversed(earlier):
                route.append(min(spread({route[-1]}) & cells))
            return route[::-1]
        earlier.append(standing)
    return []


def _picture(maze: list[str], burning: set[Cell], runner: Cell | None) -> list[str]:
    rows = [list(row.replace("J", ".")) for row in maze]
    if runner:
        rows[runner[0]][runner[1]] = "J"
    for r, c in burning:
        rows[r][c] = "F"
    return ["".join(row) for row in rows]
