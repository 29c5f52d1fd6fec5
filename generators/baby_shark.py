"""Baby shark: a square sea with fish of sizes 1 to 6 and one shark."""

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
