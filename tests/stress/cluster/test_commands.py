"""Whole commands on a healthy cluster give what they give on one machine."""

import json
from pathlib import Path

import pytest

from stress.built_in import reference

FIRE = Path(reference.__path__[0]) / "fire"
SUM = {
    "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\nprint(*random.sample(range(99), 3))\n",
    "brute.py": "print(sum(map(int, input().split())))\n",
    "sol.py": "a, b, c = map(int, input().split())\nprint(a + b + c + (a == 77))\n",
}
PROBLEM = """
from stress import Format, Int, Line, List, Problem
from bounds import MOST

N = Int("N", 1, 30)
INPUT = Format(N, Line(List("a", N, Int("value", 0, MOST))))
PROBLEM = Problem(INPUT, lambda a: max(a), solvers=["best.py"], wrong={"sol.py": "WA"})
"""
GREATEST = {
    "greatest.py": PROBLEM,
    "bounds.py": "MOST = 50\n",
    "best.py": "input()\nprint(max(map(int, input().split())))\n",
    "sol.py": "input()\nprint(max(map(int, input().split()[:5])))\n",
}


@pytest.fixture
def on_both(cli, cluster, tmp_path):
    """The verdict, the number of cases and the saved input, here and on the cluster."""

    def outcome(store, *arguments):
        done = cli(*arguments, "--seed", 5, "--json", "--store", store)
        report = json.loads(done.stdout)
        assert "error" not in report, done.stderr
        (result,) = report["results"]
        case = result["case"] and (tmp_path / result["case"]).read_text()
        return result["verdict"], report["cases"], case

    return lambda *arguments: (
        outcome("here", *arguments),
        outcome("there", *arguments, "--cluster", cluster.address),
    )


@pytest.mark.slow
def test_a_generator_and_a_reference_give_the_same_counterexample(on_both, write):
    write(SUM)
    here, there = on_both("fuzz", "--gen", "gen.py", "--ref", "brute.py", "sol.py", "--count", 2000)
    assert here == there
    assert here[0] == "WA"


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_a_built_in_problem_gives_the_same_counterexample(on_both):
    here, there = on_both("fuzz", "fire", FIRE / "wrong/same_minute.cpp", "--count", 3000)
    assert here == there
    assert here[0] == "WA"


@pytest.mark.slow
def test_a_problem_file_gives_the_same_counterexample(on_both, write):
    write(GREATEST)
    here, there = on_both("fuzz", "greatest.py", "sol.py", "--count", 2000)
    assert here == there
    assert here[0] == "WA"


@pytest.mark.slow
def test_both_workers_take_part_in_a_pass(cli, cluster, write, tmp_path):
    def builds(name):
        return set(cluster.cache_of(name).glob("builds/*/"))

    write(GREATEST | {"new.py": GREATEST["best.py"] + "# built nowhere yet\n"})
    before = {name: builds(name) for name in cluster.workers}
    done = cli("fuzz", "greatest.py", "new.py", "--count", 800, "--cluster", cluster.address)
    assert done.returncode == 0, done.stderr
    assert all(builds(name) > before[name] for name in cluster.workers)


@pytest.mark.slow
def test_a_worker_that_alone_is_too_slow_gives_no_verdict(cli, cluster, write, tmp_path):
    slow_on_workers = "import os\nwhile '/mirrors/' in os.path.abspath(__file__): pass\n"
    write(SUM | {"sol.py": slow_on_workers + SUM["brute.py"]})
    flags = ["--gen", "gen.py", "--ref", "brute.py", "--count", 8, "--time-limit", 0.5]
    done = cli("fuzz", "sol.py", *flags, "--cluster", cluster.address)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_hunt_finds_the_input_that_is_too_slow(cli, cluster, write, tmp_path):
    write(GREATEST | {"slow.py": "n = int(input())\nwhile n == 30: pass\n"})
    flags = ["--time-limit", 0.3, "--json", "--cluster", cluster.address]
    (result,) = json.loads(cli("hunt", "greatest.py", "slow.py", *flags).stdout)["results"]
    assert result["verdict"] == "TLE"
    assert (tmp_path / result["case"]).read_text().startswith("30\n")


@pytest.mark.slow
def test_export_writes_the_same_tests(cli, cluster, write, tmp_path):
    def exported(name, *flags):
        flags += ("--seed", 5, "--store", "none", "--effort", 0.02)
        done = cli("export", "greatest.py", "--out", name, *flags)
        assert done.returncode == 0, done.stdout + done.stderr
        files = (path for path in (tmp_path / name).rglob("*") if path.suffix in (".in", ".ans"))
        return {path.relative_to(tmp_path / name): path.read_bytes() for path in files}

    write(GREATEST)
    here = exported("here")
    assert here
    assert exported("there", "--cluster", cluster.address) == here


def test_nothing_listens_beyond_loopback(cluster):
    psutil = pytest.importorskip("psutil")
    processes = [
        psutil.Process(each.pid) for each in (cluster.scheduler, *cluster.workers.values())
    ]
    hosts = {each.laddr.ip for process in processes for each in process.net_connections()}
    assert hosts == {"127.0.0.1"}
