"""Turns PROBLEM and the flags that replace or amend it into an Assignment."""

import re
import shlex
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from stress.assignment import Assignment, Command
from stress.errors import StressError
from stress.limits import Limits
from stress.load import installed
from stress.load.anchoring import anchored, anchored_checker, anchored_interactor
from stress.load.archives.names import archived
from stress.load.drafts import judged_by, load_draft, with_draft
from stress.load.model_written import is_model_written, with_its_samples
from stress.load.package.checktestdata import runnable
from stress.load.package.known import with_own_draft
from stress.load.package.model import Package
from stress.load.package.opening import description_of, is_package, load_package
from stress.load.problem_file import is_problem_file, load_problem_file
from stress.load.received import is_received, load_received, sent_with
from stress.problem import Problem
from stress.save import input_files
from stress.shell import split_command

if TYPE_CHECKING:
    from stress.draft import Draft

Named = str | Problem | Assignment


@dataclass(frozen=True)
class Amendments:
    """Each field is the command-line flag of the same name."""

    gen: str | None = None
    ref: list[Path] | None = None
    validator: str | None = None
    statement: Path | None = None
    samples: Path | None = None
    name: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    checker: str | None = None
    interactor: str | None = None
    passes: int | None = None

    def as_flags(self) -> tuple[str, ...]:
        given = (
            (name, value)
            for name, values in vars(self).items()
            for value in (values if isinstance(values, list) else [values])
            if value is not None
        )
        return tuple(
            w for name, value in given for w in (f"--{name.replace('_', '-')}", str(value))
        )


def split_words(words: Sequence[Named], amendments: Amendments) -> tuple[Named | None, list[Path]]:
    """PROBLEM, if the first word is one, and the files that follow."""
    first = words[0] if words else None
    if isinstance(first, str) and not _is_problem(first, amendments):
        first = None
    files = words[first is not None :]
    if not all(isinstance(word, str) for word in files):
        raise StressError("the problem must come before the solutions")
    return first, [Path(str(word)) for word in files]


def found_code(word: Named | None, may_be_a_solution: bool) -> Path | None:
    """The problem file that `word` leads to, unless its place shows that the user meant it so."""
    if not isinstance(word, str):
        return None
    if is_package(path := _archived(word) or Path(word)):
        return description_of(path)
    for file in filter(is_model_written, (path, Path(f"{path}.py"))):
        return file
    return path if may_be_a_solution and is_problem_file(path) else None


def resolve(
    word: Named | None,
    amendments: Amendments,
    is_wide: bool = False,
    to_shrink: Path | None = None,
    validator_draws: Callable[[Assignment], bool] = lambda assignment: False,
    cases: Path | None = None,
    kept: Collection[str] = (),
    layouts: Collection[str] = (),
) -> Assignment:
    """`is_wide`, `kept` and `layouts` are for a draft, also made of a file `to_shrink`."""
    flags = amendments.as_flags()
    folder = Path(word) if isinstance(word, str) and is_received(Path(word)) else None
    if folder:
        assignment = load_received(folder)
        # With no reference to search by, its samples are only run, and need no draft.
        if amendments.samples is None and (amendments.ref or amendments.statement):
            amendments = replace(amendments, samples=assignment.tests)
    else:
        assignment = _unnamed(amendments) if word is None else _named(word)
    if amendments.validator:
        validator = runnable(command_of(amendments.validator, "--validator"))
        assignment = replace(assignment, validators=(*assignment.validators, validator))
    drafted = partial(load_draft, is_wide=is_wide, kept=kept, layouts=layouts)
    assignment = _with_inputs(assignment, amendments, to_shrink, validator_draws, drafted)
    if isinstance(assignment, Package) and not to_shrink:
        assignment = with_own_draft(assignment, drafted)
    if sent := amendments.samples and sent_with(amendments.samples):
        assignment = replace(assignment, judges_files=(*assignment.judges_files, *sent.files))
    problem, limits = assignment.problem, assignment.limits
    if amendments.ref:
        reference, *others = dict.fromkeys(_existing(each, "--ref") for each in amendments.ref)
        assignment = replace(assignment, other_references=tuple(others))
        problem = replace(problem, reference=reference, reference_fits=None)
    if amendments.checker is not None:
        problem = replace(problem, checker=anchored_checker(amendments.checker, Path.cwd()))
        remarks = assignment.remarks and replace(
            assignment.remarks, checker=None, several_answers=None
        )
        assignment = replace(assignment, checker_arguments=(), remarks=remarks)
    if amendments.interactor is not None:
        interactor = anchored_interactor(amendments.interactor, Path.cwd())
        problem = replace(problem, interactor=interactor)
    if amendments.passes is not None:
        problem = replace(problem, passes=amendments.passes)
    for tests in filter(None, (folder, amendments.samples, cases)):
        sent = sent_with(tests)
        is_dialogue = sent.is_interactive if sent else any(tests.rglob("*.interaction"))
        if is_dialogue and not problem.is_dialogue:
            raise StressError(f"the problem of {tests} is interactive: add --interactor")
        if sent and word is None:
            limits = Limits(sent.seconds or limits.seconds, sent.megabytes or limits.megabytes)
    if amendments.time_limit is not None:
        limits = replace(limits, seconds=amendments.time_limit, time_is_final=True)
    if amendments.memory_limit is not None:
        limits = replace(limits, megabytes=amendments.memory_limit, memory_is_final=True)
    return replace(
        assignment,
        problem=replace(problem, name=_folder_name(amendments.name or problem.name)),
        limits=limits,
        flags=flags,
        can_rebuild=not (assignment.draft and (is_wide or to_shrink or kept)),
        home=None if amendments.name else assignment.home,
    )


