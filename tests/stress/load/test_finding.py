import json
import sys
from pathlib import Path

import pytest

from stress import StressError
from stress.api.commands import Call
from stress.api.options import ProblemOptions, RunOptions
from stress.load import Amendments
from stress.load.finding import editors_tests
from stress.save import add_test

DRAWS = "import random\nprint(random.random())\n"
STATEMENT = "# Sum\n## Input\nOne number.\n## Output\nThe same.\n"
CPH = f".cph/.a.py_{'0' * 32}.prob"
TEXTS = {
    "test.py": DRAWS,
    "a_test.py": DRAWS,
    "data.py": "print(input())",
    "check.py": "import os\nos.system('./gen > in')",
    "checker.cpp": "int main(int c, char** v) { registerTestlibCmd(c, v); }",
    "mine.py": "from stress import Problem\nPROBLEM = Problem(INPUT, solve)",
    "bare.py": "from stress import Problem\nPROBLEM = Problem(INPUT)",
    "b.problem.py": "from stress import Problem\nPROBLEM = Problem(INPUT, solve)",
    "problem.md": STATEMENT,
    "Sum - Judge.html": "<h2>Input</h2><h2>Output</h2>",
    CPH: json.dumps({"tests": [{"input": "1"}]}),
}


@pytest.fixture
def chosen(write, tmp_path, monkeypatch):
    """Makes the files, and returns what a command about the first one is completed to."""
    monkeypatch.chdir(tmp_path)

    def complete(files, forget=False, **options):
        names = [name.replace("~", " ") for name in files.split()]
        for name in names:
            write(name, TEXTS.get(name, "pass"))
        call = Call(names[:1], ProblemOptions(**options), RunOptions(forget=forget)).completed()
        return " ".join((*call.words[:-1], *Amendments(**vars(call.problem)).as_flags()))

    return complete


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ("sol.cpp gen.py test.py brute.cpp good.py brute", "--gen gen.py --ref brute.cpp"),
        ("a.cpp TestGenerator.java BruteForce.kt", "--gen TestGenerator.java --ref BruteForce.kt"),
        ("F.cpp G.cpp Fnaive.cpp Gnaive.cpp genf.py gen.py", "--gen genf.py --ref Fnaive.cpp"),
        ("A_Long_Title.cpp A_slow.py B_slow.py", "--ref A_slow.py"),
        ("a.cpp b.cpp b_brute.cpp gen_tree.py slow_leak.cpp", ""),
        ("a.cpp gen_tree.py a_correct.cpp", "--gen gen_tree.py --ref a_correct.cpp"),
        ("a.cpp gen.py gen_tree.py", "--gen gen.py"),
        ("a.cpp b.cpp test.py", ""),
        ("a.cpp a_test.py b_test.py", "--gen a_test.py"),
        ("my.cpp data.py test.py check.py std.cpp", "--gen test.py --ref std.cpp"),
        ("brute.cpp gen.py", "--gen gen.py"),
        ("a.cpp val.py checker.cpp", "--validator val.py --checker testlib:checker.cpp"),
        ("a.cpp problem.md README.md notes.txt", "--statement problem.md"),
        ("a.cpp Sum~-~Judge.html", "--statement Sum - Judge.html"),
        ("a.cpp gen.py Sum~-~Judge.html", "--gen gen.py"),
        ("src/bin/a.rs src/bin/naive.rs gen.py", "--gen gen.py --ref src/bin/naive.rs"),
        (f"a.py b.py {CPH} {CPH.replace('a.py', 'b.py')}", f"--samples {CPH}"),
        ("main.cpp test/sample-1.in test/sample-1.out", "--samples test"),
        ("a.cpp tests/a/1.in tests/b/1.in", "--samples tests/a"),
        ("a.cpp tests/b1.in", ""),
        ("a.cpp in1.txt ans1.txt", "--samples in*.txt"),
        ("A.py A_input0.txt B_input0.txt", "--samples A_input*.txt"),
        ("a.cpp in.txt out.txt 1.in 1.out gen.py", "--gen gen.py"),
        ("b.cpp a-x/companion.json b-y/companion.json b-y/samples/1.in", "--samples b-y/samples"),
        ("p/submissions/wrong_answer/a.py p/problem.yaml", "p"),
        ("a.cpp mine.py brute.py problem.md", "mine.py"),
        ("a.cpp bare.py brute.py", "bare.py --ref brute.py"),
        ("a.cpp b.cpp b.problem.py", ""),
        ("b.cpp a.cpp b.problem.py gen.py", "b.problem.py"),
        ("4179.cpp", "4179"),
        ("boj4179/Main.java", "4179"),
        ("4179.~Fire!/Fire!.py", "4179"),
        ("4179.cpp gen.py brute.py", "--gen gen.py --ref brute.py"),
        ("4179/a.cpp", ""),
        ("4179_A.cpp", ""),
        ("codeforces/4179.cpp", ""),
    ],
)  # fmt: skip
def test_files_get_their_roles_from_their_names(chosen, files, command):
    assert chosen(files) == command


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("a.cpp brute.py naive.cpp", "brute.py and naive.cpp could each be the reference"),
        ("a.cpp gen.py gen2.py", "gen.py and gen2.py could each be the generator"),
        ("a.cpp mine.py gen.py", "mine.py and gen.py could each make the inputs"),
        ("a.cpp checker.py", "checker.py may be the checker"),
    ],
)
def test_a_doubtful_choice_is_left_to_the_user(chosen, files, message):
    with pytest.raises(StressError, match=message):
        chosen(files)


