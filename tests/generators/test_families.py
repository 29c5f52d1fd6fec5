"""Each problem's own families have the property that they are named for."""

from collections import Counter

import pytest
from stress.built_in.reference.baby_shark.reference import meals
from stress.built_in.reference.farm.reference import sheep_and_goats
from stress.built_in.reference.fire.reference import fewest_minutes, find

from stress.generate import draw
from stress.generate.recipe import Recipe
from tests.reference.catalogue import PROBLEMS


def drawn(name, family, size):
    fmt = PROBLEMS[name].input
    return [draw(fmt, Recipe.parse(seed=seed, size=size, family=family)) for seed in range(40)]


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@pytest.mark.parametrize(
    ("family", "delay"), [("fire-in-the-same-minute", 0), ("fire-one-minute-later", 1)]
)
def test_one_minute_decides_the_race_to_the_door(family, delay):
    mazes = [values["maze"] for values in drawn("fire", family, "R=9,C=12")]
    races = [maze for maze in mazes if find(maze, "F")]
    assert len(races) > 30
    for maze in races:
        [door] = [cell for cell in find(maze, ".") if cell[0] in (0, 8)]
        [runner], [fire] = find(maze, "J"), find(maze, "F")
        assert distance(fire, door) == distance(runner, door) + delay
        assert fewest_minutes(maze) == (distance(runner, door) + 1 if delay else "IMPOSSIBLE")


@pytest.mark.parametrize("rows", [13, 14, 15, 16])
def test_the_long_way_out_crosses_a_third_of_the_maze(rows):
    for values in drawn("fire", "long-way-out", f"R={rows},C=15")[:6]:
        assert fewest_minutes(values["maze"]) > rows * 15 / 3


def test_the_first_meal_among_equally_near_fish_is_usually_a_tie():
    ties = 0
    for values in drawn("baby-shark", "equally-near-fish", "N=8"):
        cells = {(r, c): size for r, row in enumerate(values["sea"]) for c, size in enumerate(row)}
        [shark] = [cell for cell in cells if cells[cell] == 9]
        at = Counter(distance(shark, cell) for cell in cells if cells[cell] == 1)
        ties += bool(at) and at[min(at)] > 1
    assert ties > 30


@pytest.mark.parametrize("side", [4, 7, 20])
def test_a_tie_across_the_sea_goes_to_the_higher_fish_on_the_right(side):
    for values in drawn("baby-shark", "tie-across-the-sea", f"N={side}")[:8]:
        seconds, (row, column), _ = next(meals(values["sea"]))
        assert (seconds, column) == (side // 2, side // 2 * 2 - 1)
        assert values["sea"][row + 1][0] == 1


def test_going_back_and_forth_takes_four_long_swims():
    for values in drawn("baby-shark", "back-and-forth", "N=20")[:5]:
        assert sum(seconds > 128 for seconds, _, _ in meals(values["sea"])) == 4


def test_just_enough_fish_grow_the_shark_past_its_own_mark():
    seas = [values["sea"] for values in drawn("baby-shark", "just-enough-to-grow", "N=10")]
    assert any(size > 9 for sea in seas for _, _, size in meals(sea))


def test_a_real_herd_often_has_an_answer():
    answers = [sheep_and_goats(**values) for values in drawn("farm", "real-herd", "small")]
    assert 8 < answers.count((-1,)) < 32
