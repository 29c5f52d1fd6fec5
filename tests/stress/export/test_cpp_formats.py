"""Hydro, Luogu and CMS, whose checkers are C++."""

import subprocess
import zipfile
from contextlib import closing
from itertools import product

import pytest
import yaml

from stress import Problem, Subtask
from stress.compare import load_checker
from stress.errors import StressError
from stress.export.write import contents
from stress.export.write.formats import FORMATS
from stress.export.write.writing import write_folder
from stress.load.resolving import assignment_of
from stress.run import load_toolchain
from tests.stress.export.made import a_test

TEXTS = [
    *(b"", b"1 2\n", b"1\n2", b"2 1\n", b"1  2 \r\n\n", b"1 2 3\n", b"Yes\n", b"YES\n", b"nan\n"),
    *(b"1000000000\n", b"1000000001\n", b"1000000000.5\n", b"1e9\n", b"0\n", b"-0\n", b"0.0000001"),
    *(b"0.1\n", b"0x0\n", b"inf\n", b"1e999\n"),
]
SUBTASKS = [Subtask("small", 30), Subtask("all", 70)]
TESTS = (
    a_test(b"1\n", b"1\n", purpose="sample", counts_in=("small", "all")),
    a_test(b"2\n", b"2\n", subtask="small", counts_in=("small", "all")),
    a_test(b"3\n", b"3\n", subtask="all", counts_in=("all",)),
    a_test(b"4\n", b"4\n", subtask="all", counts_in=("all",)),
)


@pytest.fixture
def lay_out(tmp_path):
    def laid_out(format, **options):
        assignment = assignment_of(Problem(None, time_limit=1.5, memory_limit=64, **options), "p")
        tests = TESTS if "subtasks" in options else ()
        toolchain, rights = load_toolchain(tmp_path), contents.Rights()
        return FORMATS[format].lay_out(
            contents.Contents(assignment, toolchain, 2, 64, rights, tests)
        )

    return laid_out


@pytest.mark.slow
@pytest.mark.needs("g++")
@pytest.mark.parametrize("spec", ["tokens", "lines", "any-case", "any-order", "float:1e-6"])
def test_the_exported_comparison_agrees_with_ours(lay_out, spec, tmp_path, write):
    write_folder(tmp_path, lay_out("luogu", checker=spec).files)
    subprocess.run(["g++", "-std=c++14", "checker.cpp", "-o", "checker"], cwd=tmp_path, check=True)
    paths = {text: write(f"{number}.txt", text) for number, text in enumerate(TEXTS)}
    with closing(load_checker(spec, load_toolchain(tmp_path), ())) as ours:
        for output, answer in product(TEXTS, repeat=2):
            command = [tmp_path / "checker", "input", paths[output], paths[answer]]
            run = subprocess.run(command, capture_output=True)
            wanted = (1, b"wro") if ours.check(b"", output, answer) else (0, b"ok ")
            assert (run.returncode, run.stderr[:3]) == wanted, (output, answer)


@pytest.mark.slow
@pytest.mark.needs("g++", "make")
def test_cms_gets_an_outcome_from_a_testlib_checker(lay_out, tmp_path, write):
    puppet = """
        #include <cstdio>
        int main(int, char **paths) {
            int code;
            char words[99];
            fscanf(fopen(paths[2], "r"), "%d %98s", &code, words);
            fputs(words, stderr);
            if (code) return code;
        }
    """
    files = lay_out("cms", checker=f"testlib:{write('mine.cpp', puppet)}").files
    write_folder(tmp_path, files)
    subprocess.run(["make", "-C", tmp_path / "check"], check=True)
    outcomes = {"0 ok": b"1.0\n", "1 wrong": b"0.0\n", "0 partially": b"0.0\n", "3 FAIL": b""}
    for said, outcome in outcomes.items():
        command = [tmp_path / "check/checker", "input", "answer", write("output", said)]
        run = subprocess.run(command, capture_output=True)
        assert (run.stdout, run.returncode) == (outcome, not outcome)


def test_each_judge_gets_the_limits_and_the_subtasks_in_its_own_units(lay_out):
    def settings(format, name):
        return yaml.safe_load(lay_out(format, subtasks=SUBTASKS).files[name])

    hydro = settings("hydro", "config.yaml")
    assert (hydro["time"], hydro["memory"]) == ("1500ms", "64m")
    groups = [(s["score"], len(s["cases"]), s.get("if")) for s in hydro["subtasks"]]
    assert groups == [(30, 2, None), (70, 2, [1])]
    wanted = {"timeLimit": 1500, "memoryLimit": 65536, "score": 70, "subtaskId": 1}
    assert (
        settings("luogu", "config.yml")["4.in"] == settings("luogu", "config.yml")["6.in"] == wanted
    )
    assert lay_out("luogu", subtasks=SUBTASKS).files["6.in"] == b"2\n"
    cms = settings("cms", "task.yaml")
    assert cms["score_type_parameters"] == [[30, "(000|001)$"], [70, "(000|001|002|003)$"]]
    assert (cms["n_input"], cms["public_testcases"], cms["infile"]) == (4, "0", "")
    assert lay_out("cms", subtasks=SUBTASKS).test_paths[0][0] == "input/input0.txt"


@pytest.mark.slow
@pytest.mark.needs("g++")
@pytest.mark.parametrize("format", ["hydro", "luogu"])
def test_a_checker_that_needs_a_later_standard_is_refused(lay_out, write, format):
    checker = write("new.cpp", "#include <optional>\nint main() { std::optional<int> x; }")
    with pytest.raises(StressError, match=r"builds new.cpp as c\+\+14"):
        lay_out(format, checker=f"testlib:{checker}")


def test_a_default_export_fits_hydros_limit_on_the_total_time(report, halves):
    halves(more="time_limit=20")
    words = "export", "halves.py", "--format", "hydro", "--effort", 0, "--out"
    usual, more = report(*words, "a", exit=0), report(*words, "b", "--max-tests", 4, exit=0)
    assert (usual["cases"], usual["notices"]) == (3, [])
    assert "This has 4 tests of 20 s" in more["notices"][0]


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_hydro_is_refused_an_interactor_that_leaves_the_verdict_to_a_checker(report, halves, write):
    halves(more="interactor='testlib:relay.cpp'")
    relay = """
        #include <cstdio>
        int main(int, char **paths) {
            int n;
            fscanf(fopen(paths[1], "r"), "%d", &n);
            printf("%d\\n", n);
            fflush(stdout);
            if (scanf("%d", &n) != 1) return 1;
            fprintf(fopen(paths[2], "w"), "%d\\n", n);
        }
    """
    write("relay.cpp", relay)
    error = report("export", "halves.py", "--format", "hydro", "--out", "out", exit=2)["error"]
    assert "writes to its output file" in error


@pytest.mark.parametrize("format", ["hydro", "luogu", "cms"])
def test_what_a_judge_cannot_run_is_refused(lay_out, format):
    with pytest.raises(StressError, match="single C\\+\\+ file"):
        lay_out(format, checker=lambda input, output: None)
    with pytest.raises(StressError, match="Interactive problems are not exported"):
        lay_out(format, interactor=lambda solution: None)


@pytest.mark.slow
def test_a_zip_for_luogu_holds_no_unrelated_file(report, halves, tmp_path):
    halves()
    words = "--format", "luogu", "--out", "data.zip", "--max-tests", 2, "--effort", 0
    report("export", "halves.py", *words, exit=0)
    with zipfile.ZipFile(tmp_path / "data.zip") as data:
        assert data.namelist() == ["1.in", "1.out", "2.in", "2.out", "checker.cpp", "config.yml"]
