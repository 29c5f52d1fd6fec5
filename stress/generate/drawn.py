"""An input from its recipe."""

from dataclasses import replace
from random import Random

from stress.describe import Format, Values
from stress.describe.drawing import Drawing
from stress.describe.styles.blocks import draw_input
from stress.generate.families import resolve_family
from stress.generate.recipe import Recipe
from stress.generate.sizes import resolve_size


def draw(description: Format, recipe: Recipe, at_once: bool = False) -> Values:
    """Always valid, and always the same for one recipe. `at_once` allows only one attempt."""
    family = resolve_family(description, recipe.family)
    family = replace(family, patience=0) if at_once else family
    drawing = Drawing(Random(recipe.seed), resolve_size(description, recipe.size), family)
    return draw_input(description.block, drawing, () if at_once else description.stand_ins())
