"""The table: each function measures a group of rows and holds them against their targets."""

import sys
from dataclasses import dataclass
from functools import partial

from stress.explore import BATCH_SECONDS

from . import first_answers, ours, peers
from .on_a_cluster import cluster_figures
from .rig import STRESS, STRETCH

_INT, _DRAW = "Int('a', 1, 10**9)", "random.randint(1, 10**9)"
_LIST = f"List('a', N, {_INT})"
FIELDS = {
    "a `Custom` list": f"Custom({_LIST}, lambda random, N: [{_DRAW} for _ in range(N)])",
    "`Custom` items": f"List('a', N, Custom({_INT}, lambda random: {_DRAW}))",
    "`Pattern` items": "List('a', N, Pattern('a', '[A-Z][a-z]{2,5}[0-9]{3}'))",
}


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
    yield faster(work, ours.scripts_rate(rig), peers.loop_rate(rig, "C++"), 150)


def checker(rig):
    work = "`fire`, a C++ checker against `tokens`"
    yield faster(work, ours.checker_rate(rig), ours.fire_rate(rig, "C++"), 0.4)


def interactive(rig):
    work = "a C++ dialogue of 20 queries, against a shell loop with pipes and no generator"
    yield faster(work, ours.interactive_rate(rig), peers.piped_loop_rate(rig), 3)


def statement(rig):
    flags = ("--statement", STRETCH / "statement.md", "--ref", STRETCH / "reference.cpp")
    rates = ours.stretch_rate(rig, *flags), ours.stretch_rate(rig, STRETCH / "described.py")
    yield faster("small cases from a statement, against its description", *rates, 0.8)


def edit(rig):
    command, watching, plain = first_answers.after_an_edit(rig)
    work = "from a saved edit to the shrunk input, against one `g++ -O2`"
    yield briefer(work, command, plain, 0.5)
    yield briefer("the same under `--watch`", watching, plain, 0.5)


def empty_cache(rig):
    work = "a first counterexample with an empty cache, against plain builds of both programs"
    yield briefer(work, *first_answers.with_an_empty_cache(rig), 1)


def fields(rig):
    plain = ours.field_seconds(rig, _LIST)
    for name, field in FIELDS.items():
        yield briefer(f"`gen` of {name}, against `List`", ours.field_seconds(rig, field), plain, 5)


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
    ways = ("the command", "the API", "pytest")
    for way, taken in zip(ways, first_answers.of_one_case(rig), strict=True):
        yield Row(f"a search of one case through {way}", f"{taken:.2f} s")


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
    "cpp": partial(built_in, "C++", 200),
    "python": partial(built_in, "Python", 200),
    "java": partial(built_in, "Java", 150),
    "scripts": scripts,
    "checker": checker,
    "interactive": interactive,
    "statement": statement,
    "edit": edit,
    "empty-cache": empty_cache,
    "fields": fields,
    "oj": oj,
    "hypothesis": hypothesis,
    "jobs": jobs,
    "easy-fault": easy_fault,
    "start-up": start_up,
    "largest-input": largest_input,
    "scaling": scaling,
    "cluster": cluster,
}
