"""The table: each function measures a group of rows and holds them against their targets."""

import sys
from dataclasses import dataclass
from functools import partial

from stress.explore import BATCH_SECONDS

from . import ours, peers
from .on_a_cluster import cluster_figures
from .rig import STRESS


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    target: str = ""
    #: None for a figure that has no target.
    met: bool | None = None


def at_least(work, figures, ratio, target):
    return Row(work, f"{figures}: {ratio:.2f} x", f"at least {target:g} x", ratio >= target)


def at_most(work, figures, ratio, target):
    return Row(work, f"{figures}: {ratio:.2f} x", f"at most {target:g} x", ratio <= target)


def faster(work, rate, other, target):
    return at_least(work, f"{rate:,.0f} against {other:,.1f} cases/s", rate / other, target)


def briefer(work, seconds, other, target):
    return at_most(work, f"{seconds:.3g} s against {other:.3g} s", seconds / other, target)


def built_in(language, target, rig):
    rate, work = ours.fire_rate(rig, language), f"`fire`, {language} solution, against"
    yield faster(f"{work} its shell loop", rate, peers.loop_rate(rig, language), target)
    yield faster(f"{work} the bare runner", rate, ours.bare_rate(rig, language), 0.6)


def scripts(rig):
    work = "`--gen gen.py --ref brute.py`, C++ solution, against the shell loop"
    yield faster(work, ours.scripts_rate(rig), peers.loop_rate(rig, "C++"), 120)


def checker(rig):
    work = "`fire`, a C++ checker against `tokens`"
    yield faster(work, ours.checker_rate(rig), ours.fire_rate(rig, "C++"), 0.4)


def interactive(rig):
    rate, work = ours.interactive_rate(rig), "C++ solution and interactor, 10 queries"
    yield Row(work, f"{rate:,.0f} cases/s", "at least 300", rate >= 300)
    yield Row("a shell loop with pipes, no generator", f"{peers.piped_loop_rate(rig):.0f} cases/s")


def oj(rig):
    yield Row("`oj generate-input --hack`, C++ solution", f"{peers.oj_rate(rig):.1f} cases/s")


def hypothesis(rig):
    yield Row("plain Hypothesis, C++ solution", f"{peers.hypothesis_rate(rig):.0f} cases/s")


def jobs(rig):
    two, one = ours.fire_rate(rig, "C++", 2), ours.fire_rate(rig, "C++")
    yield faster("two jobs against one", two, one, 1.7)


def easy_fault(rig):
    work = "an easy fault, found and shrunk, against 30 turns of the shell loop"
    yield briefer(work, ours.easy_fault_seconds(rig), 30 / peers.loop_rate(rig, "C++"), 1)


def start_up(rig):
    def seconds(*command):
        rig.cost(*command)
        return rig.median(lambda _: rig.cost(*command).seconds)

    help_, networkx = seconds(STRESS, "--help"), seconds(sys.executable, "-c", "import networkx")
    yield briefer("`stress --help` against `import networkx`", help_, networkx, 1.5)


def largest_input(rig):
    work, cost = "`gen baek-chaewon --size max`", ours.largest_gen_cost(rig)
    yield Row(f"{work}, memory", f"{cost.megabytes:.0f} MB", "under 500 MB", cost.megabytes < 500)
    yield briefer(f"{work} against CYaRon 0.7.0", cost.seconds, peers.cyaron_cost(rig).seconds, 0.2)


def scaling(rig):
    measures = {
        "the `gen` command": ours.gen_cost,
        "the `validate` command": ours.validate_cost,
        "comparison": ours.comparison_cost,
    }
    for name, measure in measures.items():
        whole, tenth = measure(rig, 1), measure(rig, 10)
        work = f"{name}, the maximum size against a tenth"
        yield briefer(f"{work}, time", whole.seconds, tenth.seconds, 13)
        figures = f"{whole.megabytes:.3g} MB against {tenth.megabytes:.3g} MB"
        yield at_most(f"{work}, memory", figures, whole.megabytes / tenth.megabytes, 13)


def cluster(rig):
    local, figures = ours.fire_rate(rig, "C++", 2), cluster_figures(rig)
    yield faster("two cluster workers against two local jobs", figures.rate, local, 0.8)
    for name, cost in (("scheduler", figures.scheduler_cost), ("client", figures.client_cost)):
        feeds = f"enough for {BATCH_SECONDS / cost:.0f} workers"
        yield Row(f"the {name}'s CPU time per batch", f"{cost * 1000:.2f} ms, {feeds}")


GROUPS = {
    "cpp": partial(built_in, "C++", 150),
    "python": partial(built_in, "Python", 100),
    "java": partial(built_in, "Java", 120),
    "scripts": scripts,
    "checker": checker,
    "interactive": interactive,
    "oj": oj,
    "hypothesis": hypothesis,
    "jobs": jobs,
    "easy-fault": easy_fault,
    "start-up": start_up,
    "largest-input": largest_input,
    "scaling": scaling,
    "cluster": cluster,
}
