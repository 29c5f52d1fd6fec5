"""A description is learnt from a validator's verdicts alone."""

import pytest

from stress import Bag, Format, Int, Line, List, Rows, Stateful, String, Tests, Tree
from stress.draft import build_format, probed
from stress.errors import InvalidInput
from stress.generate import MAX, Recipe, draw, drawn_text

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


def insert_and_erase(lines, n):
    held = Bag()
    for line in lines:
        kind = line.choice(["ask", *["in"] * (len(held) < n), *["out"] * bool(held)])
        if kind == "in":
            held.add(line.int(1, n, outside=held))
        elif kind == "out":
            held.remove(line.choice(held))
        else:
            line.int(1, n), line.int(1, n)


def push_and_pop(lines, n):
    depth = 0
    for line in lines:
        if line.choice(["push", *["pop"] * bool(depth)]) == "push":
            depth += bool(line.int(1, n))
        else:
            depth -= 1


def delete_once(lines, n):
    gone = set()
    for line in lines:
        if line.choice([2, *[1] * (len(gone) < n)]) == 1:
            gone.add(line.int(1, n, outside=gone))
        else:
            line.int(1, n)


@pytest.mark.parametrize(
    ("rule", "sample"),
    [
        (insert_and_erase, "9 6\nin 3\nask 1 4\nin 5\nout 3\nask 2 2\nin 3\n"),
        (push_and_pop, "9 5\npush 4\npush 4\npop\npush 7\npop\n"),
        (delete_once, "9 5\n2 4\n1 4\n2 4\n1 7\n2 1\n"),
    ],
)
def test_operations_that_depend_on_earlier_ones_are_drawn_at_the_maximum(rule, sample):
    real = Format(Line(n, m), Stateful("operations", m, rule))
    found = probed([sample], None, [300, 700], validator_of(real))
    largest = real.parse(drawn_text(build_format(found.description), Recipe(1, MAX), found.tags))
    assert len(largest["operations"]) == 300 and not found.guessed_bounds
    assert {row[0] for row in largest["operations"]} == {
        row[0] for row in real.parse(sample)["operations"]
    }
