"""A job in a form that another machine can take up, with its paths leading into a mirror."""

import io
import os
import pickle
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from stress.compare import parse_checker
from stress.job import Job
from stress.judge import trusted_programs
from stress.run import Language
from stress.workers import dumps_by_value

Move = Callable[[Path], Path]

_INCLUDE_FLAG = re.compile(r"(^|\0)(-(?:I|isystem|iquote)\0?)(/[^\0]*)")


def sources_of(job: Job) -> list[Path]:
    """Every program that a worker may start by itself, and the problem file."""
    assignment = job.assignment
    home = [assignment.home] if assignment.home and assignment.home.suffix == ".py" else []
    return [*trusted_programs(assignment), *map(Path, assignment.problem.solvers), *home]


def pack_job(job: Job, files: Collection[Path]) -> bytes:
    """Paths to the files that travel with it, and to their folders, are left to be moved."""
    moving = {path for file in files for path in (file, *file.parents)}

    def name_of(each: object) -> str | None:
        is_moving = isinstance(each, Path) and Path(os.path.normpath(each)) in moving
        return str(each) if is_moving else None

    return dumps_by_value(
        Job(replace(job.assignment, tests=None), job.toolchain, job.warm, job.sanitize), name_of
    )


def unpack_job(data: bytes, move: Move) -> Job:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Path:
            return move(Path(name))

    job: Job = Unpickler(io.BytesIO(data)).load()
    problem = job.assignment.problem
    if isinstance(problem.checker, str) and (checker := parse_checker(problem.checker)).path:
        problem = replace(problem, checker=str(replace(checker, path=move(checker.path))))
    if isinstance(problem.interactor, str) and (spec := parse_checker(problem.interactor)).path:
        problem = replace(problem, interactor=str(replace(spec, path=move(spec.path))))
    languages = tuple(_moved_language(each, move) for each in job.toolchain.languages)
    return replace(
        job,
        assignment=replace(job.assignment, problem=problem),
        toolchain=replace(job.toolchain, languages=languages),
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
