"""Inputs printed by a package's own generator commands.

Those were written for a few large tests. So where a validator can refuse what comes of it, most
runs get lower numbers as arguments, and a run that fails or is refused is simply tried again.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from stress.assignment import Command
from stress.errors import BrokenProgram
from stress.generate import Recipe
from stress.inputs.case import Case
from stress.inputs.source import Source
from stress.job import Programs
from stress.run import Example, Request, blame, generous_limits, table_of
from stress.verdict import Verdict

SEED = "{seed}"
#: What a command's numbers are lowered to, at most. Seeds take turns in runs, so that the cases
#: of a batch are alike. None leaves the numbers as they are.
CEILINGS = (3, 5, 8, 4, 12, 6, 30, 2, 8, 5, 100, 4, 6, 12, 1000, None)
RUN_OF_SEEDS = 4
LOWERED_TRIES, TRIES_AS_WRITTEN = 12, 20
SECONDS = 60.0
#: Lowered numbers may ask for the impossible, such as more edges than a graph has room for.
LOWERED_SECONDS = 0.5
_NUMBER = re.compile(r"(?<![\w.])\d+(?![\w.])")


class _Try(NamedTuple):
    command: Command
    #: Stands for `{seed}`.
    seed: int
    is_lowered: bool = False
    #: As the package has it, so a failure is the generator's fault.
    is_last: bool = False


class PackagedSource(Source):
    makes_inputs = True

    def __init__(self, programs: Programs) -> None:
        super().__init__(programs)
        #: By seed, for the latest cases.
        self._origins: dict[int, str] = {}
        self._endless: set[Command] = set()

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        waiting = {each.seed: self._tries(each.seed) for each in recipes}
        texts: dict[int, bytes] = {}
        self._origins.clear()
        while waiting:
            tries = {seed: next(each) for seed, each in waiting.items()}
            # A warm runner starts again whenever the number of arguments changes.
            for seed in sorted(tries, key=lambda seed: len(tries[seed].command.arguments)):
                if (text := self._printed(tries[seed], seed)) is not None:
                    texts[seed] = text
                    del waiting[seed]
        return [Case(texts[recipe.seed], None, recipe) for recipe in recipes]

    def origin(self, recipe: Recipe) -> str:
        if recipe.seed not in self._origins:
            self.make([recipe])
        return self._origins[recipe.seed]

    def _tries(self, seed: int) -> Iterator[_Try]:
        random, commands = Random(seed), self._assignment.generators
        ceiling = CEILINGS[seed // RUN_OF_SEEDS % len(CEILINGS)]
        for _ in range(LOWERED_TRIES if ceiling and self.can_validate else 0):
            command = random.choice(commands)
            lowered = _lowered(command, ceiling or 0, random)
            yield _Try(self._reseeded(lowered, random), random.getrandbits(31), lowered != command)
        for _ in range(TRIES_AS_WRITTEN):
            yield _Try(self._reseeded(random.choice(commands), random), random.getrandbits(31))
        yield _Try(random.choice(commands), random.getrandbits(31), is_last=True)

    def _reseeded(self, command: Command, random: Random) -> Command:
        """testlib seeds itself from all of its arguments. Other programs may, or may refuse one."""
        if any(SEED in word for word in command.arguments):
            return command
        if _uses_testlib(command.source) or (self.can_validate and random.random() < 0.5):
            return replace(command, arguments=(*command.arguments, SEED))
        return command

    def _printed(self, each: _Try, seed: int) -> bytes | None:
        command = each.command
        if each.is_lowered and command in self._endless:
            return None
        arguments = tuple(word.replace(SEED, str(each.seed)) for word in command.arguments)
        program = self._programs.trusted(command.source, "generator", self._examples(command))
        limits = generous_limits(LOWERED_SECONDS if each.is_lowered else SECONDS)
        outcome = self._programs.runner(program).run(Request(table_of(program), arguments), limits)
        if outcome.failure is Verdict.TLE and each.is_lowered:
            self._endless.add(command)
        elif outcome.failure and (each.is_last or outcome.failure is Verdict.TLE):
            raise blame("generator", program, outcome, SECONDS, arguments)
        if outcome.failure:
            return None
        text, line = outcome.stdout, shlex.join([command.source.name, *arguments])
        complaint = self.complaint(text) if text.strip() else "it is empty"
        if complaint and each.is_last:
            raise BrokenProgram(
                f"the generator `{line}` printed an invalid input: {complaint}", text
            )
        self._origins[seed] = line
        return None if complaint else text

    def _examples(self, command: Command) -> Iterator[Example]:
        for each in self._assignment.generators:
            if each.source == command.source:
                yield Example(b"", tuple(word.replace(SEED, "1") for word in each.arguments))


@cache
def _uses_testlib(source: Path) -> bool:
    return source.is_file() and b"registerGen" in source.read_bytes()


def _lowered(command: Command, ceiling: int, random: Random) -> Command:
    """The numbers keep their order, as one often bounds another. Small ones may be modes."""
    numbers = sorted({int(each) for word in command.arguments for each in _NUMBER.findall(word)})
    lower = sorted(random.randint(1, ceiling) for _ in numbers)
    new = {old: min(old, low) for old, low in zip(numbers, lower, strict=True)}
    new |= {old: old for old in numbers if old <= 10 and random.random() < 0.5}
    words = (_NUMBER.sub(lambda found: str(new[int(found[0])]), each) for each in command.arguments)
    return replace(command, arguments=tuple(words))
