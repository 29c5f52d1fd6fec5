"""The shark's meals in order."""

from collections.abc import Iterator

from stress import Step

from .reference import fits, meals


def hunt(N: int, sea: list[list[int]]) -> Iterator[Step]:
    if not fits(N):
        return
    [shark] = [(r, c) for r in range(N) for c in range(N) if sea[r][c] == 9]
    yield Step("Second 0: the shark has size 2.", grid=sea, marks=[shark])
    clock, size = 0, 2
    for seconds, (r, c), new_size in meals(sea):
        clock += seconds
        caption = f"Second {clock}: it eats the {sea[r][c]} at row {r + 1}, column {c + 1}"
        if new_size > size:
            caption += f" and grows to size {new_size}"
        sea = [list(row) for row in sea]
        sea[shark[0]][shark[1]], sea[r][c] = 0, 9
        shark, size = (r, c), new_size
        yield Step(f"{caption}.", grid=sea, marks=[shark])
    yield Step(f"It can reach no fish smaller than {size}, so the answer is {clock}.", grid=sea)
