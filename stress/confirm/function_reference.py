"""A Python function as the reference, called in this process under a deadline."""

import io
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType

from stress.describe import Format, Values, call
from stress.errors import BrokenProgram, StressError

#: Reference solutions recurse as deep as their input is long.
RECURSION_LIMIT = 100_000


class _Overdue(BaseException):
    """Not an Exception, so that the function's own handlers let it through."""


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise _Overdue


@contextmanager
def alarm_clock() -> Iterator[None]:
    """Lets `function_answer` set deadlines. Entered once per batch, as it is not free."""
    handler = signal.signal(signal.SIGALRM, _interrupt)
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(max(depth, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        signal.signal(signal.SIGALRM, handler)


def function_answer(
    function: Callable[..., object], values: Values, text: bytes, seconds: float
) -> bytes | None:
    """What the function printed and returned, or None if the input is too much for it."""
    printed = io.StringIO()
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            with redirect_stdout(printed):
                results = [result for result in call(function, values) if result is not None]
                returned = "".join(map(_lines, results))
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except (_Overdue, MemoryError):
        return None
    except StressError:
        raise
    except (Exception, SystemExit) as error:
        raise BrokenProgram(f"the reference crashed:\n{own_traceback(error)}", text) from None
    # What a function prints beside the answer that it returns is debugging.
    return (returned if results else printed.getvalue()).encode()


def fits(limit: Callable[..., bool], description: Format, values: Values) -> bool:
    try:
        return all(call(limit, values))
    except StressError:
        raise
    except Exception as error:
        text = description.write(values).encode()
        raise BrokenProgram(f"reference_fits crashed:\n{own_traceback(error)}", text) from None


def own_traceback(error: BaseException) -> str:
    """The error with the last few frames of the user's code, and none of the toolkit's."""
    ours = Path(__file__).parent.parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__, limit=-20)
        if not Path(frame.filename).is_relative_to(ours) and not frame.filename.startswith("<")
    ]
    lines = traceback.format_list(frames[-3:]) + traceback.format_exception_only(error)
    return "".join(lines).rstrip()


def _lines(result: object) -> str:
    if isinstance(result, list | Iterator):
        return "".join(_line(item) for item in result)
    return _line(result)


def _line(item: object) -> str:
    text = " ".join(map(str, item)) if isinstance(item, tuple | list) else str(item)
    return text if text.endswith("\n") else text + "\n"
