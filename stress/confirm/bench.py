"""Everything that one process needs to make inputs and judge solutions, kept warm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from stress.assignment import Assignment
from stress.compare import Checker, load_checker
from stress.confirm.answers import Answers
from stress.confirm.case import Case, may_run_warm
from stress.confirm.judgement import Answer, Judgement
from stress.describe import Format
from stress.errors import BrokenProgram, InvalidInput, StressError
from stress.generate import draw
from stress.generate.recipe import Recipe
from stress.limits import Limits
from stress.run import CompileError, Outcome, Program, Runner, Toolchain, build
from stress.run.scripts import Generator, Validator
from stress.verdict import Verdict

#: Sanitizers slow a program about threefold; past this, the run says nothing.
SANITIZER_SLOWDOWN = 3


@dataclass(frozen=True)
class Job:
    """All that a worker needs to set up its bench."""

    assignment: Assignment
    toolchain: Toolchain
    warm: bool = True
    sanitize: bool = True


class Bench:
    """Each program is built and started when it is first needed."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.assignment = job.assignment
        self.problem = job.assignment.problem
        self.answers = Answers(job.assignment, job.toolchain, self.build_trusted, job.warm)
        self._runners: dict[tuple[str, bool, bool], Runner] = {}
        self._sanitized: dict[str, Program | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()
        self.answers.close()
        for name in ("generator", "_validator"):
            if started := vars(self).pop(name, None):
                started.close()

    @property
    def description(self) -> Format:
        if self.problem.input is None:
            raise StressError(f"{self.problem.name} does not describe its input: add --gen")
        return self.problem.input

    @cached_property
    def generator(self) -> Generator:
        command = self.assignment.generator
        assert command is not None
        program = self.build_trusted(command.source, "generator")
        return Generator(program, command.arguments, self.job.warm)

    @cached_property
    def generator_fingerprint(self) -> str:
        command = self.assignment.generator
        return self.build_trusted(command.source, "generator").digest[:16] if command else ""

    @cached_property
    def checker(self) -> Checker:
        arguments = self.assignment.checker_arguments
        return load_checker(self.problem.checker, self.job.toolchain, arguments)

    @cached_property
    def _validator(self) -> Validator:
        commands = self.assignment.validators
        return Validator(
            [(self.build_trusted(each.source, "validator"), each) for each in commands]
        )

    def build_trusted(self, source: Path, role: str) -> Program:
        try:
            return build(source, self.job.toolchain, trusted=True)
        except CompileError as error:
            raise BrokenProgram(f"the {role} {source} does not compile:\n{error}") from None

    def sanitized(self, program: Program) -> Program | None:
        """The program's build under ASan and UBSan, if it has one."""
        if program.digest not in self._sanitized and program.language.sanitizable:
            try:
                built = build(program.source, self.job.toolchain, sanitize=True)
            except CompileError:
                built = None
            self._sanitized[program.digest] = built
        return self._sanitized.get(program.digest)

    def cases(self, recipes: Sequence[Recipe]) -> list[Case]:
        if self.assignment.generator is None:
            drawn = (draw(self.description, recipe) for recipe in recipes)
            return [Case(self.description.write(values).encode(), values) for values in drawn]
        texts = self.generator.generate([recipe.seed for recipe in recipes])
        for recipe, text in zip(recipes, texts, strict=True):
            if complaint := self.complaint(text):
                blame = f"the generator {self.assignment.generator.source} (seed {recipe.seed})"
                raise BrokenProgram(f"{blame} printed an invalid input: {complaint}", text)
        return [Case(text) for text in texts]

    def make(self, recipe: Recipe) -> bytes:
        return self.cases([recipe])[0].text

    @property
    def can_validate(self) -> bool:
        return self.problem.input is not None or bool(self.assignment.validators)

    def complaint(self, text: bytes) -> str | None:
        """Why the input is illegal, or None if nothing says that it is."""
        if self.problem.input is not None:
            try:
                self.problem.input.parse(text.decode(errors="replace"))
            except InvalidInput as error:
                return str(error)
        return self._validator.complaint(text) if self.assignment.validators else None

    def answer(self, text: bytes) -> Answer | None:
        return self.answers.of([Case(text)])[0]

    def limits(self, program: Program) -> Limits:
        limits = program.allowed(self.assignment.limits)
        if program.sanitized:
            return replace(limits, seconds=limits.seconds * SANITIZER_SLOWDOWN)
        return limits

    def runner(self, program: Program, warm: bool = True) -> Runner:
        """A cold runner is kept too: it starts each fresh process sooner than a new one would."""
        key = program.digest, program.sanitized, warm and self.job.warm
        if key not in self._runners:
            self._runners[key] = Runner(program, key[2])
        return self._runners[key]

    def judge(
        self, program: Program, text: bytes, answer: Answer | None, limits: Limits | None = None
    ) -> Judgement:
        """A quick opinion."""
        runner = self.runner(program, may_run_warm([text]))
        outcome = runner.run(text, limits or self.limits(program))
        return self.assess(program, text, answer, outcome)

    def confirm(
        self, program: Program, text: bytes, answer: Answer | None, limits: Limits | None = None
    ) -> Judgement:
        """One run in a fresh process, as a judge would make it."""
        return self.assess(program, text, answer, self.run_fresh(program, text, limits))

    def run_fresh(self, program: Program, text: bytes, limits: Limits | None = None) -> Outcome:
        return self.runner(program, warm=False).run(text, limits or self.limits(program))

    def assess(
        self, program: Program, text: bytes, answer: Answer | None, outcome: Outcome
    ) -> Judgement:
        verdict, detail = outcome.failure or Verdict.AC, outcome.detail
        # A sanitized run that ran out of room has no failure, and no whole output either.
        if verdict is Verdict.AC and answer is not None and not program.sanitized:
            detail = self.checker.check(text, outcome.stdout, answer.text) or ""
            verdict = Verdict.WA if detail else Verdict.AC
        return Judgement(
            verdict,
            answer,
            outcome.stdout,
            outcome.stderr,
            outcome.seconds,
            outcome.megabytes,
            detail,
            outcome.source_line,
            program.sanitized,
        )
