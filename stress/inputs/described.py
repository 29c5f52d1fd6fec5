"""Inputs drawn from a description."""

from collections.abc import Sequence
from random import Random

from stress.describe import Format, Values
from stress.generate import Hints, Recipe, draw, mutate, with_a_literal
from stress.inputs.case import Case
from stress.inputs.source import Source


class DescribedSource(Source):
    makes_inputs = has_sizes = True
    description: Format

    @property
    def drawn_from(self) -> Format:
        return self.description

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        return [case_of(self.description, draw(self.description, each), each) for each in recipes]

    def vary(self, case: Case, random: Random, hints: Hints | None = None) -> Case:
        values = values_of(self.description, case)
        if hints and (changed := with_a_literal(self.description, values, random, hints)):
            return case_of(self.description, changed)
        for _ in range(random.choice((1, 1, 2, 3, 5))):
            values = mutate(self.description, values, random) or values
        return case_of(self.description, values)


def case_of(description: Format, values: Values, recipe: Recipe | None = None) -> Case:
    return Case(description.write(values).encode(), values, recipe)


def values_of(description: Format, case: Case) -> Values:
    return case.values or description.parse(case.text.decode())
