# Wrong: compares three tied fish, met up, left, right, down. Very rarely a fourth is the one.
from collections import deque

N = int(input())
sea = [list(map(int, input().split())) for _ in range(N)]


def find_meals(row: int, column: int, size: int) -> list[tuple[int, int, int]]:
    meals: list[tuple[int, int, int]] = []
    seen = {(row, column)}
    queue = deque([(0, row, column)])
    while queue and len(meals) < 3:
        seconds, r, c = queue.popleft()
        if 0 < sea[r][c] < size:
            meals.append((seconds, r, c))
        for nr, nc in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
            if 0 <= nr < N and 0 <= nc < N and (nr, nc) not in seen and sea[nr][nc] <= size:
                seen.add((nr, nc))
                queue.append((seconds + 1, nr, nc))
    return meals


def hunt() -> int:
    r, c = next((r, c) for r in range(N) for c in range(N) if sea[r][c] == 9)
    sea[r][c] = 0
    size, eaten, total = 2, 0, 0
    while meals := find_meals(r, c, size):
        seconds, r, c = min(meals)
        total += seconds
        sea[r][c] = 0
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0
    return total


print(hunt())
