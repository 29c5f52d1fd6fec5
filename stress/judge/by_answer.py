"""Judging a solution by its output: against an answer, or by a checker alone."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice, takewhile
from pathlib import Path

from stress.compare import Checker, load_checker
from stress.errors import DescriptionError
from stress.generate import Recipe
from stress.inputs import EXAMPLE_SEEDS, LARGE_BYTES, SMALL_BYTES, Answer, Author, Case, Source
from stress.job import Programs
from stress.judge.answers import Answers, Preference
from stress.judge.cutoff import FIRST_SECONDS
from stress.judge.examine import reference as examine_reference
from stress.judge.examine.checker import PROBES, require_strict_checker
from stress.judge.examine.generator import require_sound_generator
from stress.judge.function_reference import function_traces
from stress.judge.judge import Judge, Tracing
from stress.judge.judgement import DoubtfulAnswer, Judgement
from stress.limits import Limits
from stress.run import Example, Outcome, Program, Request, adapt
from stress.save import read_cases
from stress.verdict import Verdict

FORKED_ONE_IN, FEW_CASES = 16, 2


class ByAnswer(Judge):
    """Each program is built and started when it is first needed."""

    def __init__(self, programs: Programs, source: Source) -> None:
        super().__init__(programs)
        self._source, self._assignment = source, programs.job.assignment
        self._answers = Answers(programs.job, self._build_answerer)
        #: The latest small inputs on which a solution agreed with the reference.
        self._agreed: deque[bytes] = deque(maxlen=1000)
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

        cases = chain([first] if first else [], self.examples(at_hand))
        examples = (Example(case.text, (), partial(accepts, case)) for case in cases)
        limits, names = self._assignment.limits, self._assignment.judges_files
        return adapt(program, examples, limits, self.programs.job.toolchain, judges_files=names)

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
        """Most share one process. What they leave behind could hide a fault, so some never do."""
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

    def tracing(self, program: Program | None) -> Tracing | None:
        problem = self._assignment.problem
        if program is None and callable(problem.reference) and problem.input:
            return partial(function_traces, problem.reference, problem.input)
        author = Author.REFERENCE if problem.reference else Author.SOLVER
        traced = program or self._answers.program_of(author)
        if not traced or not (tracer := self.programs.tracer(traced)):
            return None
        return lambda cases: tracer.trace([case.text for case in cases])

    def examine(self, program: Program, case: Case, judgement: Judgement) -> DoubtfulAnswer | None:
        require_sound_generator(self.programs, self._source, case)
        used, is_wrong = judgement.expected, judgement.verdict in (Verdict.WA, Verdict.FLAKY)
        if not used or used.author is Author.FILE or not is_wrong:
            return None
        case, author = Case(case.text, answer=used), self._answers.program_of(used.author)
        if not used.text.strip():
            self.require_some_answer()
        self.require_steady(case.text, used)
        agreed = self._agreed_inputs(program)
        return examine_reference.examine_answer(self._source, self, author, case, judgement, agreed)

    def require_strictness(self, program: Program, at_hand: Sequence[Case]) -> None:
        if self.checker.judges_without_answer:
            require_strict_checker(self, program, self.probes(at_hand))

    def require_some_answer(self) -> None:
        if self.checker.needs_answer:
            examine_reference.require_some_answer(self._source, self)

    def is_reference(self, program: Program) -> bool:
        reference = self._answers.program_of(Author.REFERENCE)
        return bool(reference and reference.digest == program.digest and self.checker.needs_answer)

    def probes(self, at_hand: Sequence[Case]) -> list[Case]:
        """A few different inputs, on which to try a checker or an interactor."""
        return list({case.text: case for case in islice(self.examples(at_hand), PROBES)}.values())

    def note_pass(self, case: Case) -> None:
        if case.answer is not None and len(case.text) <= SMALL_BYTES:
            self._agreed.append(case.text)

    def require_steady(self, text: bytes, answer: Answer) -> None:
        if program := self._answers.program_of(answer.author):
            examine_reference.require_steady_program(self, program, Case(text, answer=answer))
        elif answer.author is Author.REFERENCE:
            self._require_steady_function(Case(text, answer=answer))

    def close(self) -> None:
        self._answers.close()
        if "checker" in vars(self):
            self.checker.close()

    def _require_steady_function(self, case: Case) -> None:
        examine_reference.require_steady_function(self._source, self, case)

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
                self.note_pass(case)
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

    def _agreed_inputs(self, program: Program) -> Iterator[bytes]:
        cases = self.answered(examine_reference.small_cases(self._source))
        deque(self.screen(program, cases, stop_at_failure=True), maxlen=0)
        yield from dict.fromkeys(self._agreed)

    def _build_answerer(self, source: Path, role: str, at_hand: Sequence[Case]) -> Program:
        examples = (Example(case.text) for case in self.examples(at_hand))
        return self.programs.trusted(source, role, examples)

    def examples(self, at_hand: Sequence[Case]) -> Iterator[Case]:
        """Legal inputs, small ones first. Most programs need only the first."""
        given = sorted((case for case in at_hand if case.text), key=lambda case: len(case.text))
        yield from (case for case in given if len(case.text) <= SMALL_BYTES)
        yield from self._source.examples
        for seed in EXAMPLE_SEEDS if self._source.makes_inputs else ():
            with suppress(DescriptionError):
                yield from self._source.admitted(self._source.make([Recipe(seed)]))
        if self._assignment.tests:
            files = sorted(read_cases(self._assignment.tests), key=lambda f: f.path.stat().st_size)
            yield from (Case(file.read_input()) for file in files)
        yield from (case for case in given if len(case.text) > SMALL_BYTES)
