"""Inputs for the three main problems as people make them without `stress`."""

from random import Random

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

#: Over twice what a shell loop runs in a minute.
CASES = 3_000
LARGEST = 20


def fire(number):
    rows, columns = number(1, LARGEST), number(1, LARGEST)
    cells = [["......##F"[number(0, 8)] for _ in range(columns)] for _ in range(rows)]
    cells[number(0, rows - 1)][number(0, columns - 1)] = "J"
    return [f"{rows} {columns}", *map("".join, cells)]


def baby_shark(number):
    side = number(2, LARGEST)
    cells = [[str(number(0, 6)) for _ in range(side)] for _ in range(side)]
    cells[number(0, side - 1)][number(0, side - 1)] = "9"
    return [str(side), *map(" ".join, cells)]


def baek_chaewon(number):
    points = number(2, LARGEST)
    roads = {(number(1, point - 1), point) for point in range(2, points + 1)}
    ends = [sorted((number(1, points), number(1, points))) for _ in range(number(0, points))]
    roads |= {(a, b) for a, b in ends if a != b}
    followers = dict.fromkeys(number(2, points) for _ in range(number(1, points - 1)))
    heaviest = (10, 10_000)[number(0, 1)]
    lines = [f"{a} {b} {number(1, heaviest)}" for a, b in sorted(roads)]
    return [f"{points} {len(roads)} {len(followers)}", *lines, " ".join(map(str, followers))]


def text(problem, number):
    lines = {"fire": fire, "baby-shark": baby_shark, "baek-chaewon": baek_chaewon}[problem](number)
    return "\n".join(lines) + "\n"


def plain_random(problem, first_seed):
    random = Random(first_seed)
    return [text(problem, random.randint) for _ in range(CASES)]


def plain_hypothesis(problem, first_seed):
    texts = []

    @st.composite
    def inputs(draw):
        return text(problem, lambda low, high: draw(st.integers(low, high)))

    @seed(first_seed)
    @settings(
        max_examples=CASES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(inputs())
    def collect(example):
        texts.append(example)

    collect()
    return texts


METHODS = {"plain random": plain_random, "plain Hypothesis": plain_hypothesis}
