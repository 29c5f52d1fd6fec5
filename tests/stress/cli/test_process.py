import os
import signal
import subprocess

import pytest

# It is wrong on long lists, and stalls on the shorter ones that shrinking tries.
STALLS = """
    import time
    n = int(input())
    time.sleep(0.5 * (n < 2000))
    print(0 if n > 99 else sum(map(int, input().split())))
"""


@pytest.mark.parametrize(
    ("arguments", "exit"),
    [
        ("fuzz total.py right.py --count 3", 0),
        ("fuzz total.py right.py --count 3 --json", 0),
        ("fuzz total.py wrong.py --seed 1", 1),
        ("fuzz total.py missing.py", 2),
        ("gen total.py --size max", 0),
    ],
)
def test_a_reader_that_has_left_changes_no_exit(stress_command, sums, tmp_path, arguments, exit):
    reader, writer = os.pipe()
    os.close(reader)
    command = [stress_command, *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == exit


@pytest.mark.slow
def test_a_terminal_that_closes_during_a_shrink_loses_nothing(
    stress_command, sums, write, tmp_path, marked
):
    write("stalls.py", STALLS)
    write("big.in", "2000\n" + " ".join(["77"] * 2000) + "\n")
    window, terminal = os.openpty()
    command = [stress_command, "shrink", "total.py", "stalls.py", "--input", "big.in", "-j1"]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        env=marked.environment,
        stdout=terminal,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    os.close(terminal)
    screen = b""
    while b"so far" not in screen:
        screen += os.read(window, 4096)
    os.close(window)
    process.send_signal(signal.SIGHUP)
    assert process.wait(60) == 130
    assert len(list(tmp_path.glob("regressions/total/*.in"))) == 1
    assert list(marked.folder.iterdir()) == []


@pytest.mark.needs("nohup")
def test_under_nohup_a_hangup_is_ignored(stress_command, sums, write, tmp_path):
    problem = tmp_path / "total.py"
    write(
        "total.py", problem.read_text() + "import os, signal; os.kill(os.getpid(), signal.SIGHUP)"
    )
    command = ["nohup", stress_command, "gen", "total.py"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
