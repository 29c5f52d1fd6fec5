"""A Python function as the reference, called in this process under a deadline."""

import inspect
import sys
import traceback
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from stress.describe import Format, Values, call
from stress.describe.calling import as_text
from stress.errors import BrokenProgram, StressError
from stress.inputs import SMALL_BYTES, Case, values_of
from stress.run import Overdue, Site, Traces, deadline

#: The lines that one traced call may run.
TRACED_STEPS = 50_000


def function_answer(
    function: Callable[..., object], values: Values, text: bytes, seconds: float
) -> bytes | None:
    """What the function printed and returned, or None if the input is too much for it."""
    try:
        with deadline(seconds):
            return "".join(map(str, call(as_text(function), values))).encode()
    except (Overdue, MemoryError):
        return None
    except StressError:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, RecursionError) and len(text) > SMALL_BYTES:
            return None
        raise BrokenProgram(f"the reference crashed:\n{own_traceback(error)}", text) from None


def function_traces(
    function: Callable[..., object], description: Format, cases: Sequence[Case]
) -> Traces:
    """Each line of the function's file is a site. The cases are ones that it has answered."""
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
    runs: list[Counter[int]] = []
    steps = 0

    def count_lines(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != file:
            return None
        runs[-1][frame.f_lineno or 0] += 1
        if (steps := steps + 1) > TRACED_STEPS:
            raise Overdue
        return count_lines

    earlier = sys.gettrace()
    # Being traced may upset a function, which is no fault of its own.
    with suppress(Overdue, Exception):
        for values in (values_of(description, case) for case in cases):
            runs.append(Counter())
            steps = 0
            sys.settrace(count_lines)
            try:
                call(as_text(function), values)
            finally:
                sys.settrace(earlier)
    lines = range(1 + max((max(run, default=0) for run in runs), default=0))
    rows = ([0, *(number for line in lines for number in (run[line], 0, 0))] for run in runs)
    sites = tuple(Site((line,), False) for line in lines)
    return Traces(sites, [array("q", row).tobytes() for row in rows])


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
