"""Inputs printed by a package's own generator commands.

Those were written for a few large tests. So where a validator can refuse what comes of it, most
runs get lower numbers as arguments, and a run that fails or is refused is simply tried again.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import count, takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from stress.assignment import Command
from stress.errors import BrokenProgram
from stress.generate import KNOWN, SMALL, Recipe
from stress.inputs.case import Case
from stress.inputs.source import Source
from stress.job import Programs
from stress.run import Example, Request, blame, generous_limits, table_of, under_own_name
from stress.save import read_limited
from stress.verdict import Verdict

SEED = "{seed}"
#: For a small input, a command's numbers are lowered to at most one of these.
CEILINGS = (2, 3, 4, 5, 6, 8, 12, 30)
LOWERED_TRIES, TRIES_AS_WRITTEN, LAST_SEED = 12, 20, 5
SECONDS = 60.0
#: Lowered numbers may ask for the impossible, such as more edges than a graph has room for.
LOWERED_SECONDS = 0.5
_NUMBER = re.compile(r"(?<![\w.])\d+(?![\w.])")
_is_flag = re.compile(r"--?[A-Za-z][^=]*").fullmatch


class _Try(NamedTuple):
    command: Command
    #: Stands for `{seed}`.
    seed: int
    is_lowered: bool = False
    #: As the package has it, so a failure is the generator's fault.
    is_last: bool = False


class CommandSource(Source):
    """By itself, it serves a package that has no validator."""

    makes_inputs = True

    def __init__(self, programs: Programs, checked_by: Source | None = None) -> None:
        super().__init__(programs)
        self._checker = checked_by or self
        self.own_tests = len(self._assignment.known_inputs or ())
        self._endless: set[Command] = set()

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        return [Case(self.printed(recipe)[0], None, recipe) for recipe in recipes]

    def origin(self, recipe: Recipe) -> str:
        return self.printed(recipe)[1]

    def printed(self, recipe: Recipe) -> tuple[bytes, str]:
        """Return a legal input, and where it came from."""
        if recipe.family == KNOWN and (known := self._assignment.known_inputs):
            path = known[recipe.seed % len(known)]
            return read_limited(path), f"the test {path.parent.name}/{path.name}"
        return next(filter(None, map(self._printed, self._tries(recipe))))

    @cached_property
    def lacking(self) -> str:
        """Other commands take the place of one that fails, which would otherwise go unseen."""
        for command in {each.source: each for each in self._assignment.generators}.values():
            try:
                tries = (_Try(command, seed, is_last=seed == LAST_SEED) for seed in count(1))
                next(filter(None, map(self._printed, tries)))
            except BrokenProgram as error:
                return f"T{error.message.splitlines()[0][1:].rstrip('.:')}."
        return ""

    def _tries(self, recipe: Recipe) -> Iterator[_Try]:
        random, commands = Random(recipe.seed), self._assignment.generators
        ceiling = random.choice(CEILINGS) if recipe.size == SMALL else recipe.size.scale
        for _ in range(LOWERED_TRIES if ceiling and self.can_validate else 0):
            command = random.choice(commands)
            lowered = _lowered(command, ceiling or 0, random)
            yield _Try(self._reseeded(lowered, random), random.getrandbits(31), lowered != command)
        for _ in range(TRIES_AS_WRITTEN):
            yield _Try(self._reseeded(random.choice(commands), random), random.getrandbits(31))
        yield _Try(random.choice(commands), random.getrandbits(31), is_last=True)

    def _reseeded(self, command: Command, random: Random) -> Command:
        """testlib seeds itself from all of its arguments. Other programs may, or may refuse one."""
        words = command.arguments
        if any(SEED in word for word in words):
            return command
        if _uses_testlib(command.source) or (self.can_validate and random.random() < 0.5):
            # After a flag such as `-sorted`, the seed would become that flag's value.
            at = len(words) - len(list(takewhile(_is_flag, reversed(words))))
            return replace(command, arguments=(*words[:at], SEED, *words[at:]))
        return command

    def _printed(self, each: _Try) -> tuple[bytes, str] | None:
        command = each.command
        if each.is_lowered and command in self._endless:
            return None
        arguments = tuple(word.replace(SEED, str(each.seed)) for word in command.arguments)
        program = self._programs.trusted(command.source, "generator", self._examples(command))
        program = under_own_name(program)
        limits = generous_limits(LOWERED_SECONDS if each.is_lowered else SECONDS)
        outcome = self._programs.runner(program).run(Request(table_of(program), arguments), limits)
        if outcome.failure is Verdict.TLE and each.is_lowered:
            self._endless.add(command)
        elif outcome.failure and (each.is_last or outcome.failure is Verdict.TLE):
            raise blame("generator", program, outcome, SECONDS, arguments)
        if outcome.failure:
            return None
        text, line = outcome.stdout, shlex.join([command.source.name, *arguments])
        complaint = self._checker.complaint(text) if text.strip() else "it is empty"
        if complaint and each.is_last:
            raise BrokenProgram(
                f"the generator `{line}` printed an invalid input: {complaint}", text
            )
        return None if complaint else (text, line)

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
