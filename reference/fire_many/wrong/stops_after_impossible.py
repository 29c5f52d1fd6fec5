# Wrong: stops at the first IMPOSSIBLE, as the program for one maze did.
from collections import deque

Maze = list[list[str]]


def escape(R: int, C: int, maze: Maze) -> str:
    queue: deque[tuple[int, int, int, str]] = deque()
    for symbol in "FJ":
        queue.extend((r, c, 0, symbol) for r in range(R) for c in range(C) if maze[r][c] == symbol)
    while queue:
        r, c, minute, symbol = queue.popleft()
        if symbol == "J" and (r in (0, R - 1) or c in (0, C - 1)):
            return str(minute + 1)
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < R and 0 <= nc < C and maze[nr][nc] == ".":
                maze[nr][nc] = symbol
                queue.append((nr, nc, minute + 1, symbol))
    return "IMPOSSIBLE"


for _ in range(int(input())):
    R, C = map(int, input().split())
    answer = escape(R, C, [list(input()) for _ in range(R)])
    print(answer)
    if answer == "IMPOSSIBLE":
        break
