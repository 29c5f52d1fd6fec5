"""The tests that exist before any search: the samples, and the saved counterexamples."""

from pathlib import Path

from stress.confirm.bench import Bench
from stress.errors import InvalidInput, StressError
from stress.export.candidates import Candidate, Given, description_within, examine
from stress.problem import Problem
from stress.save import CaseFile, read_cases, tidy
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
        if answer is not None:
            answer = tidy(answer)
            _check_as_output(session.bench, text, answer, file)
        given.setdefault(text, Given(text, f"sample {file.name}", answer))
    return list(session.executor.map(examine, given.values()))


def _check_as_output(bench: Bench, text: bytes, written: bytes, file: CaseFile) -> None:
    """A checker may never look at the answer, but contestants will."""
    right = bench.answer(text)
    if right and (complaint := bench.checker.check(text, written, right.text)):
        raise StressError(
            f"the sample answer {file.home / str(file.answer_name)} is wrong, "
            f"going by the {right.source}: {complaint}"
        )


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
