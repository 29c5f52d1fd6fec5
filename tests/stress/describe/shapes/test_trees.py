from collections import Counter
from random import Random

import pytest

from stress.describe.shapes.trees import TREE_SHAPES


def depth(parents):
    depths = [0]
    for parent in parents:
        depths.append(depths[parent] + 1)
    return max(depths)


@pytest.mark.parametrize("name", TREE_SHAPES)
def test_every_parent_precedes_its_child(name):
    for n in [*range(1, 40), 25_000]:
        parents = TREE_SHAPES[name](Random(n), n)
        assert len(parents) == n - 1
        assert all(0 <= parent <= index for index, parent in enumerate(parents)), n


@pytest.mark.parametrize(
    ("name", "expected"),
    [("path", 999), ("star", 1), ("caterpillar", 500), ("broom", 501), ("binary", 9)],
)
def test_a_fixed_shape_has_its_depth(name, expected):
    assert depth(TREE_SHAPES[name](Random(0), 1000)) == expected


def test_a_deep_tree_is_far_deeper_than_a_recursive_one():
    assert depth(TREE_SHAPES["deep"](Random(0), 3000)) > 800
    assert depth(TREE_SHAPES["random-recursive"](Random(0), 3000)) < 30


def test_uniform_trees_on_four_vertices_are_stars_one_time_in_four():
    random, stars = Random(0), 0
    for _ in range(4000):
        degrees = Counter([*TREE_SHAPES["uniform"](random, 4), 1, 2, 3])
        stars += max(degrees.values()) == 3
    assert 900 < stars < 1100
