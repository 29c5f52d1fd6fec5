"""Judging a solution by its output: against an answer, or by a checker alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, takewhile
from pathlib import Path

from stress.compare import Checker, load_checker
from stress.inputs import LARGE_BYTES, Answer, Case, Source
from stress.job import Programs
from stress.judge.answers import Answers, Preference
from stress.judge.cutoff import FIRST_SECONDS
from stress.judge.examine.examiner import Examiner, NewWorker
from stress.judge.examples import examples
from stress.judge.judge import Judge
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.run import Example, Outcome, Program, Request, adapt
from stress.verdict import Verdict

FORKED_ONE_IN, FEW_CASES = 16, 2


class ByAnswer(Judge):
    """Each program is built and started when it is first needed."""

    def __init__(self, programs: Programs, source: Source, new_worker: NewWorker) -> None:
        super().__init__(programs)
        self._source, self._assignment = source, programs.job.assignment
        self._answers = Answers(programs.job, self._build_answerer)
        self.examiner = Examiner(self, source, self._answers.program_of, new_worker)
        #: The cases since each program's last forked one. Its first batch has one.
        self._unforked: dict[Program, int] = defaultdict(lambda: FORKED_ONE_IN - 1)

    @cached_property
    def checker(self) -> Checker:
        assignment, toolchain = self._assignment, self.programs.job.toolchain
        return load_checker(assignment.problem.checker, toolchain, assignment.checker_arguments)

    @property
    def fingerprint(self) -> str:
        return self._answers.fingerprint

    def answers(
        self, cases: Sequence[Case], preference: Preference = Preference.SUREST
    ) -> list[Answer | None]:
        is_beyond = [self._source.is_beyond_reference(case.text) for case in cases]
        fit = [case for case, beyond in zip(cases, is_beyond, strict=True) if not beyond]
        answers = iter(self._answers.of(fit, preference))
        return [None if beyond else next(answers) for beyond in is_beyond]

    def fresh_answer(self, text: bytes) -> Answer | None:
        answer = self.answer(text)
        return self._answers.again(text, answer) if answer else None

    def adapted(
        self, program: Program, at_hand: Sequence[Case] = (), first: Case | None = None
    ) -> Program:
        def accepts(case: Case, output: bytes) -> bool:
            answer = case.answer or self.answer(case.text)
            return answer is not None and not self.checker.check(case.text, output, answer.text)

        cases = chain([first] if first else [], examples(self._source, self._assignment, at_hand))
        tried = (Example(case.text, (), partial(accepts, case)) for case in cases)
        limits, names = self._assignment.limits, self._assignment.judges_files
        return adapt(program, tried, limits, self.programs.job.toolchain, judges_files=names)

    def screen(
        self,
        program: Program,
        cases: Sequence[Case],
        limits: Limits | None = None,
        *,
        cold: bool = False,
        stop_at_failure: bool = False,
    ) -> Iterator[Judgement]:
        texts = [case.text for case in cases]
        # A warm JVM would hide the time and memory that a large input costs.
        warm = not cold and all(len(text) < LARGE_BYTES for text in texts)
        runner = self.programs.runner(program, warm)
        outcomes = runner.run_many(texts, limits or self.limits(program), stop_at_failure)
        return self._assessed(program, cases, outcomes)

    def screen_small(
        self, program: Program, cases: Sequence[Case], limits: Limits
    ) -> Iterator[Judgement]:
        """Run most cases in one shared process. Fork for some, since leftovers can hide a fault."""
        runner, passed = self.programs.runner(program, reruns=True), 0
        forked, self._unforked[program] = divmod(
            self._unforked[program] + len(cases), FORKED_ONE_IN
        )
        shared = cases[: len(cases) - forked]
        # The fresh runs that vouch for a shared process would double the cost of a slow program.
        is_slow = len(cases) <= FEW_CASES and limits.seconds > FIRST_SECONDS
        if runner.shares_a_process and not is_slow:
            outcomes = runner.run_checked([Request(case.text) for case in shared], limits, True)
            for judgement in self._assessed(program, shared, outcomes):
                if judgement.verdict in (Verdict.WA, Verdict.RE) and (
                    failure := self._own_failure(program, shared[: passed + 1], judgement, limits)
                ):
                    yield failure
                    return
                if judgement.verdict is not Verdict.AC:
                    break
                passed += 1
                yield replace(judgement, megabytes=0)  # The peak is that of all the cases.
        yield from super().screen_small(program, cases[passed:], limits)

    def _own_failure(
        self, program: Program, cases: Sequence[Case], seen: Judgement, limits: Limits
    ) -> Judgement | None:
        """Return None if the last case failed only because it shared a process.

        That happens every time, so a failure that comes and goes is the program's own.
        """
        runner, latest = self.programs.runner(program, reruns=True), cases[-2:]
        again = runner.run_many([case.text for case in latest], limits)
        fresh = runner.run_fresh(Request(cases[-1].text), limits)
        if (judgement := self._assess(program, cases[-1], fresh, False)).verdict is not Verdict.AC:
            return replace(judgement, is_fresh=True)
        repeats = any(
            run.verdict is not Verdict.AC for run in self._assessed(program, latest, again)
        )
        return None if repeats else seen

    def close(self) -> None:
        self._answers.close()
        if "checker" in vars(self):
            self.checker.close()

    def _assessed(
        self, program: Program, cases: Sequence[Case], outcomes: Sequence[Outcome]
    ) -> Iterator[Judgement]:
        pairs, accepted = list(zip(cases, outcomes, strict=False)), 0
        if len(pairs) > 1 and not program.sanitized:
            ended_well = takewhile(lambda pair: not pair[1].failure, pairs)
            accepted = self.checker.leading_accepted(
                (case.text, run.stdout, case.answer.text if case.answer else None)
                for case, run in ended_well
            )
        return (self._assess(program, *pair, at < accepted) for at, pair in enumerate(pairs))

    def _assess(self, program: Program, case: Case, outcome: Outcome, accepted: bool) -> Judgement:
        verdict, detail = outcome.failure or Verdict.AC, outcome.detail
        answer = case.answer.text if case.answer else None
        # A sanitized run that ran out of room has no failure, and no whole output either.
        if verdict is Verdict.AC and not program.sanitized:
            # A user's own checker sees every output, so that its faults show.
            is_plain = outcome.stdout == answer and self._assignment.problem.checker == "tokens"
            if not (accepted or is_plain):
                detail = self.checker.check(case.text, outcome.stdout, answer) or ""
                verdict = Verdict.WA if detail else Verdict.AC
            if verdict is Verdict.AC:
                self.examiner.note_pass(case)
        return Judgement(
            verdict,
            case.answer,
            outcome.stdout,
            outcome.stderr,
            outcome.seconds,
            outcome.megabytes,
            detail,
            outcome.source_line,
            program.sanitized,
        )

    def _build_answerer(self, source: Path, role: str, at_hand: Sequence[Case]) -> Program:
        tried = (Example(case.text) for case in examples(self._source, self._assignment, at_hand))
        return self.programs.trusted(source, role, tried)
