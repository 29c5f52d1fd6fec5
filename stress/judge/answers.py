"""The right answer: from the reference where it is quick enough, else from a solver."""

import hashlib
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from stress.errors import BrokenProgram, StressError
from stress.inputs import (
    LARGE_BYTES,
    SMALL_BYTES,
    Answer,
    Author,
    Case,
    values_of,
)
from stress.job import Job
from stress.judge.function_reference import fits, function_answer
from stress.judge.reach import PATIENCE, Reach
from stress.limits import Limits
from stress.run import LARGE_INPUT_BYTES, Program, Reference, guarded


class Preference(Enum):
    #: The reference within its reach, and beyond that the first solver.
    SUREST = auto()
    #: Likewise, but a native solver answers large inputs. No verdict may rest on that alone.
    QUICK = auto()
    #: A solver if there is one: it is faster, and its reach does not hang on a clock.
    SOLVER = auto()
    #: Likewise, for answers that only steer a search.
    QUICKEST_SOLVER = auto()
    ONLY_REFERENCE = auto()


def patience(job: Job) -> float:
    return max(PATIENCE, 5 * job.assignment.limits.seconds)


def accepted_seconds(limits: Limits, texts: Sequence[bytes]) -> float:
    """Return how long an accepted submission may take on inputs that may be illegal."""
    is_small = all(len(text) <= SMALL_BYTES for text in texts)
    return 2 * min(limits.seconds, Limits.seconds if is_small else limits.seconds)


class Answers:
    def __init__(self, job: Job, build: Callable[[Path, str, Sequence[Case]], Program]) -> None:
        self._job, self._assignment, self._problem = job, job.assignment, job.assignment.problem
        self._build, self._patience = build, patience(job)
        self._running: dict[Path, tuple[Program, Reference]] = {}
        self._reach = Reach(job.assignment, self._patience)

    def of(self, cases: Sequence[Case], preference: Preference) -> list[Answer | None]:
        solvers = () if preference is Preference.ONLY_REFERENCE else self._problem.solvers
        answers: list[Answer | None] = [None] * len(cases)
        if preference not in (Preference.SOLVER, Preference.QUICKEST_SOLVER) or not solvers:
            texts = self._by_reference(cases)
            answers = [None if text is None else Answer(text, Author.REFERENCE) for text in texts]
        places = [place for place, answer in enumerate(answers) if answer is None]
        if solvers and (left := [cases[place] for place in places]):
            is_large = max(len(case.text) for case in left) >= LARGE_BYTES
            in_haste = is_large and preference is not Preference.SUREST
            in_haste |= preference is Preference.QUICKEST_SOLVER
            solver = self._quickest_solver if in_haste else Path(solvers[0])
            for place, text in zip(places, self._by_solver(solver, left), strict=True):
                answers[place] = None if text is None else Answer(text, Author.SOLVER)
        return answers

    def again(self, text: bytes, answer: Answer) -> Answer:
        """Get a program's answer again from a fresh process. A large input has had one already."""
        program = self.program_of(answer.author)
        if program is None or len(text) >= LARGE_INPUT_BYTES:
            return answer
        fresh = self._running[program.source][1].fresh_answer(text, self._patience)
        return answer if fresh is None else replace(answer, text=fresh)

    def program_of(self, author: Author) -> Program | None:
        """Return the program that gives such answers, or None for a file or a function."""
        reference = self._problem.reference
        if author is Author.SOLVER and self._problem.solvers:
            return self._start(Path(self._problem.solvers[0]), "solver")[0]
        if author is Author.REFERENCE and isinstance(reference, str | Path):
            return self._start(Path(reference), "reference")[0]
        return None

    @cached_property
    def fingerprint(self) -> str:
        """It changes when the reference or the solver is edited."""
        reference = self._problem.reference
        digest = hashlib.sha256()
        if callable(reference):
            with suppress(OSError, TypeError):
                digest.update(Path(inspect.getfile(inspect.unwrap(reference))).read_bytes())
        for program in filter(None, map(self.program_of, Author)):
            digest.update(program.digest.encode())
        return digest.hexdigest()[:16]

    def close(self) -> None:
        for _, reference in self._running.values():
            reference.close()
        self._running.clear()

    def _by_reference(self, cases: Sequence[Case]) -> list[bytes | None]:
        reference = self._problem.reference
        if reference is None:
            return [None] * len(cases)
        try:
            if not callable(reference):
                return self._run(Path(reference), cases)
            with guarded():
                return [self._call(reference, case) for case in cases]
        except BrokenProgram as error:
            at = next((at for at, case in enumerate(cases) if case.text == error.input), None)
            if at is None:
                raise
            self._reach.crashed(cases[at], error)
        return [*self._by_reference(cases[:at]), None, *self._by_reference(cases[at + 1 :])]

    def _call(self, function: Callable[..., object], case: Case) -> bytes | None:
        assert self._problem.input is not None
        if not self._reach.covers(case):
            return None
        values = values_of(self._problem.input, case)
        limit = self._problem.reference_fits
        if limit and not fits(limit, self._problem.input, values):
            return None
        seconds = self._reach.seconds_for(case)
        return self._on_time(case, function_answer(function, values, case.text, seconds), seconds)

    def _run(self, source: Path, cases: Sequence[Case]) -> list[bytes | None]:
        _, reference = self._start(source, "reference", cases)
        answers: list[bytes | None] = [None] * len(cases)
        wanted = [index for index, case in enumerate(cases) if self._fits_program(case)]
        # The reference stops at the first input that is too much for it.
        while wanted := [index for index in wanted if self._reach.covers(cases[index])]:
            seconds = min(self._reach.seconds_for(cases[index]) for index in wanted)
            results = reference.answers([cases[index].text for index in wanted], seconds)
            for result in results:
                index = wanted.pop(0)
                answers[index] = self._on_time(cases[index], result, seconds)
                if result is None:
                    break
        return answers

    def _fits_program(self, case: Case) -> bool:
        description, limit = self._problem.input, self._problem.reference_fits
        if description is None or limit is None:
            return True
        return fits(limit, description, values_of(description, case))

    def _on_time(self, case: Case, answer: bytes | None, seconds: float) -> bytes | None:
        if answer is None:
            self._reach.ran_out(case, seconds)
        return answer

    @cached_property
    def _quickest_solver(self) -> Path:
        """Prefer a native solver that builds here. It answers large inputs much faster."""
        for source in map(Path, self._problem.solvers):
            with suppress(StressError):
                if self._job.toolchain.language_of(source).warm == "native":
                    self._start(source, "solver")
                    return source
        return Path(self._problem.solvers[0])

    def _by_solver(self, source: Path, cases: Sequence[Case]) -> list[bytes | None]:
        patience, texts = 6 * self._patience, [case.text for case in cases]
        program, solver = self._start(source, "solver", cases)
        if self._assignment.may_be_disputed:  # An input that it fails may be illegal.
            seconds = accepted_seconds(program.allowed(self._assignment.limits), texts)
            return solver.answers(texts, seconds, may_crash=True)
        answers = solver.answers(texts, patience)
        for text, answer in zip(texts, answers, strict=True):
            if answer is None:
                raise BrokenProgram(f"the solver {source} did not finish in {patience:g} s", text)
        return answers

    def _start(
        self, source: Path, role: str, at_hand: Sequence[Case] = ()
    ) -> tuple[Program, Reference]:
        if source not in self._running:
            program = self._build(source, role, at_hand)
            self._running[source] = program, Reference(program, self._job.warm, role)
        return self._running[source]
