"""A checker written as a Python function of the input, the output and the answer, all as text.

It returns True to accept, and False or a reason to reject. Any other result, and any exception,
is the checker's own failure and never a verdict. So a checker must expect malformed output:

    def check(input, output, answer):
        try:
            a, b = map(int, output.split())
        except ValueError:
            return "expected two integers"
        return a + b == int(input)
"""

from __future__ import annotations

import reprlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from types import ModuleType

from stress.compare.own_imports import OwnImports
from stress.compare.remarks import CHECKER_SECONDS, REJECTED, one_line
from stress.errors import BrokenProgram, StressError


class _OutOfTime(BaseException):
    """Not an Exception, so that it passes through the checker's own `except Exception`."""


class FunctionChecker:
    def __init__(
        self,
        function: Callable[[str, str, str], object],
        imports: AbstractContextManager[None] | None = None,
        seconds: float = CHECKER_SECONDS,
    ) -> None:
        self.function, self._imports, self._seconds = function, imports or nullcontext(), seconds
        self._name = getattr(function, "__name__", "function")
        self._file = getattr(getattr(function, "__code__", None), "co_filename", "")

    @classmethod
    def from_file(cls, path: Path, name: str) -> FunctionChecker:
        try:
            source = path.read_bytes()
        except OSError as error:
            raise StressError(f"cannot read the checker {path}: {error.strerror}") from None
        path = path.absolute()
        imports, module = OwnImports(path.parent), ModuleType("_stress_checker")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module  # A dataclass looks its module up there.
        try:
            with _users_code(CHECKER_SECONDS), imports:
                exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit, _OutOfTime) as error:
            problem = _describe(error, str(path))
            raise BrokenProgram(f"the checker {path.name} did not load: {problem}") from None
        if not callable(function := getattr(module, name, None)):
            raise StressError(f"the checker {path.name} has no function named {name}")
        return cls(function, imports)

    def check(self, input: bytes, output: bytes, answer: bytes) -> str | None:
        texts = [text.decode("utf-8", "replace") for text in (input, output, answer)]
        try:
            with _users_code(self._seconds), self._imports:
                result = self.function(*(text.replace("\r\n", "\n") for text in texts))
        except (Exception, SystemExit, _OutOfTime) as error:
            raise BrokenProgram(
                f"the checker {self._name} failed on the output {reprlib.repr(texts[1])}: "
                f"{_describe(error, self._file)}. To reject an output, return False or a reason",
                input,
            ) from None
        if isinstance(result, bool):
            return None if result else REJECTED
        if isinstance(result, str) and result.strip():
            return one_line(result)
        raise BrokenProgram(
            f"the checker {self._name} returned {reprlib.repr(result)}. "
            "It must return True, False or a reason for rejecting",
            input,
        )


@contextmanager
def _users_code(seconds: float) -> Iterator[None]:
    """Keeps its prints out of our standard output, and bounds its CPU time where signals can."""

    def interrupt(*_: object) -> None:
        raise _OutOfTime(f"still running after {seconds:g} s")

    with redirect_stdout(sys.stderr):
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        previous = signal.signal(signal.SIGVTALRM, interrupt)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)


def _describe(error: BaseException, file: str) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    what = str(error) if isinstance(error, _OutOfTime) else f"{type(error).__name__}: {error}"
    return one_line(what) + (f" ({Path(file).name}, line {lines[-1]})" if lines else "")
