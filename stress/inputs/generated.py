"""Inputs printed by the user's generator."""

from collections.abc import Sequence
from functools import cached_property

from stress.assignment import Command
from stress.errors import BrokenProgram
from stress.generate import Recipe
from stress.inputs.case import Case
from stress.inputs.redrawing import RedrawingSource
from stress.inputs.source import Replayable
from stress.job import Programs
from stress.run import Example, Generator, Program, with_seed

#: The seeds of the inputs that show how a program reads and writes.
EXAMPLE_SEEDS = range(1, 9)


class GeneratedSource(RedrawingSource):
    def __init__(self, programs: Programs, command: Command) -> None:
        super().__init__(programs)
        self._command = command

    @cached_property
    def generator(self) -> Generator:
        return Generator(self._program, self._command.arguments, self._programs.job.warm)

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        name = f"the generator {self._command.source}"
        texts = self.generator.generate([recipe.seed for recipe in recipes])
        if _are_blank(texts) and _are_blank(self.generator.generate(EXAMPLE_SEEDS)):
            raise BrokenProgram(f"{name} printed nothing, whatever its seed")
        cases = [Case(text, None, recipe) for recipe, text in zip(recipes, texts, strict=True)]
        for recipe, text in zip(recipes, texts, strict=True):
            if complaint := self.complaint(text):
                raise BrokenProgram(
                    f"{name} (seed {recipe.seed}) printed an invalid input: {complaint}", text
                )
        return cases

    def origin(self, recipe: Recipe) -> str:
        return f"generator seed {recipe.seed}"

    def close(self) -> None:
        super().close()
        if "generator" in vars(self):
            self.generator.close()

    def _record(self, recipe: Recipe) -> Replayable | None:
        recording = self.generator.record(recipe.seed)
        return (self.generator.replay, recording) if recording else None

    @property
    def _program(self) -> Program:
        examples = (
            Example(b"", with_seed(self._command.arguments, seed)) for seed in EXAMPLE_SEEDS
        )
        return self._programs.trusted(self._command.source, "generator", examples)


def _are_blank(texts: Sequence[bytes]) -> bool:
    return not any(map(bytes.strip, texts))
