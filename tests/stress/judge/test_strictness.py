"""A set-up that checks nothing is refused, and an interactor's randomness follows its input."""

import pytest

from stress.errors import BrokenProgram
from stress.inputs import Case
from stress.job import Job
from stress.judge import flaky, open_job
from stress.load import Amendments, resolve
from stress.run import build, load_toolchain
from stress.verdict import Verdict

FEW = ("--gen", "gen.py", "--seed", 1, "--count", 20, "-j", 1)
SLOW = pytest.mark.slow
SUM = "sum(map(int, input.split()[1:]))"


@pytest.mark.parametrize(
    ("checker", "text"),
    [
        ("c.py:ok", "def ok(input, output): return bool(int(output) != 0.5)"),
        pytest.param(
            "c.py:ok", "def ok(input, output, answer): return output == answer", marks=SLOW
        ),
        pytest.param("testlib:c.py", "print('NO')", marks=SLOW),
        pytest.param("kattis:c.py", "raise SystemExit(42)", marks=SLOW),
    ],
)
def test_a_checker_that_accepts_garbage_is_refused(sums, write, report, checker, text):
    write("c.py", text)
    assert (
        "checks nothing" in report("fuzz", "wrong.py", *FEW, "--checker", checker, exit=2)["error"]
    )


@SLOW
def test_a_checker_may_accept_nearly_anything(sums, write, report):
    write("c.py", f"def ok(input, output): return 0 < int(output) != {SUM} + 1")
    report("fuzz", "wrong.py", *FEW, "--checker", "c.py:ok", exit=0)


@SLOW
def test_a_checker_that_accepts_silence_does_not_pass_a_silent_solution(sums, write, report):
    write("c.py", "def ok(input, out, ans): return all(map(str.__eq__, out.split(), ans.split()))")
    write("mute.py", "pass")
    flags = (*FEW, "--ref", "brute.py", "--checker", "c.py:ok")
    assert "an empty output" in report("fuzz", "mute.py", *flags, exit=2)["error"]
    report("fuzz", "right.py", *flags, exit=0)


@SLOW
def test_a_checker_that_rejects_the_reference_too_blames_no_solution(sums, write, report):
    write("c.py", f"def ok(input, output): return int(output) == {SUM} < 1200")
    flags = (*FEW, "--ref", "brute.py", "--checker", "c.py:ok")
    write("gen.py", "from random import *\nprint(3)\nprint(*choices(range(1, 700), k=3))")
    assert "reference's own answer" in report("fuzz", "right.py", *flags, exit=2)["error"]


def test_a_reference_that_never_prints_is_refused(sums, write, report):
    write("brute.py", "def main(): print(1)")
    write("a.py", "def main(): print(0)")
    assert "gave no answer" in report("fuzz", "a.py", *FEW, "--ref", "brute.py", exit=2)["error"]


@pytest.mark.parametrize("name", ["brute.py", pytest.param("copy.py", marks=SLOW)])
def test_the_reference_is_not_tested_against_itself(sums, write, report, tmp_path, name):
    write("copy.py", (tmp_path / "brute.py").read_bytes())
    assert "is the reference" in report("fuzz", name, *FEW, "--ref", "brute.py", exit=2)["error"]


@SLOW
@pytest.mark.parametrize(
    ("spec", "text"),
    [
        ("testlib:i.py", "import sys\nprint(3, flush=True)\nfor line in sys.stdin: sys.exit(1)"),
        ("testlib:i.py", "print(3, flush=True)\nprint('OK' if int(input()) == 9 else 'NO')"),
        ("i.py:talk", "def talk(solution, input): solution.send(3); return True"),
    ],
)
def test_an_interactor_that_accepts_nonsense_is_refused(write, report, spec, text):
    write("i.py", text)
    error = report("fuzz", "right.py", *FEW, "--interactor", spec, exit=2)["error"]
    assert "the interactor accepts a solution that says" in error


SQUARES = {
    "i.py": "import random, sys\nx = random.SystemRandom().randint(1, 20)\nprint(x, flush=True)\n"
    "sys.exit(sys.stdin.readline().strip() != str(x * x))",
    "f.py": "import random\ndef talk(solution, input):\n    x = random.Random().randint(1, 20)\n"
    "    solution.send(x)\n    return solution.read_int() == x * x",
    "i.c": """#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main() { srand(time(0)); int x = rand() % 20 + 1, y = 0; printf("%d\\n", x);
            fflush(stdout); scanf("%d", &y); return y != x * x; }""",
    "I.java": """public class I { public static void main(String[] a) {
        int x = new java.util.Random().nextInt(20) + 1; System.out.println(x);
        var in = new java.util.Scanner(System.in);
        System.exit(in.hasNextInt() && in.nextInt() == x * x ? 0 : 1); } }""",
}


@SLOW
@pytest.mark.parametrize(
    "spec",
    [
        "testlib:i.py",
        "f.py:talk",
        pytest.param("testlib:i.c", marks=pytest.mark.needs("gcc")),
        pytest.param("testlib:I.java", marks=pytest.mark.needs("javac")),
    ],
)
def test_a_random_interactor_gives_the_same_failure_again(write, report, spec):
    for name, text in SQUARES.items():
        write(name, text)
    write("gen.py", "import random\nprint(random.randint(1, 4))")
    write("a.py", "x = int(input())\nprint(6 if x == 3 else x * x)")
    (found,) = report("fuzz", "a.py", *FEW, "--interactor", spec, exit=1)["results"]
    (again,) = report("replay", "a.py", *FEW[:2], "--interactor", spec, exit=1)["results"]
    assert found["verdict"] == again["verdict"] == "WA"
    assert [line["text"] for line in again["dialogue"]] == ["3", "6"]


@SLOW
def test_an_interactor_whose_randomness_cannot_be_seeded_is_named(write, tmp_path, monkeypatch):
    write(
        "i.py",
        """
        import sys
        x = open("/dev/urandom", "rb").read(1)[0] % 2
        print(x, flush=True)
        sys.exit(sys.stdin.readline().strip() != str(x))
        """,
    )
    write("a.py", "input()\nprint(0)")
    monkeypatch.chdir(tmp_path)
    toolchain, case = load_toolchain(tmp_path), Case(b"a long enough input\n")
    job = Job(resolve(None, Amendments(gen="gen.py", interactor="testlib:i.py")), toolchain)
    with open_job(job) as (_, judge):
        program = build(tmp_path / "a.py", toolchain)
        runs = {run.verdict: run for run in judge.screen(program, [case] * 30, cold=True)}
        with pytest.raises(BrokenProgram, match="the interactor disagrees with itself"):
            judge.examiner.examine(program, case, flaky(runs[Verdict.WA], runs[Verdict.AC]))


@SLOW
def test_a_pass_is_unsure_while_the_interactors_output_file_is_unchecked(write, report):
    write(
        "i.py",
        """
        import sys
        word = sys.stdin.readline().strip()
        open(sys.argv[2], "w").write(word)
        sys.exit(not word.isdigit())
        """,
    )
    write("a.py", "print(1)")
    flags = (*FEW, "--interactor", "testlib:i.py")
    report("fuzz", "a.py", *flags, exit=3)
    report("fuzz", "a.py", *flags, "--checker", "none", exit=0)
