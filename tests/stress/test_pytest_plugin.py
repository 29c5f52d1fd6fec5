import shlex
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_a_marker_becomes_tests_that_spread_over_workers(sums, write, tmp_path):
    write(
        "test_total.py",
        """
        import pytest

        @pytest.mark.stress("total.py", "right.py", "wrong.py", count=40, seeds=1)
        def test_total(stress_check):
            stress_check()
        """,
    )

    def run(*options):
        command = [sys.executable, "-m", "pytest", "-q", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    first = run()
    assert "1 failed, 1 passed" in first
    assert "stress replay" in first
    assert "2 failed, 2 passed" in run("-n", "2")


def run_pytest(folder):
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_project_with_its_own_stress_module_keeps_it(write, tmp_path):
    write("stress.py", "MINE = True")
    write("test_mine.py", "def test_mine():\n    import stress\n    assert stress.MINE")
    assert "1 passed" in run_pytest(tmp_path)


def test_the_marker_works_beside_a_stress_and_a_reference_script(write, tmp_path):
    write("stress.py", "raise SystemExit('the wrong stress')")
    write("reference.py", "MINE = True")
    write("generators.py", "MINE = True")
    write(
        "test_farm.py",
        """
        import pytest
        import reference

        @pytest.mark.stress("farm", count=3, seeds=1)
        def test_farm(stress_check):
            stress_check()

        def test_mine():
            import generators, reference
            assert generators.MINE and reference.MINE
        """,
    )
    assert "2 passed" in run_pytest(tmp_path)


def failure_of(folder, *arguments):
    command = [sys.executable, "-m", *(arguments or ["pytest"])]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


MARKED = """
    import pytest
    from stress import Format, Int, Line, Problem
    ECHO = Problem(Format(Line(Int("n", 1, 9))), lambda n: n, name="echo")

    @pytest.mark.stress(ECHO, {}, count=3, seeds=1)
    def test_echo(stress_check):
        stress_check()
"""


@pytest.mark.slow
def test_functions_are_solutions_and_spread_over_workers(write, tmp_path):
    write("test_echo.py", MARKED.format("lambda n: n, lambda n: -n"))
    printed = failure_of(tmp_path, "pytest", "-n", "2")
    assert "[WA] test_echo.py:lambda" in printed
    assert "1 failed, 1 passed" in printed


@pytest.mark.slow
def test_the_replay_line_of_a_problem_made_in_the_test_runs(write, tmp_path):
    write("test_echo.py", MARKED.format("'zero.py'"))
    write("zero.py", "print(0)")
    line = failure_of(tmp_path).partition("\nReplay")[2].splitlines()[0]
    assert "2 failed" in failure_of(tmp_path, *shlex.split(line))
