"""A problem as the engine sees it, whether it came from a module, a package folder or flags."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stress.limits import Limits
from stress.problem import Problem
from stress.shell import join_command

if TYPE_CHECKING:
    from stress.draft import Draft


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
    #: Each says what a package has that cannot be used here, or is empty. Without its validators,
    #: no input is known to be legal. Without the others, a pass proves too little.
    skipped_validators: str = ""
    skipped_generators: str = ""
    absent_tests: str = ""
    #: The limit, checker and language flags that a command needs to judge in the same way.
    flags: tuple[str, ...] = ()
    #: The user's problem file or package, unless `--name` chose the folder in the store.
    home: Path | None = None
    #: Where the description is drafted, and so only a guess.
    draft: "Draft | None" = None

    def command(self, name: str, *arguments: object, judging: bool = True) -> str:
        """A shell command about the same problem."""
        words = [*self.words, *map(_word, arguments), *(self.flags if judging else ())]
        return join_command(["stress", name, *words])


def _word(argument: object) -> str:
    text = str(argument)
    return f"./{text}" if isinstance(argument, Path) and text.startswith("-") else text
