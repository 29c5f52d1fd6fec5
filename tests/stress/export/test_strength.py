"""The ways in which a suite is made to catch what nobody has named."""

from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from stress.export.choose import sharpening
from stress.export.choose.candidates import as_candidate
from stress.export.choose.largest import Largest
from stress.export.choose.pool import Pool
from stress.export.choose.sharpening import SharpenOrder, sharpen
from stress.generate import MAX, Family, Recipe, draw
from stress.inputs import Answer, Author, Case
from stress.job import Job
from stress.load.resolving import Amendments, resolve
from stress.run import load_toolchain
from stress.search.context import Settings, open_context
from tests.stress.describe.descriptions import DESCRIPTIONS
from tests.stress.export.made import a_test

PEAK = """
    from stress import Format, Int, List, Problem
    N = Int("N", 1, 30)
    PROBLEM = Problem(Format(N, List("a", N, Int("x", 1, 1000))), solvers=["greatest.py"])
"""
RULED = """
    from collections import Counter
    from stress import Format, Int, List, Problem, Subtask, Tree
    N = Int("N", 2, 3000)
    def is_path(tree):
        return max(Counter(end for edge in tree for end in edge).values()) <= 2
    PROBLEM = Problem(
        Format(N, Tree("tree", N), List("a", N, Int("x", 1, 10**4))),
        lambda a: sum(a),
        subtasks=[Subtask("path", 1, where=is_path),
                  Subtask("distinct", 1, where=lambda a: len(set(a)) == len(a))],
    )
"""

BEYOND_K = """
    from stress import Format, Int, Line, List, Problem
    N, K = Int("N", 1, 2000), Int("K", 1, 10**6)
    PROBLEM = Problem(Format(Line(N, K), List("a", N, Int("x", 1, 10**6))), lambda K, a: sum(a[K:]))
"""
OWN_FAMILY = """
    from stress import Format, Int, List, Problem, Subtask
    N = Int("N", 1, 2000)
    INPUT = Format(N, List("a", N, Int("x", 1, 10**6)))
    @INPUT.family
    def sevens(random, N):
        return {"a": [7 * random.randint(1, 1000) for _ in range(N)]}
    subtask = Subtask("sevens", 1, where=lambda a: all(x % 7 == 0 for x in a))
    small = Subtask("small", 1, {"N": 200})
    PROBLEM = Problem(INPUT, lambda a: sum(a), subtasks=[subtask, small])
"""
ONE_LONGER = """
    from stress import Format, Int, Problem, String
    first = Int("first", 1, 24)
    INPUT = Format(String("a", first), String("b", Int("second", first, 24)),
                   where=lambda a, b: len(b) == len(a) + 1)
    PROBLEM = Problem(INPUT, lambda a, b: a < b)
"""


@contextmanager
def opened(path):
    job = Job(resolve(str(path), Amendments()), load_toolchain(path.parent))
    with open_context(job, Settings(1, store=path.parent / "store", jobs=1)) as context:
        yield context


@pytest.mark.slow
def test_a_push_keeps_the_answer_and_lets_more_values_decide_it(write):
    write("greatest.py", "input()\nprint(max(map(int, input().split())))\n")
    with opened(write("peak.py", PEAK)) as context:
        (parent,) = context.workers.map(as_candidate, [(Case(b"6\n5 70 500 9 200 31\n"), "")])
        pushed = context.workers.map(sharpen, [SharpenOrder(parent, seed) for seed in range(6)])
    assert {test.answer for test, _ in pushed} == {b"500\n"}
    # Only the 500 decided it at first. Now a step up of any value does.
    (ways, *_) = (ways for test, ways in pushed if test.input.count(b"500") == 6)
    assert ways["x", 1, True] == 6


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_a_pushed_input_is_legal(name, monkeypatch):
    monkeypatch.setattr(sharpening, "PUSHED_CHANGES", 25)
    monkeypatch.setattr(sharpening, "SCANNED_CHANGES", 10)
    description = DESCRIPTIONS[name]

    def by_length(cases, _):
        return [Answer(b"%d" % (len(case.text) // 4), Author.SOLVER) for case in cases]

    def answered(cases, _):
        return [replace(cases[0], answer=by_length(cases, _)[0])]

    source = SimpleNamespace(within=lambda subtask: description)
    judge = SimpleNamespace(answers=by_length, answered=answered)
    for seed in range(2):
        parent = a_test(description.write(draw(description, Recipe(seed))).encode(), b"")
        pushed, _ = sharpen(source, judge, SharpenOrder(parent, seed))
        assert len(pushed.input) // 4 == len(parent.input) // 4
        description.parse(pushed.input.decode())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("subtask", "family", "option"),
    [("path", "a.values=sorted", "tree.shape=path"), ("distinct", "star", "a.values=")],
)
def test_any_family_meets_a_rule_at_the_maximum(write, subtask, family, option):
    with opened(write("ruled.py", RULED)) as context:
        ((test,),) = Pool(context, subtask).draw(MAX, [Family.parse(family)])
    assert test.size == "N=3000"
    assert option in test.origin


@pytest.mark.slow
def test_large_tests_do_not_repeat_an_answer(write):
    with opened(write("beyond.py", BEYOND_K)) as context:
        pool = Pool(context)
        pool.explore(100)
        answers = [test.answer for test in Largest(pool).make(12)]
    assert len(answers) >= 8
    assert answers.count(b"0\n") == 1


@pytest.mark.slow
def test_half_of_a_small_subtasks_largest_tests_have_random_styles(write):
    with opened(write("sevens.py", OWN_FAMILY)) as context:
        made = Largest(Pool(context, "small")).make(12)
    assert sum(not test.case.recipe.family for test in made) >= len(made) / 3


@pytest.mark.slow
def test_a_label_leaves_out_what_an_own_family_overrules(write):
    with opened(write("sevens.py", OWN_FAMILY)) as context:
        pool = Pool(context, "sevens")
        Largest(pool).make(6)
    purposes = [each for each in pool.choose(6, ()).values() if each.startswith("largest")]
    assert len(purposes) > 1
    assert set(purposes) <= {"largest sevens", "largest family=sevens"}


@pytest.mark.slow
def test_the_longest_inputs_are_kept_where_the_maximum_breaks_a_rule(report, write):
    write("longer.py", ONE_LONGER)
    words = "--seed", 1, "--effort", 0, "--max-tests", 8, "-j", 1
    tests = report("export", "longer.py", "--out", "out", *words, exit=0)["tests"]
    assert sum(test["purpose"] == "among the longest" for test in tests) == 4
