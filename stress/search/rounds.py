"""`fuzz` may take more than one search: with another reference, or beyond a draft's guesses."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from stress.assignment import Assignment
from stress.search.accepted import Outvoted
from stress.search.context import DEFAULT_SECONDS, Context, Settings
from stress.search.drafted import UnusableDraft, merged
from stress.search.fuzzing import fuzz
from stress.search.results import Report

#: The part of the budget that is spent within a draft's guesses.
NARROW_SHARE = 2 / 3
#: A search that starts again gets the time that is left, and at least this part of the whole.
LEAST_SHARE = 1 / 3

Opener = Callable[[Assignment], AbstractContextManager[Context]]


def fuzz_in_rounds(
    opened: Opener,
    assignment: Assignment,
    wide: Assignment,
    solutions: Sequence[Path],
    saved_first: bool = True,
) -> Report:
    """`wide` is the same problem with its draft's guesses dropped."""

    def searched(
        assignment: Assignment, paths: Sequence[Path], share: float = 1, seed: int | None = None
    ) -> Report:
        with opened(assignment) as context:
            settings = _part_of(context.settings, share, seed)
            try:
                return fuzz(replace(context, settings=settings), paths, saved_first)
            except Outvoted as outvoted:
                context.progress.notice(str(outvoted))
                assignment = _answered_by(assignment, outvoted.leader)
                share *= max(outvoted.share_left, LEAST_SHARE)
        return searched(assignment, paths, share, settings.seed)

    draft = assignment.draft
    if not draft or not wide.draft or wide.draft.description == draft.description:
        return searched(assignment, solutions)
    narrow = replace(assignment, draft=replace(draft, has_wider=True))
    report = searched(narrow, solutions, NARROW_SHARE)
    passed = [each.solution for each in report.results if not (each.failure or each.error)]
    if report.interrupted or not passed:
        return report
    try:
        return merged(report, searched(wide, passed, 1 - NARROW_SHARE, report.seed))
    except UnusableDraft:
        return report


def _answered_by(assignment: Assignment, leader: Path) -> Assignment:
    """The commands in the report then carry --ref."""
    solvers = sorted(assignment.problem.solvers, key=lambda path: Path(path) != leader)
    problem = replace(assignment.problem, solvers=solvers)
    return replace(assignment, problem=problem, flags=(*assignment.flags, "--ref", str(leader)))


def _part_of(settings: Settings, share: float, seed: int | None) -> Settings:
    seconds = settings.seconds or (None if settings.count else DEFAULT_SECONDS)
    return replace(
        settings,
        seed=settings.seed if seed is None else seed,
        seconds=seconds and seconds * share,
        count=settings.count and max(1, round(settings.count * share)),
    )
