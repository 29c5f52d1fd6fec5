"""One search finds when each cell catches fire, and a second moves the runner. O(RC)."""

import sys

NEVER = 10**9
CLOSED = 0
OUTSIDE = -1


def fewest_minutes(rows: list[str]) -> str:
    # One flat array, with a ring of outside cells in place of bounds tests.
    width = len(rows[0]) + 1
    maze = "o" * width + "o".join(rows) + "o" * (width + 1)
    deadline = fire_times(maze, width)
    runner = [maze.index("J")]
    minutes = 0
    while runner:
        minutes += 1
        reached = []
        for cell in runner:
            for near in (cell - width, cell - 1, cell + 1, cell + width):
                if minutes < deadline[near]:
                    deadline[near] = CLOSED
                    reached.append(near)
                elif deadline[near] == OUTSIDE:
                    return str(minutes)
        runner = reached
    return "IMPOSSIBLE"


def fire_times(maze: str, width: int) -> list[int]:
    at_first = {".": NEVER, "J": NEVER, "F": CLOSED, "#": CLOSED, "o": OUTSIDE}
    times = [at_first[symbol] for symbol in maze]
    fire = [cell for cell, symbol in enumerate(maze) if symbol == "F"]
    for cell in fire:  # The list grows as it is read, which makes it a queue.
        later = times[cell] + 1
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            if times[near] == NEVER:
                times[near] = later
                fire.append(near)
    return times


if __name__ == "__main__":
    print(fewest_minutes(sys.stdin.read().split()[2:]))
