"""Serves a Python program's files. files.c, files.cjs and FileAgent.java follow the same rules.

Nothing happens unless one of these variables is set. The first two hold a file's name without its
folder and its digits, as those may differ from one run to the next.

    STRESS_INPUT     reading that file reads standard input
    STRESS_OUTPUT    writing it writes standard output, and what is printed goes to standard error
    STRESS_HIDDEN    the absolute paths and Python modules that seem not to exist, between newlines
    STRESS_DIVERT    a file is written or deleted only at its own place: the same path, but below
                     the working folder. Once it is there, it is also read there.
    STRESS_WATCH     each use of a file is noted

Where protocol.py gives the standard streams names, those are what is opened.

Deleting the output file does nothing.

A note is a line on standard error with tabs between its parts: NOTE, the kind of use (read, write,
either, look, change, import, module or pause), the file's name, and then the calls as FILE:LINE,
innermost first. A change is one that cannot be the output, such as a deletion.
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
DIVERT = "STRESS_DIVERT"
SKIP_PAUSE = "STRESS_SKIP_PAUSE"  # Only for native programs.
VARY = "STRESS_VARY"  # Only for a JVM, whose agent then varies the identity hash codes.
NOTE = "STRESS-FILE"
_INSTALLED = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
LIBRARIES = tuple(folder + os.sep for folder in (os.path.dirname(os.__file__), *_INSTALLED))


def short_name(name: str) -> str:
    return "".join(letter for letter in os.path.basename(name) if letter not in "0123456789")


def is_library(path: str) -> bool:
    return path.startswith(LIBRARIES)


def serve_files() -> None:
    keys = INPUT, OUTPUT, HIDDEN, DIVERT, WATCH
    if not (names := {key: os.environ.pop(key) for key in keys if key in os.environ}):
        return
    files = _Files(names)
    vars(builtins)["open"] = vars(io)["open"] = _Opener(files, open, "file", _kind_of_mode)
    vars(os)["open"] = _Opener(files, os.open, "path", _kind_of_flags)
    for name in ("stat", "access"):
        vars(os)[name] = _Opener(files, vars(os)[name], "path", lambda *_, **__: "look")
    vars(os)["mkdir"] = _Opener(files, os.mkdir, "path", lambda *_, **__: "change")
    for name in ("remove", "unlink", "rmdir"):
        vars(os)[name] = partial(files.remove, vars(os)[name])
    for name in ("rename", "replace"):
        vars(os)[name] = partial(files.rename, vars(os)[name])


class _Files:
    def __init__(self, names: dict[str, str]) -> None:
        self._names, self._answer, self._folder = names, 0, os.getcwd()
        self._mkdir = os.mkdir
        self._hidden = names.get(HIDDEN, "").strip().splitlines()
        vars(sys)["modules"].update(
            {name: None for name in self._hidden if not os.path.isabs(name)}
        )
        #: The own place of each file that was written elsewhere, by the name that it was given.
        self._diverted: dict[str, str] = {}
        self._notes = os.dup(2) if WATCH in names else 0
        if self._notes:
            atexit.register(self._note_imports)

    def placed(self, name: str, kind: str) -> str:
        if name.startswith(("/dev/", "/proc/")) or is_library(name):
            return name
        self._note(kind, name)
        short, writes = short_name(name), kind in ("write", "either")
        if kind in ("read", "either", "look") and short == self._names.get(INPUT):
            return self._stream_path("stdin", 0)
        if writes and short == self._names.get(OUTPUT):
            return self._answer_path()
        if name in self._hidden and kind in ("read", "look"):
            return self._own_place(name)
        if DIVERT not in self._names:
            return name
        place = self._own_place(name)
        if kind in ("read", "look"):
            return place if os.path.lexists(place) else name
        self._make_folder(os.path.dirname(place))
        if kind == "either" and os.path.lexists(name) and not os.path.lexists(place):
            with io.FileIO(name) as users, io.FileIO(place, "w") as own:
                own.write(users.readall())
        if writes and place != os.path.abspath(name):
            self._tell_children(name, place)
        return place

    def remove(self, real: Callable[..., None], path: str, **named: object) -> None:
        name = os.fsdecode(path)
        if short_name(name) == self._names.get(OUTPUT):
            return
        if DIVERT not in self._names:
            real(path, **named)
        elif os.path.lexists(place := self.placed(name, "change")) or not os.path.lexists(name):
            real(place)

    def rename(self, real: Callable[..., None], src: str, dst: str, **named: object) -> None:
        real(*(self.placed(os.fsdecode(path), "change") for path in (src, dst)), **named)

    def _own_place(self, name: str) -> str:
        path = os.path.abspath(name)
        if os.path.join(path, "").startswith(os.path.join(self._folder, "")):
            return path
        return self._folder + os.path.splitdrive(path)[1]

    def _make_folder(self, folder: str) -> None:
        if not os.path.lexists(folder):
            self._make_folder(os.path.dirname(folder))
            self._mkdir(folder)

    def _tell_children(self, name: str, place: str) -> None:
        """A command that names the file must find it too."""
        if not self._diverted:
            import subprocess

            start, system = subprocess.Popen.__init__, os.system

            def start_moved(child: Any, args: Any, *rest: Any, **named: Any) -> None:
                start(child, self._moved(args), *rest, **named)

            subprocess.Popen.__init__ = start_moved  # type: ignore[assignment, method-assign]
            vars(os)["system"] = lambda command: system(self._moved(command))
        self._diverted[name] = place

    def _moved(self, command: Any) -> Any:
        if not isinstance(command, (str, bytes, os.PathLike)):
            return [self._moved(word) for word in command]
        import re

        names = "|".join(map(re.escape, sorted(self._diverted, key=len, reverse=True)))
        whole_names = rf"(?<![\w./\\-])(?:{names})(?![\w.-])"
        return re.sub(whole_names, lambda name: self._diverted[name[0]], os.fsdecode(command))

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
        for name, module in list(sys.modules.items()):
            # A lazy module would answer `getattr` by importing.
            path = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(path, str) and not is_library(path):
                self._note("import", path)
                self._note("module", name)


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
