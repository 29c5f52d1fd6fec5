"""From a description to inputs: drawn from a recipe, enumerated, or mutated from another."""

from stress.generate.drawn import draw
from stress.generate.edits import Site, sites, without
from stress.generate.exhaustive import ExactSize, every_input, exhaustive_sizes, sizes_within
from stress.generate.families import axes, best_families, resolve_family
from stress.generate.mutation import change_numbers, changed_numbers, delete_items, mutate
from stress.generate.recipe import (
    ANY_VALUES,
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
from stress.generate.schedule import MODEST_SCALE, Batch, Schedule
from stress.generate.schedule.feedback import Extremes, Feedback, Lead, Record
from stress.generate.schedule.plans import Draws, Enumerated, Mutations, Plan
from stress.generate.schedule.streams import SCALE_RATIO, Families, rising_scales
from stress.generate.sizes import largest_scale
from stress.generate.steering import NO_HINTS, Hints, steer, steered_numbers
from stress.generate.where import one_sided_size

__all__ = [
    "ANY_VALUES",
    "MAX",
    "MODEST_SCALE",
    "NO_FAMILY",
    "NO_HINTS",
    "SCALE_RATIO",
    "SMALL",
    "SMALL_VALUES",
    "Batch",
    "Draws",
    "Enumerated",
    "ExactSize",
    "Extremes",
    "Families",
    "Family",
    "Feedback",
    "Hints",
    "Lead",
    "Mutations",
    "Parent",
    "Plan",
    "Recipe",
    "Record",
    "Redrawn",
    "Schedule",
    "Site",
    "Size",
    "axes",
    "best_families",
    "change_numbers",
    "changed_numbers",
    "delete_items",
    "draw",
    "every_input",
    "exhaustive_sizes",
    "largest_scale",
    "mutate",
    "one_sided_size",
    "resolve_family",
    "rising_scales",
    "sites",
    "sizes_within",
    "steer",
    "steered_numbers",
    "without",
]
