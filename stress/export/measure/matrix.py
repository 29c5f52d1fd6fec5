"""Every solution on every test, each run in a fresh process as a judge would make it."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from stress.export.measure.entrants import Entrant
from stress.export.report import Role
from stress.export.tests import Test
from stress.inputs import LARGE_BYTES, Source
from stress.judge import Judge, Judgement, confirm, well_beyond
from stress.limits import Limits
from stress.search import Context
from stress.verdict import Verdict
from stress.workers import Workers

#: A correct solver must bear out an answer even when it is over its limits by this much.
CORRECT_SOLVER_PATIENCE = 10


class _Pairing(NamedTuple):
    entrant: Entrant
    test: Test
    #: Whether the run is repeated. That decides nothing once a solution has failed, and a correct
    #: solver's failure is looked into anyway.
    is_repeated: bool


def is_clear_failure(run: Judgement) -> bool:
    """It is a wrong answer, a crash, or a limit missed by so much that any judge would agree."""
    return run.verdict is not Verdict.AC and run.given_room is not Verdict.AC


class RunTable:
    """Remembers its runs, so that a suite can be revised at the cost of its new tests alone."""

    def __init__(self, context: Context, workers: Workers[Source, Judge] | None = None) -> None:
        self._context, self._workers = context, workers or context.workers
        self._runs: dict[Entrant, dict[tuple[bytes, bytes], Judgement]] = {}
        self._done = self._total = 0

    def get(self, entrant: Entrant, test: Test) -> Judgement | None:
        return self._runs.get(entrant, {}).get((test.input, test.answer))

    def put(self, entrant: Entrant, test: Test, run: Judgement) -> None:
        self._runs.setdefault(entrant, {})[test.input, test.answer] = run

    def fill(
        self, entrants: Sequence[Entrant], tests: Sequence[Test], thorough: bool = False
    ) -> None:
        """A solution that has failed is spared the large tests, unless `thorough`.

        One that has run away is always spared the rest. Neither holds for a test that counts in a
        subtask which the solution may still pass.
        """
        idle = deque(
            self._lane(entrant, group, thorough)
            for entrant in entrants
            for group in _groups(entrant, tests)
        )
        busy: dict[int, Iterator[_Pairing]] = {}

        def pairings() -> Iterator[_Pairing | None]:
            while True:
                if not idle:
                    yield None
                elif pairing := next(lane := idle.popleft(), None):
                    busy[id(pairing)] = lane
                    yield pairing

        self._done, self._total = 0, len(entrants) * len(tests)
        for pairing, run in self._workers.stream(_run, pairings()):
            # A cluster's worker may be slower than this machine, so its time verdict is not final.
            if run.verdict is Verdict.TLE and not self._workers.are_local:
                run = _run(self._context.source, self._context.judge, pairing)
            self.put(pairing.entrant, pairing.test, run)
            idle.appendleft(busy.pop(id(pairing)))

    def _lane(self, entrant: Entrant, tests: Sequence[Test], thorough: bool) -> Iterator[_Pairing]:
        """Runs that follow one another, as each may make the rest needless."""
        failed, over = set[str](), set[str]()
        for test in tests:
            own = set(test.counts_in or [""])
            has_failed, is_large = own <= failed, len(test.input) >= LARGE_BYTES
            is_spared = own <= over or (has_failed and is_large and not thorough)
            if not is_spared and self.get(entrant, test) is None:
                yield _Pairing(entrant, test, not has_failed and entrant.role is not Role.CORRECT)
            if (run := self.get(entrant, test)) and is_clear_failure(run):
                failed |= own
                over |= own if run.verdict.kind is Verdict.TLE else set()
            self._done += 1
            self._context.progress.advance("running solutions", self._done, self._total)

    def first_failure(self, entrant: Entrant, tests: Sequence[Test]) -> Test | None:
        clear = (
            test for test in tests if (run := self.get(entrant, test)) and is_clear_failure(run)
        )
        return next(clear, None)

    def sanitized_builds(self, entrant: Entrant) -> list[Entrant]:
        """Those that have been run."""
        return [one for one in self._runs if one.program.sanitized and one.path == entrant.path]


def _groups(entrant: Entrant, tests: Sequence[Test]) -> list[list[Test]]:
    """A correct solver runs every test, so its runs need not wait for one another."""
    return [[test] for test in tests] if entrant.role is Role.CORRECT else [list(tests)]


def _run(_: Source, judge: Judge, pairing: _Pairing) -> Judgement:
    entrant, test, is_repeated = pairing
    program, far = entrant.program, well_beyond(entrant.limits)
    final = confirm(
        judge, program, test.case, (1, 1 + is_repeated), entrant.limits, _patient(entrant)
    )
    verdict = final.verdict if final.given_room in (None, Verdict.AC) else final.given_room
    is_clear = verdict is not Verdict.AC
    if final.given_room is Verdict.AC:
        is_clear = final.seconds > far.seconds or final.exceeds_memory(far, program)
    elif final.other:
        is_clear = final.other.verdict is not Verdict.AC
        verdict = Verdict.WA if is_clear else verdict  # It fails either way.
    # The outputs are dropped, as a table holds thousands of runs.
    light = Judgement(verdict, seconds=final.seconds, sanitized=program.sanitized and is_clear)
    return light if is_clear else replace(light, given_room=Verdict.AC)


def _patient(entrant: Entrant) -> Limits:
    limits = well_beyond(entrant.limits)
    if entrant.role is not Role.CORRECT:
        return limits
    seconds = entrant.limits.seconds * CORRECT_SOLVER_PATIENCE
    return replace(limits, seconds=seconds)
