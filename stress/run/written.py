"""The files that a generator leaves in its working folder, and what their names say of them."""

import os
import re
import shutil
import zlib
from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from stress.run.hosts.draws import read_numbers
from stress.run.platform.system import with_newlines
from stress.run.server import Request


class Role(Enum):
    """Each value holds the words that give a file this role. An earlier role wins."""

    ANSWER = "out outs output outputs ans answer answers exp expected sol solution res result ok"
    LOG = "log logs debug err error errors info meta json yaml md png svg dot zip"
    INPUT = "in inp input inputs"
    STATE = "seed seeds state counter count last tmp temp cache pkl lock"
    UNKNOWN = ""


def role_of(name: str) -> Role:
    """The extension decides, or else the rest of the name, or else the folder."""
    path = Path(name)
    if path.suffix == ".a":
        return Role.ANSWER
    for part in (path.suffix, path.stem, path.parent.name):
        words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", part)}
        for role in Role:
            if words.intersection(role.value.split()):
                return role
    return Role.UNKNOWN


def series_of(name: str) -> str:
    """Files whose names differ only in their numbers are one series: `case#.in`."""
    return re.sub(r"\d+", "#", name)


def take_files(folder: str | Path) -> dict[str, bytes]:
    """Empty the folder, and return its files that are not blank, by their paths within it."""
    files = {
        path.relative_to(folder).as_posix(): with_newlines(path.read_bytes())
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file() and path.resolve().is_relative_to(os.path.realpath(folder))
    }
    for path in Path(folder).glob("*"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
    return {name: text for name, text in files.items() if text.strip()}


def chosen_input(files: dict[str, bytes], series: Sequence[str], request: Request) -> bytes:
    """Seeds take the input files in turn, so each is tried and a seed still names one input."""
    names = [name for name in files if series_of(name) in series or role_of(name) is Role.INPUT]
    if request.blob:
        turn = read_numbers(request.blob.split(maxsplit=1)[0])[0]
    else:
        turn = zlib.crc32(os.fsencode(" ".join(request.arguments)))
    return files[names[turn % len(names)]] if names else b""
