"""An exported checker gives, on each judge, the verdicts that it gives here."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from stress import Problem
from stress.compare import load_checker
from stress.errors import BrokenProgram, StressError
from stress.export.write.standalone.checkers import dmoj_checker, icpc_checker
from stress.export.write.writing import write_folder
from stress.load.resolving import assignment_of
from stress.run import load_toolchain

PROGRAMS = Path(__file__).parents[1] / "compare" / "programs"
INPUT = b"5\n"
#: As DMOJ loads a checker: from its text, into a module that is not imported.
DMOJ = """
import sys
names = {"__file__": sys.argv[1], "__name__": "checker"}
exec(compile(open(sys.argv[1]).read(), sys.argv[1], "exec"), names)
output, answer = sys.stdin.buffer.read(), open("answer", "rb").read()
sys.exit(42 if names["check"](output, answer, judge_input=open("input", "rb").read()) else 43)
"""
#: The output is what it says, and its exit code.
PUPPET = """
import sys
*words, code = open(sys.argv[2]).read().split()
print(*words, file=sys.stderr)
sys.exit(int(code))
"""


@pytest.fixture
def verdicts(tmp_path, write, monkeypatch):
    """Of these outputs, once they are seen to be the same here and on both kinds of judge."""

    def here(checker, output, answer):
        try:
            return "AC" if checker.check(INPUT, output, answer) is None else "WA"
        except BrokenProgram:
            return "error"

    def there(command, output):
        run = subprocess.run(command, input=output, cwd=tmp_path, capture_output=True, timeout=60)
        return {42: "AC", 43: "WA"}.get(run.returncode, "error")

    def judge(spec, answer, outputs, arguments=(), settings=()):
        toolchain = load_toolchain(tmp_path, settings)
        assignment = assignment_of(Problem(None, checker=spec), "p")
        assignment = replace(assignment, checker_arguments=arguments)
        write("input", INPUT), write("answer", answer), write("feedback/.keep", "")
        with closing(load_checker(spec, toolchain, arguments)) as checker:
            wanted = [here(checker, output, answer) for output in outputs]

        files, flags = icpc_checker(assignment, toolchain)
        if files:
            # DOMjudge drops the folders, and runs the result elsewhere than it built it.
            write_folder(tmp_path / "built", {Path(name).name: files[name] for name in files})
            subprocess.run(["./build"], cwd=tmp_path / "built", check=True)
            run = (tmp_path / "built").rename(tmp_path / "a b") / "run"
            command = [run, "input", "answer", "feedback/", *flags]
            assert [there(command, output) for output in outputs] == wanted

        files, entry = dmoj_checker(assignment, toolchain)
        write_folder(tmp_path / "dmoj", files)
        monkeypatch.setenv("TMPDIR", str(tmp_path))
        command = [sys.executable, "-E", "-S", "-c", DMOJ, tmp_path / "dmoj" / entry]
        assert [there(command, output) for output in outputs] == wanted
        return wanted

    return judge


@pytest.mark.parametrize(
    ("checker", "answer", "right", "wrong"),
    [
        ("tokens", b"1 2\n", b"1\n2\n", b"1 3\n"),
        ("lines", b"1 2\n", b"1 2 \n\n", b"1\n2\n"),
        ("any-case", "YES É\n".encode(), "yes é".encode(), b"no"),
        ("any-order", b"1 2 2\n", b"2\n1 2", b"1 1 2"),
        ("float:1e-6", b"0.5 1000000000\n", b"0.5000001 1000000000", b"0.5 1000000001\n"),
        (lambda _, output, answer: sorted(output) == sorted(answer), b"ab", b"ba", b"bb"),
        (lambda input, output: int(output) > int(input), b"6", b"7", b"5"),
        (f"testlib:{PROGRAMS / 'testlib_sum.py'}", b"1 4\n", b"2 3\n", b"2 2\n"),
    ],
    ids=["tokens", "lines", "any-case", "any-order", "float", "three", "two", "testlib"],
)
def test_each_kind_of_checker(verdicts, checker, answer, right, wrong):
    assert verdicts(checker, answer, [right, wrong]) == ["AC", "WA"]


@pytest.mark.slow
def test_testlibs_scores_and_failures(verdicts, write):
    endings = {
        b"partially correct (0) 0": "WA",
        b"partially correct (50) 50": "WA",
        b"points 1 7": "WA",
        b"points 100 7": "AC",
        b"unexpected eof 8": "WA",
        b"FAIL 3": "error",
        b"Traceback (most recent call last): 1": "error",
    }
    checker = f"testlib:{write('puppet.py', PUPPET)}"
    assert verdicts(checker, b"points 100 7", list(endings)) == list(endings.values())


def test_testlibs_message_reaches_the_judges(verdicts, tmp_path):
    verdicts(f"testlib:{PROGRAMS / 'testlib_sum.py'}", b"1 4\n", [b"2 2\n"])
    assert (tmp_path / "feedback/judgemessage.txt").read_text() == "wrong answer another sum\n"


@pytest.mark.needs("gcc")
def test_a_kattis_checker_keeps_its_flags(verdicts):
    checker = f"kattis:{PROGRAMS / 'kattis_sum.c'}"
    assert verdicts(checker, b"1 4", [b"2 3"], arguments=("43",)) == ["WA"]


@pytest.mark.needs("gcc")
def test_headers_from_other_folders_travel_along(verdicts, write):
    write("lib/$(a) b.h", "#define LEAST 5\n")
    write("library/judge/codes.h", "#define WRONG 1\n")
    source = """
        #include <stdio.h>
        #include <judge/codes.h>
        #include "../lib/$(a) b.h"
        int main(int argc, char **argv) {
            int output;
            return fscanf(fopen(argv[2], "r"), "%d", &output) == 1 && output >= LEAST ? 0 : WRONG;
        }
    """
    checker = f"testlib:{write('checks/check.c', source)}"
    assert verdicts(checker, b"5", [b"6", b"4"], settings=["c.include=library"]) == ["AC", "WA"]


def test_a_folder_is_built_by_its_own_script(verdicts, write, tmp_path):
    write("check/build", "#!/bin/sh\ncp parts/script run && chmod +x run\n")
    write("check/parts/script", '#!/bin/sh\ncmp -s - "$2" && exit 42\nexit 43\n')
    assert verdicts(f"kattis:{tmp_path / 'check'}", b"a", [b"a", b"b"]) == ["AC", "WA"]


@pytest.mark.slow
@pytest.mark.needs("javac")
def test_a_java_checker(verdicts, write):
    source = """
        public class Check {
            public static void main(String[] arguments) throws Exception {
                System.exit(System.in.read() == 'a' ? 42 : 43);
            }
        }
    """
    assert verdicts(f"kattis:{write('Check.java', source)}", b"a", [b"a", b"b"]) == ["AC", "WA"]


def test_a_checker_in_a_language_of_the_users_is_refused_with_the_cure(write, tmp_path):
    toolchain = load_toolchain(tmp_path, ["shell.extensions=.sh", "shell.run=sh {source}"])
    problem = Problem(None, checker=f"kattis:{write('check.sh', 'exit 42')}")
    with pytest.raises(StressError, match="folder with `build` and `run`"):
        icpc_checker(assignment_of(problem, "p"), toolchain)


@pytest.mark.slow
def test_an_export_starts_no_new_runner_for_each_check(report, halves, write, tmp_path):
    halves({"wrong_at_37.py": "WA"})
    log = tmp_path / "parents"
    write("check", f'#!/bin/sh\necho $PPID >> {log}\ncmp -s "$2" "$3"\n').chmod(0o755)
    flags = ("--checker", "testlib:check", "--out", "data", "--effort", 0, "--jobs", 1)
    report("export", "halves.py", *flags, "--seed", 1, "--no-sandbox", exit=0)
    parents = log.read_text().split()
    assert len(set(parents)) <= 3 < len(parents)
