"""Run a file as `python FILE` would, and undo what it did to the interpreter."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from importlib.machinery import SourceFileLoader

from .files import is_library
from .python import execute, flush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

BUFFER_BYTES = 8192
#: A function that is a solution imports it, and in a checkout it is not among the libraries.
OUR_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep


def compile_each_file_once() -> None:
    read_code = SourceFileLoader.get_code
    codes: dict[str, CodeType | None] = {}

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if loader.path not in codes:
            codes[loader.path] = read_code(loader, name)
        return codes[loader.path]

    SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]


def open_stream(descriptor: int) -> io.TextIOWrapper[Any]:
    raw = io.FileIO(descriptor, "w" if descriptor else "r", False)
    buffer = (io.BufferedWriter if descriptor else io.BufferedReader)(raw, BUFFER_BYTES)
    return io.TextIOWrapper(buffer, "utf-8", "surrogateescape", "\n")


def is_intact(stream: Any) -> bool:
    """Whether the last run's stream will serve again: opening one costs as much as a small run."""
    try:
        return not (stream is None or stream.closed or vars(stream)) and stream.encoding == "utf-8"
    except ValueError:  # Its buffer was detached.
        return False


def is_users_module(module: object) -> bool:
    names = getattr(module, "__dict__", {})  # A lazy module would answer `getattr` by importing.
    folders = names.get("__path__", ())
    paths = [names["__file__"]] if names.get("__file__") else getattr(folders, "_path", folders)
    return not all(is_library(path) or path.startswith(OUR_PACKAGE) for path in paths)


class RerunScript:
    """Made once `sys` is as the script should find it."""

    def __init__(self, code: CodeType) -> None:
        self.code, self.command = code, sys.argv
        self.left_threads = False
        self.process = os.getpid()
        compile_each_file_once()
        self.search_path = list(sys.path)
        self.shared_modules = set(sys.modules)
        self.sys, self.builtins = dict(vars(sys)), dict(vars(builtins))
        self.stdin: Any = None
        self.stdout: Any = None

    def run(self, arguments: list[str]) -> int:
        """Return the exit code."""
        if not is_intact(self.stdin):
            self.stdin = open_stream(0)
        if not is_intact(self.stdout):
            self.stdout = open_stream(1)
        vars(sys).update(
            stdin=self.stdin, __stdin__=self.stdin, stdout=self.stdout, __stdout__=self.stdout
        )
        self.main = sys.modules["__main__"] = type(sys)("__main__")
        vars(self.main).update(__file__=self.command[0], __builtins__=builtins)
        sys.argv = self.command + arguments
        exit_code = execute(self.code, self.main)
        self._clean_up()
        return exit_code

    def _clean_up(self) -> None:
        """Take the steps of the interpreter's own exit, in its order."""
        if "threading" in sys.modules:
            self._join_threads()
        atexit._run_exitfuncs()
        flush(sys.stdout)
        if len(sys.modules) != len(self.shared_modules):
            self._forget_own_modules()
        vars(self.main).clear()  # Closes, and so flushes, the files that the script opened.
        vars(sys).update(self.sys)
        flush(self.stdout)
        flush(sys.stderr)
        self._drain_stdin()
        if os.getpid() != self.process:
            os._exit(0)  # The script forked.
        if vars(builtins) != self.builtins:
            vars(builtins).update(self.builtins)
            for name in vars(builtins).keys() - self.builtins.keys():
                delattr(builtins, name)
        sys.path[:] = self.search_path
        gc.enable()

    def _drain_stdin(self) -> None:
        """What the script left unread must not become the start of the next input."""
        try:
            self.stdin.read()
        except (ValueError, OSError):
            self.stdin = None

    def _join_threads(self) -> None:
        threading = sys.modules["threading"]
        while threading.active_count() > 1:
            ours = threading.main_thread(), threading.current_thread()
            others = [each for each in threading.enumerate() if each not in ours]
            awaited = [thread for thread in others if not thread.daemon]
            if not awaited:
                self.left_threads = bool(others)
                return
            for thread in awaited:
                thread.join()

    def _forget_own_modules(self) -> None:
        """Libraries stay loaded, which is the point. The user's own modules start afresh."""
        for name in sys.modules.keys() - self.shared_modules:
            if is_users_module(sys.modules[name]):
                del sys.modules[name]
            else:
                self.shared_modules.add(name)
