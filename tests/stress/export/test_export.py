import hashlib
import json
import shutil
import zipfile

import pytest
import yaml


@pytest.mark.slow
def test_a_suite_keeps_what_it_must_and_is_the_same_for_any_jobs(
    report, halves, write, read_folder, tmp_path, standings
):
    halves({"wrong_at_37.py": "WA"}, "samples='samples'")
    write("samples/a.in", b"9\r\n")
    write("samples/a.ans", "4")
    write("regressions/halves/mine.in", "23\n")
    flags = ("halves.py", "rounds_up.py", "--seed", 5, "--max-tests", 7)
    result = report("export", *flags, "--out", "one", "-j", 1, "--html", "page.html", exit=0)
    files = read_folder(tmp_path / "one")
    count = result["cases"]
    inputs = [int(files[f"{number}.in"]) for number in range(1, count + 1)]
    assert count <= 7
    assert inputs[0] == 9
    assert {1, 60, 23, 37} <= set(inputs)
    assert [int(files[f"{n}.out"]) for n in range(1, count + 1)] == [n // 2 for n in inputs]
    assert standings(result) == {
        "half.py": "passes",
        "wrong_at_37.py": "fails",
        "rounds_up.py": "fails",
    }
    assert result["results"][1]["failed_tests"] == [str(inputs.index(37) + 1)]
    assert result["mutants"]["total"] > 0
    assert result["mutants"]["survivors"] == result["untouched_bounds"] == []
    for test in json.loads(files["manifest.json"])["tests"]:
        assert test["input_sha256"] == hashlib.sha256(files[test["input"]]).hexdigest()
    assert "wrong_at_37.py" in (tmp_path / "page.html").read_text()

    report("export", *flags, "--out", "two.zip", "-j", 3, exit=0)
    with zipfile.ZipFile(tmp_path / "two.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files


@pytest.mark.slow
def test_a_survivor_is_named_and_the_data_is_still_written(cli, halves, tmp_path):
    halves({"never_wrong.py": "WA", "loops_at_6.py": "TLE"})
    done = cli("export", "halves.py", "--out", "out", "--max-tests", 3, "--time-limit", 0.5)
    assert done.returncode == 1
    assert "1 of 2 known-wrong solutions passed: never_wrong.py" in done.stdout
    assert "Test Size Answer Purpose 1 " in " ".join(done.stdout.split())
    assert "6\n" in [path.read_text() for path in (tmp_path / "out").glob("*.in")]


@pytest.mark.slow
def test_disagreeing_solvers_stop_it_with_the_shrunk_input(cli, halves, write, tmp_path):
    halves()
    write("half.py", "n = int(input())\nprint(n // 2 + (n >= 20))\n")
    done = cli("export", "halves.py", "--out", "out")
    assert done.returncode == 2
    assert "half.py gets WA against the reference" in done.stderr
    assert "On this input\n20\n" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_subtasks_keep_to_their_bounds_and_earn_points(report, halves, read_folder, tmp_path):
    subtasks = "subtasks=[Subtask('tiny one', 40, {'N': 9}), Subtask('all', 60)]"
    halves({"wrong_at_37.py": "WA"}, subtasks)
    report("export", "halves.py", "--format", "kattis", "--out", "out", "--max-tests", 8, exit=0)
    files = read_folder(tmp_path / "out")
    tiny = [int(text) for name, text in files.items() if "1-tiny" in name and name.endswith(".in")]
    assert max(tiny) == 9
    wide = {int(text) for name, text in files.items() if "2-all" in name and name.endswith(".in")}
    assert wide > set(tiny)
    assert yaml.safe_load(files["data/secret/1-tiny-one/testdata.yaml"])["accept_score"] == 40
    assert "submissions/partially_accepted/wrong_at_37.py" in files
    assert "submissions/accepted/half.py" in files


def test_a_generator_and_a_reference_are_enough_for_plain(
    report, sums, read_folder, tmp_path, standings
):
    flags = ("--gen", "gen.py", "--ref", "brute.py", "wrong.py", "--out", "out", "--max-tests", 5)
    assert "input description" in report("export", *flags, "--format", "icpc", exit=2)["error"]
    assert standings(report("export", *flags, exit=0)) == {"wrong.py": "fails"}
    files = read_folder(tmp_path / "out")
    assert int(files["1.out"]) == sum(map(int, files["1.in"].split()[1:]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("halves.py --out half.py", "Add --force"),
        ("halves.py --out . --force", "is an input of this run"),
        ("halves.py --out out --format polygon", "choose from plain, kattis"),
        ("halves.py missing.py --out out", "no such file"),
        ("package.zip --out out", "not a zip archive"),
        ("--gen half.py --out out", "give --ref"),
        ("halves.py --out out --add-test", "give it to `stress fuzz`"),
    ],
)
def test_bad_input_is_refused_before_the_search(report, halves, write, arguments, message):
    halves()
    write("package.zip", b"")
    assert message in report("export", *arguments.split(), exit=2)["error"]


@pytest.mark.slow
@pytest.mark.needs("g++", "pypy3")
def test_only_verdicts_that_a_judge_will_repeat_are_filed(
    report, halves, write, read_folder, tmp_path, standings
):
    halves({"overflows.cpp": "RE", "loops_at_6.py": "TLE", "two_faults.py": "WA"})
    write("two_faults.py", "n = int(input())\nprint(n // 2 + n % 2 + 0 // (n - 60))\n")
    write(
        "overflows.cpp",
        """
        #include <cstdio>
        int halves[60], after[8];
        int main() {
            int n;
            scanf("%d", &n);
            volatile int unused = halves[n] + after[0];
            printf("%d\\n", n / 2);
        }
        """,
    )
    flags = ("--format", "icpc", "--out", "halves", "--time-limit", 1)
    result = report("export", "halves.py", *flags, exit=0)
    assert standings(result)["overflows.cpp"] == "fails only under a sanitizer"
    assert {name for name in read_folder(tmp_path / "halves") if "submissions" in name} == {
        "submissions/accepted/half.py",
        "submissions/time_limit_exceeded/loops_at_6.py",
        "submissions/rejected/two_faults.py",
    }
    shutil.rmtree(tmp_path / "halves" / "submissions" / "time_limit_exceeded")
    assert standings(report("score", "./halves", exit=0))["two_faults.py"] == "fails"


@pytest.mark.slow
@pytest.mark.needs("pypy3")
def test_a_wrong_solution_that_the_judge_would_pass_is_named(cli, halves, write):
    halves({"on_cpython.py": "WA"})
    write("on_cpython.py", "import sys\nprint(int(input()) // 2 + ('PyPy' not in sys.version))\n")
    done = cli("export", "halves.py", "--format", "kattis", "--out", "out", "--max-tests", 3)
    assert "on_cpython.py (known-wrong) passes as this judge runs it" in done.stdout
    assert "A judge may still accept on_cpython.py" in done.stdout


def test_a_wrong_sample_is_refused_though_the_checker_never_reads_answers(report, halves, write):
    checker = "lambda input, output, answer: int(output) == int(input) // 2 or 'not half'"
    halves(more=f"samples='samples', checker={checker}")
    write("samples/1.in", "8\n")
    write("samples/1.ans", "5\n")
    error = report("export", "halves.py", "--out", "out", exit=2)["error"]
    assert "1.ans is wrong, going by the reference: not half" in error


@pytest.mark.slow
def test_a_sample_that_does_not_fit_is_mentioned(report, halves, write):
    halves(more="samples='samples'")
    write("samples/1.in", "8\n")
    flags = ("--out", "out", "--max-tests", 1, "--effort", 0)
    notices = report("export", "halves.py", *flags, exit=0)["notices"]
    assert "1 of the samples did not fit: raise --max-tests." in notices


@pytest.mark.parametrize(
    ("wrong", "more", "message"),
    [
        ({"half.py": "WA"}, "", "half.py is listed both in solvers and in wrong"),
        ({}, "subtasks=[Subtask('tiny', 9, {'n': 5})]", "subtask tiny: n: there is no Int"),
    ],
)
def test_a_problem_that_contradicts_itself_is_refused(report, halves, wrong, more, message):
    halves(wrong, more)
    assert message in report("export", "halves.py", "--out", "out", exit=2)["error"]
