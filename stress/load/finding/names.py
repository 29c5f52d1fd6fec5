"""What a file's name says: whose it is, and what it does."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from stress.errors import StressError
from stress.shell import join_command

#: Words that say nothing about which problem a file is for.
_FILLER = re.compile(
    r"sol(ution|ver?|n)?|main|code|program|my|mine|wrong|wa|bad|bug(gy)?|fast|smart|good|right"
    r"|opt(imal|imi[sz]ed)?|new|old|copy|te?mp(late)?|test|stress|debug|fixed|v?\d"
)


class Tie(IntEnum):
    """How closely a name is tied to a solution. The closest wins."""

    #: `a_brute.py` for `a.cpp`.
    OWN = 0
    #: `brute.py`.
    PLAIN = 1
    #: `gen_tree.py`, which may well be another problem's.
    LOOSE = 2


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def telling_words(name: str) -> list[str]:
    """Return none for a name such as `main` or `sol2`."""
    words = words_of(name)
    plain = [word for word in words if not _FILLER.fullmatch(word.rstrip("0123456789") or word)]
    return words if len(words) == 1 and name.isdecimal() else plain


@dataclass(frozen=True)
class Owner:
    """The solution whose files are looked for."""

    #: Absolute, as are all paths here.
    path: Path

    @property
    def places(self) -> list[Path]:
        """Return the folders to look in, the nearest first. A project's root is one of them."""
        start = self.path if self.path.is_dir() else self.path.parent
        above = [start, *start.parents][:6]
        depth = next((at + 1 for at, folder in enumerate(above) if folder.name == "src"), 0)
        places = above[: depth + 1]
        if self.path.is_dir() or self.path.match("src/main.rs"):
            places += [places[-1] / "src" / "bin", places[-1].parent]
        return places

    @property
    def title(self) -> list[str]:
        """Return the words that name its problem: those of its own name, or else its folder's."""
        folder = next((at.name for at in self.path.parents if at.name not in ("src", "bin")), "")
        return telling_words(self.path.stem) or words_of(folder)

    def is_called(self, words: Iterable[str]) -> bool:
        """Both `a` and `a access levels` mean A_Access_Levels.cpp."""
        title = self.title
        letter = title[:1] if title and re.fullmatch(r"[a-z]\d?|\d+[a-z]?", title[0]) else []
        names = (title, letter, words_of(self.path.stem))
        return "".join(words) in {"".join(name) for name in names if name}

    def tie_of(self, name: str) -> Tie:
        """`name` is what remains of a file's name without the word for its role."""
        words = telling_words(name)
        if self.is_called(words) or self.is_called(words_of(name)):
            return Tie.OWN
        return Tie.LOOSE if words and not re.fullmatch(r"\d", name.strip("_- ")) else Tie.PLAIN


def shown(path: Path) -> Path:
    """Return the shorter of the two ways to name it."""
    if path.drive != Path.cwd().drive:
        return path
    return min(Path(os.path.relpath(path)), path, key=lambda each: len(str(each)))


def only(candidates: list[str], role: str, flag: str) -> str:
    """Raise StressError for several, as a wrong choice would give a false verdict."""
    first, *others = candidates
    if others:
        names = f"{', '.join(candidates[:-1])} and {others[-1]}"
        raise StressError(
            f"{names} could each be the {role}. Choose one, as with {join_command([flag, first])}"
        )
    return first
