"""What a suite catches: each solution's standing, and the rows of the report."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from stress.describe import all_bounds
from stress.export.measure.entrants import Entrant, with_role
from stress.export.measure.matrix import RunTable, is_clear_failure
from stress.export.report import Role, Slowest, SolutionRow, Standing, SuiteReport, TestRow
from stress.export.tests import Test
from stress.inputs import Case, description_within
from stress.judge import Judgement
from stress.load import promised_verdict
from stress.problem import Problem, Subtask
from stress.search import Context, Doubt, Grounds, Tried, decide, input_grounds
from stress.verdict import Verdict


class Measure:
    def __init__(
        self, context: Context, entrants: Sequence[Entrant], groups: Sequence[Subtask] = ()
    ) -> None:
        """A package's scored `groups` take the place of the problem's subtasks."""
        self.entrants, self.subtasks = entrants, groups or context.problem.subtasks
        self.matrix = RunTable(context)
        self._context = context

    def run(self, tests: Sequence[Test], entrants: Sequence[Entrant] | None = None) -> None:
        """What the plain build gets through, the sanitized build then tries."""
        entrants = self.entrants if entrants is None else entrants
        self.matrix.fill(entrants, tests)
        suspects = with_role(entrants, Role.KNOWN_WRONG, Role.GIVEN)
        through = [one for one in suspects if self.matrix.first_failure(one, tests) is None]
        self.matrix.fill(self.sanitized([one for one in through if not one.is_known_slow]), tests)

    def sanitized(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        judge = self._context.judge
        builds = ((entrant, judge.programs.sanitized(entrant.program)) for entrant in entrants)
        return [replace(one, program=b, limits=judge.limits(b)) for one, b in builds if b]

    def first_failure(self, entrant: Entrant, tests: Sequence[Test]) -> tuple[Test, Verdict] | None:
        """Of the plain build, or else of the sanitized one."""
        for build in (entrant, *self.matrix.sanitized_builds(entrant)):
            if (test := self.matrix.first_failure(build, tests)) and (
                run := self.matrix.get(build, test)
            ):
                return test, run.verdict
        return None

    def unfailed(self, entrants: Sequence[Entrant], tests: Sequence[Test]) -> list[Entrant]:
        """A failure near the limit does not count, as it would make a clock choose the tests."""
        return [entrant for entrant in entrants if self.first_failure(entrant, tests) is None]

    def passed_subtasks(self, entrant: Entrant, tests: Sequence[Test]) -> list[Subtask]:
        """A judge runs the plain build, so a sanitizer's finding costs no points."""
        runs = ((test, self.matrix.get(entrant, test)) for test in tests)
        failed = {
            s for t, run in runs if run and run.verdict is not Verdict.AC for s in t.counts_in
        }
        return [each for each in self.subtasks if each.name not in failed]

    def yet_to_fail(
        self, entrants: Sequence[Entrant], tests: Sequence[Test], subtask: str
    ) -> list[Entrant]:
        """Return those that pass this subtask, and either every test or more than they should."""

        def is_overpaid(entrant: Entrant) -> bool:
            if entrant.due_subtasks is not None:
                return subtask not in entrant.due_subtasks
            if entrant.due_points is not None:
                kept = (
                    each.points
                    for each in self.subtasks
                    if self.first_failure(entrant, counted(each.name)) is None
                )
                return sum(kept) > entrant.due_points
            return self.first_failure(entrant, tests) is None

        def counted(name: str) -> list[Test]:
            return [test for test in tests if not name or name in test.counts_in]

        return list(filter(is_overpaid, self.unfailed(entrants, counted(subtask))))

    def row(self, entrant: Entrant, tests: Sequence[Test]) -> SolutionRow:
        cells = tuple(self._cell(entrant, test) for test in tests)
        standing, seen = self._standing(entrant, tests, cells)
        verdict, doubt = decide(
            seen, Grounds(is_repeated=standing is not Standing.NEAR_LIMIT), Tried()
        )
        expected = promised_verdict(self._context.assignment, entrant.path)
        passed = self.passed_subtasks(entrant, tests)
        return SolutionRow(
            entrant.path,
            entrant.name,
            entrant.role,
            standing,
            verdict,
            entrant.limits,
            cells,
            expected,
            doubt=doubt,
            suspected=seen if doubt else None,
            points=sum(each.points for each in passed) if self.subtasks else None,
            subtasks=frozenset(each.name for each in passed),
            due_points=entrant.due_points,
            due_subtasks=entrant.due_subtasks,
        )

    def slowest(self, tests: Sequence[Test], names: Sequence[str]) -> Slowest | None:
        runs = (
            Slowest(solver.path, name, run.seconds, solver.limits.seconds)
            for solver in with_role(self.entrants, Role.CORRECT)
            for test, name in zip(tests, names, strict=True)
            if (run := self.matrix.get(solver, test))
        )
        return max(runs, key=lambda each: each.seconds / each.limit, default=None)

    def _cell(self, entrant: Entrant, test: Test) -> Judgement | None:
        plain = self.matrix.get(entrant, test)
        if plain and plain.verdict is Verdict.AC:
            for build in self.matrix.sanitized_builds(entrant):
                if (run := self.matrix.get(build, test)) and is_clear_failure(run):
                    return replace(run, seconds=plain.seconds)
        return plain

    def _standing(
        self, entrant: Entrant, tests: Sequence[Test], cells: Sequence[Judgement | None]
    ) -> tuple[Standing, Verdict]:
        if failure := self.first_failure(entrant, tests):
            is_plain = self.matrix.first_failure(entrant, tests) is not None
            return Standing.FAILS if is_plain else Standing.SANITIZER_ONLY, failure[1]
        if near := [cell.verdict for cell in cells if cell and cell.verdict is not Verdict.AC]:
            return Standing.FLAKY if Verdict.FLAKY in near else Standing.NEAR_LIMIT, near[0]
        is_wrong = entrant.role is Role.KNOWN_WRONG
        return Standing.SURVIVES if is_wrong else Standing.PASSES, Verdict.AC


