"""The user's replies to our questions. They are kept with a problem's cases."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from stress.cache import write_atomically
from stress.errors import StressError
from stress.save.case_files import read_limited

FILE_NAME, FORMAT_VERSION = "replies.json", 1
_RULE = "may break: "


def rule_key(rule: str) -> str:
    return _RULE + rule


def input_key(text: bytes) -> str:
    return "is legal: " + _digest(text)


def output_key(text: bytes, output: bytes) -> str:
    """A solution that is mended prints another output, and the reply is not about that one."""
    return f"is wrong: {_digest(text)} {_digest(b' '.join(output.split()))}"


class Replies:
    """Each key is a claim, and True says that it holds."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._replies = self._read()

    def get(self, key: str) -> bool | None:
        return self._replies.get(key)

    @property
    def rules(self) -> list[str]:
        """The rules that every input must keep."""
        denied = (key for key, holds in self._replies.items() if not holds)
        return [key.removeprefix(_RULE) for key in denied if key.startswith(_RULE)]

    def add(self, keys: Iterable[str], holds: bool) -> None:
        self._replies = self._read() | dict.fromkeys(keys, holds)
        record = {"version": FORMAT_VERSION, "replies": self._replies}
        text = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
        write_atomically(self._path, text.encode(errors="replace"))

    def _read(self) -> dict[str, bool]:
        if not self._path.is_file():
            return {}
        try:
            record = json.loads(read_limited(self._path))
            if record["version"] > FORMAT_VERSION:
                raise StressError(f"{self._path} was written by a newer release")
            replies = dict(record["replies"])
            if not all(isinstance(holds, bool) for holds in replies.values()):
                raise ValueError
        except (ValueError, KeyError, TypeError):
            raise StressError(f"{self._path} is damaged: mend it, or delete it") from None
        return replies


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]
