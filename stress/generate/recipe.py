"""The three values from which `stress gen` rebuilds an input."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    seed: int
    size: str = "small"
    family: str = ""
