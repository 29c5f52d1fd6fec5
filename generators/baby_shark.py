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
    """Two fish of size 1, three of size 2 and so on: each size opens only after the last."""
    fish = [min(size - 1, 6) for size in range(2, 2 * N) for _ in range(size)]
    cells = [9, *fish[: random.randrange(N * N)]]
    cells += [0] * (N * N - len(cells))
    random.shuffle(cells)
    return {"sea": [cells[start : start + N] for start in range(0, N * N, N)]}
