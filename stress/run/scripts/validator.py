"""The programs that say whether an input is legal, in the testlib or the Kattis convention."""

import signal
import weakref
from collections.abc import Iterable, Sequence

from stress.run import Program, Runner
from stress.run.scripts.result import blame, generous_limits, last_words, result_of
from stress.verdict import Verdict

SECONDS = 30.0
VALID = (0, 42)


class Validator:
    def __init__(self, programs_with_arguments: Iterable[tuple[Program, Sequence[str]]]) -> None:
        self._runners = [
            Runner(program, arguments=arguments) for program, arguments in programs_with_arguments
        ]
        for runner in self._runners:
            weakref.finalize(self, runner.close)

    def complaint(self, text: bytes) -> str | None:
        """The words of the first program to reject the text."""
        for runner in self._runners:
            program = runner.program
            result = result_of(runner.run(text, generous_limits(SECONDS)))
            is_killed = result.exit_code < 0 and result.exit_code != -signal.SIGABRT
            if is_killed or result.failure not in (None, Verdict.RE):
                raise blame("validator", program, result, SECONDS, text)
            if result.exit_code not in VALID:
                words = last_words(result.stderr) or last_words(result.stdout)
                return words or f"{program.source.name} exited with code {result.exit_code}"
        return None

    def close(self) -> None:
        for runner in self._runners:
            runner.close()
