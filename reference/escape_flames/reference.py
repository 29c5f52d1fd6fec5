"""Play the forest minute by minute, keeping every cell on which the runner could stand."""

from __future__ import annotations

from ..fire.reference import find, spread


def fewest_minutes(forest: list[str]) -> int | str:
    standing, burning, house = find(forest, "S"), find(forest, "*"), find(forest, "D")
    flammable = find(forest, ".S*")
    minute = 0
    while not standing & house:
        before = standing, burning
        burning = spread(burning) & flammable
        standing = (spread(standing) & (flammable | house)) - burning
        minute += 1
        if not standing or (standing, burning) == before:
            return "impossible"
    return minute


def fits(R: int, C: int) -> bool:
    return R * C <= 900
