"""From a description to inputs: drawn from a recipe, enumerated, or mutated from another."""

from stress.generate.drawn import draw
from stress.generate.edits import Site, sites, without
from stress.generate.exhaustive import ExactSize, every_input, exhaustive_sizes, sizes_within
from stress.generate.families import axes, best_families, resolve_family
from stress.generate.hacks import against_hashes, against_pivots
from stress.generate.literals import Hints, with_a_literal, with_a_number
from stress.generate.mutation import change_numbers, changed_numbers, delete_items, mutate
from stress.generate.operations import drawn_text
from stress.generate.recipe import (
    ANY_VALUES,
    KNOWN,
    MAX,
    NO_FAMILY,
    SMALL,
    SMALL_VALUES,
    Family,
    Parent,
    Recipe,
    Redrawn,
    Size,
)
from stress.generate.sizes import largest_scale
from stress.generate.text import grown, near, widened
from stress.generate.where import one_sided_size

__all__ = [
    "ANY_VALUES",
    "KNOWN",
    "MAX",
    "NO_FAMILY",
    "SMALL",
    "SMALL_VALUES",
    "ExactSize",
    "Family",
    "Hints",
    "Parent",
    "Recipe",
    "Redrawn",
    "Site",
    "Size",
    "against_hashes",
    "against_pivots",
    "axes",
    "best_families",
    "change_numbers",
    "changed_numbers",
    "delete_items",
    "draw",
    "drawn_text",
    "every_input",
    "exhaustive_sizes",
    "grown",
    "largest_scale",
    "mutate",
    "near",
    "one_sided_size",
    "resolve_family",
    "sites",
    "sizes_within",
    "widened",
    "with_a_literal",
    "with_a_number",
    "without",
]
