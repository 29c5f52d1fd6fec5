"""A search keeps to its time, and divides it fairly. These count runs, and never read a clock."""

import pytest

from stress.job import Job
from stress.load.resolving import Amendments, resolve
from stress.run import load_toolchain
from stress.search import Unknown
from stress.search.context import Settings, open_context
from stress.search.fuzzing import fuzz

SLOW_SUM = "import time\ntime.sleep({})\ninput()\nprint(sum(map(int, input().split())))"

LONG_LIST = """
from stress import Format, Int, Line, List, Problem
N = Int("N", 1, 200_000)
PROBLEM = Problem(Format(N, Line(List("a", N, Int("v", 1, 10**9)))), lambda a: 0)
"""


@pytest.mark.slow
def test_slow_solutions_do_not_hold_up_a_quick_one(sums, write, report):
    slow = [write(f"slow{n}.py", SLOW_SUM.format(0.2 + n / 20)) for n in range(3)]
    words = "fuzz", "total.py", "right.py", *slow, "--size", "small", "--time", 8, "-j", 1
    quick, *others = report(*words, exit=3)["results"]
    assert quick["cases"] > 10 * max(each["cases"] for each in others)
    assert all(each["cases"] for each in others)


@pytest.mark.slow
def test_hunt_reaches_the_maximum_size_before_it_has_measured_every_family(write, report):
    write("p.py", LONG_LIST)
    write("a.py", "import time\ntime.sleep(0.2)\nassert int(input()) < 200_000\nprint(0)")
    found = report("hunt", "p.py", "a.py", "--size", "max", "--time", 60, "-j", 1, exit=1)
    assert found["cases"] < 30


def test_an_input_that_there_was_no_time_to_shrink_is_not_called_the_smallest(sums, write, report):
    write("big.in", "40\n" + "7 " * 39 + "7\n")
    words = "shrink", "total.py", "wrong.py", "--input", "big.in", "--time", 1e-9
    (result,) = report(*words, exit=1)["results"]
    assert (result["input"][:3], result["smallest"]) == ("40\n", None)


LARGE_CRASH = "n = int(input())\nassert n < 3000\nprint(sum(map(int, input().split())))"


@pytest.mark.slow
@pytest.mark.parametrize(
    "brute",
    [
        "n = int(input())\nassert n <= 6\nprint(sum(map(int, input().split())))",
        "n = int(input())\nwhile n > 40: pass\nprint(sum(map(int, input().split())))",
    ],
)
def test_a_brute_force_hides_no_crash_beyond_its_reach(sums, write, report, brute):
    write("brute.py", brute)
    write("crash.py", LARGE_CRASH)
    words = "fuzz", "total.py", "right.py", "crash.py", "--ref", "brute.py", "--count", 4000
    found = report(*words, "--no-feedback", exit=1)
    assert [(each["verdict"], each.get("input", "")[:4]) for each in found["results"]] == [
        ("AC", ""),
        ("RE", "3000"),
    ]
    assert found["coverage"]["unanswered_from"]


@pytest.mark.slow
def test_hunt_scales_its_slowest_input_up_when_the_time_runs_out(write, report):
    write("p.py", LONG_LIST)
    write("a.py", "assert int(input()) < 200_000\nprint(0)")
    assert report("hunt", "p.py", "a.py", "--time", 0.001, "-j", 1, exit=1)["cases"] == 2


@pytest.mark.slow
def test_a_tle_that_no_time_is_left_to_confirm_is_a_question(write, tmp_path):
    problem = write(
        "p.py", LONG_LIST.replace("1, 200_000", "500, 500").replace("a: 0", "a: 0, time_limit=0.3")
    )
    job = Job(resolve(str(problem), Amendments()), load_toolchain(tmp_path))
    settings = Settings(1, 0.01, shrink_seconds=0, jobs=1, store=tmp_path / "store")
    endless = write("a.py", "if sum(map(int, open(0).read().split())) > 0:\n    while True: pass")
    with open_context(job, settings) as context:
        (result,) = fuzz(context, [endless]).results
    assert result.doubt.unknown is Unknown.NOT_CONFIRMED and result.finding.path.exists()


@pytest.mark.slow
def test_a_fault_on_the_threshold_between_two_large_numbers_is_found(write, report):
    write(
        "p.py",
        "from math import isqrt\nfrom stress import *\n"
        "PROBLEM = Problem(Format(Int('n', 10**17, 10**18)), lambda n: isqrt(7 * n + 3))",
    )
    write("a.py", "print(int((7 * int(input()) + 3) ** 0.5))")
    assert report("fuzz", "p.py", "a.py", "--time", 60, exit=1)["results"][0]["verdict"] == "WA"
