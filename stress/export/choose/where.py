"""Meet a `where` rule by construction: find the options that make it hold, and draw with those.

Random trees are never paths, but every tree with the option `path` is one, whatever its weights.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice

from stress.describe import Format
from stress.errors import DescriptionError
from stress.explore import Draws, shape_of
from stress.generate import MAX, NO_FAMILY, Family, Recipe, Size, axes, draw, largest_scale
from stress.inputs import Case, Source, case_of
from stress.judge import Judge
from stress.search import Context

#: An option must meet the rule with this many seeds at each scale, and then once at the maximum.
SEEDS, SCALES = 3, (16, 128, 2_048)
#: How many seeds a family gets to meet the rule, at a modest size and at the maximum.
MODEST_ATTEMPTS, LARGEST_ATTEMPTS = 6, 4
_SEED_STEP = 1 << 31

#: An axis, and one of its options.
Option = tuple[str, str]


def options_that_meet(context: Context, description: Format, subtask: str) -> tuple[Option, ...]:
    """Return the options that always meet the rule, or none if random inputs already do."""
    if not any(block.rule for block in description.blocks):
        return ()
    sizes = [Size(scale) for scale in SCALES if scale < largest_scale(description)]
    trials = [Draws(range(SEEDS), size) for size in sizes] + [Draws(range(1), MAX)]
    every = [(axis, option) for axis, some in axes(description).items() for option in some]
    # We leave out an option that lowers a main count, as it never gives the maximum size.
    left = [each for each in every if shape_of(description, NO_FAMILY.with_option(*each))]
    if all(context.workers.map(_always_meets, [(subtask, trials, NO_FAMILY)])):
        return ()
    orders = [(subtask, trials, NO_FAMILY.with_option(*each)) for each in left]
    results = context.map("looking for shapes that meet the rule", _always_meets, orders)
    return tuple(each for each, meets in zip(left, results, strict=True) if meets)


def draw_in_family(
    description: Format, plan: Draws, seed: int, options: Sequence[Option]
) -> Case | None:
    """Draw an input of the plan's family that meets the rule. Every second attempt adds an option.

    A plain `draw` would move on to other families. That is slow, and the test's label would lie.
    """
    attempts = MODEST_ATTEMPTS if plan.size.scale else LARGEST_ATTEMPTS
    added = islice(cycle(options), seed % max(len(options), 1), None)
    for attempt in range(attempts):
        is_added = options and attempt % 2
        family = plan.family.with_option(*next(added)) if is_added else plan.family
        recipe = Recipe(seed + attempt * _SEED_STEP, plan.size, family)
        with suppress(DescriptionError):
            return case_of(description, draw(description, recipe, at_once=True), recipe)
    return None


def _always_meets(source: Source, _: Judge, order: tuple[str, Sequence[Draws], Family]) -> bool:
    subtask, trials, family = order
    description = source.within(subtask)
    assert description is not None
    try:
        for trial in trials:
            for seed in trial.seeds:
                draw(description, Recipe(seed, trial.size, family), at_once=True)
    except DescriptionError:
        return False
    return True
