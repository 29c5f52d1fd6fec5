"""Serves a Python program's files. files.c, files.cjs and FileAgent.java follow the same rules.

Nothing happens unless one of these variables is set. The first three hold a file's name without
its folder and its digits, as those may differ from one run to the next.

    STRESS_INPUT     reading that file reads standard input
    STRESS_OUTPUT    writing it writes standard output, and what is printed goes to standard error
    STRESS_HIDDEN    it is looked for in the empty working folder, wherever the program says it is
    STRESS_WATCH     files are written only in the working folder, and each use of one is noted

Where protocol.py gives the standard streams names, those are what is opened.

Deleting the output file does nothing, and neither does deleting any file while it is watched.

A note is a line on standard error with tabs between its parts: NOTE, the kind of use (read, write,
either, look, import or pause), the file's name, and then the calls as FILE:LINE, innermost first.
"""

from __future__ import annotations

import atexit
import builtins
import io
import os
import sys
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

INPUT, OUTPUT, HIDDEN, WATCH = "STRESS_INPUT", "STRESS_OUTPUT", "STRESS_HIDDEN", "STRESS_WATCH"
SKIP_PAUSE, SHIFT_CLOCK = "STRESS_SKIP_PAUSE", "STRESS_SHIFT_CLOCK"  # Only for native programs.
NOTE = "STRESS-FILE"
_INSTALLED = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
LIBRARIES = tuple(folder + os.sep for folder in (os.path.dirname(os.__file__), *_INSTALLED))


def short_name(name: str) -> str:
    return "".join(letter for letter in os.path.basename(name) if letter not in "0123456789")


def is_library(path: str) -> bool:
    return path.startswith(LIBRARIES)


def serve_files() -> None:
    names = {
        key: os.environ.pop(key) for key in (INPUT, OUTPUT, HIDDEN, WATCH) if key in os.environ
    }
    if not names:
        return
    files = _Files(names)
    vars(builtins)["open"] = vars(io)["open"] = _Opener(files, open, "file", _kind_of_mode)
    vars(os)["open"] = _Opener(files, os.open, "path", _kind_of_flags)
    vars(os)["stat"] = _Opener(files, os.stat, "path", lambda *_, **__: "look")
    vars(os)["remove"] = vars(os)["unlink"] = partial(files.remove, os.remove)


class _Files:
    def __init__(self, names: dict[str, str]) -> None:
        self._names, self._answer, self._folder = names, 0, os.getcwd()
        self._notes = os.dup(2) if WATCH in names else 0
        if self._notes:
            atexit.register(self._note_imports)

    def placed(self, name: str, kind: str) -> str:
        if name.startswith(("/dev/", "/proc/")) or is_library(name):
            return name
        self._note(kind, name)
        short, reads, writes = short_name(name), kind != "write", kind in ("write", "either")
        if reads and short == self._names.get(INPUT):
            return self._stream_path("stdin", 0)
        if writes and short == self._names.get(OUTPUT):
            return self._answer_path()
        is_confined = short == self._names.get(HIDDEN) if reads else self._notes
        return os.path.join(self._folder, os.path.basename(name)) if is_confined else name

    def remove(self, real: Callable[..., None], path: str, **named: object) -> None:
        if not self._notes and short_name(os.fsdecode(path)) != self._names.get(OUTPUT):
            real(path, **named)

    def _answer_path(self) -> str:
        if not self._answer:
            os.ftruncate(1, 0)
            self._answer = os.dup(1)
            os.dup2(2, 1)
        return self._stream_path("stdout", self._answer)

    def _stream_path(self, name: str, descriptor: int) -> str:
        folder = os.environ.get("STRESS_FILES")
        return os.path.join(folder, name) if folder else f"/dev/fd/{descriptor}"

    def _note(self, kind: str, name: str) -> None:
        if not self._notes:
            return
        parts = [NOTE, kind, name]
        frame: FrameType | None = sys._getframe()
        while frame:
            parts.append(f"{frame.f_code.co_filename}:{frame.f_lineno}")
            frame = frame.f_back
        os.write(self._notes, os.fsencode("\n" + "\t".join(parts) + "\n"))

    def _note_imports(self) -> None:
        for module in list(sys.modules.values()):
            # A lazy module would answer `getattr` by importing.
            path = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(path, str) and not is_library(path):
                self._note("import", path)


class _Opener:
    """No function, which would become a method wherever a class holds it, as pathlib's does."""

    def __init__(
        self, files: _Files, real: Callable[..., Any], keyword: str, kind: Callable[..., str]
    ) -> None:
        self._files, self._real, self._keyword, self._kind = files, real, keyword, kind

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        file, *rest = arguments or (named.pop(self._keyword, None),)
        if isinstance(file, (str, bytes, os.PathLike)):
            name = os.fsdecode(file)
            place = self._files.placed(name, self._kind(*rest, **named))
            file = file if place == name else place
        return self._real(file, *rest, **named)


def _kind_of_mode(mode: str = "r", *_: object, **__: object) -> str:
    return "write" if "r" not in mode else "either" if "+" in mode else "read"


def _kind_of_flags(flags: int, *_: object, **__: object) -> str:
    return "either" if flags & os.O_RDWR else "write" if flags & os.O_WRONLY else "read"
