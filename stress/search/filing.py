"""Compare each solution's verdicts with those that it is filed under."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import StressError
from stress.load import Package, ScoredGroup, filed_solutions
from stress.save import CaseFile
from stress.search.contestant import Contestant
from stress.verdict import Verdict


class Filing:
    def __init__(
        self, assignment: Assignment, must_hold: Sequence[Path], files: Sequence[CaseFile]
    ) -> None:
        self._paths = {file.name: file.stem for file in files}
        self._groups: Sequence[ScoredGroup] = ()
        self._due: dict[Path, tuple[float, float]] = {}
        if (
            isinstance(assignment, Package)
            and assignment.scores
            and files
            and files[0].home == assignment.tests
        ):
            self._groups = assignment.scores
            self._due = {path.resolve(): due for path, due in assignment.due_points.items()}
        self._filed = {path.resolve(): each for path, each in filed_solutions(assignment).items()}
        for path in must_hold:
            if path.resolve() not in self._filed:
                name = assignment.problem.name
                raise StressError(f"--as-filed: {name} has no expected verdict for {path}")

    def is_spared(self, contestant: Contestant, case: str) -> bool:
        """After a TLE, a case is run only if it may decide the solution's filing or its points."""
        requirements = self._filed.get(contestant.path.resolve(), ())
        if not all(each.tests == "*" and each.is_settled_by_tle for each in requirements):
            return False
        has_point = any(self._paths.get(case) in each.tests for each in self._passed(contestant))
        return not has_point and any(run.verdict is Verdict.TLE for run in contestant.runs)

    def scores(self, ran: Iterable[Contestant]) -> Iterator[str]:
        """Yield a sentence on the points of each solution of a scored package."""
        for contestant in (each for each in ran if self._groups and each.runs and not each.error):
            passed = self._passed(contestant)
            names = f", from {', '.join(each.name for each in passed)}" if passed else ""
            total = sum(each.points for each in passed)
            yield f"{contestant.path.name} gets {total:g} points{names}."

    def strays(self, ran: Iterable[Contestant]) -> dict[Path, str]:
        """Return a sentence for each solution whose result differs from the one filed."""
        found = {}
        for contestant in (each for each in ran if not each.error):
            name, requirements = contestant.path.name, self._filed[contestant.path.resolve()]
            verdicts = self._verdicts(contestant)
            breaches = ((each, each.breach(verdicts)) for each in requirements)
            broken, breach = next((each for each in breaches if each[1]), (None, None))
            points = sum(each.points for each in self._passed(contestant))
            least, most = self._due.get(contestant.path.resolve(), (points, points))
            if Verdict.UNSURE in verdicts.values():
                continue  # Its own result asks the question.
            if contestant.built is None:
                found[contestant.path] = f"{name} does not compile."
            elif broken:
                found[contestant.path] = f"{name} is filed as {broken}, but {breach}."
            elif not least <= points <= most:
                due = f"{least:g}" if least == most else f"{least:g} to {most:g}"
                found[contestant.path] = f"{name} is filed with {due} points, but gets {points:g}."
        return found

    def _verdicts(self, contestant: Contestant) -> dict[str, Verdict]:
        return {self._paths.get(run.name, run.name): run.verdict for run in contestant.runs}

    def _passed(self, contestant: Contestant) -> list[ScoredGroup]:
        failed = {test for test, own in self._verdicts(contestant).items() if own is not Verdict.AC}
        return [each for each in self._groups if failed.isdisjoint(each.tests)]
