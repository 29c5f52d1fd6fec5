"""The run itself is interrupted, killed, doubled or denied its disk."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from stress.save import Store


@pytest.fixture
def start(stress_command, tmp_path, marked, sums):
    started = []

    def popen(*arguments, stderr=subprocess.DEVNULL):
        with (tmp_path / f"log{len(started)}").open("w") as log:
            command = [stress_command, *map(str, arguments)]
            started.append(
                subprocess.Popen(
                    command,
                    cwd=tmp_path,
                    env=marked.environment,
                    stdout=log,
                    stderr=stderr,
                )
            )
        return started[-1]

    yield popen
    for process in started:
        process.kill()
        process.wait()


def children(pid):
    rows = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            rows.append((int(path.parent.name), path.read_text().rpartition(")")[2].split()))
        except OSError:
            continue
    return [child for child, fields in rows if int(fields[1]) == pid and fields[0] != "Z"]


def busy_workers(pid):
    """The main process also starts guards, for builds and first runs."""
    busy = [child for child in children(pid) if children(child)]
    return [child for child in busy if not is_guard(child)]


def is_guard(pid):
    try:
        return b"hosts.guard" in Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return True


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_process_or_scratch_file_outlives_the_run(start, marked, eventually, number, code):
    process = start("fuzz", "total.py", "right.py", "--time", 120, "-j", 2)
    eventually(lambda: len(busy_workers(process.pid)) == 2)
    process.send_signal(number)
    assert process.wait() == code
    eventually(lambda: not marked.processes())
    assert list(marked.folder.iterdir()) == []


@pytest.mark.slow
def test_ctrl_c_keeps_the_best_counterexample_so_far(start, write, tmp_path):
    write("big.in", "400\n" + " ".join(["7"] * 400) + "\n")
    write(
        "slow.py",
        """
        import time
        n = int(input())
        time.sleep(0.3)
        print(sum(map(int, input().split())) + (n > 100))
        """,
    )
    process = start(
        "shrink", "total.py", "slow.py", "--input", "big.in", "--json", stderr=subprocess.PIPE
    )
    assert any(re.search(r"so far: .*'[123]\d\d\\n", os.fsdecode(line)) for line in process.stderr)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    (case,) = tmp_path.glob("regressions/total/*.in")
    assert 100 < int(case.read_text().split()[0]) < 400


@pytest.mark.slow
def test_a_killed_worker_is_replaced_and_its_cases_are_rerun(start, eventually, tmp_path):
    process = start("fuzz", "total.py", "right.py", "--count", 900, "-j", 2, "--json")
    os.kill(eventually(lambda: busy_workers(process.pid))[0], signal.SIGKILL)
    assert process.wait() == 0
    assert json.loads((tmp_path / "log0").read_text())["cases"] == 900


@pytest.mark.slow
def test_two_runs_share_a_store(start, tmp_path):
    processes = [start("fuzz", "total.py", "wrong.py", "-j", 1) for _ in range(2)]
    assert [process.wait() for process in processes] == [1, 1]
    store = Store(tmp_path / "regressions/total")
    assert [store.load(path).input for path in store.paths()] == [b"2\n1 1\n"]


@pytest.mark.slow
def test_a_store_that_cannot_be_written_still_gives_the_counterexample(report, sums, write):
    write("regressions", "a file, where the folder would go")
    found = report("fuzz", "total.py", "wrong.py", "--count", 999, exit=1)
    assert (found["results"][0]["input"], found["results"][0]["case"]) == ("2\n1 1\n", None)
    assert "not saved" in found["notices"][0]


@pytest.mark.slow
def test_watch_confirms_a_fix_and_sees_an_imported_reference_change(start, eventually, tmp_path):
    (tmp_path / "bonus.py").write_text("BONUS = 0")
    problem = tmp_path / "total.py"
    problem.write_text("import bonus\n" + problem.read_text().replace("(a))", "(a) + bonus.BONUS)"))
    process = start("fuzz", "total.py", "wrong.py", "--watch", "--count", 50)
    log = tmp_path / "log0"
    eventually(lambda: "[WA]" in log.read_text())
    (tmp_path / "wrong.py").write_text((tmp_path / "right.py").read_text())
    eventually(lambda: "[AC]" in log.read_text())
    (tmp_path / "bonus.py").write_text("BONUS = 1")
    eventually(lambda: log.read_text().count("[WA]") == 2)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
