"""What stress itself achieves."""

import time
import timeit
import tracemalloc
from functools import cache

from stress.compare import load_checker
from stress.generate.recipe import Recipe
from stress.job import Job
from stress.judge.opening import open_job
from stress.load.resolving import Amendments, resolve
from stress.run import Runner, build, load_toolchain

from .rig import FIRE, PROGRAMS, SMALL, SOLVERS, STRESS, STRETCH, Cost, Unmeasured

#: Baek-chaewon's greatest N, M and answer length.
VERTICES, EDGES = 200_000, 500_000
BARE_BATCH = 100


def fire_job(rig):
    return Job(resolve("fire", Amendments()), load_toolchain(rig.folder), sanitize=False)


@cache
def fire_rate(rig, language, jobs=1):
    return rig.fuzz_rate("fire", SOLVERS[language], "--jobs", jobs)


def scripts_rate(rig):
    scripts = ("--gen", PROGRAMS / "gen.py", "--ref", PROGRAMS / "brute.py")
    return rig.fuzz_rate(*scripts, SOLVERS["C++"], "--jobs", 1)


def checker_rate(rig):
    checker = f"testlib:{PROGRAMS / 'checker.cpp'}"
    return rig.fuzz_rate("fire", SOLVERS["C++"], "--checker", checker, "--jobs", 1)


def interactive_rate(rig):
    interactor = f"kattis:{PROGRAMS / 'guess_interactor.cpp'}"
    flags = ("--gen", PROGRAMS / "guess_gen.py", "--interactor", interactor)
    return rig.fuzz_rate(*flags, PROGRAMS / "guess.cpp", "--jobs", 1)


def stretch_rate(rig, *problem):
    return rig.fuzz_rate(*problem, STRETCH / "right.cpp", "--jobs", 1)


def field_seconds(rig, field):
    """To print a million items of about ten bytes each."""
    lines = (
        "from stress import *",
        "N = Int('N', 1, 1_000_000)",
        f"PROBLEM = Problem(name='items', input=Format(N, {field}), checker='none')",
    )
    (rig.folder / "items.py").write_text("\n".join(lines))
    command = (STRESS, "gen", "items.py", "--family", "uniform", "--size", "max", "--seed")
    return rig.median(lambda seed: rig.cost(*command, seed).seconds)


def bare_rate(rig, language):
    """The warm runner on ready-made inputs. Its start counts, as it does in a search."""
    with open_job(job := fire_job(rig)) as (source, judge):
        inputs = [case.text for case in source.make([*map(Recipe, range(BARE_BATCH))])]
        program = build(SOLVERS[language], job.toolchain)
        limits = judge.limits(program)

    def rate(_):
        cases, started = 0, time.perf_counter()
        with Runner(program) as runner:
            while (seconds := time.perf_counter() - started) < rig.seconds:
                outcomes = runner.run_many(inputs, limits)
                if any(outcome.failure for outcome in outcomes):
                    raise Unmeasured(f"{program.source} failed on the bare runner")
                cases += len(outcomes)
        return cases / seconds

    return rig.median(rate)


def easy_fault_seconds(rig):
    def seconds(seed):
        command = (STRESS, "fuzz", "fire", FIRE / "wrong/same_minute.cpp", *SMALL, "--jobs", 1)
        return rig.cost(*command, "--seed", seed, *rig.empty_store(), exit_code=1).seconds

    seconds(0)
    return rig.median(seconds)


def largest_gen_cost(rig):
    command = (STRESS, "gen", "baek-chaewon", "--size", "max", "--seed")
    return rig.median_cost(lambda seed: rig.cost(*command, seed))


@cache
def gen_cost(rig, divisor):
    """Leaves its last input in DIVISOR.in."""
    size = f"N={VERTICES // divisor},M={EDGES // divisor},K={VERTICES // divisor // 2}"
    command = (STRESS, "gen", "baek-chaewon", "--family", "uniform", "--size", size, "--seed")
    return rig.median_cost(lambda seed: rig.cost(*command, seed, output=f"{divisor}.in"))


def validate_cost(rig, divisor):
    gen_cost(rig, divisor)
    return rig.median_cost(lambda _: rig.cost(STRESS, "validate", "baek-chaewon", f"{divisor}.in"))


def comparison_cost(rig, divisor):
    """The two texts differ in their whitespace, so that every token must be read."""
    tokens = [b"%d" % vertex for vertex in range(100_000, 100_000 + VERTICES // divisor)]
    output, answer = b"\n".join(tokens), b" ".join(tokens) + b"\n"
    checker = load_checker("tokens", load_toolchain(rig.folder))

    def compare():
        if complaint := checker.check(b"", output, answer):
            raise Unmeasured(complaint)

    seconds = rig.median(lambda _: timeit.timeit(compare, number=10) / 10)
    tracemalloc.start()
    compare()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Cost(seconds, peak / 2**20)
