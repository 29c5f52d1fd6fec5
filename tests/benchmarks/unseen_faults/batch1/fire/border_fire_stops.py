# WA: fire that spreads onto a border cell is never queued, so it goes no further.
import sys


def main():
    data = sys.stdin.read().split()
    width = int(data[1]) + 2
    text = "O" * width + "".join("O" + row + "O" for row in data[2:]) + "O" * width
    grid = list(text)
    border = set(range(width, 2 * width))
    border.update(range(len(text) - 2 * width, len(text) - width))
    border.update(range(1, len(text), width), range(width - 2, len(text), width))
    fires = [i for i, ch in enumerate(text) if ch == "F"]
    runners = [text.index("J")]
    minute = 1
    while runners:
        if not border.isdisjoint(runners):
            return minute
        spread = []
        for u in fires:
            for v in (u - 1, u + 1, u - width, u + width):
                if grid[v] == ".":
                    grid[v] = "F"
                    if v not in border:
                        spread.append(v)
        moved = []
        for u in runners:
            for v in (u - 1, u + 1, u - width, u + width):
                if grid[v] == ".":
                    grid[v] = "J"
                    moved.append(v)
        fires, runners = spread, moved
        minute += 1
    return "IMPOSSIBLE"


print(main())
