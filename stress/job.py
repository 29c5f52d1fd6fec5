"""What a worker is told, and the builds and runners that each process makes from that."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import BrokenProgram
from stress.run import (
    CompileError,
    Example,
    MissingModule,
    Program,
    Runner,
    Toolchain,
    Tracer,
    Variation,
    adapt,
    build_anywhere,
    generous_limits,
    rebuilt,
    sandbox,
    tracer_for,
)

PROBE_SECONDS = 5.0


@dataclass(frozen=True)
class Job:
    assignment: Assignment
    toolchain: Toolchain
    warm: bool = True
    sanitize: bool = True
    #: The trusted programs built so far, which a worker started later need not examine again.
    trusted: dict[Path, Program] = field(default_factory=dict, init=False, compare=False)


class Programs:
    def __init__(self, job: Job) -> None:
        self.job, self._trusted = job, job.trusted
        self._runners: dict[tuple[Program, bool, bool, bool], Runner] = {}
        self._variation_of = cache(Variation)
        self._sanitized: dict[Program, Program | None] = {}
        self._tracers: dict[Program, Tracer | None] = {}

    def trusted(self, source: Path, role: str, examples: Iterable[Example]) -> Program:
        """A generator, reference or validator, adapted by how it treats the examples."""
        if source not in self._trusted:
            try:
                program = build_anywhere(source, self.job.toolchain, trusted=True)
                limits = generous_limits(PROBE_SECONDS)
                self._trusted[source] = adapt(
                    program, examples, limits, self.job.toolchain, is_generator=role == "generator"
                )
            except CompileError as error:
                raise BrokenProgram(f"the {role} {source} does not compile:\n{error}") from None
            except MissingModule as error:
                raise BrokenProgram(f"the {role} {error}") from None
        return self._trusted[source]

    def sanitized(self, program: Program) -> Program | None:
        """The program's build under ASan and UBSan, if it has one and they are wanted."""
        if program not in self._sanitized and program.language.sanitizable and self.job.sanitize:
            try:
                self._sanitized[program] = rebuilt(program, sanitize=True)
            except CompileError:
                self._sanitized[program] = None
        return self._sanitized.get(program)

    def tracer(self, program: Program) -> Tracer | None:
        """It may take a build. A dialogue cannot be traced, as that needs the interactor."""
        if program not in self._tracers and not self.job.assignment.problem.is_dialogue:
            self._tracers[program] = tracer_for(program)
        return self._tracers.get(program)

    def runner(
        self, program: Program, warm: bool = True, piped: bool = False, reruns: bool = False
    ) -> Runner:
        """A cold runner is kept too: it starts each fresh process sooner than a new one would."""
        program, warm = replace(program, rejections=()), warm and self.job.warm
        if (key := (program, warm, piped, reruns)) not in self._runners:
            self._runners[key] = Runner(
                program, warm, piped=piped, reruns=reruns, variation=self._variation_of(program)
            )
        return self._runners[key]

    def close(self) -> None:
        sandbox.forget_refusals()
        for runner in self._runners.values():
            runner.close()
        for tracer in filter(None, self._tracers.values()):
            tracer.close()
