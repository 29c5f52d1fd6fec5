"""A process's source and judge. The main process leaves the user's functions to a worker."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property, partial
from pathlib import Path

from stress.assignment import Assignment
from stress.compare import Checker, parse_checker
from stress.inputs import Answer, Case, Source, source_of
from stress.job import Job, Programs
from stress.judge.answers import Preference
from stress.judge.by_answer import ByAnswer
from stress.judge.examine.examiner import NewWorker
from stress.judge.interactive.judge import ByDialogue, interactor_kind
from stress.judge.judge import Judge
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.run import Program, sandbox
from stress.verdict import Verdict
from stress.workers import LocalWorkers


@contextmanager
def open_job(job: Job, in_worker: bool = True) -> Iterator[tuple[Source, Judge]]:
    with ExitStack() as stack:
        programs = stack.enter_context(closing(Programs(job)))
        source = stack.enter_context(closing(source_of(programs)))
        kind = ByAnswer if in_worker else _WithFunctionsInWorker
        new_worker = partial(local_workers, job)
        plain = kind(programs, source, new_worker)
        judge: ByAnswer | ByDialogue = plain
        if (problem := job.assignment.problem).is_dialogue:
            stays_here = in_worker or interactor_kind(problem) != "function"
            judge = (ByDialogue if stays_here else _WithInteractorInWorker)(
                plain, source, new_worker
            )
        yield source, stack.enter_context(closing(judge))


def trusted_programs(assignment: Assignment) -> list[Path]:
    """Return the sources that a job's source and judge may run, apart from the solvers."""
    problem = assignment.problem
    commands = filter(None, (assignment.generator, *assignment.generators, *assignment.validators))
    words = (problem.checker, problem.interactor)
    judges = [parse_checker(word).path for word in words if isinstance(word, str)]
    others = (problem.reference, *assignment.other_references, *judges)
    return [each.source for each in commands] + [each for each in others if isinstance(each, Path)]


def local_workers(job: Job, count: int = 1) -> LocalWorkers[Source, Judge]:
    return LocalWorkers(partial(open_job, job), count)


class _WithFunctionsInWorker(ByAnswer):
    """It calls the user's functions in a worker, as they may crash Python or keep state."""

    def __init__(self, programs: Programs, source: Source, new_worker: NewWorker) -> None:
        super().__init__(programs, source, new_worker)
        self._worker = new_worker()

    @cached_property
    def checker(self) -> Checker:
        spec = self._assignment.problem.checker
        if not callable(spec) and parse_checker(spec).kind != "function":
            return super().checker
        return Checker(
            lambda *texts: self._worker.call(_check, texts),
            needs_answer=self._worker.call(_needs_answer, ()),
        )

    def answers(
        self, cases: Sequence[Case], preference: Preference = Preference.SUREST
    ) -> list[Answer | None]:
        problem = self._assignment.problem
        if callable(problem.reference) or problem.reference_fits:
            return self._worker.call(_answers, (cases, preference))
        return super().answers(cases, preference)

    def close(self) -> None:
        super().close()
        self._worker.close()


class _WithInteractorInWorker(ByDialogue):
    def __init__(self, plain: ByAnswer, source: Source, new_worker: NewWorker) -> None:
        super().__init__(plain, source, new_worker)
        self._worker = new_worker()

    def screen(
        self,
        program: Program,
        cases: Sequence[Case],
        limits: Limits | None = None,
        *,
        cold: bool = False,
        stop_at_failure: bool = False,
    ) -> Iterator[Judgement]:
        item = program, cases, limits, cold, stop_at_failure, sandbox.is_watching(program)
        return iter(self._worker.call(_screen, item))

    def close(self) -> None:
        super().close()
        self._worker.close()


def _screen(
    _: Source, judge: Judge, item: tuple[Program, Sequence[Case], Limits | None, bool, bool, bool]
) -> list[Judgement]:
    """`confirm` cannot see what a run in this process was refused, so that is checked here."""
    program, cases, limits, cold, stop, is_watched = item
    with sandbox.watching(is_watched):
        runs = list(judge.screen(program, cases, limits, cold=cold, stop_at_failure=stop))
    if is_watched and any(run.verdict is not Verdict.AC for run in runs):
        sandbox.require_nothing_refused(program)
    return runs


def _answers(
    _: Source, judge: Judge, item: tuple[Sequence[Case], Preference]
) -> list[Answer | None]:
    return judge.answers(*item)


def _check(_: Source, judge: Judge, texts: tuple[bytes, bytes, bytes | None]) -> str | None:
    return judge.checker.check(*texts)


def _needs_answer(_: Source, judge: Judge, item: tuple[()]) -> bool:
    return judge.checker.needs_answer
