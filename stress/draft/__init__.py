"""From a statement, samples or one failing input to a description, by rules and offline."""

from stress.draft.doubts import Leaning
from stress.draft.drafting import Draft, draft, judging_rules, possible_formats
from stress.draft.guesses import Reach
from stress.draft.marks import Mark
from stress.draft.probing import SIZES_OF_TESTS, Probed, probed
from stress.draft.problem_file import build_format
from stress.draft.sample import Sample
from stress.draft.statement.markup import passages
from stress.draft.statement.remarks import Remarks
from stress.draft.statement.sections import read_statement

__all__ = [
    "SIZES_OF_TESTS",
    "Draft",
    "Leaning",
    "Mark",
    "Probed",
    "Reach",
    "Remarks",
    "Sample",
    "build_format",
    "draft",
    "judging_rules",
    "passages",
    "possible_formats",
    "probed",
    "read_statement",
]
