"""The three values from which `stress gen` rebuilds an input."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from stress.describe.size import MAX, SMALL, Size

__all__ = ["MAX", "NO_FAMILY", "SMALL", "Family", "FamilyWord", "Recipe", "Size"]


class FamilyWord(NamedTuple):
    option: str
    #: With none, the option applies to every axis that has it.
    axis: str | None = None

    def __str__(self) -> str:
        return self.option if self.axis is None else f"{self.axis}={self.option}"


@dataclass(frozen=True)
class Family:
    """Written as its words joined by `+`, each bare or as `axis=option`."""

    words: tuple[FamilyWord, ...] = ()

    @classmethod
    def named(cls, option: str) -> Self:
        return cls((FamilyWord(option),))

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = (word.rpartition("=") for word in text.split("+") if text)
        return cls(tuple(FamilyWord(name, axis if sign else None) for axis, sign, name in parts))

    def with_option(self, axis: str, option: str) -> "Family":
        return Family((*(w for w in self.words if w.axis != axis), FamilyWord(option, axis)))

    def __str__(self) -> str:
        return "+".join(map(str, self.words))

    def __bool__(self) -> bool:
        return bool(self.words)


#: Each seed picks its own style.
NO_FAMILY = Family()
#: Whether the numbers that count nothing stay small, or reach their own bounds. A source that has
#: sizes but no description has only these families.
SMALL_VALUES, ANY_VALUES = Family.named("small-values"), Family.named("any-values")
#: A package's own tests, from the shortest. The seed is a test's place among them.
KNOWN = Family.named("own-tests")


@dataclass(frozen=True)
class Recipe:
    seed: int
    size: Size = SMALL
    family: Family = NO_FAMILY

    @classmethod
    def parse(cls, seed: int, size: str = "small", family: str = "") -> Self:
        return cls(seed, Size.parse(size), Family.parse(family))


@dataclass(frozen=True)
class Redrawn:
    """What a program prints for a recipe, if it is made to draw other numbers."""

    recipe: Recipe
    #: The site, the bounds and the value of each.
    draws: tuple[tuple[int, int, int, int], ...]


#: What a source needs to vary an input: the text where that has a description, or else its draws.
Parent = bytes | Recipe | Redrawn
