import subprocess
import sys
from pathlib import Path

import pytest

# So few inputs exist that a whole export takes a moment.
HALVES = {
    "halves.py": """
        from stress import Format, Int, Problem, Subtask
        INPUT = Format(Int("N", 1, 60))
        PROBLEM = Problem(INPUT, lambda N: N // 2, solvers=["half.py"], wrong={WRONG}, {MORE})
    """,
    "half.py": "print(int(input()) // 2)\n",
    "rounds_up.py": "print((int(input()) + 1) // 2)\n",
    "wrong_at_37.py": "n = int(input())\nprint(n // 2 + (n == 37))\n",
    "loops_at_6.py": "n = int(input())\nwhile n == 6:\n    pass\nprint(n // 2)\n",
    "never_wrong.py": "print(int(input()) >> 1)\n",
}


@pytest.fixture
def halves(write):
    """Writes halves.py, with these known-wrong solutions and further arguments to Problem."""

    def write_problem(wrong=None, more=""):
        for name, text in HALVES.items():
            write(name, text.replace("{WRONG}", repr(wrong or {})).replace("{MORE}", more))

    return write_problem


@pytest.fixture
def standings():
    return lambda report: {Path(row["solution"]).name: row["standing"] for row in report["results"]}


@pytest.fixture
def read_folder():
    def read(folder):
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    return read


@pytest.fixture
def run_alone(write, tmp_path):
    """Runs exported files on an interpreter that cannot import the toolkit."""

    def run(files, stdin, *arguments, python=sys.executable, entry="main.py"):
        for name, data in files.items():
            write(f"alone/{name}", data)
        command = [python, "-E", "-S", tmp_path / "alone" / entry, *arguments]
        return subprocess.run(command, input=stdin, cwd=tmp_path, capture_output=True, timeout=60)

    return run
