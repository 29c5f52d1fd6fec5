"""Farm: what a sheep and a goat eat, the size of the herd and what it eats."""

from random import Random

from stress import Format, Int, Line

INPUT = Format(
    Line(Int("a", 1, 1000), Int("b", 1, 1000), Int("n", 2, 1000), Int("w", 2, 1_000_000))
)


@INPUT.family
def real_herd(random: Random) -> dict[str, int]:
    """The feed of some split of the herd, or one gram off. Random numbers almost never fit."""
    most = random.choice([3, 30, 1000])
    a, b, n = random.randint(1, most), random.randint(1, most), random.randint(2, most)
    sheep = random.randint(0, n)
    w = a * sheep + b * (n - sheep) + random.choice([-1, 0, 0, 0, 1])
    return {"a": a, "b": b, "n": n, "w": min(max(w, 2), 1_000_000)}
