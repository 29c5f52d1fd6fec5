"""How large an input is to be, written as `small`, `max`, `100`, `..100` or `N=10,M=20`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from stress.describe.unknown import unknown
from stress.errors import DescriptionError

SMALL_SCALE = 8


@dataclass(frozen=True)
class Size:
    #: The cap on sides, lengths and vertices. None is no cap.
    scale: int | None = SMALL_SCALE
    #: Whether counts are drawn up to the cap, or stand at it.
    spread: bool = False
    #: The integers whose values are given.
    pins: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def up_to(cls, scale: int) -> Size:
        return cls(scale, spread=True)

    @classmethod
    def exactly(cls, counts: Mapping[str, int]) -> Size:
        return cls(spread=True, pins=dict(counts)) if counts else MAX

    @classmethod
    def parse(cls, text: str) -> Size:
        if text in ("small", "max"):
            return SMALL if text == "small" else MAX
        if scale := re.fullmatch(r"(\.\.)?([0-9]{1,30})", text):
            return cls(int(scale[2]), spread=bool(scale[1]))
        if "=" not in text:
            raise unknown("size", text, ("small", "max", "100", "..100", "N=10,M=20"))
        return cls.exactly(dict(map(_pin, text.split(","))))

    def __str__(self) -> str:
        if self.pins:
            return ",".join(f"{name}={value}" for name, value in self.pins.items())
        return {SMALL: "small", MAX: "max"}.get(self, f"{'..' * self.spread}{self.scale}")

    def __hash__(self) -> int:
        return hash((self.scale, self.spread, frozenset(self.pins.items())))


SMALL, MAX = Size.up_to(SMALL_SCALE), Size(None)


def _pin(text: str) -> tuple[str, int]:
    pin = re.fullmatch(r"\s*(.+?)\s*=\s*(-?[0-9]{1,100})\s*", text)
    if not pin:
        raise DescriptionError(f"a size is written like N=10,M=20, not like {text!r}")
    return pin[1], int(pin[2])
