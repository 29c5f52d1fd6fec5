"""The scratch folder, and the ways to time a command in it."""

import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from stress.built_in import reference

PROGRAMS = Path(__file__).with_name("programs")
STRETCH = PROGRAMS / "stretch"
FIRE = Path(reference.__path__[0]) / "fire"
SOLVERS = {"C++": FIRE / "solver.cpp", "Python": FIRE / "solver.py", "Java": FIRE / "solver.java"}
STRESS = Path(sys.executable).with_name("stress")
PYTHON = Path(sys.executable).resolve()
SMALL = ("--size", "small", "--no-sanitize")


class Unmeasured(Exception):
    """A command that a measure needs has failed."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Rig:
    folder: Path
    #: Where the peers' virtual environments are kept from run to run.
    peers: Path
    #: How long one repeat of a rate lasts.
    seconds: float
    repeats: int

    def median(self, measure):
        """`measure` is given the repeat's number, as a seed."""
        return statistics.median(measure(seed) for seed in range(1, self.repeats + 1))

    def run(self, *command, exit_code=0):
        words = list(map(str, command))
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        if done.returncode != exit_code:
            raise Unmeasured(f"{' '.join(words)} exited with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def cost(self, *command, output="output", exit_code=0):
        measure = (PYTHON, "-IS", PROGRAMS / "cost.py", output)
        return Cost(*map(float, self.run(*measure, *command, exit_code=exit_code).split()))

    def median_cost(self, measure):
        """The median time, and the greatest memory."""
        costs = [measure(seed) for seed in range(1, self.repeats + 1)]
        seconds = statistics.median(cost.seconds for cost in costs)
        return Cost(seconds, max(cost.megabytes for cost in costs))

    def empty_store(self):
        return "--store", tempfile.mkdtemp(dir=self.folder)

    def fuzz_rate(self, *arguments):
        """Cases per second, by the command's own report, with the builds already cached."""

        def rate(*budget):
            command = (STRESS, "fuzz", *arguments, *SMALL, *self.empty_store(), "--json")
            report = json.loads(self.run(*command, *budget))
            return report["cases"] / report["seconds"]

        rate("--count", 40)
        return self.median(lambda seed: rate("--time", self.seconds, "--seed", seed))
