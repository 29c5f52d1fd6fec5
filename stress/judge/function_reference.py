"""A Python function as the reference, called in this process under a deadline."""

import traceback
from collections.abc import Callable
from pathlib import Path

from stress.describe import Format, Values, call
from stress.describe.calling import as_text
from stress.errors import BrokenProgram, StressError
from stress.inputs import SMALL_BYTES
from stress.run import Overdue, deadline


def function_answer(
    function: Callable[..., object], values: Values, text: bytes, seconds: float
) -> bytes | None:
    """Return the function's answer, or None if it runs out of time, memory or stack."""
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


def fits(limit: Callable[..., bool], description: Format, values: Values) -> bool:
    try:
        return all(call(limit, values))
    except StressError:
        raise
    except Exception as error:
        text = description.write(values).encode()
        raise BrokenProgram(f"reference_fits crashed:\n{own_traceback(error)}", text) from None


def own_traceback(error: BaseException) -> str:
    """Format the error with the last few frames of the user's code, and none of ours."""
    ours = Path(__file__).parent.parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__, limit=-20)
        if not Path(frame.filename).is_relative_to(ours) and not frame.filename.startswith("<")
    ]
    lines = traceback.format_list(frames[-3:]) + traceback.format_exception_only(error)
    return "".join(lines).rstrip()
