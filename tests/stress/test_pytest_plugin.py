import subprocess
import sys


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
