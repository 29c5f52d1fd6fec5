"""Every solution on every test, each run in a fresh process as a judge would make it."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stress.confirm.bench import Bench
from stress.confirm.case import LARGE_BYTES
from stress.confirm.executor import Executor
from stress.confirm.fresh import well_beyond
from stress.confirm.judgement import Answer
from stress.confirm.pool import LocalPool
from stress.export.candidates import Candidate
from stress.export.entrants import Entrant
from stress.export.report import Cell, Role
from stress.limits import Limits
from stress.run import Program
from stress.search.session import Session
from stress.verdict import Verdict

#: A correct solver must vouch for an answer even when it is over its limits by this much.
CORRECT_SOLVER_PATIENCE = 10


@dataclass(frozen=True)
class Run:
    cell: Cell
    #: A wrong answer, a crash, or a limit missed by so much that any judge would agree.
    is_clear_failure: bool


@dataclass(frozen=True)
class _Task:
    entrant: Entrant
    input: bytes
    answer: bytes


class Matrix:
    """Remembers its runs, so that a suite can be revised at the cost of its new tests alone."""

    def __init__(self, session: Session, executor: Executor | None = None) -> None:
        self._session, self._executor = session, executor or session.executor
        self._runs: dict[Entrant, dict[tuple[bytes, bytes], Run]] = {}
        self._done = self._total = 0

    def get(self, entrant: Entrant, test: Candidate) -> Run | None:
        return self._runs.get(entrant, {}).get((test.input, test.answer))

    def put(self, entrant: Entrant, test: Candidate, run: Run) -> None:
        self._runs.setdefault(entrant, {})[test.input, test.answer] = run

    def fill(
        self, entrants: Sequence[Entrant], tests: Sequence[Candidate], thorough: bool = False
    ) -> None:
        """A solution that has failed is spared the large tests, unless `thorough`.

        One that has run away is always spared the rest of that subtask.
        """
        lanes: deque[Iterator[tuple[Entrant, Candidate]]] = deque()
        for entrant in entrants:
            for group in _groups(entrant, tests):
                lanes.append(self._lane(entrant, group, thorough))
        executor = self._executor
        flying: dict[int, tuple[Iterator[tuple[Entrant, Candidate]], Entrant, Candidate]] = {}
        self._done, self._total = 0, len(entrants) * len(tests)
        while lanes or flying:
            while lanes and len(flying) < executor.capacity:
                lane = lanes.popleft()
                if step := next(lane, None):
                    task = _Task(step[0], step[1].input, step[1].answer)
                    flying[executor.submit(_run, task)] = lane, *step
            if flying and (finished := executor.collect()):
                lane, entrant, test = flying.pop(finished[0])
                self.put(entrant, test, self._confirmed(entrant, test, finished[1]))
                lanes.appendleft(lane)

    def _confirmed(self, entrant: Entrant, test: Candidate, run: Run) -> Run:
        """A cluster's worker may be slower than this machine, so its time verdict is not final."""
        if run.cell.verdict is not Verdict.TLE or isinstance(self._executor, LocalPool):
            return run
        return _run(self._session.bench, _Task(entrant, test.input, test.answer))

    def _lane(
        self, entrant: Entrant, tests: Sequence[Candidate], thorough: bool
    ) -> Iterator[tuple[Entrant, Candidate]]:
        """Runs that follow one another, as each may make the rest needless."""
        has_failed = is_over = False
        for test in tests:
            is_spared = is_over or (has_failed and not thorough and len(test.input) >= LARGE_BYTES)
            if not is_spared and self.get(entrant, test) is None:
                yield entrant, test
            if (run := self.get(entrant, test)) and run.is_clear_failure:
                has_failed = True
                is_over |= run.cell.verdict.kind is Verdict.TLE
            self._done += 1
            self._session.advance("running solutions", self._done, self._total)

    def first_failure(self, entrant: Entrant, tests: Sequence[Candidate]) -> Candidate | None:
        clear = (
            test for test in tests if (run := self.get(entrant, test)) and run.is_clear_failure
        )
        return next(clear, None)

    def sanitized_builds(self, entrant: Entrant) -> list[Entrant]:
        """Those that have been run."""
        return [one for one in self._runs if one.program.sanitized and one.path == entrant.path]


def _groups(entrant: Entrant, tests: Sequence[Candidate]) -> list[list[Candidate]]:
    """A correct solver runs every test, so its runs need not wait for one another."""
    if entrant.role is Role.CORRECT:
        return [[test] for test in tests]
    groups: dict[str, list[Candidate]] = {}
    for test in tests:
        groups.setdefault(test.subtask, []).append(test)
    return list(groups.values())


def _run(bench: Bench, task: _Task) -> Run:
    program, limits = task.entrant.program, task.entrant.limits
    answer = Answer(task.answer, "file")
    judgement = bench.confirm(program, task.input, answer, _patient(task.entrant))
    verdict = judgement.verdict
    cell = Cell(verdict, judgement.seconds, program.sanitized and verdict is not Verdict.AC)
    if verdict is not Verdict.AC or program.sanitized:
        return Run(cell, verdict is not Verdict.AC)
    near, far = (
        _broken_limit(program, judgement.seconds, judgement.megabytes, each)
        for each in (limits, well_beyond(limits))
    )
    return Run(replace(cell, verdict=near), far is not Verdict.AC)


def _patient(entrant: Entrant) -> Limits:
    limits = well_beyond(entrant.limits)
    if entrant.role is not Role.CORRECT:
        return limits
    seconds = entrant.limits.seconds * CORRECT_SOLVER_PATIENCE
    return replace(limits, seconds=seconds)


def _broken_limit(program: Program, seconds: float, megabytes: float, limits: Limits) -> Verdict:
    if seconds > limits.seconds:
        return Verdict.TLE
    # A JVM's resident size follows the host's memory, not the program's needs.
    is_too_large = megabytes > limits.megabytes and program.language.syntax != "java"
    return Verdict.MLE if is_too_large else Verdict.AC
