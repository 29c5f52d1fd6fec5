"""Whether a `where` function leaves the inputs small or one-sided, which weakens a pass."""

from contextlib import suppress

from stress.describe import Format
from stress.describe.calling import check_rule
from stress.describe.reader import Broken
from stress.errors import DescriptionError
from stress.generate.drawn import draw
from stress.generate.recipe import Family, Recipe, Size
from stress.generate.sizes import largest_scale

_SCALES = (8, 32, 256)
_TRIED = 100
#: Tokens and cells in all the inputs tried at one size.
_MOST_WEIGHT = 300_000


def one_sided_size(description: Format) -> str:
    """Name the size from which `where` refuses every random input, or return "" if there is none.

    A description with families of its own is taken to meet the rule by construction.
    """
    if description.where is None or description.families:
        return ""
    for scale in dict.fromkeys(min(scale, largest_scale(description)) for scale in _SCALES):
        if _refuses_all(description, Size(scale), Family.named("uniform")):
            return "the maximum size" if scale == largest_scale(description) else f"size {scale}"
    return ""


def _refuses_all(description: Format, size: Size, family: Family) -> bool:
    """False too where the inputs are too heavy to tell."""
    assert description.where is not None
    unruled, ruled = Format(*description.arguments[0]), description.block_for(description.where)
    weight = 0
    for seed in range(_TRIED):
        try:
            values = draw(unruled, Recipe(seed, size, family))
        except DescriptionError:
            return False
        if (weight := weight + unruled.block.weight(values)) > _MOST_WEIGHT:
            return False
        for block, scope in unruled.scopes(values):
            if block.name == ruled.name:
                with suppress(Broken):
                    check_rule(description.where, scope)
                    return False
    return True
