"""`fuzz`, `shrink`, `replay` and `hunt`, each ending in a Report."""

from stress.search.belonging import require_same_problem
from stress.search.contestant import enter_one, own_solvers
from stress.search.context import Context, Settings, open_context
from stress.search.decision import Doubt, Grounds, Tried, Unknown, decide
from stress.search.files.reading import IllegalInput, file_cases, legal_form, saved_cases
from stress.search.files.store_folder import open_store
from stress.search.files.writing import write_cases
from stress.search.fuzzing.observe import size_of
from stress.search.grounds import input_grounds
from stress.search.hunting import hunt
from stress.search.inquiry import investigate
from stress.search.replaying import replay
from stress.search.replying import with_reply
from stress.search.results import (
    CaseRun,
    Coverage,
    Finding,
    Growth,
    NeverRun,
    Peaks,
    Report,
    SolutionResult,
)
from stress.search.rounds import fuzz_in_rounds
from stress.search.shrinking import shrink_file

__all__ = [
    "CaseRun",
    "Context",
    "Coverage",
    "Doubt",
    "Finding",
    "Grounds",
    "Growth",
    "IllegalInput",
    "NeverRun",
    "Peaks",
    "Report",
    "Settings",
    "SolutionResult",
    "Tried",
    "Unknown",
    "decide",
    "enter_one",
    "file_cases",
    "fuzz_in_rounds",
    "hunt",
    "input_grounds",
    "investigate",
    "legal_form",
    "open_context",
    "open_store",
    "own_solvers",
    "replay",
    "require_same_problem",
    "saved_cases",
    "shrink_file",
    "size_of",
    "with_reply",
    "write_cases",
]
