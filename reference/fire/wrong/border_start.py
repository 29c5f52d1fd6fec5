# Wrong: looks for the border only after a step, so it misses a start on the border.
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
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < R and 0 <= nc < C and maze[nr][nc] == "." and minute + 1 < fire[nr][nc]:
                if nr == 0 or nr == R - 1 or nc == 0 or nc == C - 1:
                    return str(minute + 2)
                maze[nr][nc] = "J"
                queue.append((nr, nc, minute + 1))
    return "IMPOSSIBLE"


print(escape())
