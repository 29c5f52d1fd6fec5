"""The solutions that a suite is measured against."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from stress.errors import StressError
from stress.export.measure.names import distinct_names
from stress.export.report import Role
from stress.limits import Limits
from stress.problem import Problem
from stress.run import Program, build_anywhere
from stress.search import Context
from stress.verdict import Verdict


@dataclass(frozen=True)
class Entrant:
    program: Program
    #: Its file's name, with as many folders as tell it from the others.
    name: str
    role: Role
    limits: Limits
    expected: Verdict | None = None
    #: The points that the problem states for it, and the subtasks if it names them.
    due_points: float | None = None
    due_subtasks: frozenset[str] | None = None

    @property
    def path(self) -> Path:
        return self.program.source

    @property
    def is_known_slow(self) -> bool:
        return self.expected is not None and self.expected.kind is Verdict.TLE


def enter_all(context: Context, given: Sequence[Path]) -> list[Entrant]:
    """The problem's own solutions are skipped, by name, where this machine cannot build them."""
    problem = context.problem
    dues = {Path(path): _due(problem, due) for path, due in problem.partial.items()}
    full = sum(subtask.points for subtask in problem.subtasks)
    own: dict[Path, tuple[Role, Verdict | None]] = {
        **{Path(path): (Role.CORRECT, None) for path in problem.solvers},
        **{p: (Role.KNOWN_WRONG if due[0] < full else Role.GIVEN, None) for p, due in dues.items()},
        **{Path(path): (Role.KNOWN_WRONG, Verdict(earns)) for path, earns in problem.wrong.items()},
    }
    known = {path.resolve() for path in own}
    others = {path.resolve(): path for path in given if path.resolve() not in known}
    roles = own | dict.fromkeys(others.values(), (Role.GIVEN, None))
    entrants, names = [], distinct_names(roles)
    for done, (path, (role, expected)) in enumerate(roles.items()):
        context.progress.advance("building", done, len(roles))
        try:
            program = context.judge.adapted(build_anywhere(path, context.job.toolchain), ())
        except StressError as error:
            if role is Role.GIVEN or path in dues or not path.exists():
                raise StressError(f"{path} cannot be run: {error}") from None
            lines = str(error).strip().splitlines()
            reason = next((line for line in lines if "error" in line.lower()), lines[0])
            context.progress.notice(f"{names[path]} was skipped: {reason}")
            continue
        limits, due = context.judge.limits(program), dues.get(path, (None, None))
        entrants.append(Entrant(program, names[path], role, limits, expected, *due))
    return entrants


def _due(problem: Problem, due: float | Collection[str]) -> tuple[float, frozenset[str] | None]:
    if isinstance(due, Collection):
        return sum(each.points for each in problem.subtasks if each.name in due), frozenset(due)
    return due, None


def with_role(entrants: Sequence[Entrant], *roles: Role) -> list[Entrant]:
    return [entrant for entrant in entrants if entrant.role in roles]
