import pytest

from stress import Format, Int, Line, List, Queries, Rows, Tests
from stress.generate import draw
from stress.generate.recipe import Recipe
from stress.generate.where import one_sided_size
from tests.stress.describe.descriptions import DESCRIPTIONS, N, Q, T, W

WIDE = List("a", N, Int("a", 1, 10**9))


def adds_up(a):
    return sum(a) == 123_456_789


def erases_what_exists(q):
    return all(kind != "erase" or ("add", x) in q[:at] for at, (kind, x) in enumerate(q))


@pytest.mark.parametrize("parts", [(N, WIDE), (T, Tests("tests", T, N, WIDE))])
@pytest.mark.parametrize("size", ["small", "..3", "50"])
def test_an_own_family_stands_in_where_every_random_draw_is_refused(parts, size):
    description = Format(*parts, where=adds_up)

    @description.family
    def one_large(random, N):
        return {"a": [1] * 9 + [123_456_789 - 9 - (N - 10), *[1] * (N - 10)] if N >= 10 else []}

    for seed in range(3):
        values = draw(description, Recipe.parse(seed, size))
        assert description.parse(description.write(values)) == values
    assert not one_sided_size(description)


@pytest.mark.parametrize(
    ("description", "doubt"),
    [
        (Format(N, WIDE, where=lambda a: a == sorted(a)), "size 8"),
        (Format(N, WIDE, where=lambda N: N < 20), "size 32"),
        (Format(Q, Queries("q", Q, ("add", W), ("erase", W)), where=erases_what_exists), "size"),
    ],
)
def test_a_rule_that_leaves_weak_inputs_is_doubted(description, doubt):
    assert doubt in one_sided_size(description)


@pytest.mark.parametrize("name", ["even sum", "tests", "maze"])
def test_a_rule_that_random_inputs_often_meet_is_not(name):
    assert not one_sided_size(DESCRIPTIONS[name])


def test_a_bound_that_counts_nothing_is_small_only_at_a_small_size():
    limit = Int("L", 1, 10**9)
    description = Format(
        Line(N, limit, Int("free", 1, 10**9)), Rows("r", N, Int("x", -limit, limit))
    )

    def greatest(name, size):
        return max(draw(description, Recipe.parse(seed, size))[name] for seed in range(60))

    assert (greatest("L", "small"), greatest("L", "..4")) == (8, 4)
    assert greatest("L", "20") == greatest("L", "max") == greatest("free", "small") == 10**9
