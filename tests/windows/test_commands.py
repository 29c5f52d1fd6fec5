"""The installed command, in a folder whose name has a space and Korean."""

import json
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from stress.built_in import reference

BUILT_IN = Path(reference.__path__[0])
BRUTE = "input()\nprint(sum(map(int, input().split())))\n"
WRONG = "input()\nprint(sum(set(map(int, input().split()))))\n"
GENERATOR = """#include <cstdio>
#include <cstdlib>
#include <ctime>
int main() {
    srand(time(0));
    int n = 10 + rand() % 20;
    n -= rand() % 9;
    printf("%d\\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", 1 + rand() % 50, i + 1 < n ? ' ' : '\\n');
}
"""
STATEMENT = """# Sum
## Input
The first line contains an integer $n$ ($1 \\le n \\le 100$).
The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 100$).
## Output
Print the sum.
## Sample Input 1
```
3
1 2 3
```
## Sample Output 1
```
6
```
"""
TOTAL = """from stress import Format, Int, List, Problem
N = Int("N", 1, 30)
PROBLEM = Problem(Format(N, List("a", N, Int("value", 1, 100))), lambda a: sum(a))
"""


@pytest.fixture(autouse=True)
def sums(write):
    for name, text in {"brute.py": BRUTE, "틀린 것.py": WRONG, "total.py": TOTAL}.items():
        write(name, text)


def test_the_demo_finds_the_smallest_maze(report):
    wrong = BUILT_IN / "fire/wrong/same_minute.py"
    (result,) = report("fuzz", "fire", wrong, "--seed", 1, "--count", 5000, exit=1)["results"]
    assert (result["verdict"], result["input"][:4]) == ("WA", "3 3\n")


@pytest.mark.slow
def test_a_generator_that_reads_the_clock_is_shrunk_and_its_case_replays(report, write, tmp_path):
    write("gen.cpp", GENERATOR)
    words = "--gen", "gen.cpp", "--ref", "brute.py", "틀린 것.py"
    (result,) = report("fuzz", *words, "--seed", 1, "--count", 200, exit=1)["results"]
    assert (tmp_path / result["case"]).read_bytes() == b"2\n1 1\n"
    assert '"틀린 것.py"' in result["replay_command"]
    assert report("replay", *words, exit=1)["results"][0]["verdict"] == "WA"


@pytest.mark.slow
def test_a_statement_is_drafted(report, write):
    write("sum.md", STATEMENT)
    words = "틀린 것.py", "--ref", "brute.py", "--statement", "sum.md", "--seed", 1
    (result,) = report("fuzz", *words, "--count", 200, exit=1)["results"]
    assert (result["legality"], result["input"]) == ("drafted", "2\n1 1\n")


@pytest.mark.slow
def test_an_interactive_problem_passes_its_solver_and_fails_a_guess(report, write):
    write("guess.py", "input()\nprint('! 1')\n")
    solver = BUILT_IN / "rotated_shelf/solver.py"
    words = "rotated-shelf", solver, "guess.py", "--seed", 1, "--count", 8, "--size", "small"
    assert [each["verdict"] for each in report("fuzz", *words, exit=1)["results"]] == ["AC", "WA"]


@pytest.mark.slow
def test_an_export_has_the_line_ends_of_a_judge(report, tmp_path):
    words = "total.py", "brute.py", "틀린 것.py", "--seed", 1, "--max-tests", 5, "--effort", 0
    words += "--format", "kattis", "--out", "total.zip", "--html", "page.html"
    found = report("export", *words, exit=0)
    assert [each["verdict"] for each in found["results"]] == ["AC", "WA"]
    with zipfile.ZipFile(tmp_path / "total.zip") as package:
        tests = [name for name in package.namelist() if name.endswith((".in", ".ans"))]
        assert tests
        assert not any(b"\r" in package.read(name) for name in tests)
        assert not any("\\" in name for name in package.namelist())


@pytest.mark.slow
def test_the_other_commands_run(report, start, write, tmp_path):
    write("big.in", "4\n7 3 7 9\n")
    shrunk = report("shrink", "total.py", "틀린 것.py", "--input", "big.in", exit=1)
    assert shrunk["results"][0]["input"] == "2\n1 1\n"
    assert report("hunt", "total.py", "brute.py", "--time", 3, exit=0)["results"][0]["slowest_case"]
    assert start("gen", "total.py", "--count", 3, "--out", "tests").wait() == 0
    assert start("validate", "total.py", "tests").wait() == 0
    assert report("score", "total.py", "brute.py", "--cases", "tests", exit=0)["cases"] == 3
    assert start("new", "mine").wait() == 0
    assert b"\r" not in start("gen", "mine.py").communicate()[0]
    assert "fire" in str(report("list", exit=0))
    assert "g++.exe" in str(report("doctor", exit=0)).lower()
    assert "Nothing was run" in report("fuzz", "total.py", "brute.py", "--sandbox", exit=2)["error"]


@pytest.mark.slow
def test_a_name_that_the_code_page_lacks_is_still_reported(start):
    process = start("fuzz", "total.py", "틀린 것.py", "--seed", 1, "--count", 200)
    assert b"[WA]" in process.communicate()[0]
    assert process.returncode == 1


def run_to_files(command, folder):
    """A process that is left behind would keep a pipe open, and its reader waiting for ever."""
    paths = folder / "out", folder / "err"
    with paths[0].open("wb") as out, paths[1].open("wb") as err:
        done = subprocess.run(command, cwd=folder, input=b"", stdout=out, stderr=err, timeout=100)
    return done.returncode, *(path.read_bytes() for path in paths)


def is_a_python_left(before):
    for _ in range(50):
        with suppress(psutil.NoSuchProcess):
            if all(psutil.Process(pid).name() != "python.exe" for pid in {*psutil.pids()} - before):
                return False
        time.sleep(0.1)
    return True


def test_an_interrupt_ends_the_search_with_a_report(write, tmp_path):
    # Wine has no console here to send Ctrl-C through, so the signal is raised from within.
    script = f"""import signal, threading, stress.cli
from stress.explore import Loop
def run(*arguments, plainly=Loop.run, **options):
    threading.Timer(3, signal.raise_signal, [{signal.SIGINT}]).start()
    return plainly(*arguments, **options)
Loop.run = run
stress.cli.main()"""
    command = [
        sys.executable,
        "-c",
        script,
        "fuzz",
        "total.py",
        "brute.py",
        "--time",
        "200",
        "--json",
    ]
    before = set(psutil.pids())
    code, out, _ = run_to_files(command, tmp_path)
    assert code == 130
    assert "interrupted" in str(json.loads(out))
    assert not is_a_python_left(before)


def test_an_interrupt_while_a_process_starts_leaves_none_behind(tmp_path):
    script = """import _winapi, signal, sys
from stress.run.platform.windows.jobs import Job
def create(*arguments, plainly=_winapi.CreateProcess):
    made = plainly(*arguments)
    signal.raise_signal(signal.SIGINT)
    return made
_winapi.CreateProcess = create
Job([sys.executable, "-c", "import time; time.sleep(60)"])"""
    before = set(psutil.pids())
    assert b"KeyboardInterrupt" in run_to_files([sys.executable, "-c", script], tmp_path)[2]
    assert not is_a_python_left(before)
