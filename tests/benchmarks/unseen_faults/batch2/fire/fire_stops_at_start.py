# The fire search ends once it passes the runner's start, though other fires still matter: WA.
import sys
from collections import deque


def main():
    data = sys.stdin.read().split()
    width = int(data[1]) + 2
    grid = "o" * width + "".join(f"o{row}o" for row in data[2:]) + "o" * width
    start = grid.index("J")
    never = 10**9
    fire = [0 if ch == "F" else never for ch in grid]
    queue = deque(i for i, ch in enumerate(grid) if ch == "F")
    while queue:
        u = queue.popleft()
        if fire[u] > fire[start]:
            break
        for v in (u - width, u - 1, u + 1, u + width):
            if fire[v] == never and grid[v] in ".J":
                fire[v] = fire[u] + 1
                queue.append(v)
    queue = deque([(start, 1)])
    fire[start] = 0
    while queue:
        u, t = queue.popleft()
        for v in (u - width, u - 1, u + 1, u + width):
            if grid[v] == "o":
                return t
            if grid[v] == "." and t < fire[v]:
                fire[v] = 0
                queue.append((v, t + 1))
    return "IMPOSSIBLE"


print(main())
