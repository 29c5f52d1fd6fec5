import pickle
import re
import subprocess
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from stress import (
    Bag,
    Computed,
    Custom,
    DescriptionError,
    Float,
    Format,
    Int,
    InvalidInput,
    Line,
    List,
    Problem,
    Rows,
    Shuffled,
    Stateful,
    String,
)
from stress.describe import call
from stress.explore import Budget, BudgetSpent
from stress.export.write.standalone.validators import python_validator
from stress.generate import best_families, draw, mutate
from stress.generate.recipe import MAX, Recipe, Size
from stress.shrink import Predicate, shrink_described
from tests.stress.describe.descriptions import DESCRIPTIONS, N, Q, W, set_operations

VALUES = List("a", N, W)


def shrunk(description, is_faulty, size="..30", is_legal=None):
    def fails(text):
        values = description.parse(text.decode())
        assert is_legal is None or all(call(is_legal, values))
        return any(call(is_faulty, values))

    drawn = (draw(description, Recipe.parse(seed, size)) for seed in count())
    start = next(values for values in drawn if any(call(is_faulty, values)))
    steps = [description.write(start).encode()]
    shrink_described(description, steps[0], Predicate.of(fails), steps.append, 1, start)
    return steps[-1].decode().removesuffix("\n").replace("\n", "/")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("erase what exists", "5 1\nerase 1\n", "line 2, operations: 'erase' is not one of insert"),
        ("erase what exists", "5 3\ninsert 2\ncount\nerase 3\n", "line 4, operations: 3 is not"),
        ("erase what exists", "5 2\ncount 1\ncount\n", "line 2, operations: expected the line to"),
        ("erase what exists", "5 1\ninsert\n", "line 2, operations: expected a value"),
        ("erase what exists", "5 1\ninsert 02\n", "'02' is not a plain integer"),
        ("erase what exists", "5 1\ninsert  2\n", "a double space"),
        ("erase what exists", "5 2\ncount\n", "line 3, operations: the input ends too early"),
        ("xored queries", "1\n1 2\n6\n1 1\n1 1\n", "line 5, q: 1 xor 6 = 7 is not from 1 to 1"),
        ("stateful to the end", "1 2 2\nEND\n", "line 1, operations: 2 is ruled out here"),
        ("stateful to the end", "1 2 3\n3 3 2\nEND\n", "line 2, operations: (3, 2) is not one"),
        ("stateful to the end", "2 abc\nEND\n", "'c' is not one of 'ab'"),
        ("computed", "1 5\n4\n5\n", "line 2, transposed: expected [5], found [4]"),
        ("computed", "1 6\n5\n5\n", "line 1, trace: expected 5, found 6"),
        ("custom", "abba\n", "line 1, s: the `where` function refuses it"),
        ("shuffled", "2\n7 8\n8 8\n1 2 2 1\n", "line 3, b: expected 1 of 8, found 2"),
    ],
)
def test_an_illegal_input_is_refused_at_its_line(name, text, message):
    with pytest.raises(InvalidInput, match=re.escape(message)):
        DESCRIPTIONS[name].parse(text)


def test_an_erase_names_what_exists_and_large_sets_come_about_with_no_family_written():
    description, largest = Format(Line(N, Q), Stateful("q", Q, set_operations)), 0
    for family in best_families(description):
        held = Counter()
        for kind, *items in draw(description, Recipe(1, MAX, family))["q"]:
            if kind == "erase":
                assert held[items[0]] > 0
                largest = max(largest, held.total())
            held.update(dict.fromkeys(items, 1 if kind == "insert" else -1))
    assert largest > 50


def erases_from_three(operations):
    size = 0
    for kind, *_ in operations:
        if kind == "erase" and size >= 3:
            return True
        size += {"insert": 1, "erase": -1, "count": 0}[kind]
    return False


@pytest.mark.parametrize(
    ("name", "is_faulty", "smallest"),
    [
        ("erase what exists", erases_from_three, "1 4/insert 1/insert 1/insert 1/erase 1"),
        ("xored queries", lambda q: q[-1][0] > 64, "1/1 2/64/1 1/65 65"),
        (
            "computed",
            lambda transposed: transposed[-1][0] > transposed[0][0],
            "2 2/1 1/2 1/1 2/1 1",
        ),
        ("custom", lambda s: "cb" in s, "bcbc"),
        ("custom items", lambda a: max(a) > 50, "1/64"),
        ("shuffled", lambda a, b, pairs: b[0] > a[0] and pairs[0] > 1, "2/1 2/2 1/2 1 1 2"),
    ],
)
def test_a_failure_shrinks_to_its_minimum(name, is_faulty, smallest):
    assert shrunk(DESCRIPTIONS[name], is_faulty) == smallest


def test_with_no_rule_a_value_changes_only_through_its_draws():
    def multiples(random, N, K):
        return [K * random.randint(1, 1000) for _ in range(N)]

    def is_legal(a, K):
        return all(item % K == 0 for item in a)

    description = Format(
        Line(N, Int("K", 3, 99)), Custom(List("a", N, Int("a", 1, 10**5)), multiples)
    )
    assert shrunk(description, lambda a: len(set(a)) > 2, is_legal=is_legal) == "3 3/3 6 9"
    random = Random(1)
    for seed in range(200):
        values = description.parse(description.write(draw(description, Recipe(seed))))
        assert all(call(is_legal, mutate(description, values, random) or values))


def test_a_planted_answer_stays_planted_as_the_input_shrinks():
    target = Custom(Int("S", 2, 200), lambda random, a: sum(random.sample(a, 2)))
    description = Format(Line(n := Int("N", 2, 300), target), List("a", n, W))

    def has_a_pair(S, a):
        return any(S - item in a[:at] for at, item in enumerate(a))

    assert shrunk(description, lambda S: S > 10, is_legal=has_a_pair) == "2 11/1 10"


