"""A job in a form that another machine can take up.

Paths and plain values are sent as they are. A description and its functions cannot be pickled, so
the worker loads them itself: from its own installed problem, or from a copy of the problem file.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from stress.assignment import Assignment, Command
from stress.compare import parse_checker
from stress.confirm.bench import Job
from stress.load import installed
from stress.load.resolve import Amendments, resolve
from stress.problem import Problem
from stress.run import Language

Move = Callable[[Path], Path]

_FUNCTIONS = ("reference", "reference_fits", "checker", "trace")
_INCLUDE_FLAG = re.compile(r"(^|\0)(-(?:I|isystem|iquote)\0?)(/[^\0]*)")


@dataclass(frozen=True)
class PortableJob:
    #: Without the problem's Python objects.
    job: Job
    #: The fields of the problem that were taken out.
    missing: tuple[str, ...]
    #: Where they come from: an installed problem's name or a problem file.
    origin: str | Path | None

    @classmethod
    def of(cls, job: Job) -> Self:
        problem = job.assignment.problem
        missing = [name for name in _FUNCTIONS if callable(getattr(problem, name))]
        missing += ["input"] if problem.input is not None else []
        blanks = {name: getattr(Problem(None), name) for name in missing}
        assignment = replace(job.assignment, problem=replace(problem, **blanks))
        origin = _origin(job.assignment.words[0]) if missing else None
        return cls(replace(job, assignment=assignment), tuple(missing), origin)

    def sources(self) -> Iterator[Path]:
        """Every program that a bench may start by itself, and the problem file."""
        assignment = self.job.assignment
        problem = assignment.problem
        commands = filter(None, (assignment.generator, *assignment.validators))
        checker = parse_checker(str(problem.checker)).path
        yield from (command.source for command in commands)
        yield from map(Path, problem.solvers)
        yield from (p for p in (self.origin, problem.reference, checker) if isinstance(p, Path))

    def settle(self, move: Move) -> Job:
        """The job on this machine, where `move` finds the copy of a client's path."""
        assignment = _moved_assignment(self.job.assignment, move)
        if self.origin is not None:
            word = str(move(self.origin)) if isinstance(self.origin, Path) else self.origin
            loaded = resolve(word, Amendments()).problem
            restored = {name: getattr(loaded, name) for name in self.missing}
            assignment = replace(assignment, problem=replace(assignment.problem, **restored))
        languages = tuple(_moved_language(each, move) for each in self.job.toolchain.languages)
        toolchain = replace(self.job.toolchain, languages=languages)
        return replace(self.job, assignment=assignment, toolchain=toolchain)


def _origin(word: str) -> str | Path:
    if installed.is_installed(word):
        return word
    return Path(word if Path(word).is_file() else f"{word}.py").absolute()


def _moved_assignment(assignment: Assignment, move: Move) -> Assignment:
    def moved(command: Command) -> Command:
        return replace(command, source=move(command.source))

    problem = assignment.problem
    checker = parse_checker(str(problem.checker))
    return replace(
        assignment,
        problem=replace(
            problem,
            reference=move(problem.reference) if isinstance(problem.reference, Path) else None,
            solvers=[move(Path(solver)) for solver in problem.solvers],
            checker=str(replace(checker, path=checker.path and move(checker.path))),
        ),
        generator=assignment.generator and moved(assignment.generator),
        validators=tuple(map(moved, assignment.validators)),
    )


def _moved_language(language: Language, move: Move) -> Language:
    """The headers that a program uses travel with it, so include folders are mirrored too."""
    flags = _INCLUDE_FLAG.sub(
        lambda match: f"{match[1]}{match[2]}{move(Path(match[3]))}", "\0".join(language.flags)
    )
    return replace(
        language,
        include=tuple(str(move(Path(folder))) for folder in language.include),
        flags=tuple(flags.split("\0")) if flags else (),
    )
