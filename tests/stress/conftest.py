"""Small problems and programs that the command-line tests share."""

import json
import os
import textwrap
import time
from pathlib import Path

import pytest

SUM_FILES = {
    "gen.py": """
        import random
        n = random.randint(1, 30)
        print(n)
        print(*(random.randint(1, 100) for _ in range(n)))
    """,
    "brute.py": """
        input()
        print(sum(map(int, input().split())))
    """,
    "right.py": """
        import sys
        print(sum(map(int, sys.stdin.read().split()[1:])))
    """,
    # Wrong once a value repeats.
    "wrong.py": """
        input()
        print(sum(set(map(int, input().split()))))
    """,
    "validator.py": """
        import sys
        lines = sys.stdin.read().splitlines()
        values = list(map(int, lines[1].split()))
        if len(lines) != 2 or int(lines[0]) != len(values) or not all(0 < v <= 100 for v in values):
            sys.exit("a value is out of range, or the count is wrong")
    """,
    "total.py": """
        from stress import Format, Int, Line, List, Problem
        N = Int("N", 1, 3000)
        INPUT = Format(Line(N), Line(List("a", N, Int("value", 1, 100))))
        PROBLEM = Problem(INPUT, lambda a: sum(a))
    """,
}


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
        )
        return path

    return write_file


@pytest.fixture
def sums(write):
    """Adding up a list: as a generator with a brute force, and as the problem file total.py."""
    for name, text in SUM_FILES.items():
        write(name, text)


@pytest.fixture
def report(cli):
    """Runs a command with --json, checks its exit code, and returns the object."""

    def run(*arguments, exit):
        done = cli(*arguments, "--json")
        assert done.returncode == exit, done.stdout + done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def bundled():
    return Path(__file__).parents[2] / "reference"


@pytest.fixture
def eventually():
    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return value

    return wait_for


@pytest.fixture
def marked(tmp_path):
    """An environment whose scratch folder marks every process that descends from it."""
    if not Path("/proc/self/environ").exists():
        pytest.skip("needs /proc")
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    class Marked:
        environment = os.environ | {"TMPDIR": str(scratch)}
        folder = scratch

        @staticmethod
        def processes():
            found = []
            for path in Path("/proc").glob("[0-9]*/environ"):
                try:
                    if f"TMPDIR={scratch}".encode() in path.read_bytes():
                        found.append(int(path.parent.name))
                except OSError:
                    continue
            return found

    return Marked
