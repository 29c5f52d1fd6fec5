"""Accepted submissions against one another."""

import shlex

import pytest

LIMIT = "limits: {time_limit: 5}"
DESCRIBED = {"description.py": "from stress import *\nPROBLEM = Problem(Format(Int('n', 1, 9)))"}
RIGHT = "print(2 * int(input()), 'Twice')"
SLIPS = {
    "WA": "n = int(input())\nprint(2 * n + (n == 3), 'Twice')",
    "RE": "n = int(input())\nassert n != 3\nprint(2 * n, 'Twice')",
}


def accepted(*sources):
    return {f"submissions/accepted/{name}.py": text for name, text in zip("abc", sources)}  # noqa: B905


@pytest.mark.slow
@pytest.mark.parametrize("verdict", ["WA", pytest.param("RE", marks=pytest.mark.slow)])
def test_the_first_is_blamed_when_the_others_agree_against_it(package, report, cli, verdict):
    package(LIMIT, DESCRIBED | accepted(SLIPS[verdict], RIGHT, RIGHT))
    results = report("fuzz", "double", "--count", 60, exit=1)["results"]
    (failed,) = (each for each in results if each["verdict"] != "AC")
    assert failed["solution"].endswith("a.py")
    assert (failed["verdict"], failed["input"]) == (verdict, "3\n")
    assert cli(*shlex.split(failed["replay_command"])[1:]).returncode == 1


@pytest.mark.slow
def test_an_even_split_is_said_to_be_one(package, report):
    package(LIMIT, DESCRIBED | accepted(RIGHT, SLIPS["WA"]))
    _, failed = report("fuzz", "double", "--count", 60, exit=3)["results"]
    assert "a.py against b.py" in failed["question"]
