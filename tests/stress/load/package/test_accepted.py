"""Accepted submissions against one another."""

import shlex

import pytest

from stress.load import load_package, prepare
from stress.progress import Progress
from stress.run import load_toolchain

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


VALIDATED = {"input_validators/v.py": "exit(42 if 0 <= int(open(0).read()) <= 60 else 43)"}


@pytest.mark.slow
@pytest.mark.parametrize("verdict", SLIPS)
def test_under_a_validator_alone_a_dispute_is_its_own_finding(package, report, verdict):
    package(LIMIT, VALIDATED | accepted(SLIPS[verdict], RIGHT, RIGHT))
    results = report("fuzz", "double", "--all", "--count", 150, "-j", 1, exit=1)["results"]
    disputed, *passed, wrong = results
    assert (disputed["verdict"], disputed["suspected"]) == ("UNSURE", verdict)
    assert "b.py, c.py against a.py" in disputed["question"] and disputed["input"] == "3\n"
    assert [each["verdict"] for each in passed] == ["AC", "AC"]
    assert (wrong["verdict"], wrong["input"]) == ("WA", "25\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [VALIDATED, {name: text.replace("1, 9", "0, 60") for name, text in DESCRIBED.items()}]
)
def test_a_failure_never_shrinks_into_a_dispute(package, report, write, rules):
    package(LIMIT, rules | accepted(RIGHT, SLIPS["WA"].replace("== 3", "< 30")))
    wrong, start = "double/submissions/wrong_answer/b.py", write("big.in", "59\n")
    (result,) = report("shrink", "double", wrong, "--input", start, "-j", 1, exit=1)["results"]
    assert result["input"] == "30\n"


@pytest.mark.needs("g++")
@pytest.mark.slow
@pytest.mark.parametrize(("others", "exit"), [(1, 2), (2, 1)])
def test_a_reference_that_two_others_agree_with_is_not_examined(package, report, others, exit):
    overruns = """#include <cstdio>
        int main() { int n, a[2] = {}; scanf("%d", &n); volatile int *p = a, x = p[2 * (n >= 25)];
        printf("%d Twice", 2 * n); }"""
    files = {"submissions/accepted/first.cpp": overruns} | accepted(*[RIGHT] * others)
    package(LIMIT, VALIDATED | files)
    report("fuzz", "double", "double/submissions/wrong_answer/b.py", "--count", 60, exit=exit)


def test_the_reference_is_the_one_closest_to_the_jurys_answers(package, tmp_path):
    edge = "print(2 * int(input()) + 0.9e-6, 'Twice')"
    loaded = load_package(package(LIMIT, accepted(edge, RIGHT)))
    ready = prepare(loaded, load_toolchain(tmp_path), Progress())
    assert [path.name for path in ready.problem.solvers] == ["b.py", "a.py"]


@pytest.mark.slow
def test_a_checkers_crash_on_a_disputed_input_ends_no_search(package, report):
    checker = """import sys
n, said = int(open(sys.argv[1]).read()), sys.stdin.read().split()
assert n > 5 or n == 1
exit(42 if said[:1] == [str(2 * n)] and said[1:] else 43)"""
    unready = "n = int(input())\nassert n > 5 or n == 1\nprint(2 * n, 'Twice')"
    files = VALIDATED | accepted(RIGHT, unready) | {"output_validators/check.py": checker}
    package(f"{LIMIT}\nvalidation: custom", files)
    wrong = "double/submissions/wrong_answer/b.py"
    results = report(
        "fuzz", "double", "double/submissions/accepted/a.py", wrong, "--count", 99, exit=1
    )
    assert [each["verdict"] for each in results["results"]] == ["AC", "WA"]
