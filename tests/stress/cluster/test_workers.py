"""The promises of Workers, on a real cluster."""

import time

import pytest

from stress.cluster import cluster_workers
from stress.explore import Draws
from stress.generate.recipe import Recipe
from stress.job import Job
from stress.load.resolving import Amendments, resolve
from stress.run import build, load_toolchain
from stress.search.hunting.measuring import measure
from stress.verdict import Verdict

pytestmark = pytest.mark.slow


@pytest.fixture
def job(tmp_path):
    return Job(resolve("fire", Amendments(time_limit=100)), load_toolchain(tmp_path))


def plan_of(recipe):
    return Draws(range(recipe.seed, recipe.seed + 1), recipe.size)


def test_results_match_their_items_however_they_travel(cluster, job, write, tmp_path):
    recipes = [Recipe.parse(seed, "300" if seed % 20 == 0 else "small") for seed in range(200)]
    write({"sol.py": "print(1)\n"})
    items = [(build(tmp_path / "sol.py", job.toolchain), plan_of(each)) for each in recipes]
    with cluster_workers(cluster.address, job, 1) as workers:
        assert [each.runs[0].recipe for each in workers.map(measure, items)] == recipes


def test_a_worker_that_joins_late_is_sent_the_sources(bare_scheduler, job, write, tmp_path):
    write({"sol.py": "print(1)\n"})
    items = [
        (build(tmp_path / "sol.py", job.toolchain), plan_of(Recipe(seed))) for seed in range(14)
    ]
    bare_scheduler.add_workers("early")
    with cluster_workers(bare_scheduler.address, job, 1) as workers:
        assert len(list(workers.map(measure, items))) > workers.capacity
        bare_scheduler.add_workers("late")
        bare_scheduler.workers["early"].kill()
        assert workers.call(measure, items[0]).runs[0].judgement.verdict is Verdict.AC


def test_cancelled_work_does_not_hold_up_the_next(cluster, job, write, tmp_path):
    write({"naps.py": f"import time\nopen({str(tmp_path / 'awake')!r}, 'w')\ntime.sleep(100)\n"})
    naps = build(tmp_path / "naps.py", job.toolchain)
    with cluster_workers(cluster.address, job, 1) as workers:
        items = [(naps, plan_of(Recipe(seed))) for seed in range(workers.capacity)]
        assert not list(workers.stream(measure, items, stop=(tmp_path / "awake").exists))
        write({"sol.py": "print(1)\n"})
        item = build(tmp_path / "sol.py", job.toolchain), plan_of(Recipe(1))
        deadline = time.monotonic() + 60
        assert list(workers.stream(measure, [item], stop=lambda: time.monotonic() > deadline))
