"""Baby shark: a square sea with fish of sizes 1 to 6 and one shark."""

from itertools import product
from random import Random

from stress import Format, Grid, Int

N = Int("N", 2, 20)
INPUT = Format(N, Grid("sea", N, N, [0, 1, 2, 3, 4, 5, 6, 9], counts={9: 1}))

Fields = dict[str, list[list[int]]]


@INPUT.family
def equally_near_fish(random: Random, N: int) -> Fields:
    """Open water round the shark, then a ring on which its first meal is a tie."""
    shark_row, shark_column = random.randrange(N), random.randrange(N)
    radius = random.randint(1, N // 2)

    def cell(distance: int) -> int:
        if distance < radius:
            return 0 if distance else 9
        return random.choice([0, 1, 1] if distance == radius else [0, 0, 0, 1, 2, 3])

    rows = [[abs(r - shark_row) + abs(c - shark_column) for c in range(N)] for r in range(N)]
    return {"sea": [[cell(distance) for distance in row] for row in rows]}


@INPUT.family
def tie_across_the_sea(random: Random, N: int) -> Fields:
    """The row decides a tie, however far to the left the lower fish is.

    ...9...1
    1.......
    """
    if N < 4:
        return equally_near_fish(random, N)
    row, column = random.randrange(N - 1), N // 2 - 1
    sea = [[0] * N for _ in range(N)]
    for r, c in product(range(N), repeat=2):
        if abs(r - row) + abs(c - column) > column + 1 and random.random() < 0.2:
            sea[r][c] = random.choice([1, 1, 2])
    sea[row][column], sea[row][2 * column + 1], sea[row + 1][0] = 9, 1, 1
    return {"sea": sea}


@INPUT.family
def back_and_forth(random: Random, N: int) -> Fields:
    """Each size of fish lives at the other end of a winding channel, where a tie awaits."""
    if N < 10:
        return equally_near_fish(random, N)
    sea = [[0] * N for _ in range(N)]
    walls, middle = range(2, N - 2, 2), N // 2
    for turn, row in enumerate(walls):
        gap = middle if row in (walls[0], walls[-1]) else turn % 2 * (N - 1)
        sea[row] = [6 * (column != gap) for column in range(N)]
    sea[1][middle] = 9
    for size in (1, 2, 3, 4):
        # The higher fish of the tie is the one on the right. The rest lie further from the gap.
        top, reach = (walls[-1] + 1, size // 2 + 1) if size % 2 else (0, size // 2)
        sea[top][middle + reach + size % 2] = sea[top + 1][middle - reach - 1 + size % 2] = size
        free = [(r, c) for r in (top, top + 1) for c in range(N) if abs(c - middle) > 3]
        free = [(r, c) for r, c in free if not sea[r][c]]
        for r, c in random.sample(free, min(len(free), size)):
            sea[r][c] = size
    return {"sea": sea}


@INPUT.family
def just_enough_to_grow(random: Random, N: int) -> Fields:
    """Two fish of size 1, three of size 2 and so on outwards, so that the shark keeps growing."""
    fish = [min(size - 1, 6) for size in range(2, 2 * N) for _ in range(size)]
    cells = random.sample([(r, c) for r in range(N) for c in range(N)], random.randint(1, N * N))
    shark_row, shark_column = cells[0]
    cells.sort(key=lambda cell: abs(cell[0] - shark_row) + abs(cell[1] - shark_column))
    sea = [[0] * N for _ in range(N)]
    for (r, c), size in zip(cells, [9, *fish]):
        sea[r][c] = size
    return {"sea": sea}
