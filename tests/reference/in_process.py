"""Run a bundled Python program inside this process, which is quick enough for enumeration."""

import gc
import io
import sys
from functools import cache
from pathlib import Path

#: Several times what a program that ends needs on an input as light as its smallest witness.
LINE_BUDGET = 5_000


class OutOfLines(Exception):
    pass


def verdict(source: Path, text: str, answer: str, *, may_run_forever: bool = False) -> str:
    """Lines are counted in place of seconds, so a busy machine cannot change the verdict."""
    try:
        printed = output(source, text, _line_counter() if may_run_forever else sys.gettrace())
    except OutOfLines:
        return "TLE"
    except Exception:
        return "RE"
    return "AC" if printed.split() == answer.split() else "WA"


def output(source: Path, text: str, tracer=None) -> str:
    code, printed = _compiled(source), io.StringIO()
    stdin, stdout, old_tracer = sys.stdin, sys.stdout, sys.gettrace()
    sys.stdin, sys.stdout = io.TextIOWrapper(io.BytesIO(text.encode()), "ascii"), printed
    sys.settrace(tracer)
    try:
        exec(code, {"__name__": "__main__"})
    finally:
        sys.settrace(old_tracer)
        sys.stdin, sys.stdout = stdin, stdout
        gc.enable()  # A solver may switch it off.
    return printed.getvalue()


@cache
def _compiled(source):
    return compile(source.read_bytes(), source, "exec")


def _line_counter():
    left = LINE_BUDGET

    def count(frame, event, argument):
        nonlocal left
        left -= 1
        if left < 0:
            raise OutOfLines
        return count

    return count
