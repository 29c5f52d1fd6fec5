# Wrong: the shark grows by the size of each fish that it eats.
from collections import deque

N = int(input())
sea = [list(map(int, input().split())) for _ in range(N)]


def find_meals(row: int, column: int, size: int) -> list[tuple[int, int, int]]:
    meals: list[tuple[int, int, int]] = []
    seen = {(row, column)}
    queue = deque([(0, row, column)])
    while queue:
        seconds, r, c = queue.popleft()
        if 0 < sea[r][c] < size:
            meals.append((seconds, r, c))
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < N and 0 <= nc < N and (nr, nc) not in seen and sea[nr][nc] <= size:
                seen.add((nr, nc))
                queue.append((seconds + 1, nr, nc))
    return meals


def hunt() -> int:
    r, c = next((r, c) for r in range(N) for c in range(N) if sea[r][c] == 9)
    sea[r][c] = 0
    size, total = 2, 0
    while meals := find_meals(r, c, size):
        seconds, r, c = min(meals)
        total += seconds
        size += sea[r][c]
        sea[r][c] = 0
    return total


print(hunt())
