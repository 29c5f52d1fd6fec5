"""A checker that is a program, in the testlib or the Kattis convention."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import starmap, takewhile
from pathlib import Path

from stress.compare import testlib
from stress.compare.remarks import (
    BLOCKED,
    CHECKER_SECONDS,
    IDLE_SECONDS,
    REJECTED,
    fault_of,
    has_crashed,
    one_line,
)
from stress.errors import BrokenProgram, StressError
from stress.limits import Limits
from stress.run import (
    KATTIS_ACCEPTS,
    KATTIS_REJECTS,
    Example,
    MissingModule,
    Outcome,
    Request,
    Runner,
    Toolchain,
    build_anywhere,
    lacks_module,
    with_modules,
)
from stress.verdict import Verdict

_MOST_BULK_BYTES = 100_000


class ProgramChecker:
    """Its files exist only during a check: no check sees another's, and none stay behind."""

    def __init__(
        self,
        source: Path,
        toolchain: Toolchain,
        arguments: Sequence[str],
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        self._name, self._arguments, self._idle_seconds = source.name, arguments, idle_seconds
        try:
            program = build_anywhere(source, toolchain, trusted=True)
        except StressError as error:
            raise BrokenProgram(f"the checker {source.name} did not build: {error}") from None
        # A confined program is given its folder when it starts, so each check's lies within one.
        self._shared = Path(tempfile.gettempdir(), f"stress-checker-{os.urandom(8).hex()}")
        self._owner = os.getpid()
        self._runner = Runner(replace(program, shared=self._shared))
        self._toolchain = toolchain
        self._in_bulk: Runner | None = None
        # A runner lets a program sleep for twice its time limit, so the limit starts low.
        self._limits = Limits(idle_seconds / 2, 2048, time_is_final=True, memory_is_final=True)

    def close(self) -> None:
        self._stop_runners()
        if os.getpid() == self._owner:
            shutil.rmtree(self._shared, ignore_errors=True)

    def _stop_runners(self) -> None:
        for runner in filter(None, (self._runner, self._in_bulk)):
            runner.close()

    def leading_accepted(
        self, is_testlib: bool, outputs: Iterable[tuple[bytes, bytes, bytes | None]]
    ) -> int:
        """In one batch. Whatever is not plainly accepted is left for a check of its own."""
        program = self._runner.program
        if self._in_bulk is None or self._in_bulk.program != program:
            self._stop_runners()
            self._in_bulk = Runner(program, reruns=program.warm == "native")
        with self._folder_of() as folder:
            paths: dict[bytes, str] = {}

            def path_of(content: bytes) -> str:
                if content not in paths:
                    with open(paths.setdefault(content, f"{folder}/{len(paths)}"), "wb", 0) as file:
                        file.write(content)
                return paths[content]

            def request(input: bytes, output: bytes, answer: bytes | None) -> Request:
                answer = output if answer is None else answer
                if is_testlib:
                    files = map(path_of, (input, output, answer))
                    return Request(b"", (*files, *self._arguments))
                files = map(path_of, (input, answer))
                return Request(output, (*files, f"{folder}/feedback/", *self._arguments))

            small = takewhile(lambda each: sum(map(len, each[:2])) < _MOST_BULK_BYTES, outputs)
            requests, accepted = list(starmap(request, small)), 0
            while some := requests[accepted : 16 * accepted + 2]:
                # Kattis accepts with a failing code, so nothing would end a batch that hangs.
                for run in self._in_bulk.run_many(some, self._limits, stop_at_failure=is_testlib):
                    if not _plainly_accepts(run, is_testlib):
                        return accepted
                    accepted += 1
        return accepted

    def as_testlib(self, input: bytes, output: bytes, answer: bytes | None) -> str | None:
        outcome = self._run_testlib(input, output, output if answer is None else answer)
        if not has_crashed(outcome):
            if score := testlib.score(outcome):
                return self._short_of_full_marks(*score, input, answer)
            if testlib.accepts(outcome):
                return None
            if testlib.rejects(outcome):
                return _remark(outcome.stderr, outcome.stdout) or REJECTED
            # testlib reports a fault in the answer as FAIL, and here the answer is the output.
            faults_the_input = b"(input)" in outcome.stderr
            if answer is None and testlib.blames_the_jury(outcome) and not faults_the_input:
                return f"given the output as the answer too: {_remark(outcome.stderr) or REJECTED}"
        raise self._failure(outcome, input, is_kattis=False)

    def as_kattis(self, input: bytes, output: bytes, answer: bytes | None) -> str | None:
        with self._folder_of(input=input, answer=output if answer is None else answer) as folder:
            outcome = self._run(folder, ("input", "answer", "feedback/"), output, input)
            files = (folder / "feedback" / f"{name}message.txt" for name in ("judge", "team"))
            messages = [file.read_bytes() for file in files if file.is_file()]
        if outcome.exit_code == KATTIS_ACCEPTS:
            return None
        if outcome.exit_code == KATTIS_REJECTS:
            return _remark(*messages, outcome.stderr, outcome.stdout) or REJECTED
        raise self._failure(outcome, input, *messages, is_kattis=True)

    def _short_of_full_marks(
        self, points: float, words: bytes, input: bytes, answer: bytes | None
    ) -> str | None:
        """1 point may be out of 1 or of 100. What the answer itself earns tells which."""
        if not testlib.may_be_full_marks(points, words):
            return _remark(words)
        if answer is None:
            return None
        most = testlib.score(self._run_testlib(input, answer, answer))
        return None if most and points >= most[0] else _remark(words)

    def _run_testlib(self, input: bytes, output: bytes, answer: bytes) -> Outcome:
        with self._folder_of(input=input, output=output, answer=answer) as folder:
            return self._run(folder, ("input", "output", "answer"), b"", input)

    @contextmanager
    def _folder_of(self, **files: bytes) -> Iterator[Path]:
        self._shared.mkdir(0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._shared) as name:
            folder = Path(name)
            (folder / "feedback").mkdir()
            for file, content in files.items():
                (folder / file).write_bytes(content)
            yield folder

    def _run(self, folder: Path, names: Sequence[str], stdin: bytes, input: bytes) -> Outcome:
        arguments = (*(f"{folder}/{name}" for name in names), *self._arguments)
        request, started = Request(stdin, arguments), time.monotonic()
        outcome = self._run_with_its_modules(request)
        if outcome.failure is Verdict.TLE and self._limits.seconds < CHECKER_SECONDS:
            # The time that its children took is not in `outcome.seconds`.
            waited = time.monotonic() - started >= self._idle_seconds
            if waited and outcome.seconds < self._limits.seconds / 2:
                what = BLOCKED.format(seconds=self._idle_seconds)
                raise BrokenProgram(f"the checker {self._name} was {what}", input)
            self._limits = replace(self._limits, seconds=CHECKER_SECONDS)
            outcome = self._run_with_its_modules(request)
        if outcome.failure not in (None, Verdict.RE):
            limit = {Verdict.TLE: "time", Verdict.MLE: "memory"}.get(outcome.failure, "output")
            raise BrokenProgram(
                f"the checker {self._name} went over its {limit} limit: it {outcome.detail}", input
            )
        # The folder's name is random, and a report must repeat.
        return replace(outcome, stderr=outcome.stderr.replace(os.fsencode(f"{folder}/"), b""))

    def _run_with_its_modules(self, request: Request) -> Outcome:
        outcome = self._runner.run(request, self._limits)
        if not (outcome.exit_code and lacks_module(outcome.stderr)):
            return outcome
        example = Example(request.input, request.arguments)
        try:
            moved = with_modules(self._runner.program, example, self._limits, self._toolchain)
        except MissingModule as error:
            raise BrokenProgram(f"the checker {error}") from None
        self._runner.close()
        self._runner = Runner(replace(moved, shared=self._shared))
        return self._runner.run(request, self._limits)

    def _failure(self, run: Outcome, input: bytes, *said: bytes, is_kattis: bool) -> BrokenProgram:
        what = fault_of(run, is_kattis, _remark(*said, run.stderr))
        return BrokenProgram(f"the checker {self._name} {what}", input)


def _plainly_accepts(run: Outcome, is_testlib: bool) -> bool:
    if is_testlib:
        return not run.failure and testlib.accepts(run) and not testlib.score(run)
    return run.failure is Verdict.RE and run.exit_code == KATTIS_ACCEPTS


def _remark(*sources: bytes) -> str:
    said = next(filter(None, map(bytes.strip, sources)), b"")
    return one_line(said.decode("utf-8", "surrogateescape"))
