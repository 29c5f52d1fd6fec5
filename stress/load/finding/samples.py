"""A solution's own samples, where an editor or a downloader keeps them."""

import glob
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from stress.load.finding.names import Owner, Tie, words_of
from stress.load.finding.roles import Candidate
from stress.load.received import SAMPLES, is_received

_FOLDERS = ("test", "tests", "testcases", "samples", "sample", "examples")
#: A numbered input: its problem, the word for input, and its suffix.
_INPUT = re.compile(r"(.*?)([-_. ]?(?:(?<![a-z])in(?:put)?)?[-_.]?)\d+(\.in|\.txt)")
#: As cf-tool, atcoder-tools and CompetiTest name them. Others may be a script's scratch files.
_OF_A_TOOL = re.compile(r"(in_?|.+_input)\*\.txt|sample-?\*\.in")


def samples_of(owner: Owner, has_generator: bool) -> list[Candidate]:
    """Return the candidates that are equally good."""
    found = [Candidate(path, Tie.OWN) for path in _of_cph(owner.path.parent / ".cph", owner)]
    for place in owner.places:
        found = found or list(dict.fromkeys(_within(place, owner, has_generator)))
    return [each for each in found if each.tie is Tie.OWN] or found


def own_part(folder: Path, owner: Owner) -> Path | None:
    """Return the solution's own tests, if the folder holds several problems'."""
    if kept := _of_cph(folder, owner) or _of_cph(folder / ".cph", owner):
        return kept[0] if len(kept) == 1 and not _patterns(folder) else None
    groups = _patterns(folder) | {path: path.name for path in folder.glob("*/") if _patterns(path)}
    own = [path for path, name in groups.items() if owner.is_called(words_of(name))]
    return own[0] if len(own) == 1 < len(groups) else None


def _of_cph(folder: Path, owner: Owner) -> list[Path]:
    """CPH names a file after the source and a hash of its path, which changes when that moves."""
    files = sorted(folder.glob(f".{glob.escape(owner.path.name)}_{'?' * 32}.prob"))
    digest = hashlib.md5(bytes(owner.path), usedforsecurity=False).hexdigest()
    return [path for path in files if digest in path.name] or files


def _within(place: Path, owner: Owner, has_generator: bool) -> Iterator[Candidate]:
    for pattern, name in _patterns(place).items():
        is_kept = _OF_A_TOOL.fullmatch(pattern.name) or (
            pattern.suffix == ".in" and not has_generator
        )
        if is_kept and (tie := owner.tie_of(name.removeprefix("sample"))) is not Tie.LOOSE:
            yield Candidate(pattern, tie)
    for folder in (place / name for name in _FOLDERS):
        groups = _patterns(folder)
        own = [path for path in folder.glob("*/") if owner.is_called(words_of(path.name))]
        if part := own_part(folder, owner) or next(filter(_patterns, own), None):
            yield Candidate(part, Tie.OWN)
        elif groups and not any(re.fullmatch(r"[A-Za-z]", name) for name in groups.values()):
            yield Candidate(folder, Tie.PLAIN)
        elif len(groups) == 1 and owner.is_called(words_of(*groups.values())):
            yield Candidate(folder, Tie.OWN)
    received = list(filter(is_received, sorted(place.glob("*/"))))
    for folder in received:
        words = words_of(folder.name)
        is_own = owner.is_called(words) or owner.is_called(words[:1])
        if is_own or not re.fullmatch(r"[a-z]\d?", "".join(owner.title[:1])):
            yield Candidate(folder / SAMPLES, Tie.OWN if is_own else Tie.PLAIN)


def _patterns(folder: Path) -> dict[Path, str]:
    """Return a pattern such as `A_input*.txt` for each series of inputs, with its problem."""
    matches = filter(None, (_INPUT.fullmatch(path.name) for path in sorted(folder.glob("[!.]*"))))
    return {
        folder / f"{each[1]}{each[2]}*{each[3]}": each[1]
        for each in matches
        if each[3] == ".in" or "in" in each[2]
    }
