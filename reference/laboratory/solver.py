"""Try every three walls, flooding all cells at once with bit shifts. O((NM)^4) at worst."""

from itertools import combinations


def most_safe_cells(rows: list[list[str]]) -> int:
    # A set of cells is one integer. A spare bit ends each row, so that rows do not touch.
    width = len(rows[0]) + 1
    cells = [(1 << r * width + c, kind) for r, row in enumerate(rows) for c, kind in enumerate(row)]
    places = [bit for bit, kind in cells if kind == "0"]
    viruses = sum(bit for bit, kind in cells if kind == "2")
    empty = sum(places)
    best = 0
    for a, b, c in combinations(places, 3):
        safe, front = empty - a - b - c, viruses
        while front:
            front = (front << 1 | front >> 1 | front << width | front >> width) & safe
            safe -= front
        if safe:
            best = max(best, bin(safe).count("1"))
    return best


if __name__ == "__main__":
    height = int(input().split()[0])
    print(most_safe_cells([input().split() for _ in range(height)]))
