"""Compares each solution's verdicts with those that it is filed under."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from stress.assignment import Assignment
from stress.errors import StressError
from stress.load import filed_solutions
from stress.save import CaseFile
from stress.search.contestant import Contestant
from stress.verdict import Verdict


class Filing:
    def __init__(self, assignment: Assignment, must_hold: Sequence[Path]) -> None:
        self._filed = {path.resolve(): each for path, each in filed_solutions(assignment).items()}
        for path in must_hold:
            if path.resolve() not in self._filed:
                name = assignment.problem.name
                raise StressError(f"--as-filed: {name} files {path} under no verdict")

    def may_stop_at_tle(self, solution: Path) -> bool:
        """Unless the later tests may be what it is filed by."""
        requirements = self._filed.get(solution.resolve(), ())
        return all(each.tests == "*" and each.is_settled_by_tle for each in requirements)

    def strays(self, ran: Iterable[Contestant], files: Iterable[CaseFile]) -> dict[Path, str]:
        """A sentence for each solution that does not do as filed."""
        paths = {file.name: str(PurePosixPath(file.input_name).with_suffix("")) for file in files}
        found = {}
        for contestant in (each for each in ran if not each.error):
            requirements = self._filed[contestant.path.resolve()]
            verdicts = {paths.get(run.name, run.name): run.verdict for run in contestant.runs}
            breaches = ((each, each.breach(verdicts)) for each in requirements)
            broken, breach = next((each for each in breaches if each[1]), (None, None))
            if Verdict.UNSURE in verdicts.values():
                continue  # Its own result asks the question.
            if contestant.built is None:
                found[contestant.path] = f"{contestant.path.name} does not compile."
            elif broken:
                found[contestant.path] = (
                    f"{contestant.path.name} is filed as {broken}, but {breach}."
                )
        return found
