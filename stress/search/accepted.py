"""A package's accepted submissions vouch for a failure together.

One of them gives the answers, and may itself be wrong. A validator may also let through an input
that the statement forbids. Both show when they disagree, so all of them run on a failing input.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from stress.errors import BrokenProgram, StressError
from stress.inputs import LARGE_BYTES, Author, Case
from stress.judge import Judge, Judgement, accepted_seconds
from stress.load import Package
from stress.run import Example, Outcome, generous_limits
from stress.search.context import Context
from stress.verdict import Verdict

#: So many accepted submissions hardly share an overflow, or any other accident.
ENOUGH_WITNESSES = 3


@dataclass(frozen=True)
class Side:
    #: It is None for those that crash.
    output: bytes | None
    programs: list[Path]

    def __str__(self) -> str:
        names = ", ".join(path.name for path in self.programs)
        return f"{names} (no answer)" if self.output is None else names


class Outvoted(StressError):
    """The search must start again, with the answers of `leader`."""

    def __init__(self, message: str, leader: Path) -> None:
        super().__init__(message)
        self.leader = leader
        #: The part of its time that the search had not yet used.
        self.share_left = 1.0


#: By the hash of each input that was asked about.
_asked: WeakKeyDictionary[Judge, dict[int, list[Side]]] = WeakKeyDictionary()


def sides_on(judge: Judge, text: bytes) -> list[Side]:
    """Group the accepted submissions by their answers, with the largest group first."""
    assignment = judge.programs.job.assignment
    problem, asked = assignment.problem, _asked.setdefault(judge, {})
    if not isinstance(assignment, Package) or problem.reference or problem.is_dialogue:
        return []
    if hash(text) not in asked:
        sides = _sides(judge, list(map(Path, problem.solvers)), text)
        asked[hash(text)] = sorted(sides, key=lambda s: (s.output is None, -len(s.programs)))
    return asked[hash(text)]


def dispute(judge: Judge, text: bytes) -> tuple[str, ...]:
    """Name the sides, unless all give one answer."""
    sides = sides_on(judge, text)
    is_agreed = len(sides) < 2 and all(side.output is not None for side in sides)
    return () if is_agreed else tuple(map(str, sides))


def is_unanimous(judge: Judge, text: bytes, seen: Judgement) -> bool:
    """Tell whether so many agree with the expected answer that its author needs no examination."""
    is_solvers = seen.expected is not None and seen.expected.author is Author.SOLVER
    if not (is_solvers and judge.programs.job.assignment.may_be_disputed):
        return False
    sides = sides_on(judge, text) if seen.verdict is Verdict.WA else []
    return (
        len(sides) == 1 and len(sides[0].programs) >= ENOUGH_WITNESSES and not dispute(judge, text)
    )


def disagreeing_sides(judge: Judge, text: bytes) -> tuple[str, ...]:
    """Name those that answer differently, unless the one that is believed has a majority."""
    sides = [side for side in sides_on(judge, text) if side.output is not None]
    leads = len(sides) < 2 or (_has_majority(sides) and _first(judge) in sides[0].programs)
    return () if leads else tuple(map(str, sides))


def disagreeing_references(context: Context, text: bytes) -> tuple[str, ...]:
    """On a legal input, one of two references that disagree is wrong, and nothing says which."""
    first, others = context.problem.reference, context.assignment.other_references
    sides = (
        _sides(context.judge, [first, *others], text) if others and isinstance(first, Path) else []
    )
    sides = [side for side in sides if side.output is not None]
    return tuple(map(str, sides)) if len(sides) > 1 else ()


def is_with_majority(context: Context, case: Case, seen: Judgement) -> bool:
    """Tell whether an output was called wrong only because the reference is in the minority."""
    if seen.verdict is not Verdict.WA or case.is_vouched_for:
        return False
    output = require_majority(context, case.text)
    return output is not None and _agree(context.judge, case.text, seen.actual, output)


def require_majority(context: Context, text: bytes) -> bytes | None:
    """If most contradict the reference, raise Outvoted. After one vote, return their answer."""
    sides, judge = sides_on(context.judge, text), context.judge
    if not _has_majority(sides) or (first := _first(judge)) in sides[0].programs:
        return None
    message, leader = f"{first.name} does not agree with {sides[0]}", sides[0].programs[0]
    if "--ref" not in context.assignment.flags:
        raise Outvoted(f"{message}, so {leader.name} gives the answers.", leader)
    context.progress.notice(f"On some inputs {message}. To see one, add --ref {leader}.")
    return sides[0].output


def _has_majority(sides: Sequence[Side]) -> bool:
    counts = [len(side.programs) for side in sides if side.output is not None]
    return bool(counts) and counts[0] > max(counts[1:], default=0)


def _first(judge: Judge) -> Path:
    return Path(judge.programs.job.assignment.problem.solvers[0])


def _sides(judge: Judge, solvers: list[Path], text: bytes) -> list[Side]:
    """One that is too slow has no say, as this machine may be slower than the judge's."""
    sides: dict[bytes | None, list[Path]] = {}
    runs = {path: run for path in solvers if (run := _run(judge, path, text))}
    known = judge.programs.job.assignment.known_inputs
    for path, run in runs.items():
        if not run.failure:
            alike = (o for o in sides if o is not None and _agree(judge, text, run.stdout, o))
            sides.setdefault(next(alike, run.stdout), []).append(path)
        elif run.failure is not Verdict.TLE or all(each.failure for each in runs.values()):
            # One that crashes on the shortest test as well cannot be run here at all.
            usual = _run(judge, path, known[0].read_bytes()) if known else None
            if not (usual and usual.failure):
                sides.setdefault(None, []).append(path)
    return [Side(*each) for each in sides.items()]


def _run(judge: Judge, solver: Path, text: bytes) -> Outcome | None:
    programs = judge.programs
    with suppress(StressError):  # It cannot be built here.
        program = programs.trusted(solver, "solver", [Example(text)])
        limits = generous_limits(accepted_seconds(judge.limits(program), [text]))
        return programs.runner(program, warm=len(text) < LARGE_BYTES).run(text, limits)
    return None


def _agree(judge: Judge, text: bytes, output: bytes, other: bytes) -> bool:
    """A checker may refuse an answer that is worse than the output, or not legal."""
    with suppress(BrokenProgram):
        return output == other or judge.checker.check(text, output, other) is None
    return False
