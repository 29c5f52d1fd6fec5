"""How the next input is chosen. Read the files in this order.

streams     one table of the kinds of input, each with its share of the work
loop        takes a batch from the stream that is furthest behind its share, and has a worker run it
plans       says a batch in a few bytes, from which the worker makes its inputs
goals       scores those inputs: a large or new answer, a slow run, a busy line of a program
thresholds  adds the inputs at which a large number changes the answer
corpus      keeps the best input of each kind, which the streams then vary
budget      says when to stop, in seconds or in counted steps

A command supplies the function that runs a batch, and decides what ends the search.
"""

from stress.explore.budget import Budget, BudgetSpent
from stress.explore.corpus import MUTABLE_BYTES, Corpus, Entry, Goal
from stress.explore.families import TRYOUT_SCALE, Families, shape_of
from stress.explore.goals import (
    answer_entries,
    answer_kind,
    cost_entries,
    shape_entries,
    trace_entries,
)
from stress.explore.loop import BATCH_SECONDS, Batch, Feedback, Loop
from stress.explore.plans import Draws, Enumerated, Mutations, Plan, make_cases
from stress.explore.streams import MODEST_SCALE, Streams, rising_scales
from stress.explore.thresholds import at_a_threshold

__all__ = [
    "BATCH_SECONDS",
    "MODEST_SCALE",
    "MUTABLE_BYTES",
    "TRYOUT_SCALE",
    "Batch",
    "Budget",
    "BudgetSpent",
    "Corpus",
    "Draws",
    "Entry",
    "Enumerated",
    "Families",
    "Feedback",
    "Goal",
    "Loop",
    "Mutations",
    "Plan",
    "Streams",
    "answer_entries",
    "answer_kind",
    "at_a_threshold",
    "cost_entries",
    "make_cases",
    "rising_scales",
    "shape_entries",
    "shape_of",
    "trace_entries",
]
