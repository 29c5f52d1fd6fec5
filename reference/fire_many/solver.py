"""In each maze, fire and the runner advance in turns. O(RC) a maze."""

import sys

FLOOR, FIRE, TAKEN, OUTSIDE = b".F#o"


def fewest_minutes(rows: list[bytes]) -> str:
    # One flat array, with a ring of OUTSIDE cells in place of bounds tests.
    width = len(rows[0]) + 1
    maze = bytearray(b"o" * width + b"o".join(rows) + b"o" * (width + 1))
    runner = [maze.index(b"J")]
    fire = [cell for cell, symbol in enumerate(maze) if symbol == FIRE]
    minutes = 0
    while runner:
        minutes += 1
        # Fire goes first, so it wins a cell that both reach in the same minute. It need not cross
        # the runner's trail: the runner is ahead of it on every cell beyond.
        fire, _ = advance(maze, width, fire)
        runner, is_out = advance(maze, width, runner)
        if is_out:
            return str(minutes)
    return "IMPOSSIBLE"


def advance(maze: bytearray, width: int, front: list[int]) -> tuple[list[int], bool]:
    """Take the floor beside `front`. Return it, and whether `front` touches the outside."""
    taken = []
    is_out = False
    for cell in front:
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            symbol = maze[near]
            if symbol == FLOOR:
                maze[near] = TAKEN
                taken.append(near)
            elif symbol == OUTSIDE:
                is_out = True
    return taken, is_out


def main() -> None:
    read = sys.stdin.buffer.readline
    for _ in range(int(read())):
        height = int(read().split()[0])
        print(fewest_minutes([read().strip() for _ in range(height)]))


if __name__ == "__main__":
    main()
