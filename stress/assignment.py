"""A problem as the engine sees it, whether it came from a module, a package folder or flags."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stress.limits import MOST_TIME_FACTOR, Limits
from stress.problem import Problem
from stress.shell import join_command

if TYPE_CHECKING:
    from stress.draft import Draft, Remarks, Sample


@dataclass(frozen=True)
class Command:
    """A program's source file and its arguments."""

    source: Path
    arguments: tuple[str, ...] = ()
    #: For a package's validator, the arguments of its other test groups. Any one may accept.
    alternatives: tuple[tuple[str, ...], ...] = ()
    #: A package's validator accepts only with 42.
    is_strict: bool = False


@dataclass(frozen=True)
class Assignment:
    """Every path in it is absolute, and `problem.name` names its folder in the store."""

    problem: Problem
    limits: Limits
    #: The words that stand for PROBLEM on a command line.
    words: tuple[str, ...]
    #: Makes the inputs, in place of the description.
    generator: Command | None = None
    #: A package's own commands, which make the inputs where nothing else does.
    generators: tuple[Command, ...] = ()
    #: Programs that must all accept an input, by exiting with 0 or 42.
    validators: tuple[Command, ...] = ()
    #: A package's own flags for its checker.
    checker_arguments: tuple[str, ...] = ()
    #: A package's own tests.
    tests: Path | None = None
    #: The inputs of its samples and tests, from the shortest. It is None for any other problem.
    known_inputs: tuple[Path, ...] | None = None
    #: False where its tests and generators are not a jury's, and may all be small.
    is_jurys: bool = True
    #: The file of a package's statement, in LaTeX or Markdown.
    statement: Path | None = None
    #: Each says what a package has that cannot be used here, or is empty. Without its validators,
    #: no input is known to be legal. Without the others, a pass proves too little.
    skipped_validators: str = ""
    skipped_generators: str = ""
    absent_tests: str = ""
    #: The package states no time limit, and none could be measured.
    is_time_guessed: bool = False
    #: The package's time limit is meant for Python on PyPy.
    wants_pypy: bool = False
    #: Patterns for the names of the files that the judge uses in place of the standard streams.
    judges_files: tuple[str, ...] = ()
    #: The flags that a command needs to mean the same problem, and to run programs in the same way.
    flags: tuple[str, ...] = ()
    run_flags: tuple[str, ...] = ()
    #: False where `stress gen` would draw from another draft.
    can_rebuild: bool = True
    #: No command can name a Problem that is in no file. This one replays its cases, or is empty.
    rerun: str | None = None
    #: The user's problem file or package, unless `--name` chose the folder in the store.
    home: Path | None = None
    #: Where the description is drafted, and so only a guess.
    draft: "Draft | None" = None
    #: What a statement says of judging. It holds whatever makes the inputs.
    remarks: "Remarks | None" = None
    #: More programs whose answers are right, from a repeated `--ref`.
    other_references: tuple[Path, ...] = ()
    #: A model wrote the problem file, which then lists the statement's samples.
    is_model_written: bool = False
    samples: "tuple[Sample, ...]" = ()

    @property
    def may_be_disputed(self) -> bool:
        """Whether only a package's validators, or a draft, vouch for its new inputs."""
        has_source = self.generator or (self.problem.input and not self.draft)
        return (
            self.known_inputs is not None and bool(self.validators or self.draft) and not has_source
        )

    @property
    def has_generous_limit(self) -> bool:
        """Whether the time limit is a guess as high as real ones go, and so needs no margin."""
        return self.is_time_guessed and self.limits.seconds >= MOST_TIME_FACTOR * Limits.seconds

    def is_accepted(self, solution: Path) -> bool:
        """Tell whether it is one of the problem's own right solutions."""
        return solution.absolute() in map(Path, self.problem.solvers)

    @property
    def several_answers(self) -> str:
        """The statement's sentence that allows several answers, where no checker was given."""
        return (self.remarks and self.remarks.several_answers) or ""

    def command(self, name: str, *arguments: object) -> str:
        """Return a shell command about the same problem, or "" if there is none."""
        if self.rerun is not None:
            return self.rerun if name == "replay" else ""
        flags = self.flags if name == "gen" else (*self.flags, *self.run_flags)
        return join_command(["stress", name, *self.words, *map(_word, arguments), *flags])


def _word(argument: object) -> str:
    text = str(argument)
    return f"./{text}" if isinstance(argument, Path) and text.startswith("-") else text
