"""The numbers and words that a program's source spells out, in any language."""

import re
from collections.abc import Iterator

_NUMBER = re.compile(
    r"(?<![\w.])(?:0x(?P<hex>[0-9a-f]{1,16})|(?P<digits>\d[\d_']{0,24})(?:e(?P<zeros>\d\d?))?)"
    r"(?:[uln]*|_?[ui](?:32|64|128))(?:\s*(?P<operator><<|\*\*)\s*(?P<power>\d\d?)[uln]*)?"
    r"(?:\)?\s*(?P<sign>[-+])\s*(?P<added>\d{1,3})[uln]*)?(?![\w.])",
    re.IGNORECASE,
)
_INDEX = re.compile(r"(?<=[\w\]])\[[\d +]*\]")
_WORD = re.compile(r"""(["'])([^\s"'\\%{}]{1,30})\1""")


def numbers_in(source: str) -> Iterator[int]:
    """With the likes of `1e9 + 7`, `(1 << 61) - 1` and `10 ** 6` worked out, and their parts."""
    return (number for found in _NUMBER.finditer(source) for number in _steps(found))


def constants_in(source: str) -> list[int]:
    """Return the numbers without their parts, and without the sizes of arrays."""
    return [[*_steps(found)][-1] for found in _NUMBER.finditer(_INDEX.sub("", source))]


def _steps(found: re.Match[str]) -> Iterator[int]:
    number = int(found["hex"], 16) if found["hex"] else int(re.sub("[_']", "", found["digits"]))
    yield (number := number * 10 ** int(found["zeros"] or 0))
    if found["operator"]:
        power = int(found["power"])
        yield (number := number << power if found["operator"] == "<<" else number**power)
    if found["added"]:
        yield from (int(found["added"]), number + int(found["sign"] + found["added"]))


def words_in(source: str) -> Iterator[str]:
    return (found[2] for found in _WORD.finditer(source))
