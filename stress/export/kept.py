"""The tests that exist before any search: the samples, and the saved counterexamples."""

from pathlib import Path

from stress.errors import InvalidInput, StressError
from stress.export.candidates import Candidate, Given, description_within, examine
from stress.problem import Problem
from stress.save import read_cases, tidy
from stress.search.session import Session
from stress.search.trials import IllegalInput, legal_form, saved_trials


def samples(session: Session) -> list[Candidate]:
    if session.problem.samples is None:
        return []
    given: dict[bytes, Given] = {}
    for file in read_cases(Path(session.problem.samples)):
        try:
            text = legal_form(session.bench, file.read_input())
        except IllegalInput as error:
            raise StressError(f"the sample {file.path} is not a legal input: {error}") from None
        answer = file.read_answer()
        given.setdefault(text, Given(text, f"sample {file.name}", answer and tidy(answer)))
    return list(session.executor.map(examine, given.values()))


def saved_cases(session: Session) -> list[Candidate]:
    given = []
    for trial in saved_trials(session):
        subtask = _first_subtask_of(session.problem, trial.text)
        if trial.answer is None or subtask is None:
            reason = "nobody can answer it" if trial.answer is None else "it is in no subtask"
            session.notice(f"The saved case {trial.path} was left out, as {reason}.")
        else:
            given.append(Given(trial.text, f"saved case {trial.name}", subtask=subtask))
    return list(session.executor.map(examine, given))


def _first_subtask_of(problem: Problem, text: bytes) -> str | None:
    for subtask in problem.subtasks:
        description = description_within(problem, subtask.name)
        assert description is not None
        try:
            description.parse(text.decode())
        except InvalidInput:
            continue
        return subtask.name
    return None if problem.subtasks else ""
