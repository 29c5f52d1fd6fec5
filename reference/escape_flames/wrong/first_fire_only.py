# Wrong: assumes one fire, so only the first one spreads.
import sys


def fewest_minutes(rows: list[str]) -> str:
    # One flat array, with a ring of rock in place of bounds tests.
    width = len(rows[0]) + 1
    forest = list("X" * width + "X".join(rows) + "X" * (width + 1))
    house = forest.index("D")
    runner = [forest.index("S")]
    fire = [forest.index("*")] if "*" in forest else []
    minutes = 0
    while runner:
        minutes += 1
        fire = advance(forest, width, fire, ".")
        runner = advance(forest, width, runner, ".D")
        if house in runner:
            return str(minutes)
    return "impossible"


def advance(forest: list[str], width: int, front: list[int], enters: str) -> list[int]:
    taken = []
    for cell in front:
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            if forest[near] in enters:
                forest[near] = "X"
                taken.append(near)
    return taken


if __name__ == "__main__":
    print(fewest_minutes(sys.stdin.read().split()[2:]))
