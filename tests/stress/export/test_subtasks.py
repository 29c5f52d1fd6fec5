import json

import pytest

from stress import Format, Int, List, Problem, Subtask, Tree
from stress.describe import tighten
from stress.errors import DescriptionError, InvalidInput
from stress.export.write.standalone.validators import python_validator
from stress.generate import MAX, Recipe, best_families, draw

N, X = Int("N", 1, 9), Int("x", 1, 9)
NUMBERS = Format(N, List("a", N, X), where=lambda a: sum(a) != 7)
RISING = Subtask("rising", 30, {"N": 3, "a": List("a", N, X, sorted=True)}, where=lambda N: N > 1)
DEPTHS = """
    from stress import Format, Int, Line, Problem, Subtask, Tree
    N, K = Int("N", 2, 400), Int("K", 1, 400)
    def is_path(tree):
        return all(b == a + 1 for a, b in tree)
    def deep_vertices(N, K, tree):
        depth = [0] * (N + 1)
        for parent, child in sorted(tree):
            depth[child] = depth[parent] + 1
        return sum(each >= K for each in depth)
    PROBLEM = Problem(
        Format(Line(N, K), Tree("tree", N, ordered=True)),
        deep_vertices,
        subtasks=[Subtask("small", 20, {"N": 5}), Subtask("path", 30, where=is_path),
                  Subtask("any", 50)],
        partial={"path.py": PATH},
    )
"""
ON_A_PATH = "n, k = map(int, input().split())\nprint(max(0, n - k))\n"
QUICK = "--seed", 1, "--effort", 0, "--max-tests", 15, "-j", 1


def test_a_subtask_keeps_its_bounds_its_field_and_both_rules(run_alone):
    narrow = tighten(NUMBERS, RISING.bounds, RISING.where)
    for seed in range(30):
        a = draw(narrow, Recipe(seed))["a"]
        assert (len(a) in (2, 3), a, sum(a) == 7) == (True, sorted(a), False)
    files = python_validator(Problem(NUMBERS, subtasks=[RISING]), {"rising": "1"})
    texts = b"2\n1 2\n", b"2\n2 1\n", b"1\n1\n", b"2\n3 4\n", b"4\n1 2 3 4\n"
    assert [run_alone(files, text, "--group", "1").returncode for text in texts] == [
        42,
        43,
        43,
        43,
        43,
    ]


@pytest.mark.parametrize("upward", [False, True])
def test_an_ordered_tree_keeps_each_parent_below_its_child(upward):
    size = Int("N", 1, 50)
    trees = Format(size, Tree("tree", size, ordered=True, upward=upward))
    largest = [Recipe(1, MAX, family) for family in best_families(trees)]
    for recipe in (*largest, *map(Recipe, range(50))):
        values = trees.parse(trees.write(draw(trees, recipe)))
        assert all((a > b) == upward for a, b in values["tree"])
    with pytest.raises(InvalidInput, match="the parent 3 is greater than its child 2"):
        trees.parse("3\n3 1\n2 3\n" if upward else "3\n1 3\n3 2\n")


@pytest.mark.parametrize("due", [31, ["falling"], "rising", None])
def test_a_score_that_no_subtasks_give_is_refused(due):
    with pytest.raises(DescriptionError, match="partial must be"):
        Problem(NUMBERS, subtasks=[RISING], partial={"a.py": due})


@pytest.mark.slow
def test_a_rule_is_met_at_the_maximum_and_each_solution_gets_its_points(report, cli, write):
    write("depths.py", DEPTHS.replace("PATH", "['path']"))
    write("path.py", ON_A_PATH)
    result = report("export", "depths.py", "--out", "out", *QUICK, exit=0)
    (row,) = result["results"]
    assert (row["points"], row["subtasks"]) == (30, {"small": 0, "path": 30, "any": 0})
    paths = [test for test in result["tests"] if test["subtask"] == "path"]
    largest = [test for test in paths if test["purpose"].startswith("largest")]
    assert {test["size"] for test in largest} == {"N=400"}
    assert all("any" in test["counts_in"] for test in result["tests"])

    write("depths.py", DEPTHS.replace("PATH", "50"))
    done = cli("score", "depths.py", "--cases", "out", "--html", "page.html")
    assert done.returncode == 1
    assert (
        "path.py has the wrong score: it gets 30 points, but the problem states 50" in done.stdout
    )
    assert "path.py - 30 - 30 50" in " ".join(done.stdout.split())


@pytest.mark.slow
def test_a_plan_rebuilds_the_same_bytes_and_names_its_stale_lines(
    report, halves, write, read_folder, tmp_path
):
    halves({"wrong_at_37.py": "WA"}, "samples='samples'")
    write("samples/a.in", "9\n")
    write("regressions/halves/mine.in", "53\n")
    words = "export", "halves.py", "--plan", "plan.txt", "--effort", 0, "--max-tests", 6, "--out"
    report(*words, "first", exit=0)
    report(*words, "second", exit=0)
    assert read_folder(tmp_path / "first") == read_folder(tmp_path / "second")

    write("own.in", b"41\r\n")
    write("plan.txt", "\ufeff# Mine.\r\n'an odd one' - file own.in\r\n".encode())
    assert report(*words, "third", exit=1)["survivors"]
    (test,) = json.loads((tmp_path / "third/manifest.json").read_text())["tests"]
    assert (test["purpose"], (tmp_path / "third/1.out").read_text()) == ("an odd one", "20\n")

    write("own.in", "61\n")
    write("plan.txt", "a - file own.in\nb - gen --seed 1\nc - gen --seed 1 --family no\nd\n")
    error = report(*words, "fourth", exit=2)["error"]
    assert [f"plan.txt, line {n}:" in error for n in (1, 2, 3, 4)] == [True, False, True, True]
