R, C = map(int, input().split())
maze = {(r, c): cell for r in range(R) for c, cell in enumerate(input())}


def spread(cells):
    near = {(r + d, c + e) for r, c in cells for d, e in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    return cells | {cell for cell in near if maze.get(cell, "#") != "#"}


runner = {cell for cell in maze if maze[cell] == "J"}
fire = {cell for cell in maze if maze[cell] == "F"}
for minute in range(1, R * C + 1):
    if any(r in (0, R - 1) or c in (0, C - 1) for r, c in runner):
        print(minute)
        break
    fire = spread(fire)
    before, runner = runner, spread(runner) - fire
    if runner <= before:
        print("IMPOSSIBLE")
        break
