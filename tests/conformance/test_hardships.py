"""The toolkit's own processes are killed or starved, and no verdict changes."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from stress.limits import Limits
from stress.run import Runner, build, load_toolchain

PROGRAMS = Path(__file__).with_name("programs")
ADDERS = [
    "python/plain.py",
    pytest.param("cpp/plain.cpp", marks=pytest.mark.needs("g++")),
    pytest.param("java/plain.java", marks=[pytest.mark.needs("javac"), pytest.mark.slow]),
]
#: Leaves a child in a session of its own, kills the relative that its input names, once.
KILLER = """
import os, sys, time
victim, once = input().split()
if not os.path.exists(once):
    open(once, "w").close()
    if os.fork() == 0:
        os.setsid()
        time.sleep(30)
    pid = os.getpid()
    for _ in range(["case", "server", "guard"].index(victim)):
        pid = int(open(f"/proc/{pid}/stat").read().rpartition(")")[2].split()[1])
    os.kill(pid, 9)
    time.sleep(30)
print("rerun")
"""
OWNER = """
import sys
from pathlib import Path
from stress.limits import Limits
from stress.run import Runner, build, load_toolchain
program = build(Path(sys.argv[1]), load_toolchain(Path(sys.argv[1]).parent))
print(flush=True)
Runner(program, sys.argv[2] == "True").run_many([b""] * 2, Limits(10))
"""
both_ways = pytest.mark.parametrize("warm", [True, False], ids=["warm", "cold"])


def eventually(condition):
    """It must hold twice running, since a process that is just starting can slip past one look."""
    deadline, streak = time.monotonic() + 15, 0
    while streak < 2 and time.monotonic() < deadline:
        streak = streak + 1 if condition() else 0
        time.sleep(0.03)
    return streak == 2


def start_owner(source, warm):
    command = [sys.executable, "-c", OWNER, source, str(warm)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


@pytest.fixture
def sleeper_with_a_child(tmp_path):
    source = tmp_path / "a.py"
    source.write_text("import os, time\nos.mkdir('left')\nos.fork() or os.setsid()\ntime.sleep(30)")
    return source


@both_ways
@pytest.mark.parametrize("victim", ["case", "server", "guard"])
def test_a_case_is_rerun_when_one_of_our_processes_is_killed(victim, warm, tmp_path, survivors):
    (tmp_path / "a.py").write_text(KILLER)
    with Runner(build(tmp_path / "a.py", load_toolchain(tmp_path)), warm) as runner:
        outcome = runner.run(f"{victim} {tmp_path / 'once'}".encode(), Limits(10))
        assert runner.is_warm == warm
    assert (outcome.failure, outcome.stdout) == (None, b"rerun\n")
    assert survivors() == []
    assert list(survivors.scratch.iterdir()) == []


@pytest.mark.parametrize("name", ADDERS)
def test_a_server_killed_between_batches_is_replaced(name, tmp_path, survivors):
    with Runner(build(PROGRAMS / name, load_toolchain(tmp_path))) as runner:
        for _ in range(4):
            assert runner.run(b"1 2\n", Limits(10)).stdout == b"3\n"
            os.kill(max(survivors()), signal.SIGKILL)
        assert runner.is_warm


@both_ways
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=["kill", "interrupt"])
def test_nothing_survives_its_owner(number, warm, sleeper_with_a_child, survivors):
    with start_owner(sleeper_with_a_child, warm) as owner:
        assert eventually(lambda: len(survivors()) == 4)  # Guard, server, case and its child.
        owner.send_signal(number)
    assert eventually(lambda: not survivors() and not list(survivors.scratch.iterdir()))


@pytest.mark.slow
def test_nothing_survives_kills_at_random_moments(sleeper_with_a_child, survivors):
    moments = random.Random(1)
    for turn in range(20):
        with start_owner(sleeper_with_a_child, turn % 2 == 0) as owner:
            owner.stdout.readline()
            time.sleep(moments.uniform(0, 0.06))
            owner.kill()
    assert eventually(lambda: not survivors() and not list(survivors.scratch.iterdir()))


@pytest.mark.slow
@both_ways
def test_a_starved_program_is_not_too_slow(warm, tmp_path):
    """It needs 0.2 s of a core that it shares with seven rivals, under a limit of 0.4 s."""
    core = min(os.sched_getaffinity(0))
    spin = f"import os, time\nos.sched_setaffinity(0, [{core}])\nwhile time.process_time() < %s: 0"
    (tmp_path / "a.py").write_text(spin % 0.2)
    program = build(tmp_path / "a.py", load_toolchain(tmp_path))
    rivals = [subprocess.Popen([sys.executable, "-S", "-c", spin % 2]) for _ in range(7)]
    try:
        with Runner(program, warm) as runner:
            assert runner.run(b"", Limits(0.4)).failure is None
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
