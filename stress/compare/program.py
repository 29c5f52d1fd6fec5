"""A checker that is a program, in the testlib or the Kattis convention."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from stress.compare.remarks import CHECKER_SECONDS, REJECTED, one_line
from stress.errors import BrokenProgram, StressError
from stress.limits import Limits
from stress.run import Outcome, Toolchain, build, run_cold
from stress.verdict import Verdict

_LIMITS = Limits(CHECKER_SECONDS, 2048, time_is_final=True, memory_is_final=True)
# Wrong answer, presentation error, extra output and output that ends too soon.
_TESTLIB_REJECTS = (1, 2, 4, 8)
_KATTIS_ACCEPTS, _KATTIS_REJECTS = 42, 43
# An uncaught exception exits with 1 in Python, Java and Node, just as testlib's wrong answer does.
_UNCAUGHT = re.compile(
    rb'^(Traceback \(most recent call last\):|Exception in thread "|Node\.js v\d)', re.MULTILINE
)


class ProgramChecker:
    def __init__(self, source: Path, toolchain: Toolchain, arguments: Sequence[str]) -> None:
        self._name, self._arguments = source.name, arguments
        try:
            self._program = build(source, toolchain, trusted=True)
        except StressError as error:
            raise BrokenProgram(f"the checker {source.name} did not build: {error}") from None

    def as_testlib(self, input: bytes, output: bytes, answer: bytes) -> str | None:
        with _folder_of(input=input, output=output, answer=answer) as folder:
            outcome = self._run(
                b"", input, f"{folder}/input", f"{folder}/output", f"{folder}/answer"
            )
        if outcome.exit_code == 0:
            return None
        if outcome.exit_code in _TESTLIB_REJECTS and not _UNCAUGHT.search(outcome.stderr):
            return _remark(outcome.stderr, outcome.stdout) or REJECTED
        raise self._failure(outcome, input, "0 accepts, and 1 or 2 rejects")

    def as_kattis(self, input: bytes, output: bytes, answer: bytes) -> str | None:
        with _folder_of(input=input, answer=answer) as folder:
            feedback = folder / "feedback"
            feedback.mkdir()
            outcome = self._run(
                output, input, f"{folder}/input", f"{folder}/answer", f"{feedback}/"
            )
            files = (feedback / f"{name}.txt" for name in ("judgemessage", "teammessage"))
            messages = [file.read_bytes() for file in files if file.is_file()]
        if outcome.exit_code == _KATTIS_ACCEPTS:
            return None
        if outcome.exit_code == _KATTIS_REJECTS:
            return _remark(*messages, outcome.stderr, outcome.stdout) or REJECTED
        raise self._failure(outcome, input, "42 accepts and 43 rejects", *messages)

    def _run(self, stdin: bytes, input: bytes, *paths: str) -> Outcome:
        outcome = run_cold(self._program, stdin, _LIMITS, [*paths, *self._arguments])
        if outcome.failure not in (None, Verdict.RE):
            limit = {Verdict.TLE: "time", Verdict.MLE: "memory"}.get(outcome.failure, "output")
            raise BrokenProgram(f"the checker {self._name} went over its {limit} limit", input)
        return outcome

    def _failure(self, outcome: Outcome, input: bytes, rule: str, *said: bytes) -> BrokenProgram:
        if outcome.exit_code < 0 or _UNCAUGHT.search(outcome.stderr):
            what = f"crashed: {outcome.detail}"
        else:
            remark = _remark(*said, outcome.stderr)
            what = f"exited with {outcome.exit_code}, where {rule}" + (remark and f": {remark}")
        return BrokenProgram(f"the checker {self._name} {what}", input)


@contextmanager
def _folder_of(**files: bytes) -> Iterator[Path]:
    with TemporaryDirectory(prefix="stress-checker-") as name:
        for file, content in files.items():
            Path(name, file).write_bytes(content)
        yield Path(name)


def _remark(*sources: bytes) -> str:
    said = next(filter(None, map(bytes.strip, sources)), b"")
    return one_line(said.decode("utf-8", "surrogateescape"))
