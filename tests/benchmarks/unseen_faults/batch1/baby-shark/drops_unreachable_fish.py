# WA: an edible fish that is walled off is dropped for good, though growing may free it.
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
    prey = [(r, c) for r, c in cells if grid[r][c] == 1]
    while True:
        dist = distances(grid, shark, size)
        prey = [p for p in prey if p in dist]
        if not prey:
            break
        steps, shark = min((dist[p], p) for p in prey)
        prey.remove(shark)
        grid[shark[0]][shark[1]] = 0
        total += steps
        eaten += 1
        if eaten == size:
            prey += [(r, c) for r, c in cells if grid[r][c] == size]
            size, eaten = size + 1, 0
    print(total)


main()