def _with_inputs(
    assignment: Assignment,
    amendments: Amendments,
    to_shrink: Path | None,
    validator_draws: Callable[[Assignment], bool],
    drafted: Callable[[Path | None, Path | None, Path | None], "Draft"],
) -> Assignment:
    """From the first of: --gen, its own description or generators, a validator, a draft."""
    statement, samples = amendments.statement, amendments.samples
    if amendments.gen is not None:
        assignment = replace(assignment, generator=command_of(amendments.gen, "--gen"))
    if to_shrink:
        is_drafted = not assignment.validators
    else:
        is_drafted = bool(statement or samples) and not (
            assignment.generator or assignment.generators or validator_draws(assignment)
        )
    if is_drafted and assignment.problem.input is None:
        if statement and not samples and assignment.problem.samples:
            samples = Path(assignment.problem.samples)
        return with_draft(assignment, drafted(statement, samples, to_shrink))
    if statement:
        assignment = judged_by(assignment, statement)
    if samples is None:
        return assignment
    return replace(
        assignment, problem=replace(assignment.problem, samples=_existing(samples, "--samples"))
    )


def assignment_of(problem: Problem, word: str) -> Assignment:
    limits = Limits(problem.time_limit, problem.memory_limit, not problem.time_allowance)
    return Assignment(problem, limits, (word,))


def assignment_of_named(problem: Problem, folder: Path, rerun: str = "") -> Assignment:
    """For a Problem that is in no file of its own. Its relative paths start from `folder`."""
    if not problem.name:
        raise StressError("give the Problem a name: it names its folder of saved cases")
    return replace(
        assignment_of(anchored(problem, folder, problem.name), problem.name), rerun=rerun
    )


def is_known_name(word: str) -> bool:
    """Whether it names a built-in problem, or one in the user's archives."""
    return installed.is_installed(word) or archived(word) is not None


def _archived(word: str) -> Path | None:
    """A built-in problem comes first, and so does the user's own package or problem file."""
    path = Path(word)
    is_own = is_package(path) or is_received(path) or is_problem_file(Path(f"{word}.py"))
    return None if is_own or installed.is_installed(word) else archived(word)


def _is_problem(word: str, amendments: Amendments) -> bool:
    path = Path(word)
    if is_package(path) or is_received(path):
        return True
    if path.is_file():
        # A built executable called `fire` does not hide the problem, unless flags describe one.
        return is_problem_file(path) or (amendments.gen is None and is_known_name(word))
    has_programs = any(
        (
            amendments.gen,
            amendments.ref,
            amendments.validator,
            amendments.statement,
            amendments.samples,
            amendments.interactor,
        )
    )
    if is_known_name(word):
        return True
    if path.is_dir():
        # Beside such flags, a folder may hold tests or a solution.
        is_solution = has_programs or (path / "Cargo.toml").is_file()
        return is_problem_file(Path(f"{path}.py")) or not is_solution
    return not (path.suffix and has_programs)


def _named(word: Named) -> Assignment:
    if not isinstance(word, str):
        return assignment_of_named(word, Path()) if isinstance(word, Problem) else word
    if folder := _archived(word):
        return replace(load_package(folder), words=(word,))
    path = Path(word)
    if not is_package(path) and (problem := installed.find(word)):
        return assignment_of(problem, word)
    if is_package(path) or (path.is_dir() and not is_problem_file(Path(f"{path}.py"))):
        return load_package(path)
    if path.is_file():
        assignment = replace(assignment_of(load_problem_file(path), word), home=path.absolute())
        return with_its_samples(assignment, path) if is_model_written(path) else assignment
    if Path(f"{path}.py").is_file():
        return _named(f"{path}.py")
    raise StressError(f"{word}: no such file") if path.suffix else installed.unknown(word)


def _unnamed(amendments: Amendments) -> Assignment:
    """Named after the source of its inputs, so that two problems' saved cases stay apart."""
    if amendments.gen is not None:
        source = command_of(amendments.gen, "--gen").source
    elif amendments.validator:
        source = command_of(amendments.validator, "--validator").source
    else:
        source = (
            amendments.statement or amendments.samples or (amendments.ref or [Path("cases")])[0]
        ).absolute()
    if source.parent.name == ".cph":  # Its name ends in a hash that changes when it is moved.
        source = source.parents[1] / source.stem.lstrip(".")
    name = f"{source.resolve().parent.name}-{source.stem.replace('*', '')}"
    return Assignment(Problem(None, name=name), Limits(), ())


def command_of(text: str, flag: str) -> Command:
    if Path(text).is_file():
        return Command(Path(text).absolute())
    try:
        source, *arguments = split_command(text)
    except ValueError:
        raise StressError(f"{flag} {text}: no such file") from None
    if not Path(source).exists() and any(Path(word).is_file() for word in arguments[:1]):
        raise StressError(f"{flag} takes the source file itself: {flag} {shlex.join(arguments)!r}")
    return Command(_existing(Path(source), flag), tuple(arguments))


def _existing(path: Path, flag: str) -> Path:
    if not input_files(path):
        raise StressError(f"{flag} {path}: no such file")
    return path.absolute()


def _folder_name(name: str) -> str:
    return re.sub(r"[/\\\x00-\x1f]", "-", name).lstrip(".-") or "problem"
