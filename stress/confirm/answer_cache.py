"""Answers to large inputs, kept on disk by the input and the program that answered it."""

import hashlib
from contextlib import suppress

from stress.cache import cache_dir, write_atomically
from stress.limits import MEGABYTE

CAPACITY = 256 * MEGABYTE


class AnswerCache:
    """A full disk or a damaged entry only costs the time to answer again."""

    def __init__(self, program_digest: str, capacity: int = CAPACITY) -> None:
        self._program = program_digest.encode()
        self._capacity = capacity
        self._folder = cache_dir() / "answers"

    def get(self, text: bytes) -> bytes | None:
        path = self._folder / _digest(self._program + text)
        with suppress(OSError):
            checksum, _, answer = path.read_bytes().partition(b"\n")
            if checksum == _digest(answer).encode():
                path.touch()
                return answer
        return None

    def put(self, text: bytes, answer: bytes) -> None:
        with suppress(OSError):
            entry = _digest(answer).encode() + b"\n" + answer
            write_atomically(self._folder / _digest(self._program + text), entry)
            self._drop_least_recently_used()

    def _drop_least_recently_used(self) -> None:
        entries = [(path.stat(), path) for path in self._folder.iterdir()]
        used = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            used += max(status.st_size, status.st_blksize)
            if used > self._capacity:
                path.unlink(missing_ok=True)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
