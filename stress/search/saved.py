"""The first step of every search: the cases that failed before."""

from collections.abc import Sequence

from stress.confirm.case import SMALL_BYTES
from stress.search.contestant import Contestant, still_in
from stress.search.investigate import Suspect, investigate
from stress.search.session import Session
from stress.search.trials import run_trial, saved_trials
from stress.verdict import Verdict


def try_saved_cases(session: Session, contestants: Sequence[Contestant]) -> int:
    """Returns how many were run."""
    done = 0
    for done, trial in enumerate(saved_trials(session), 1):
        session.status(f"saved case {done}")
        for contestant in still_in(contestants):
            small = len(trial.text) <= SMALL_BYTES and not contestant.cold
            limits = contestant.provisional_limits if small else None
            judgement = run_trial(session.bench, (contestant.program, trial, limits))
            if judgement.verdict is not Verdict.AC:
                suspect = Suspect(trial.text, judgement, "saved case", path=trial.path)
                known = trial.shrunk_for == (contestant.path.name, judgement.verdict)
                investigate(session, contestant, suspect, 0 if known else None)
        if not still_in(contestants):
            break
    return done
