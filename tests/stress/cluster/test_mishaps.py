"""Workers, schedulers and clients that die, and clusters that cannot do the work."""

import json
import shutil
import signal
import socket
import sys
from pathlib import Path
from subprocess import CompletedProcess

import pytest

import stress
from stress.cluster import cluster_workers
from stress.errors import StressError
from tests.stress.cluster.local_cluster import wait_until

psutil = pytest.importorskip("psutil")

SCRIPTS = ("--gen", "gen.py", "--ref", "brute.py")
#: With this seed, hundreds of cases pass before the first that fails.
RARE_FAULT = {
    "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randrange(2000))\n",
    "brute.py": "print(input())\n",
    "right.py": "print(int(input()))\n",
    "sol.py": "n = int(input())\nprint(n + (n % 1000 == 777))\n",
}
NAPS = "import time\ntime.sleep(100)\n"


def programs_of(worker):
    """The processes under a worker, once there are more than its child and that child's pool."""
    family = psutil.Process(worker.pid).children(recursive=True)
    return family if len(family) > 2 else []


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_for_the_end_of(processes):
    wait_until(lambda: all(map(is_gone, processes)), "the programs to end", seconds=40)


def refusal(done):
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return json.loads(done.stdout)["error"]


@pytest.mark.slow
def test_a_worker_killed_midway_changes_nothing(bare_scheduler, cli, start, write, tmp_path):
    def outcome(printed):
        report = json.loads(printed)
        (result,) = report["results"]
        return result["verdict"], report["cases"], (tmp_path / result["case"]).read_text()

    write(RARE_FAULT)
    bare_scheduler.add_workers("doomed", "survivor")
    command = ["fuzz", *SCRIPTS, "sol.py", "--seed", 1, "--count", 20_000, "--json"]
    client = start(*command, "--store", "there", "--cluster", bare_scheduler.address)
    doomed = bare_scheduler.workers["doomed"]
    programs = wait_until(lambda: programs_of(doomed), "the search to start")
    doomed.kill()
    assert client.poll() is None
    there = outcome(client.communicate(timeout=200)[0])
    assert there == outcome(cli(*command, "--store", "here").stdout)
    assert there[0] == "WA"
    assert there[1] > 300
    wait_for_the_end_of(programs)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "killed"])
def test_a_client_that_goes_leaves_nothing_running(cluster, start, write, ending):
    write({"gen.py": "print(1)\n", "naps.py": NAPS})
    flags = ["--gen", "gen.py", "--time-limit", 100, "--cluster", cluster.address]
    client = start("hunt", "naps.py", *flags)
    for worker in cluster.workers.values():
        wait_until(lambda worker=worker: programs_of(worker), "the hunt to start")
    programs = [each for worker in cluster.workers.values() for each in programs_of(worker)]
    client.send_signal(ending)
    wait_for_the_end_of(programs)
    assert "Traceback" not in client.communicate()[1]


@pytest.mark.slow
def test_a_child_that_dies_is_replaced(cluster, start, write):
    write(RARE_FAULT)
    flags = ["--count", 1500, "--json", "--cluster", cluster.address]
    client = start("fuzz", *SCRIPTS, "right.py", *flags)
    wait_until(lambda: programs_of(cluster.workers["one"]), "the search to start")
    psutil.Process(cluster.workers["one"].pid).children()[0].kill()
    assert json.loads(client.communicate(timeout=200)[0])["cases"] == 1500


@pytest.mark.slow
@pytest.mark.parametrize(
    ("victim", "message"), [("scheduler", "was lost"), ("worker", "every worker has gone")]
)
def test_a_cluster_that_dies_is_reported(bare_scheduler, start, write, victim, message):
    write(RARE_FAULT)
    bare_scheduler.add_workers("only", threads=2)
    worker = bare_scheduler.workers["only"]
    flags = ["--count", 10**6, "--json", "--cluster", bare_scheduler.address]
    client = start("fuzz", *SCRIPTS, "right.py", *flags)
    wait_until(lambda: programs_of(worker), "the search to start")
    (worker if victim == "worker" else bare_scheduler.scheduler).kill()
    printed = client.communicate(timeout=100)
    assert message in refusal(CompletedProcess(client.args, client.returncode, *printed))


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(StressError, match="`cluster` extra"):
        cluster_workers("tcp://127.0.0.1:1", job=None, local_jobs=1)


@pytest.mark.parametrize("address", ["", ":8786", "http://127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    connection = pytest.importorskip("stress.cluster.connection")
    with pytest.raises(StressError, match="takes an address such as"):
        connection.complete_address(address)


@pytest.mark.slow
def test_an_unreachable_scheduler_is_named(cli):
    pytest.importorskip("distributed")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        done = cli("fuzz", "fire", "--json", "--cluster", address)
    assert f"cannot reach a Dask scheduler at tcp://{address}" in refusal(done)


@pytest.mark.slow
def test_a_scheduler_with_no_workers_is_refused(bare_scheduler, cli):
    done = cli("fuzz", "fire", "--json", "--cluster", bare_scheduler.address)
    assert f"dask worker {bare_scheduler.address}" in refusal(done)


@pytest.mark.slow
def test_a_worker_with_another_release_is_refused(bare_scheduler, cli, write, tmp_path):
    write({"site/cp_stress-99.dist-info/METADATA": "Name: cp-stress\nVersion: 99\n"})
    bare_scheduler.add_workers("newer", PYTHONPATH=str(tmp_path / "site"))
    done = cli("fuzz", "fire", "--json", "--cluster", bare_scheduler.address)
    assert "has cp-stress 99, but the client has" in refusal(done)


@pytest.mark.slow
def test_a_worker_with_other_code_of_the_same_release_is_refused(bare_scheduler, cli, tmp_path):
    copy = shutil.copytree(Path(stress.__file__).parent, tmp_path / "site/stress")
    with (copy / "verdict.py").open("a") as file:
        file.write("# edited\n")
    bare_scheduler.add_workers("edited", PYTHONPATH=str(copy.parent))
    done = cli("fuzz", "fire", "--json", "--cluster", bare_scheduler.address)
    assert refusal(done).startswith("the worker edited has stress ")


@pytest.mark.slow
@pytest.mark.needs("gcc")
def test_a_worker_with_no_compiler_is_named(bare_scheduler, cli, write, tmp_path):
    write({"sol.c": "int main() {}\n", "gen.py": "print(1)\n"})
    bare_scheduler.add_workers("bare", PATH=str(tmp_path))
    done = cli("fuzz", "--gen", "gen.py", "sol.c", "--json", "--cluster", bare_scheduler.address)
    assert refusal(done).startswith("on the worker bare: gcc was not found")
