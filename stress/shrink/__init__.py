"""Making a failing input simpler while it stays legal and keeps failing.

`state` has the best input so far and the loop over passes, `order` the meaning of simpler, `sweep`
the edits of ever shorter ranges, and `numbers` the passes that lower values. `described/`, `draws/`
and `text/` each add a form for the input, and the passes that only this form allows.
"""

from stress.shrink.attempts import Attempts, Trials
from stress.shrink.described import shrink_described
from stress.shrink.draws import shrink_draws
from stress.shrink.driver import Shrunk, shrink
from stress.shrink.order import text_weight
from stress.shrink.predicate import Predicate
from stress.shrink.text import shrink_text

__all__ = [
    "Attempts",
    "Predicate",
    "Shrunk",
    "Trials",
    "shrink",
    "shrink_described",
    "shrink_draws",
    "shrink_text",
    "text_weight",
]
