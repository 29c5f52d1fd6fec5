"""Every command that a report prints runs and does what it says, and every path exists."""

import json
import re
import shlex
import shutil

import pytest

from stress import Format, Int, Line, Problem, api

STATEMENT = """
    Print the sum.

    Input
    The first line contains an integer n (1 ≤ n ≤ 300).
    The second line contains n integers a1, a2, ..., an (1 ≤ ai ≤ 100).

    Sample Input
    3
    2 1 5

    Sample Output
    8
"""
TEST = {"input": "2\n4 4\n", "output": "8\n"}
COUNTED = "--count 12 --seed 1"


def slow(line):
    return pytest.param(line, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    "line",
    [
        "replay wrong.py --cases task.json",
        "replay wrong.py --cases tests.zip",
        slow(f"hunt right.py --statement 'the task.txt' --checker none {COUNTED}"),
        slow(f"hunt right.py --samples task.json --ref brute.py {COUNTED}"),
        slow(f"hunt total.py right.py --set python.time_factor=4 {COUNTED}"),
        slow(f"fuzz wrong.py --statement 'the task.txt' --ref brute.py --size max {COUNTED}"),
        slow(f"fuzz wrong.py --gen gen.py --ref brute.py --store 'my cases' {COUNTED}"),
        slow("shrink wrong.py --ref brute.py --input tests/1.in"),
    ],
)
def test_each_command_gives_the_case_again(sums, write, cli, tmp_path, line):
    write("the task.txt", STATEMENT)
    write("task.json", json.dumps({"tests": [TEST]}))
    write("tests/1.in", TEST["input"])
    write("tests/1.ans", TEST["output"])
    shutil.make_archive(tmp_path / "tests", "zip", tmp_path / "tests")
    first = cli(*shlex.split(line), "-j", 1, "--verbose")
    printed = dict(re.findall(r"^(File|Rebuild|Replay) +(.*)", first.stdout, re.MULTILINE))
    assert (tmp_path / printed["File"]).is_file()
    is_drawn = line.startswith("hunt") and "Found in  mutation" not in first.stdout
    if is_drawn or "Rebuild" in printed:
        rebuilt = cli(*shlex.split(printed["Rebuild"])[1:]).stdout
        assert rebuilt == (tmp_path / printed["File"]).read_text()
    again = cli(*shlex.split(printed["Replay"])[1:], "--json")
    assert json.loads(again.stdout)["cases"] == 1
    if not line.startswith("hunt"):  # A replay compares answers too, and there may be none.
        assert again.returncode == first.returncode


@pytest.mark.slow
def test_no_command_names_a_problem_that_is_in_no_file(write, tmp_path):
    problem = Problem(Format(Line(Int("n", 1, 9))), lambda n: n, name="echo")
    (result,) = api.fuzz(problem, write("a.py", "print(0)"), store=tmp_path, count=3).results
    assert (result.verdict, result.replay_command, result.gen_command) == ("WA", None, None)
