"""Try every three empty cells as walls, and let the virus spread cell by cell."""

from itertools import combinations

Cell = tuple[int, int]


def most_safe_cells(lab: list[list[int]]) -> int:
    cells = {(r, c): kind for r, row in enumerate(lab) for c, kind in enumerate(row)}
    empty = {cell for cell in cells if cells[cell] == 0}
    viruses = [cell for cell in cells if cells[cell] == 2]
    return max(len(never_reached(empty - set(walls), viruses)) for walls in combinations(empty, 3))


def never_reached(empty: set[Cell], viruses: list[Cell]) -> set[Cell]:
    safe, spreading = set(empty), list(viruses)
    while spreading:
        r, c = spreading.pop()
        infected = safe & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        safe -= infected
        spreading += infected
    return safe


def fits(lab: list[list[int]]) -> bool:
    return sum(row.count(0) for row in lab) <= 26
