"""An input, where it came from, and its answer."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from stress.describe import Values
from stress.generate import KNOWN, Recipe, Redrawn

#: Up to here, any correct program is done in a moment.
SMALL_BYTES = 1_000
#: From here, starting a process costs little beside the case.
LARGE_BYTES = 100_000


class Author(StrEnum):
    """Who gave an answer. The values are those of the JSON key `expected_from`."""

    #: Users' programs compare with this older word.
    REFERENCE = "oracle"
    SOLVER = "solver"
    FILE = "file"


class Legality(StrEnum):
    """What says that an input is legal. The values are those of the JSON key `legality`."""

    DESCRIBED = "described"
    VALIDATED = "validated"
    GENERATED = "generated"
    DRAFTED = "drafted"
    GIVEN = "given"


@dataclass(frozen=True)
class Answer:
    text: bytes
    author: Author


@dataclass(frozen=True)
class Case:
    text: bytes
    #: The parsed text, where it is already at hand.
    values: Values | None = field(default=None, compare=False)
    #: Set only if it rebuilds this very text.
    recipe: Recipe | None = None
    #: None until a judge has been asked, and where nobody can answer.
    answer: Answer | None = None
    #: Where it was first seen: a family, a generator's seed or a file.
    origin: str = ""
    #: The file that holds it.
    path: Path | None = None
    #: The user supplied it.
    is_given: bool = field(default=False, kw_only=True)
    #: Set in place of `recipe` for a variation of what a program drew.
    redrawn: Redrawn | None = field(default=None, kw_only=True)

    @property
    def is_vouched_for(self) -> bool:
        """Whether it is the user's own, or one of a package's tests."""
        return self.is_given or bool(self.recipe and self.recipe.family == KNOWN)