def test_a_function_that_draws_until_it_is_content_ends_in_every_style():
    def distinct(random, N):
        found = set()
        while len(found) < N:
            found.add(random.randint(1, 1000))
        return sorted(found)

    description = Format(N, Custom(List("a", N, Int("a", 1, 1000)), distinct))
    for family in best_families(description):
        assert len(set(draw(description, Recipe(1, Size(40), family))["a"])) == 40


def test_values_are_as_their_text_would_be_read_and_survive_pickling():
    third = Custom(Float("x", 0, 1, decimals=2), lambda random: 1 / 3)
    pairs = Custom(Rows("pairs", 1, W, Int("v", 1, 2)), lambda random: ([1, 2],))
    values = draw(Format(third, pairs), Recipe(1))
    assert pickle.loads(pickle.dumps(values)) == {"x": 0.33, "pairs": [(1, 2)]}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: [Custom(W, lambda random, b: 1)], "asks for 'b', but the fields are: w"),
        (lambda: [Custom(W, lambda: 1)], "needs a first parameter"),
        (lambda: [Custom("w", lambda random: 1)], "its first argument is a plain field"),
        (lambda: [Computed(W, lambda w: w)], "depends on itself"),
        (lambda: [Computed(N, lambda: 1), VALUES], "a function gives N, so it is no bound"),
        (lambda: [N, List("a", N, Computed(W, lambda N: N))], "give all of a the function"),
        (lambda: [Q, Stateful("q", Q, set_operations), N], "N must be printed before it"),
        (lambda: [Line(Computed(Rows("r", 1, W), list))], "a field that fits in a line"),
        (lambda: [Shuffled(W, [1])], "only a List, a String or Rows"),
        (lambda: [Custom(W, lambda random: 0)], "w: its function gives an invalid value: 0 is"),
        (lambda: [Custom(W, lambda random: 1.0)], "'1.0' is not an integer"),
        (lambda: [Custom(W, lambda random: 1 / 0)], "failed with ZeroDivisionError"),
        (lambda: [Shuffled(String("s", 3), "ab")], "expected 3 characters, found 2"),
        (lambda: [Stateful("q", 2, lambda lines: None)], "stops after 0 of 2 lines"),
        (lambda: [Stateful("q", 1, lambda lines: [x.choice([]) for x in lines])], "an empty list"),
        (lambda: [Stateful("q", 1, lambda lines: [x.choice([0.5]) for x in lines])], "not 0.5"),
    ],
)
def test_a_mistake_in_a_function_is_named(make, message):
    with pytest.raises(DescriptionError, match=message):
        draw(Format(*make()), Recipe(1))


def test_a_bag_holds_what_a_list_would():
    random, bag, items = Random(1), Bag(), []
    for _ in range(2000):
        item = random.randrange(6)
        assert (item in bag, bag.count(item)) == (item in items, items.count(item))
        if item in items and random.random() < 0.55:
            assert bag[bag.index(item)] == item
            bag.remove(item)
            items.remove(item)
        else:
            bag.add(item)
            items.append(item)
        assert sorted(bag) == sorted(items)


def test_thousands_of_items_come_from_their_function():
    squares = DESCRIPTIONS["custom items"].block.fields[1].element
    items = draw(Format(List("a", 3000, squares)), Recipe.parse(1, "max", "uniform"))["a"]
    assert len(items) == 3000
    assert len(set(items)) > 900
    assert set(items) <= {root * root for root in range(1, 1001)}


@pytest.mark.needs("pypy3")
@pytest.mark.parametrize(
    ("name", "legal", "illegal"),
    [
        ("erase what exists", "5 2\ninsert 2\nerase 2\n", "5 2\ninsert 2\nerase 3\n"),
        ("custom", "abab\n", "abba\n"),
        ("computed", "1 5\n5\n5\n", "1 5\n4\n5\n"),
    ],
)
def test_an_exported_validator_carries_the_functions(tmp_path, name, legal, illegal):
    for file, data in python_validator(Problem(DESCRIPTIONS[name]), {}).items():
        (tmp_path / file).write_bytes(data)
    command = ["pypy3", "-E", "-S", tmp_path / "main.py"]
    runs = [subprocess.run(command, input=text.encode(), cwd=tmp_path) for text in (legal, illegal)]
    assert [run.returncode for run in runs] == [42, 43]


@pytest.mark.slow
def test_a_long_failure_loses_the_lines_after_the_one_that_fails():
    def erases_late(q):
        kinds = [kind for kind, *_ in q]
        return kinds[:700].count("insert") == 700 and "erase" in kinds

    description = Format(Line(N, many := Int("Q", 1, 9999)), Stateful("q", many, set_operations))
    lines = ["1 703", *["insert 1"] * 700, "erase 1", "insert 1", "insert 1"]
    kept = []
    fails = Predicate.of(
        lambda text: erases_late(description.parse(text.decode())["q"]), Budget(steps=8000)
    )
    with suppress(BudgetSpent):
        shrink_described(description, ("\n".join(lines) + "\n").encode(), fails, kept.append, 1)
    assert kept[-1].decode().splitlines() == ["1 701", *lines[1:702]]


@pytest.mark.parametrize("where", [None, lambda a: a != 5])
def test_custom_items_keep_their_bounds_and_their_rule(where):
    item = Custom(Int("a", 1, 9), lambda random: random.randint(1, 4), where)
    description = Format(List("items", 3, item))
    assert description.parse("1 9 2\n")["items"] == [1, 9, 2]
    for text in ("1 10 2\n", "1 5 2\n") if where else ("1 10 2\n",):
        with pytest.raises(InvalidInput):
            description.parse(text)
