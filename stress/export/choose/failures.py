"""A worker runs one solution or one mutant on many candidates, to find those that it fails."""

import math
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from stress.errors import BrokenProgram
from stress.export.write.contents import Files
from stress.inputs import SMALL_BYTES, Answer, Author, Case, Source
from stress.judge import Judge
from stress.run import CompileError, Program, Runner, build, generous_limits
from stress.verdict import Verdict

#: Batches start small, as most faults show at once.
FIRST_BATCH, LARGEST_BATCH = 4, 64
#: A count of steps ends a mutant's endless loop. This limit is for one that catches that error.
MUTANT_SECONDS = 10.0
#: A run this long on a small input is taken to be endless. Its verdict still uses the real limit.
ENDLESS_SECONDS = 2.0

#: An input and its answer.
Pair = tuple[bytes, bytes]


@dataclass(frozen=True)
class Script:
    """A Python program that travels as text. Its entry point is main.py."""

    files: Files


@dataclass(frozen=True)
class Probe:
    target: Program | Script
    pairs: Sequence[Pair]
    #: It stops after this many failures.
    enough: int
    #: Past so many pairs the runs cost more, so one failure is enough.
    cheap: float = math.inf


@dataclass(frozen=True)
class Failures:
    #: The places of the pairs that gave a wrong answer or a crash, and how many were run.
    places: tuple[int, ...]
    runs: int
    #: The place of a pair on which it broke a limit. That ends the probe, and is not in `places`.
    timed_out: int | None = None


def find_failures(source: Source, judge: Judge, probe: Probe) -> Failures:
    if isinstance(probe.target, Program):
        program = probe.target
        return _collect(lambda pairs: _judge_program(judge, program, pairs), probe)
    try:
        with _runner_for(judge, probe.target) as runner:
            return _collect(lambda pairs: _judge_script(judge, runner, pairs), probe)
    except CompileError:
        return _collect(lambda pairs: [Verdict.CE] * len(pairs), probe)


def _collect(run: Callable[[Sequence[Pair]], list[Verdict]], probe: Probe) -> Failures:
    failed: list[int] = []
    runs, size = 0, FIRST_BATCH
    while runs < len(probe.pairs):
        for verdict in run(probe.pairs[runs : runs + size]):
            runs += 1
            if verdict.kind is Verdict.TLE:
                return Failures(tuple(failed), runs, runs - 1)
            if verdict is not Verdict.AC:
                failed.append(runs - 1)
            if len(failed) == probe.enough or (failed and runs >= probe.cheap):
                return Failures(tuple(failed), runs)
        size = min(2 * size, LARGEST_BATCH)
    return Failures(tuple(failed), runs)


def _judge_program(judge: Judge, program: Program, pairs: Sequence[Pair]) -> list[Verdict]:
    cases = [Case(text, answer=Answer(answer, Author.FILE)) for text, answer in pairs]
    if max(len(case.text) for case in cases) > SMALL_BYTES:
        return [run.verdict for run in judge.screen(program, cases, stop_at_failure=True)]
    limits = judge.limits(program)
    limits = replace(limits, seconds=min(limits.seconds, ENDLESS_SECONDS))
    return [run.verdict for run in judge.screen_small(program, cases, limits)]


def _judge_script(judge: Judge, runner: Runner, pairs: Sequence[Pair]) -> list[Verdict]:
    results = runner.run_many([text for text, _ in pairs], generous_limits(MUTANT_SECONDS), True)
    return [
        result.failure or _compare(judge, text, result.stdout, answer)
        for (text, answer), result in zip(pairs, results, strict=False)
    ]


def _compare(judge: Judge, text: bytes, output: bytes, answer: bytes) -> Verdict:
    try:
        is_right = output == answer or judge.checker.check(text, output, answer) is None
    except BrokenProgram:
        is_right = False  # A checker that crashes on a mutant's output has not accepted it.
    return Verdict.AC if is_right else Verdict.WA


@contextmanager
def _runner_for(judge: Judge, script: Script) -> Iterator[Runner]:
    """Run all of a mutant's cases in one process, as a fork for each would be too slow."""
    with tempfile.TemporaryDirectory(prefix="stress-mutant-") as folder:
        for name, text in script.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(text)
        program = build(Path(folder, "main.py"), judge.programs.job.toolchain, trusted=True)
        with Runner(program, reruns=True) as runner:
            yield runner
