"""A package's answers come from its first accepted submission, which may itself be the wrong one.

So where it disagrees with a solution, or fails, all the accepted submissions are asked.
"""

from contextlib import suppress
from pathlib import Path

from stress.errors import BrokenProgram, StressError
from stress.load import Package
from stress.run import Example, generous_limits
from stress.search.contestant import Contestant
from stress.search.context import Context


class Outvoted(StressError):
    """The search must start again, with the answers of `leader`."""

    def __init__(self, message: str, leader: Path) -> None:
        super().__init__(message)
        self.leader = leader


def cross_check(context: Context, contestant: Contestant) -> None:
    """Raise Outvoted if a wrong answer rests on a submission that most others contradict."""
    if (finding := contestant.finding) and finding.grounds.sides:
        require_majority(context, finding.input)


def require_majority(context: Context, text: bytes) -> None:
    sides = _ranked_sides(context, text)
    if sides and (first := Path(context.problem.solvers[0])) not in sides[0]:
        leader = sides[0][0]
        raise Outvoted(
            f"{first.name} does not agree with {_names(sides[0])}, "
            f"so {leader.name} gives the answers.",
            leader,
        )


def disagreeing_sides(context: Context, text: bytes) -> tuple[str, ...]:
    """Name the groups that agree with one another, unless the first submission has a majority."""
    sides = _ranked_sides(context, text)
    if len(sides) < 2:
        return ()
    leads = Path(context.problem.solvers[0]) in sides[0] and len(sides[0]) > len(sides[1])
    return () if leads else tuple(map(_names, sides))


def disagreeing_references(context: Context, text: bytes) -> tuple[str, ...]:
    """On a legal input, one of two references that disagree is wrong, and nothing says which."""
    first, others = context.problem.reference, context.assignment.other_references
    sides = _sides(context, [first, *others], text) if others and isinstance(first, Path) else []
    return tuple(map(_names, sides)) if len(sides) > 1 else ()


def _ranked_sides(context: Context, text: bytes) -> list[list[Path]]:
    problem = context.problem
    if not isinstance(context.assignment, Package) or problem.reference or problem.is_dialogue:
        return []
    return sorted(_sides(context, list(map(Path, problem.solvers)), text), key=len, reverse=True)


def _sides(context: Context, solvers: list[Path], text: bytes) -> list[list[Path]]:
    sides: dict[bytes, list[Path]] = {}
    for path in solvers:
        context.progress.status(f"asking {path.name}")
        if (output := _output(context, path, text)) is not None:
            alike = (each for each in sides if _agree(context, text, output, each))
            sides.setdefault(next(alike, output), []).append(path)
    return list(sides.values())


def _output(context: Context, solver: Path, text: bytes) -> bytes | None:
    """None for one that fails, or cannot be run here."""
    programs = context.judge.programs
    with suppress(StressError):
        program = programs.trusted(solver, "solver", [Example(text)])
        limits = generous_limits(2 * context.judge.limits(program).seconds)
        outcome = programs.runner(program, warm=False).run(text, limits)
        return None if outcome.failure else outcome.stdout
    return None


def _agree(context: Context, text: bytes, output: bytes, other: bytes) -> bool:
    """A checker may refuse an answer that is worse than the output, or not legal."""
    with suppress(BrokenProgram):
        return context.judge.checker.check(text, output, other) is None
    return False


def _names(side: list[Path]) -> str:
    return ", ".join(path.name for path in side)
