# TLE: the list of starting fires is copied for every fire added to it.
import sys


def main() -> None:
    data = sys.stdin.read().split()
    rows, cols = int(data[0]), int(data[1])
    width = cols + 2
    grid = list("O" * width + "".join("O" + row + "O" for row in data[2 : 2 + rows]) + "O" * width)
    fires: list[int] = []
    for cell, kind in enumerate(grid):
        if kind == "F":
            fires = [*fires, cell]
    runners = [grid.index("J")]
    minute = 0
    while runners:
        minute += 1
        spread = []
        for cell in fires:
            for near in (cell - 1, cell + 1, cell - width, cell + width):
                if grid[near] in ".J":
                    grid[near] = "F"
                    spread.append(near)
        fires = spread
        moved = []
        for cell in runners:
            for near in (cell - 1, cell + 1, cell - width, cell + width):
                if grid[near] == "O":
                    print(minute)
                    return
                if grid[near] == ".":
                    grid[near] = "J"
                    moved.append(near)
        runners = moved
    print("IMPOSSIBLE")


main()
