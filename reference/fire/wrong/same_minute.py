# Wrong: the runner may enter a cell in the minute that fire does.
from collections import deque

NEVER = 10**9
R, C = map(int, input().split())
maze = [list(input()) for _ in range(R)]


def find(symbol: str) -> list[tuple[int, int]]:
    return [(r, c) for r in range(R) for c in range(C) if maze[r][c] == symbol]


def fire_times() -> list[list[int]]:
    times = [[NEVER] * C for _ in range(R)]
    queue = deque(find("F"))
    for r, c in queue:
        times[r][c] = 0
    while queue:
        r, c = queue.popleft()
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < R and 0 <= nc < C and times[nr][nc] == NEVER and maze[nr][nc] != "#":
                times[nr][nc] = times[r][c] + 1
                queue.append((nr, nc))
    return times


def escape() -> str:
    fire = fire_times()
    queue = deque((r, c, 0) for r, c in find("J"))
    while queue:
        r, c, minute = queue.popleft()
        if r == 0 or r == R - 1 or c == 0 or c == C - 1:
            return str(minute + 1)
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if maze[nr][nc] == "." and minute + 1 <= fire[nr][nc]:
                maze[nr][nc] = "J"
                queue.append((nr, nc, minute + 1))
    return "IMPOSSIBLE"


print(escape())
