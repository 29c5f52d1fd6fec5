"""Nothing remembered from an earlier run can cause a verdict, and no saved case is lost."""

import json
import shutil
import sys

import pytest

from stress.save import Metadata, Store

G = ("--gen", "gen.py", "--ref", "brute.py", "--seed", 1, "--count", 200)
FROM = "import random, sys\nn = random.randint({}, 5)\nprint(n)\nprint(*range(1, n + 1))\n"
PROBLEM = """
    from stress import Format, Int, Line, List, Problem
    N = Int("N", 2, 5)
    PROBLEM = Problem(Format(Line(N), Line(List("a", N, Int("v", 1, 9)))), lambda a: {}(a))
"""


def verdicts(result):
    return [each["verdict"] for each in result["results"]]


@pytest.fixture
def crash_on_zero(sums, write, report):
    write("gen.py", FROM.format(0))
    write("a.py", "n = int(input()); print(sum(map(int, input().split())) * n // n)")
    assert verdicts(report("fuzz", "a.py", *G, "--name", "sum", exit=1)) == ["RE"]


@pytest.mark.slow
def test_fuzz_sets_aside_a_case_of_another_generator_and_replay_marks_it(
    crash_on_zero, write, report
):
    write("gen.py", FROM.format(1))
    (notice,) = report("fuzz", "a.py", *G, "--name", "sum", exit=0)["notices"]
    assert "were not run" in notice and "`replay`" in notice
    (result,) = report("replay", "a.py", *G[:4], "--name", "sum", exit=3)["results"]
    assert "another generator" in result["question"]


@pytest.mark.slow
def test_other_arguments_make_another_generator(sums, write, report):
    write("gen.py", FROM.format("int(sys.argv[1])"))
    write("a.py", "n = int(input()); print(sum(map(int, input().split())) * n // n)")
    report("fuzz", "a.py", "--gen", "gen.py 0", *G[2:], exit=1)
    report("fuzz", "a.py", "--gen", "gen.py 1", *G[2:], exit=0)


@pytest.mark.slow
def test_a_generator_is_the_same_in_a_clone_with_other_line_ends(crash_on_zero, tmp_path, cli):
    clone = tmp_path / "clone"
    shutil.copytree(tmp_path, clone)
    (clone / "gen.py").write_text(FROM.format(0), newline="\r\n")
    done = cli("fuzz", "a.py", *G, "--name", "sum", "--json", cwd=clone)
    assert json.loads(done.stdout)["results"][0]["origin"] == "saved case"


@pytest.mark.slow
def test_a_renamed_folder_finds_its_cases(sums, tmp_path, cli):
    shutil.copytree(tmp_path, tmp_path / "old")
    cli("fuzz", "wrong.py", *G, cwd=tmp_path / "old")
    done = cli("fuzz", "wrong.py", *G, "--json", cwd=(tmp_path / "old").rename(tmp_path / "new"))
    assert json.loads(done.stdout)["results"][0]["origin"] == "saved case"


@pytest.mark.slow
def test_a_corrected_library_gives_corrected_answers(sums, write, report):
    write("lib/mylib.py", "def total(a): return sum(a) + 1")
    write(
        "solver.py",
        """
        import os, sys
        sys.path.insert(0, os.path.join(os.path.dirname(__file__), "lib"))
        from mylib import total
        input(); print(total(map(int, input().split())))
        """,
    )
    write(
        "big.py",
        PROBLEM.replace("2, 5", "60000, 60000").replace("lambda a: {}(a)", 'solvers=["solver.py"]'),
    )
    flags = ("--seed", 1, "--count", 1, "--size", "max")
    report("gen", "big.py", "--out", "cases", *flags, exit=0)
    write("lib/mylib.py", "def total(a): return sum(a)")
    report("fuzz", "big.py", "right.py", *flags, exit=0)


@pytest.mark.slow
def test_scripts_with_one_text_are_told_apart(sums, write, report, tmp_path):
    for folder, solution in (("good", "right.py"), ("bad", "wrong.py")):
        write(
            f"{folder}/run.sh", f'#!/bin/sh\nexec {sys.executable} -IS "$(dirname "$0")/sol.py"\n'
        ).chmod(0o755)
        shutil.copy(tmp_path / solution, tmp_path / folder / "sol.py")
    result = report("fuzz", "good/run.sh", "bad/run.sh", *G[:-1], 10, exit=1)
    assert verdicts(result) == ["AC", "WA"]


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_a_header_that_only_the_compiler_can_find_is_part_of_the_build(sums, write, report):
    write(
        "a.cpp",
        """
        #include <cstdio>
        #define QUOTED(name) #name
        #include QUOTED(start.h)
        int main() { int s = START, x; scanf("%*d"); while (scanf("%d", &x) > 0) s += x;
                     printf("%d", s); }
        """,
    )
    for start, code in ((1, 1), (0, 0)):
        write("start.h", f"#define START {start}")
        report("fuzz", "a.cpp", *G, "--no-sanitize", exit=code)


@pytest.mark.slow
def test_problem_files_with_one_name_keep_their_own_cases(write, report, tmp_path):
    write("zero.py", "print(0)")
    for _ in range(2):
        for folder, function in (("A", "sum"), ("B", "max")):
            write(f"{folder}/problem.py", PROBLEM.format(function))
            report("fuzz", f"{folder}/problem.py", "zero.py", "--seed", 1, "--count", 9, exit=1)
    answers = {path.parent.name: path.read_text() for path in tmp_path.glob("regressions/*/*.ans")}
    assert answers == {"problem": "2\n", "B-problem": "1\n"}


@pytest.mark.slow
@pytest.mark.parametrize("source", [("total.py", *G[4:]), G])
def test_a_case_whose_shrinking_was_cut_short_is_shrunk_later(sums, report, tmp_path, source):
    saved = tmp_path / report("fuzz", *source, "wrong.py", exit=1)["results"][0]["case"]
    metadata = json.loads(saved.with_suffix(".json").read_text())
    assert metadata["shrunk"]
    shutil.rmtree(saved.parent)
    Store(saved.parent).save(
        b"3\n7 8 7\n", b"22\n", Metadata(**without_version(metadata) | {"shrunk": False})
    )
    assert report("fuzz", *source, "wrong.py", exit=1)["results"][0]["input"] == "2\n1 1\n"


def without_version(record):
    return {key: value for key, value in record.items() if key != "version"}


def test_saved_cases_keep_to_the_budget(sums, report, tmp_path):
    for value in range(1, 101):
        Store(tmp_path / "regressions/total").save(f"1\n{value}\n".encode(), b"0", Metadata())
    (result,) = report("fuzz", "total.py", "right.py", "--time", 0.001, exit=3)["results"]
    assert "90 saved cases" in result["question"]
