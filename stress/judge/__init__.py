"""Judging solutions: warm to search, in fresh processes to be sure.

A new way of judging is a subclass of Judge, and a line in `open_job`.
"""

from stress.judge.answers import Preference, accepted_seconds
from stress.judge.confirming import confirm, flaky, well_beyond
from stress.judge.cutoff import Cutoff
from stress.judge.dialogue import KEPT_LINES, Dialogue, Side, Utterance
from stress.judge.examine.interactor import NONSENSE_FOLDER
from stress.judge.function_reference import own_traceback
from stress.judge.judge import Judge
from stress.judge.judgement import Judgement
from stress.judge.opening import local_workers, open_job, trusted_programs

__all__ = [
    "KEPT_LINES",
    "NONSENSE_FOLDER",
    "Cutoff",
    "Dialogue",
    "Judge",
    "Judgement",
    "Preference",
    "Side",
    "Utterance",
    "accepted_seconds",
    "confirm",
    "flaky",
    "local_workers",
    "open_job",
    "own_traceback",
    "trusted_programs",
    "well_beyond",
]
