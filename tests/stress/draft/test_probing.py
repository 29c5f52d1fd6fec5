"""A description is learnt from a validator's verdicts alone."""

import pytest

from stress import Format, Int, Line, List, Rows, String, Tests, Tree
from stress.draft import build_format, probed
from stress.errors import InvalidInput
from stress.generate import MAX, Recipe, draw

n, m = Int("n", 2, 700), Int("m", 1, 300)
PROBLEMS = {
    "list": (Format(n, List("a", n, Int("x", -(10**9), 10**9))), "3\n1 2 3\n"),
    "tree": (Format(n, Tree("edges", n)), "5\n1 2\n2 3\n2 4\n4 5\n"),
    "word": (Format(String("s", Int("length", 1, 700), "abcde")), "abba\n"),
    "places": (Format(Line(n, m), Rows("r", m, Int("i", 1, n), Int("x", 0, 50))), "4 1\n2 9\n"),
    "tests": (
        Format(
            t := Int("t", 1, 50), Tests("all", t, n, List("a", n, Int("x", 1, 50)), total={n: 700})
        ),
        "2\n3\n5 5 6\n2\n7 1\n",
    ),
}


def validator_of(description):
    def accepts(text):
        try:
            description.parse(text)
        except InvalidInput:
            return False
        return True

    return accepts


@pytest.mark.parametrize("name", PROBLEMS)
def test_one_sample_and_a_validator_give_the_whole_problem(name):
    real, sample = PROBLEMS[name]
    found = probed([sample], None, [50, 300, 700, 10**9], validator_of(real))
    learnt = build_format(found.description)
    assert found.is_strict and not found.guessed_bounds
    for recipe in (*map(Recipe, range(10)), Recipe(1, MAX)):
        real.parse(learnt.write(draw(learnt, recipe)))
    assert validator_of(learnt)(real.write(draw(real, Recipe(2, MAX))))


def test_a_bound_that_the_validator_does_not_check_stays_a_guess():
    found = probed(["5\n", "8\n"], None, [], lambda text: text.strip().lstrip("-").isdigit())
    assert not found.is_strict and found.guessed_bounds
    assert (found.examples, validator_of(build_format(found.description))("9\n")) == (
        ["5\n", "8\n"],
        False,
    )


def test_the_statement_bounds_a_count_that_the_validator_does_not():
    real = Format(String("s", Int("length", 1, 10**7), "ab"))
    statement = "Input\nOne line with a string S (1 <= |S| <= 60) of the letters a and b."
    found = probed(["abba\n", "bab\n"], statement, [60], validator_of(real))
    learnt = build_format(found.description)
    assert len(learnt.write(draw(learnt, Recipe(1, MAX)))) == 61
    assert not (found.is_strict or found.guessed_bounds)
