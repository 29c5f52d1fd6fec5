"""The programs that say whether an input is legal, in the testlib or the Kattis convention."""

import re
import signal
from collections.abc import Iterable
from itertools import chain

from stress.assignment import Command
from stress.run.outcome import KATTIS_ACCEPTS
from stress.run.program import Program
from stress.run.runner import Runner
from stress.run.server import Request
from stress.run.trusted.blame import blame, generous_limits, last_words
from stress.verdict import Verdict

SECONDS, BYTES_A_SECOND = 30.0, 50_000
#: Many validators reject by raising, but never with these, which no input can cause.
_OWN_FAULT = re.compile(
    rb"^(ModuleNotFound|Import|Name|Syntax|Indentation|FileNotFound|Reference)Error\b"
    rb"|^AttributeError: module |java\.lang\.NoClassDefFoundError|FileNotFoundException"
    rb"|: (command )?not found$",
    re.MULTILINE,
)


class Validator:
    def __init__(self, programs: Iterable[tuple[Program, Command]]) -> None:
        self._checks = [
            # A warm runner starts again whenever the number of arguments changes.
            [
                (Runner(program, reruns=True), arguments, command.is_strict)
                for arguments in (command.arguments, *command.alternatives)
            ]
            for program, command in programs
        ]

    def complaint(self, text: bytes, in_haste: bool = False) -> str | None:
        """The words of the first program to reject the text. Some never end on an odd one."""
        for groups in self._checks:
            for at, (runner, arguments, is_strict) in enumerate(groups):
                if (
                    complaint := _complaint(runner, Request(text, arguments), is_strict, in_haste)
                ) is None:
                    groups.insert(0, groups.pop(at))  # The widest group soon comes first.
                    break
            else:
                return complaint
        return None

    def close(self) -> None:
        for runner, *_ in chain(*self._checks):
            runner.close()


def _complaint(runner: Runner, request: Request, is_strict: bool, in_haste: bool) -> str | None:
    brief = (0.25 if runner.program.warm == "native" else 2) + len(request.input) / BYTES_A_SECOND
    seconds = min(SECONDS, brief) if in_haste else SECONDS
    (outcome,) = runner.run_checked([request], generous_limits(seconds), may_fail=True)
    is_killed = outcome.exit_code < 0 and outcome.exit_code != -signal.SIGABRT
    # A crash in a thread is a failure that leaves the exit code at 0.
    is_raised = outcome.failure and outcome.exit_code in (0, 1, 127)
    is_broken = is_raised and _OWN_FAULT.search(outcome.stderr)
    if is_killed or is_broken or outcome.failure not in (None, Verdict.RE):
        raise blame("validator", runner.program, outcome, seconds, request.input)
    if outcome.exit_code == KATTIS_ACCEPTS or not (outcome.failure or is_strict):
        return None
    words = last_words(outcome.stderr) or last_words(outcome.stdout)
    return words or f"{runner.program.source.name} exited with code {outcome.exit_code}"
