import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import stress
from stress import api

MEASURED = ("seconds", "worst_seconds", "worst_megabytes")


@pytest.fixture(autouse=True)
def in_the_folder(sums, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def repeatable(report):
    def without_measures(pairs):
        return {key: value for key, value in pairs if key not in MEASURED}

    return json.loads(json.dumps(report), object_pairs_hook=without_measures)


@pytest.mark.slow
def test_two_threads_get_what_the_command_gets_and_leave_the_caller_alone(report, capfd, tmp_path):
    def state():
        handlers = [signal.getsignal(number) for number in signal.valid_signals()]
        return handlers, list(sys.path), sys.getrecursionlimit(), "_stress_problem" in sys.modules

    def search(seed):
        return api.fuzz("total.py", "right.py", "wrong.py", seed=seed, count=60, store=f"s{seed}")

    before = state()
    with ThreadPoolExecutor(2) as threads:
        reports = list(threads.map(search, (1, 2)))
    assert (state(), capfd.readouterr()) == (before, ("", ""))
    for seed, got in zip((1, 2), reports, strict=True):
        assert [result.verdict for result in got.results] == ["AC", "WA"]
        (tmp_path / f"s{seed}").rename(tmp_path / f"old{seed}")
        flags = ("--seed", seed, "--count", 60, "--store", f"s{seed}")
        expected = report("fuzz", "total.py", "right.py", "wrong.py", *flags, exit=1)
        assert repeatable(got) == repeatable(expected)


def test_a_script_with_no_main_guard_runs_once_and_may_define_its_problem(write):
    script = """
        from functools import cache
        from stress import Format, Int, Line, List, Problem, api

        @cache
        def total(values):
            return values[0] + total(values[1:]) if values else 0

        print("started")
        N = Int("N", 1, 9)
        INPUT = Format(Line(N), Line(List("a", N, Int("value", 1, 9))))
        problem = Problem(INPUT, lambda a: total(tuple(a)), name="own")
        print(repr(api.fuzz(problem, "wrong.py", seed=1, count=50).results[0].input))
    """
    done = subprocess.run([sys.executable, write("s.py", script)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\n'2\\n1 1\\n'\n", "")


def test_every_command_has_its_function(write):
    write("big.in", "3\n5 6 5\n")
    assert api.shrink("total.py", "wrong.py", input=Path("big.in")).results[0].input == "2\n1 1\n"
    assert api.replay("total.py", "right.py", html="page.html").cases == 1
    assert Path("page.html").exists()
    assert api.hunt("total.py", "right.py", count=2, seed=1).results[0].worst_case


@pytest.mark.slow
def test_a_suite_is_exported_and_scored():
    generated = {"gen": "gen.py", "ref": "brute.py", "seed": 1}
    assert len(api.export("wrong.py", out="tests", max_tests=3, **generated).tests) <= 3
    assert api.score("wrong.py", cases="tests", **generated).results[0].verdict == "WA"


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (["total.py", "absent.py"], {}, "no such file"),
        (["total.py"], {"cuont": 3}, "no option 'cuont'"),
        (["total.py"], {"count": 0}, "--count must be"),
        (["total.py"], {"time": "soon"}, "--time cannot be"),
        (["total.py", ["right.py"]], {}, "one by one"),
    ],
)
def test_what_exits_with_2_raises(words, options, message):
    with pytest.raises(stress.StressError, match=message):
        api.fuzz(*words, **options)


@pytest.mark.slow
def test_a_missing_module_raises_with_the_others_results(write):
    write("a.py", "import nosuch")
    with pytest.raises(stress.StressError, match="nosuch") as caught:
        api.fuzz("total.py", "a.py", "right.py", count=10, seed=1)
    assert [result.verdict for result in caught.value.report.results] == [None, "AC"]


def test_a_function_is_a_solution(tmp_path):
    from stress import Format, Int, Line, Problem

    def crashing(n):
        return n // (n != 7)

    problem = Problem(Format(Line(Int("n", 1, 9))), lambda n: n)
    options = {"count": 30, "seed": 1, "jobs": 1, "store": tmp_path}
    right, crashed = api.fuzz(problem, lambda n: +n, crashing, **options).results
    assert (right.verdict, crashed.verdict, crashed.input) == ("AC", "RE", "7\n")
    assert crashed.solution == "test_api.py:crashing"
    assert crashed.source_line == crashing.__code__.co_firstlineno + 1
    with pytest.raises(stress.StressError, match="asks for 'm'"):
        api.fuzz(problem, lambda m: m, **options)
