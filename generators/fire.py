"""Fire: a maze with one runner and any number of fires."""

from random import Random

from stress import Format, Grid, Int, Line

R = Int("R", 1, 1000)
C = Int("C", 1, 1000)
INPUT = Format(Line(R, C), Grid("maze", R, C, ".#JF", counts={"J": 1}, walls="#"))
# Most slips here show in a close race to the border.
INPUT.leading = (
    "staircase+bare+deepest+up",
    "open+half-of-F+centre",
    "twin-serpentine+one-of-F+neck-and-neck+down",
    "room+behind-of-F+one-ahead+left",
    "serpentine+one-of-F+one-ahead+right",
    "room+behind-of-F+neck-and-neck+left",
    "maze+behind-of-F+neck-and-neck+right",
    "twin-serpentine+one-of-F+one-ahead+down",
)

Fields = dict[str, list[str]]


@INPUT.family
def fire_in_the_same_minute(random: Random, R: int, C: int) -> Fields:
    """The runner and the fire reach the only door together."""
    return _race_to_the_door(random, R, C, delay=0)


@INPUT.family
def fire_one_minute_later(random: Random, R: int, C: int) -> Fields:
    """The runner reaches the only door just ahead of the fire."""
    return _race_to_the_door(random, R, C, delay=1)


@INPUT.family
def long_way_out(random: Random, R: int, C: int) -> Fields:
    """Any border cell is an exit, so a long run needs a wall all round.

    #######
    #FJ...#
    #####.#
    ......#
    #######
    """
    if min(R, C) < 3:
        return {}
    maze = _walled_room(R, C)
    gap, far_end = C - 2, 1
    for row in range(2, R - 2, 2):
        maze[row] = ["#"] * C
        maze[row][gap] = "."
        gap, far_end = far_end, gap
    maze[R - 2][0 if gap == 1 else C - 1] = "."
    start = random.choice(["J", "FJ"]) if C > 3 else "J"
    maze[1][1 : 1 + len(start)] = start
    return _fields(random, maze)


def _race_to_the_door(random: Random, R: int, C: int, delay: int) -> Fields:
    if min(R, C) < 3:
        return {}
    maze = _walled_room(R, C)
    door = random.randint(1, C - 2)
    maze[0][door] = "."
    row, column = random.randint(1, R - 2), random.randint(1, C - 2)
    maze[row][column] = "J"
    distance = row + abs(column - door) + delay
    places = [
        (r, c)
        for r in range(1, min(distance, R - 2) + 1)
        for c in (door - (distance - r), door + (distance - r))
        if 0 < c < C - 1 and maze[r][c] == "."
    ]
    if places:
        row, column = random.choice(places)
        maze[row][column] = "F"
    return _fields(random, maze)


def _walled_room(R: int, C: int) -> list[list[str]]:
    return [["#"] * C, *(["#", *"." * (C - 2), "#"] for _ in range(R - 2)), ["#"] * C]


def _fields(random: Random, maze: list[list[str]]) -> Fields:
    """Mirror the maze at random, so that no direction is favoured."""
    down, across = random.choice([1, -1]), random.choice([1, -1])
    return {"maze": ["".join(row[::across]) for row in maze[::down]]}
