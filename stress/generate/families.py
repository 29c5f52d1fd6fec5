"""Families as users write them: options joined by `+`, each bare or as `axis=option`."""

from functools import lru_cache

from stress.describe import Format
from stress.describe.drawing import Family
from stress.describe.field import Axes, Options
from stress.generate.suggestions import unknown

_OWN = "family"
_PLAIN = "uniform"
# A problem's own families come early, but after the generic entries that find the most.
_FIRST_OWN_PLACE = 3


def axes(fmt: Format) -> Axes:
    """The options of each axis. The problem's own families are the axis `family`."""
    own: Axes = {_OWN: tuple(fmt.families)} if fmt.families else {}
    return own | fmt.block.axes()


def parse_family(fmt: Format, text: str) -> Family:
    return _parse(fmt, text, tuple(fmt.families.values()))


@lru_cache(maxsize=4096)
def _parse(fmt: Format, text: str, _own_families: object) -> Family:
    words = text.split("+") if text else []
    known = axes(fmt) if words else {}
    options: Options = {}
    # An option that names its axis wins over a bare word, whichever comes first.
    for word in sorted(words, key=lambda word: "=" in word):
        if word != _PLAIN:
            options |= _meaning(word, known)
    function = fmt.families.get(options.pop(_OWN, ""))
    block = fmt.block_for(function, skip=1) if function else None
    return Family(options, _PLAIN in words, block, function)


def _meaning(word: str, known: Axes) -> Options:
    """A bare word is the problem's own family of that name, or else applies wherever it can."""
    axis, named, option = word.rpartition("=")
    if named and axis not in known:
        raise unknown("axis", axis, known)
    if named and option not in known[axis]:
        raise unknown(f"option of {axis}", option, known[axis])
    if named or word in known.get(_OWN, ()):
        return {axis or _OWN: option}
    if options := {axis: word for axis in known if word in known[axis]}:
        return options
    every = dict.fromkeys(option for options in known.values() for option in options)
    raise unknown("family", word, [_PLAIN, *every])


def showcase(fmt: Format) -> list[str]:
    """Families for large inputs, the most promising and most different first."""
    known = axes(fmt)
    entries = fmt.block.showcase()
    for place, name in enumerate(fmt.families):
        entries.insert(_FIRST_OWN_PLACE + 3 * place, {_OWN: name})
    return list(dict.fromkeys(_spelled(entry, known) for entry in entries if entry))


def _spelled(options: Options, known: Axes) -> str:
    """With bare words wherever they mean the same."""

    def word(axis: str, option: str) -> str:
        bare = {} if option == _PLAIN else _meaning(option, known)
        return option if axis in bare and bare.items() <= options.items() else f"{axis}={option}"

    return "+".join(dict.fromkeys(word(*pair) for pair in options.items() if pair[0] in known))
