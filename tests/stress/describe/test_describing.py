import pytest

from stress import (
    DescriptionError,
    Float,
    Format,
    Graph,
    Grid,
    Int,
    InvalidInput,
    Line,
    List,
    Queries,
    Rows,
    String,
    Tests,
    Tree,
    Vertex,
)
from stress.describe import (
    all_bounds,
    bounds_touched,
    call,
    counts,
    pictures,
    tighten,
    weight,
)
from stress.generate import draw
from stress.generate.recipe import Recipe
from tests.stress.describe.descriptions import DESCRIPTIONS, N, T, W

ROADS = DESCRIPTIONS["roads"]
THREE_ROADS = ROADS.parse("3 2 2\n1 2 100\n3 2 7\n3 2\n")
TWO_TESTS = DESCRIPTIONS["tests"].parse("2\n1 0\n5\n2 1\n3 4\n")


@pytest.mark.parametrize(
    ("describe", "message"),
    [
        (lambda: Int("x", 5, 4), "x: it must be at least 5 but at most 4"),
        (
            lambda: Format(Graph("g", 3, 10)),
            "g: it needs 10 edges, but its vertices allow at most 3",
        ),
        (lambda: Format(Graph("g", 5, 7, bipartite=True)), "g: .* at most 6"),
        (lambda: Format(Graph("g", 9, 3, connected=True)), "g: it needs 8 edges to be connected"),
        (lambda: Format(List("a", 101, W, distinct=True)), "a: .* distinct .* at most 100"),
        (lambda: Format(N, List("a", N, W, min_sum=10**6)), "a: its sum .* at most 30000"),
        (lambda: Format(List("a", 3, W, distinct=True, max_sum=5)), "a: .* at least 6"),
        (lambda: Format(Grid("g", 1, 1, ".SD", counts={"S": 1, "D": 1})), "g: .* need 2 cells"),
        (lambda: Format(Tests("t", 10, N, total={N: 9})), "t: the total of N is at least 10"),
        (lambda: Format(List("a", N, W), N), "a: N must be printed before it"),
        (lambda: Format(Int("K", 1, N)), "K: N must be printed before it"),
        (lambda: Format(N, Tests("t", 2, N)), "N: two fields have this name"),
        (lambda: Format(N, where=lambda n: True), "asks for 'n', but the fields are: N"),
        (lambda: Format(T, Tests("t", T, W, total={T: 5})), "a total must name its fields, not T"),
        (lambda: Line(Tree("t", N)), "Line: expected a field that fits in a line, not t"),
        (lambda: Format("N"), "expected a field or a Line"),
        (lambda: Int(1, 2, 3), "first argument is its name"),
        (lambda: Int("x", 0, 0.5), "x: a bound is a whole number"),
        (lambda: Int("x", 0, min(N, 5)), "Min and Max"),
        (lambda: 10 // (N - 1), "a divisor must be positive"),
        (lambda: Float("x", 0, 10**9, decimals=9), "x: a float holds 15 digits"),
        (lambda: String("s", 3, "a b"), "s: .* no whitespace"),
        (lambda: Grid("g", 2, 2, ".#", counts={"J": 1}), "g: 'J' is not one of its symbols"),
        (lambda: Queries("q", 2, (1, W), (1, W)), "q: each kind must start with a tag of its own"),
        (lambda: Rows("r", 2), "r: a row needs at least one column"),
        (lambda: String("s", 3, "a-z"), "s: list every symbol"),
        (lambda: Int("x", 0, 10**10000), "x: .* use a String"),
        (lambda: Format(Rows("r", T, W), N), "r: T is never printed, so nothing tells"),
        (lambda: Format(Line(List("a", T, W), N)), "a: T is never printed"),
        (lambda: Format(Rows("r", 2, List("a", T, W), N)), "a: T is never printed"),
        (lambda: Format(Tests("t", 2, Rows("r", T, W))), "r: T is never printed"),
        (lambda: Vertex(N), "Vertex takes a Graph or a Tree"),
    ],
)
def test_a_contradiction_fails_at_once_and_names_the_field(describe, message):
    with pytest.raises(DescriptionError, match=message):
        describe()


def test_a_function_gets_the_fields_that_it_names():
    assert call(lambda K, followers, unused=1: (K, followers), THREE_ROADS) == [(2, [3, 2])]


def test_a_function_that_names_a_tests_fields_is_called_for_each_test():
    assert call(lambda T, a: T * sum(a), TWO_TESTS) == [10, 14]
    assert call(lambda tests: len(tests), TWO_TESTS) == [2]


def test_a_function_may_change_what_it_is_given():
    call(lambda tests: tests[0]["a"].clear(), TWO_TESTS)
    assert TWO_TESTS["tests"][0]["a"] == [5]


def test_a_function_that_names_no_field_is_told_the_fields():
    with pytest.raises(DescriptionError, match="'b', but the fields are: T, tests, N, K, a"):
        call(lambda a, b: 0, TWO_TESTS)


def test_weight_counts_tokens_and_cells():
    maze = DESCRIPTIONS["maze"]
    assert weight(ROADS, THREE_ROADS) == 11
    assert weight(maze, maze.parse("2 3\n...\n.J.\n")) == 8


def test_counts_gives_the_greatest_over_all_tests():
    assert counts(DESCRIPTIONS["tests"], TWO_TESTS) == {"T": 2, "N": 2}


def test_touched_bounds_are_named_as_in_the_description():
    assert bounds_touched(ROADS, THREE_ROADS) == {
        "K = N - 1",
        "w = 100",
        "vertex = 2",
        "vertex = N",
    }
    assert {"N = 300", "K = 1", "w = 1", "K = N - 1"} <= set(all_bounds(ROADS))


def test_a_tightened_description_draws_and_accepts_only_its_own_inputs():
    small = tighten(ROADS, {"N": 10, "w": (5, 6)})
    values = draw(small, Recipe.parse(1, "max"))
    assert (values["N"], values["M"]) == (10, 45)
    assert {edge[2] for edge in values["roads"]} <= {5, 6}
    assert ROADS.parse(small.write(values)) == values
    with pytest.raises(InvalidInput, match="100 is greater than 6"):
        small.parse(ROADS.write(THREE_ROADS))


@pytest.mark.parametrize("bounds", [{"nothing": 1}, {"N": 1}, {"N": (50, 60), "M": 10}])
def test_a_subtask_that_cannot_be_met_is_refused(bounds):
    with pytest.raises(DescriptionError):
        tighten(ROADS, bounds)


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_a_description_rebuilt_from_its_arguments_draws_the_same(name):
    description = DESCRIPTIONS[name]
    assert draw(tighten(description, {}), Recipe.parse(5, "..20")) == draw(
        description, Recipe.parse(5, "..20")
    )


def test_a_graphs_picture_marks_the_vertices_that_other_fields_name():
    (picture,) = pictures(ROADS, THREE_ROADS)
    assert (picture.vertices, picture.edges) == (range(1, 4), [(1, 2), (3, 2)])
    assert (picture.weights, picture.marked) == ([100, 7], {"followers": [3, 2]})


def test_a_grids_picture_tells_walls_from_special_cells():
    maze = DESCRIPTIONS["maze"]
    (picture,) = pictures(maze, maze.parse("1 2\nJ#\n"))
    assert (picture.background, picture.walls, picture.specials) == (".", ("#",), ("J",))


@pytest.mark.parametrize(("longest", "is_bound"), [(9, False), (10, True)])
def test_a_total_is_a_bound_only_if_the_tests_can_reach_it(longest, is_bound):
    T, N = Int("T", 1, 10), Int("N", 1, longest)
    description = Format(T, Tests("tests", T, N, total={N: 100}))
    assert ("total of N = 100" in all_bounds(description)) == is_bound


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1 7\n", "line 2, the line '0': the input ends too early"),
        ("1 7\n0\n1 7\n0\n", "line 3, input: expected the input to end"),
        ("0\n0\n", "line 1, tests: '0' would end it early"),
    ],
)
def test_a_terminator_stands_at_the_end_and_nowhere_else(text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        DESCRIPTIONS["tests up to a line"].parse(text)


@pytest.mark.parametrize("family", ["balanced", "deeply-nested"])
def test_bracket_families_are_balanced(family):
    for seed in range(20):
        word = draw(DESCRIPTIONS["brackets and letters"], Recipe.parse(seed, "n=31", family))["s"]
        word = word.replace("x", "")
        for _ in range(len(word)):
            word = word.replace("()", "").replace("[]", "")
        assert word == ""
