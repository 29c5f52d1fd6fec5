# Wrong: the runner's mark overwrites fire and fire overwrites the mark, so the loop never ends.
R, C = map(int, input().split())
maze = [list(input()) for _ in range(R)]


def find(symbol: str) -> list[tuple[int, int]]:
    return [(r, c) for r in range(R) for c in range(C) if maze[r][c] == symbol]


def spread(front: list[tuple[int, int]], symbol: str) -> list[tuple[int, int]]:
    reached = []
    for r, c in front:
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < R and 0 <= nc < C and maze[nr][nc] not in ("#", symbol):
                maze[nr][nc] = symbol
                reached.append((nr, nc))
    return reached


def escape() -> str:
    runner, fire = find("J"), find("F")
    burnt = [[False] * C for _ in range(R)]
    minute = 0
    while runner:
        for r, c in fire:
            burnt[r][c] = True
        minute += 1
        if any((r in (0, R - 1) or c in (0, C - 1)) and not burnt[r][c] for r, c in runner):
            return str(minute)
        fire = spread(fire, "F")
        runner = spread(runner, "J")
    return "IMPOSSIBLE"


print(escape())
