"""Try every split of the herd."""


def sheep_and_goats(a: int, b: int, n: int, w: int) -> tuple[int, ...]:
    herds = [(x, n - x) for x in range(1, n) if a * x + b * (n - x) == w]
    return herds[0] if len(herds) == 1 else (-1,)
