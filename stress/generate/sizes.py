"""Sizes as users write them: `small`, `max`, `100`, `..100` or `N=10,M=20`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from stress.describe import Format
from stress.describe.demands import first_true
from stress.describe.drawing import SMALL, Size
from stress.errors import DescriptionError
from stress.generate.suggestions import unknown


@lru_cache(maxsize=1024)
def parse_size(fmt: Format, text: str) -> Size:
    if text == "small":
        return Size()
    if text == "max":
        return Size(None, spread=False)
    if scale := re.fullmatch(r"(\.\.)?([0-9]{1,30})", text):
        if not scale[1] and int(scale[2]) >= largest_scale(fmt):
            return parse_size(fmt, "max")
        return Size(int(scale[2]), spread=bool(scale[1]))
    if "=" not in text:
        raise unknown("size", text, ("small", "max", "100", "..100", "N=10,M=20"))
    pins = dict(map(_pin, text.split(",")))
    _check(fmt, pins)
    counts = [pins[name] for block in fmt.blocks for name in block.counts if name in pins]
    return Size(max([SMALL, *counts]), spread=True, pins=pins)


def size_text(counts: Mapping[str, int]) -> str:
    """The size that has exactly these counts."""
    return ",".join(f"{name}={value}" for name, value in counts.items()) or "max"


def _pin(text: str) -> tuple[str, int]:
    pin = re.fullmatch(r"\s*(.+?)\s*=\s*(-?[0-9]{1,100})\s*", text)
    if not pin:
        raise DescriptionError(f"a size is written like N=10,M=20, so {text!r} has no place in it")
    return pin[1], int(pin[2])


def _check(fmt: Format, pins: Mapping[str, int]) -> None:
    integers = {integer.name: integer for block in fmt.blocks for integer in block.integers}
    for name, value in pins.items():
        if name not in integers:
            raise unknown("field", name, integers)
        for demand in integers[name].own_demands():
            demand.insist({name: value})
    for block in fmt.blocks:
        block.solver.spans(dict(pins))


@lru_cache(maxsize=64)
def largest_scale(fmt: Format) -> int:
    """The number from which a size is the same as `max`."""
    greatest = [
        (block, name, block.solver.span(name, {})[1])
        for block in fmt.blocks
        for name in block.counts
    ]

    def reaches_all(scale: int) -> bool:
        return all(block.count_caps(scale)[name] >= most for block, name, most in greatest)

    return max(1, first_true(reaches_all, max((most for *_, most in greatest), default=1)))