def _untouched_bounds(problem: Problem, tests: Sequence[Test]) -> tuple[str, ...]:
    untouched = []
    for name in dict.fromkeys(test.subtask for test in tests if test.subtask) or [""]:
        if description := description_within(problem, name):
            touched = {bound for test in tests if test.subtask == name for bound in test.bounds}
            place = f" in {name}" if name else ""
            untouched += [b + place for b in all_bounds(description) if b not in touched]
    return tuple(untouched)


def doubt_about(context: Context, drawn: Iterable[Test]) -> Doubt | None:
    """A test that may be illegal would fail a right solution."""
    for test in drawn if context.assignment.draft else ():
        grounds = input_grounds(context, Case(test.input)) or Grounds(is_from_other_source=True)
        if doubt := decide(Verdict.WA, grounds, Tried())[1]:
            return replace(doubt, keys=())
    return None


def suite_report(
    command: str,
    context: Context,
    measure: Measure,
    tests: Sequence[Test],
    names: Sequence[str],
    path: Path,
    started: float,
) -> SuiteReport:
    """The part that `export` and `score` share."""
    solutions = tuple(measure.row(entrant, tests) for entrant in measure.entrants)
    for row in solutions:
        if row.role is Role.CORRECT and row.verdict.kind is Verdict.TLE:
            context.progress.notice(f"{row.name} is listed as correct, but gets {row.verdict}.")
    kinds = {} if context.problem.is_dialogue else {test: test.kind for test in tests}
    rows = tuple(
        TestRow(
            name,
            test.origin,
            test.purpose,
            test.size,
            kinds.get(test, ""),
            test.subtask,
            test.counts_in,
        )
        for test, name in zip(tests, names, strict=True)
    )
    seconds = time.monotonic() - started
    return SuiteReport(
        command,
        context.assignment,
        context.settings.seed,
        seconds,
        rows,
        solutions,
        path,
        measure.subtasks,
        untouched_bounds=_untouched_bounds(context.problem, tests),
        answers=dict(Counter(kinds.values()).most_common()),
        slowest=measure.slowest(tests, names),
        notices=tuple(context.progress.notices),
    )
