"""What users' checkers have in common: time limits, and words that end up in a report."""

from stress.compare import testlib
from stress.compare.builtin import escaped
from stress.run import Outcome

CHECKER_SECONDS = 60.0
#: How long a checker may go without using the processor.
IDLE_SECONDS = 8.0
BLOCKED = "stopped after {seconds:g} s spent waiting. Does it sleep, or wait for input?"
REJECTED = "the checker rejected the output"
_SHOWN_CHARACTERS = 200


def one_line(remark: str) -> str:
    line = " ".join(remark[: 10 * _SHOWN_CHARACTERS].split())
    return escaped(line[:_SHOWN_CHARACTERS]) + "..." * (len(line) > _SHOWN_CHARACTERS)


def has_crashed(outcome: Outcome) -> bool:
    """A crash in a thread leaves the exit code at 0, and must not accept an output."""
    return testlib.crashed(outcome) or bool(outcome.failure and not outcome.exit_code)


def fault_of(outcome: Outcome, is_kattis: bool, remark: str) -> str:
    """Say how a checker or an interactor ended, when that was no verdict."""
    if has_crashed(outcome):
        line = f" (line {outcome.source_line})" if outcome.source_line else ""
        return f"crashed: {outcome.detail}{line}" if outcome.exit_code else outcome.detail + line
    rule = "42 accepts and 43" if is_kattis else "0 accepts, and 1 or 2"
    return f"exited with {outcome.exit_code}, where {rule} rejects" + (remark and f": {remark}")
