# Wrong: one search per fish per meal, which is 80,000 searches in a full sea.
from collections import deque

N = int(input())
sea = [list(map(int, input().split())) for _ in range(N)]


def distances(row: int, column: int, size: int) -> list[list[int]]:
    distance = [[-1] * N for _ in range(N)]
    distance[row][column] = 0
    queue = deque([(row, column)])
    while queue:
        r, c = queue.popleft()
        for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            nr, nc = r + down, c + right
            if 0 <= nr < N and 0 <= nc < N and distance[nr][nc] == -1 and sea[nr][nc] <= size:
                distance[nr][nc] = distance[r][c] + 1
                queue.append((nr, nc))
    return distance


def edible(size: int) -> list[tuple[int, int]]:
    return [(r, c) for r in range(N) for c in range(N) if 0 < sea[r][c] < size]


def hunt() -> int:
    row, column = next((r, c) for r in range(N) for c in range(N) if sea[r][c] == 9)
    sea[row][column] = 0
    size, eaten, total = 2, 0, 0
    while True:
        meals = [(distances(r, c, size)[row][column], r, c) for r, c in edible(size)]
        meals = [meal for meal in meals if meal[0] != -1]
        if not meals:
            break
        seconds, row, column = min(meals)
        total += seconds
        sea[row][column] = 0
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0
    return total


print(hunt())
