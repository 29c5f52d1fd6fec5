# Wrong: builds a 1000 x 1000 array for every maze, however small the maze.
from collections import deque

Maze = list[list[str]]


def escape(R: int, C: int, maze: Maze) -> str:
    seen = [[False for _ in range(1000)] for _ in range(1000)]
    queue: deque[tuple[int, int, int, str]] = deque()
    for symbol in "FJ":
        queue.extend((r, c, 0, symbol) for r in range(R) for c in range(C) if maze[r][c] == symbol)
    while queue:
        r, c, minute, symbol = queue.popleft()
        if symbol == "J" and (r in (0, R - 1) or c in (0, C - 1)):
            return str(minute + 1)
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < R and 0 <= nc < C and maze[nr][nc] == "." and not seen[nr][nc]:
                seen[nr][nc] = True
                queue.append((nr, nc, minute + 1, symbol))
    return "IMPOSSIBLE"


for _ in range(int(input())):
    R, C = map(int, input().split())
    print(escape(R, C, [list(input()) for _ in range(R)]))
