# WA: growth is capped at 6, the largest fish, so fish of size 6 are never eaten.
from collections import deque


def distances(grid, start, size):
    n = len(grid)
    dist = {start: 0}
    queue = deque([start])
    while queue:
        y, x = queue.popleft()
        for r, c in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)):
            if 0 <= r < n and 0 <= c < n and grid[r][c] <= size and (r, c) not in dist:
                dist[r, c] = dist[y, x] + 1
                queue.append((r, c))
    return dist


def main():
    n = int(input())
    grid = [list(map(int, input().split())) for _ in range(n)]
    cells = [(r, c) for r in range(n) for c in range(n)]
    shark = next((r, c) for r, c in cells if grid[r][c] == 9)
    grid[shark[0]][shark[1]] = 0
    size, eaten, total = 2, 0, 0
    while True:
        dist = distances(grid, shark, size)
        prey = [(d, (r, c)) for (r, c), d in dist.items() if 0 < grid[r][c] < size]
        if not prey:
            break
        steps, shark = min(prey)
        grid[shark[0]][shark[1]] = 0
        total += steps
        eaten += 1
        if eaten == size:
            size, eaten = min(size + 1, 6), 0
    print(total)


main()
