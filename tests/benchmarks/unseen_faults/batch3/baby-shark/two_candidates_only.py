# WA: the search stops at the second fish found, so a third equally near one is ignored.
import sys
from collections import deque


def candidates(sea: list[list[int]], row: int, col: int, size: int) -> list[tuple[int, int, int]]:
    n = len(sea)
    seen = {(row, col)}
    queue = deque([(0, row, col)])
    found: list[tuple[int, int, int]] = []
    while queue and len(found) < 2:
        moves, r, c = queue.popleft()
        if 0 < sea[r][c] < size:
            found.append((moves, r, c))
        for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
            if 0 <= y < n and 0 <= x < n and (y, x) not in seen and sea[y][x] <= size:
                seen.add((y, x))
                queue.append((moves + 1, y, x))
    return found


def main() -> None:
    n, *cells = map(int, sys.stdin.read().split())
    sea = [cells[r * n : (r + 1) * n] for r in range(n)]
    row, col = divmod(cells.index(9), n)
    sea[row][col] = 0
    size, eaten, seconds = 2, 0, 0
    while found := candidates(sea, row, col, size):
        moves, row, col = min(found)
        seconds += moves
        sea[row][col] = 0
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0
    print(seconds)


main()
