import pytest

from stress.describe import call
from stress.generate import draw
from stress.generate.recipe import Recipe
from tests.reference.catalogue import PROBLEMS, reference_answer

TRACED = ["fire", "baby-shark", "baek-chaewon"]


def steps(name, text):
    problem = PROBLEMS[name]
    [trace] = call(problem.trace, problem.input.parse(text.replace("/", "\n") + "\n"))
    return list(trace)


def test_the_runner_is_followed_minute_by_minute_to_the_exit():
    trace = steps("fire", "3 5/#####/#FJ../#####")
    assert [step.grid[1] for step in trace] == ["#FJ..", "#FFJ.", "#FFFJ", "#FFFF"]
    assert trace[-1].caption == "Minute 3: the runner is out."
    assert trace[-1].marks == [(1, 2), (1, 3), (1, 4)]


def test_the_runner_takes_the_long_way_when_fire_holds_the_short_one():
    trace = steps("fire", "3 6/F.####/#J..../######")
    assert trace[-1].marks == [(1, column) for column in range(1, 6)]


def test_a_lost_race_ends_where_fire_cuts_the_path():
    last = steps("fire", "3 3/F.#/#J#/###")[-1]
    assert last.caption.startswith("Minute 1: fire cuts the shortest way out at row 1, column 2")
    assert (last.grid, last.marks) == (["FF#", "#J#", "###"], [(0, 1)])


def test_a_sealed_room_is_blamed_on_the_walls():
    [step] = steps("fire", "3 3/F#./#J#/.#.")
    assert step.caption == "Walls shut the runner in: IMPOSSIBLE."


def test_the_meals_come_in_order_each_with_its_own_sea():
    trace = steps("baby-shark", "2/9 1/1 2")
    assert [step.grid for step in trace[:-1]] == [
        [[9, 1], [1, 2]],
        [[0, 9], [1, 2]],
        [[0, 0], [9, 2]],
        [[0, 0], [0, 9]],
    ]
    assert trace[2].caption == "Second 3: it eats the 1 at row 2, column 1 and grows to size 3."


def test_both_distance_rows_are_shown_and_then_compared():
    runner, follower, outcome = steps("baek-chaewon", "4 3 1/1 2 1/2 3 1/3 4 2/4")
    assert runner.labels == {1: "0", 2: "1", 3: "2", 4: "4"}
    assert follower.labels == {1: "4", 2: "3", 3: "2", 4: "0"}
    assert outcome.labels == {1: "0 < 4", 2: "1 < 3", 3: "2 = 2", 4: "4 > 0"}
    assert outcome.marks == [2]


@pytest.mark.parametrize("name", TRACED)
def test_the_last_step_states_the_right_answer(name):
    problem = PROBLEMS[name]
    for seed in range(100):
        values = draw(problem.input, Recipe.parse(seed=seed, size="small", family=""))
        [trace] = call(problem.trace, values)
        words = list(trace)[-1].caption.replace(":", " ").rstrip(".")
        assert f" {reference_answer(name, values).strip()} " in f"{words} "


@pytest.mark.parametrize("name", TRACED)
def test_an_input_too_large_to_follow_has_no_steps(name):
    problem = PROBLEMS[name]
    size = {"fire": "R=40,C=40", "baby-shark": "N=20", "baek-chaewon": "N=40"}[name]
    [trace] = call(problem.trace, draw(problem.input, Recipe.parse(seed=1, size=size, family="")))
    assert list(trace) == []
