"""The store: one problem's counterexamples, each as NAME.in, NAME.ans and NAME.json.

NAME comes from the input's content, so two runs that find the same case write the same files.
The input is written last: a case exists once its `.in` does, and is then whole.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from stress.cache import write_atomically
from stress.errors import StressError
from stress.save.case_files import read_limited
from stress.save.replies import Replies

FORMAT_VERSION = 1
_REQUIRED = ("solution", "verdict", "seed", "family", "sanitized", "reference", "generator")


@dataclass(frozen=True)
class Metadata:
    solution: str | None = None
    verdict: str | None = None
    #: The run's seed.
    seed: int | None = None
    family: str = ""
    #: The failure shows only under a sanitizer.
    sanitized: bool = False
    #: Fingerprints of the programs that answered and made the input.
    reference: str = ""
    generator: str = ""
    #: The rest are absent from older cases. First, of every file that the generator used.
    generator_files: str = ""
    generator_arguments: list[str] | None = None
    generator_seed: int | None = None
    #: Whether shrinking ran to its end.
    shrunk: bool = False
    #: The problem file or package, relative to the store.
    owner: str = ""
    #: Only a draft's guesses say that it is legal.
    drafted: bool = False
    #: How outputs were compared with its answer, unless that was token by token.
    checker: str = ""


@dataclass(frozen=True)
class SavedCase:
    path: Path
    input: bytes
    answer: bytes | None
    #: None for a case that the user put into the store.
    metadata: Metadata | None


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def replies(self) -> Replies:
        return Replies(self.folder)

    def save(self, text: bytes, answer: bytes | None, metadata: Metadata) -> Path:
        """Files that are already there, whole or damaged, are left alone."""
        digest = _digest(text)
        for length in (8, 16, len(digest)):
            path = self.folder / f"{digest[:length]}.in"
            if not path.exists():
                self.describe(path, answer, metadata)
                write_atomically(path, text)
                break
            if _as_saved(path) == text:
                break
        return path

    def describe(self, path: Path, answer: bytes | None, metadata: Metadata) -> None:
        if answer is not None:
            write_atomically(path.with_suffix(".ans"), answer)
        record = {"version": FORMAT_VERSION, **asdict(metadata)}
        text = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
        write_atomically(path.with_suffix(".json"), text.encode(errors="replace"))

    def keep_for_debugging(self, text: bytes) -> Path:
        """An input that broke the reference or the like. It is no case, so it is never replayed."""
        path = self.folder / f"unjudged-{_digest(text)[:8]}.txt"
        write_atomically(path, text)
        return path

    def paths(self) -> list[Path]:
        """Smallest first."""
        inputs = [path for path in self.folder.glob("[!.]*.in") if path.is_file()]
        return sorted(inputs, key=lambda path: (path.stat().st_size, path.name))

    def load(self, path: Path) -> SavedCase:
        """Raises StressError for a damaged case."""
        metadata = read_metadata(path)
        text = _as_saved(path) if metadata else read_limited(path)
        if text is None:
            raise StressError("its input no longer matches its name")
        answer = path.with_suffix(".ans")
        return SavedCase(path, text, read_limited(answer) if answer.exists() else None, metadata)


def read_metadata(input_path: Path) -> Metadata | None:
    path = input_path.with_suffix(".json")
    if not path.is_file():
        return None
    try:
        record = json.loads(read_limited(path))
        if record["version"] > FORMAT_VERSION:
            raise StressError(f"{path.name} was written by a newer release")
        known = [each for each in fields(Metadata) if each.name in record or each.name in _REQUIRED]
        for each in known:
            kind: Any = list | None if each.name == "generator_arguments" else each.type
            if not isinstance(record[each.name], kind):
                raise StressError(f"{each.name} in {path.name} has the wrong type")
        return Metadata(**{each.name: record[each.name] for each in known})
    except (ValueError, KeyError, TypeError, RecursionError):
        raise StressError(f"{path.name} is not valid metadata") from None


def _as_saved(path: Path) -> bytes | None:
    """The input that the name stands for. Git on Windows may have changed its line ends."""
    text = read_limited(path)
    versions = (text, text.replace(b"\r\n", b"\n"))
    return next((each for each in versions if _digest(each).startswith(path.stem)), None)


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()
