"""The families that a description has, and what their words mean for it."""

from dataclasses import replace
from functools import lru_cache

from stress.describe import Format
from stress.describe.drawing import ResolvedFamily
from stress.describe.field import Axes, Options
from stress.describe.shapes.hacks import ANTI_HASH, ANTI_QUICKSORT, hack_named
from stress.describe.unknown import unknown
from stress.generate.recipe import SMALL_VALUES, Family, FamilyWord

_OWN = "family"
_PLAIN, (_SMALL,) = FamilyWord("uniform"), SMALL_VALUES.words


def axes(description: Format) -> Axes:
    """The options of each axis. The problem's own families are the axis `family`."""
    own: Axes = {_OWN: tuple(description.families)} if description.families else {}
    return own | description.block.axes()


def has_strings(description: Format) -> bool:
    return any("thue-morse" in options for options in axes(description).values())


def resolve_family(description: Format, family: Family) -> ResolvedFamily:
    return _resolve(description, family, tuple(description.families.values()))


@lru_cache(maxsize=4096)
def _resolve(description: Format, family: Family, _own_families: object) -> ResolvedFamily:
    known = axes(description) if family else {}
    options: Options = {}
    is_small = _SMALL in family.words and _SMALL.option not in description.families
    hack = next((w for w in family.words if w.option.startswith((ANTI_HASH, ANTI_QUICKSORT))), None)
    # An option that names its axis wins over a bare word, whichever comes first.
    for word in sorted(family.words, key=lambda word: word.axis is not None):
        if word not in (_PLAIN, hack) and not (is_small and word == _SMALL):
            options |= _meaning(word, known)
    own = description.own_family(options.pop(_OWN)) if _OWN in options else ResolvedFamily()
    if hack and hack.option.startswith(ANTI_HASH) and has_strings(description):
        own = replace(own, hack_of_words=hack_named(hack.option))
    elif hack:
        own = replace(own, hack_of_numbers=hack_named(hack.option))
    return replace(own, options=options, plain=_PLAIN in family.words, has_small_values=is_small)


def _meaning(word: FamilyWord, known: Axes) -> Options:
    """A bare word is the problem's own family of that name, or else applies wherever it can."""
    option, axis = word
    if axis is not None and axis not in known:
        raise unknown("axis", axis, known)
    if axis and option not in known[axis]:
        raise unknown(f"option of {axis}", option, known[axis])
    if axis or option in known.get(_OWN, ()):
        return {axis or _OWN: option}
    if options := {axis: option for axis in known if option in known[axis]}:
        return options
    every = dict.fromkeys(each for options in known.values() for each in options)
    raise unknown("family", option, [_PLAIN.option, _SMALL.option, *every])


def best_families(description: Format) -> list[Family]:
    """Families for large inputs, the problem's own first, and then the most different."""
    known = axes(description)
    entries = [{_OWN: name} for name in description.families]
    named = (resolve_family(description, Family.parse(text)) for text in description.leading)
    entries += [*(dict(each.options) for each in named), *description.block.best_options()]
    return list(dict.fromkeys(_spelled(entry, known) for entry in entries if entry))


def _spelled(options: Options, known: Axes) -> Family:
    """With bare words wherever they mean the same."""

    def word(axis: str, option: str) -> FamilyWord:
        bare = {} if option == _PLAIN.option else _meaning(FamilyWord(option), known)
        is_enough = axis in bare and bare.items() <= options.items()
        return FamilyWord(option, None if is_enough else axis)

    words = (word(axis, option) for axis, option in options.items() if axis in known)
    return Family(tuple(dict.fromkeys(words)))