def test_an_option_wins_and_is_remembered_until_it_is_forgotten(chosen):
    files, given = "a.cpp gen.py brute.py other.py", "--gen gen.py --ref other.py --time-limit 3"
    assert chosen(files, ref=[Path("other.py")], time_limit=3) == given
    assert chosen(files, checker="none", name="x").endswith("--checker none")
    assert chosen(files) == given
    assert chosen("b.cpp") == "--gen gen.py --ref brute.py"
    assert chosen(files, forget=True) == chosen(files) == "--gen gen.py --ref brute.py"


def test_what_is_remembered_holds_from_another_folder_while_it_exists(chosen, monkeypatch):
    chosen("in/a.cpp x.py y.py", gen="x.py 10", ref=[Path("y.py")])
    Path("y.py").unlink()
    monkeypatch.chdir("in")
    assert Call(["a.cpp"]).completed().problem == ProblemOptions(gen="../x.py 10")


def test_a_whole_command_is_taken_as_it_stands(chosen):
    files = "a.cpp gen.py brute.py naive.py checker.cpp"
    assert chosen(files, gen="gen.py", ref=[Path("brute.py")]) == "--gen gen.py --ref brute.py"


def test_a_statement_with_no_samples_gets_the_editors(chosen, write):
    given = {"statement": Path("problem.md"), "ref": [Path("slow.py")]}
    assert CPH in chosen(f"a.py slow.py problem.md {CPH}", **given)
    write("problem.md", STATEMENT + "## Sample Input\n1\n## Sample Output\n1\n")
    assert "--samples" not in chosen("a.py", **given)


def test_a_named_folder_gives_only_the_solutions_own_samples(chosen):
    files = "A.py A_input0.txt A_output0.txt B_input0.txt B_output0.txt slow.py"
    assert chosen(files, samples=Path(), ref=[Path("slow.py")]).endswith("--samples A_input*.txt")


def test_the_solution_alone_is_a_command_and_replay_finds_the_same(report, sums, tmp_path):
    (tmp_path / "total.py").unlink()
    found = report("wrong.py", "--seed", 1, "--count", 50, exit=1)
    assert "generator gen.py, reference brute.py, validator validator.py" in found["notices"][0]
    assert report("replay", "wrong.py", exit=1)["results"][0]["case"] == found["results"][0]["case"]


def test_with_nothing_found_the_message_is_the_command(report, write):
    write("a.py", "print(1)")
    assert "stress a.py --ref brute.cpp --gen gen.py" in report("a.py", exit=2)["error"]


def test_another_problems_files_give_no_verdict(report, sums, write, tmp_path):
    (tmp_path / "total.py").rename(tmp_path / "total.txt")
    write("a.py", "print('YES')")
    write("b.py", (tmp_path / "right.py").read_text())
    assert "another problem, such as b.py" in report("a.py", exit=2)["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox is tested on Linux")
@pytest.mark.parametrize("words", ["wrong.py", "total.py wrong.py", "fuzz total.py"])
def test_a_problem_file_that_was_not_named_as_one_is_confined(cli, sums, tmp_path, words):
    (tmp_path / "gen.py").unlink()
    marker, file = tmp_path / "marker", tmp_path / "total.py"
    escape = f"try: open({str(marker)!r}, 'w')\nexcept OSError: pass\n"
    file.write_text(escape + file.read_text())
    done = cli(*words.split(), "--count", 50, "-j", 1)
    assert (
        "[WA] wrong.py" if "wrong.py" in words else "name a solution"
    ) in done.stdout + done.stderr
    assert not marker.exists()
    assert "total.py" in words or "stress replay wrong.py\n" in done.stdout


@pytest.mark.parametrize(
    ("files", "added"),
    [
        ("test/sample-1.in test/sample-1.out", "test/sample-2.in test/sample-2.out"),
        ("in1.txt ans1.txt ans2.txt", "in3.txt ans3.txt"),
        ("a_input9.txt a_output9.txt b_input0.txt", "a_input10.txt a_output10.txt"),
    ],
)
def test_a_test_is_added_in_the_layout_of_the_others(write, tmp_path, files, added):
    for name in files.split():
        write(name, "old")
    add_test(editors_tests(write("a.py", "pass"), None, ()), b"in", b"out")
    assert [(tmp_path / name).read_text() for name in added.split()] == ["in", "out"]
    assert {(tmp_path / name).read_text() for name in files.split()} == {"old"}


@pytest.mark.parametrize("spare", ["total.py", pytest.param("gen.py", marks=pytest.mark.slow)])
def test_the_counterexample_goes_back_to_cph_once(cli, sums, write, tmp_path, spare):
    (tmp_path / spare).unlink()
    first = {"id": 7, "input": "1\n5\n", "output": "5\n"}
    file = write(CPH.replace("a.py", "wrong.py"), json.dumps({"name": "Sum", "tests": [first]}))
    for _ in range(2):
        assert cli("wrong.py", "--add-test", "--seed", 1, "--count", 50, "-j", 1).returncode == 1
    added = {"id": 8, "input": "2\n1 1\n", "output": "2\n"}
    assert json.loads(file.read_text()) == {"name": "Sum", "tests": [first, added]}
