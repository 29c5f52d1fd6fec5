# Ties are ranked by row * 10 + column, which misorders columns of 10 and more: WA.
import sys


def main():
    n, *cells = map(int, sys.stdin.read().split())
    sea = [cells[r * n : r * n + n] for r in range(n)]
    here = divmod(cells.index(9), n)
    sea[here[0]][here[1]] = 0
    size, eaten, total = 2, 0, 0
    while True:
        level, seen, steps, food = [here], {here}, 0, []
        while level and not food:
            following = []
            for r, c in level:
                for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
                    if 0 <= y < n and 0 <= x < n and (y, x) not in seen and sea[y][x] <= size:
                        seen.add((y, x))
                        following.append((y, x))
            level = following
            steps += 1
            food = [(r, c) for r, c in level if 0 < sea[r][c] < size]
        if not food:
            return total
        here = min(food, key=lambda p: p[0] * 10 + p[1])
        sea[here[0]][here[1]] = 0
        total += steps
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0


print(main())
