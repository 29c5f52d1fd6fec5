"""Inputs from a drafted description. It may allow too much, so the reference has a say.

An accepted solution copes with every legal input. Where it crashes, hangs, trips a sanitizer,
reads past the end or prints its infinity, as it does not on the samples, the input is taken to be
illegal. So it is where two references disagree. But a reference may be a brute force, so one that
is slow on a large input, or that crashes on a large and certainly legal one, only gives no answer.
"""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from stress.compare import Checker, load_checker
from stress.describe import Format
from stress.errors import BrokenProgram, DescriptionError, InvalidInput
from stress.generate import Recipe, draw
from stress.inputs.case import LARGE_BYTES, SMALL_BYTES, Answer, Author, Case, Legality
from stress.inputs.described import DescribedSource
from stress.job import Programs
from stress.run import Example, Outcome, Program, Request, faults_in, generous_limits, watched_build
from stress.verdict import Verdict

#: An accepted solution that takes so much longer on a small input than on a sample is hanging.
SMALL_SECONDS = 0.5
#: After so many waits, the rest of a batch is not worth its time.
MOST_WAITS = 2
#: Any brute force answers an input of so few tokens, unless its numbers are large.
FEW_TOKENS = 9
MOST_REMEMBERED = 10_000
_TRIED_SAMPLES = 3
#: What follows the input, to see whether the reference reads it.
PADDING = b"7 " * 8 + b"\n"
_INFINITIES = (
    *(10**9, 10**18, 0x3F3F3F3F, 0x3F3F3F3F3F3F3F3F),
    *(2**bits for bits in (30, 31, 32, 60, 62, 63, 64)),
)


class DraftedSource(DescribedSource):
    is_guessed = True

    def __init__(self, programs: Programs) -> None:
        super().__init__(programs)
        assert self._assignment.draft
        self._draft = self._assignment.draft
        self._samples = self._draft.sample_inputs
        self._too_slow_from = math.inf
        self._most_answered = max(map(_size, self._samples), default=0)
        #: By the hash of each large input, whether the reference is unfit for it.
        self._beyond: dict[int, bool] = {}
        self._steps: dict[int, Format | None] = {}

    @property
    def legality(self) -> Legality:
        return Legality.VALIDATED if self._assignment.validators else Legality.DRAFTED

    def guessed_bounds(self, longest: int) -> tuple[str, ...]:
        return *self._draft.hidden_data_guess, *self._draft.guessed_bounds

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        """Most small inputs of a wide draft break only one guess, so that it can be asked about."""
        make = super().make
        return [self._of_one_step(recipe) or make([recipe])[0] for recipe in recipes]

    def admitted(self, cases: Sequence[Case]) -> list[Case]:
        """A small case that is kept comes with the reference's answer."""
        if self._reference is None:
            return list(cases)
        answers, waits = dict[bytes, Answer](), 0
        kept = {case.text for case in cases if self._is_too_long(case.text)}
        left = [case.text for case in cases]
        while waits < MOST_WAITS and (left := [t for t in left if not self._is_too_long(t)]):
            is_small = all(len(text) <= SMALL_BYTES for text in left)
            # The judge would not wait longer for the answer to an input of middling size either.
            is_long = any(len(text) >= LARGE_BYTES for text in left)
            seconds = self._seconds if is_long else self._small_seconds * (1 if is_small else 2)
            limits = generous_limits(seconds)
            runner = self._programs.runner(self._reference, reruns=is_small)
            if is_small:
                runs = runner.run_checked(list(map(Request, left)), limits, may_fail=True)
            else:
                runs = runner.run_many(left, limits, stop_at_failure=True)
            for text, run in zip(left, runs, strict=False):
                if self._note(text, run):
                    kept.add(text)
                if is_small and not run.failure:
                    answers[text] = Answer(run.stdout, Author.REFERENCE)
            waits += runs[-1].failure is Verdict.TLE
            left = left[len(runs) :]
        return [replace(c, answer=answers.get(c.text, c.answer)) for c in cases if c.text in kept]

    def is_beyond_reference(self, text: bytes) -> bool:
        if self._reference is None or not self._is_large(text):
            return False
        if hash(text) not in self._beyond:
            self.admitted([Case(text)])
        return self._beyond.get(hash(text), self._is_too_long(text))

    def complaint(self, text: bytes) -> str | None:
        if (complaint := super().complaint(text)) or self._reference is None:
            return complaint
        if text in self._samples or self.is_beyond_reference(text):
            return None
        plain = self._run(self._reference, text)
        if plain.failure:
            return f"the reference gets {plain.failure} on it"
        return next((why for why, shows in self._signs.items() if shows(text, plain)), None)

    def close(self) -> None:
        if "_checker" in vars(self):
            self._checker.close()
        super().close()

    def _of_one_step(self, recipe: Recipe) -> Case | None:
        """The last turn of each round is for the whole draft, with every guess dropped."""
        steps = self._draft.steps
        turn = recipe.seed % (len(steps) + 1)
        if len(steps) < 2 or turn == len(steps) or recipe != Recipe(recipe.seed):
            return None
        if turn not in self._steps:
            self._steps[turn] = steps[turn]()
        with suppress(DescriptionError, InvalidInput):
            if step := self._steps[turn]:
                text = step.write(draw(step, recipe))
                return Case(text.encode(), self.description.parse(text), recipe)
        return None

    def _note(self, text: bytes, run: Outcome) -> bool:
        """Remember what the reference made of an input, and tell whether to keep the input."""
        is_slow, is_long = run.failure is Verdict.TLE, len(text) > SMALL_BYTES
        if not run.failure:
            self._most_answered = max(self._most_answered, _size(text))
        if not self._is_large(text):
            return not run.failure
        is_beyond = is_slow and is_long
        if run.failure and (is_slow or is_long):
            is_beyond = is_beyond or not self._draft.leans_on(text)
        if is_beyond and is_slow and (is_long or _size(text) > self._most_answered):
            self._too_slow_from = min(self._too_slow_from, _size(text) * (0.8 if is_long else 1))
        if len(self._beyond) > MOST_REMEMBERED:
            self._beyond.clear()
        self._beyond[hash(text)] = is_beyond
        return is_beyond or not run.failure

    def _is_large(self, text: bytes) -> bool:
        """A short input may still ask for much, by a large number on its first line."""
        return (
            len(text) > SMALL_BYTES or _size(text) > FEW_TOKENS or bool(re.match(rb".*\d{5}", text))
        )

    def _is_too_long(self, text: bytes) -> bool:
        return self._too_slow_from < math.inf and _size(text) >= self._too_slow_from

    @cached_property
    def _reference(self) -> Program | None:
        source = self._assignment.problem.reference
        # With an interactor, no solution reads the input. The judge asks the reference instead.
        if not isinstance(source, Path) or self._assignment.problem.interactor:
            return None
        return self._programs.trusted(source, "reference", map(Example, self._samples))

    @property
    def _seconds(self) -> float:
        assert self._reference
        return self._reference.allowed(self._assignment.limits).seconds

    @cached_property
    def _sample_runs(self) -> list[tuple[bytes, Outcome]]:
        assert self._reference
        return [(text, self._run(self._reference, text)) for text in self._samples[:_TRIED_SAMPLES]]

    @cached_property
    def _small_seconds(self) -> float:
        """A reference may fill a large table before it reads anything."""
        return SMALL_SECONDS + 3 * min((run.seconds for _, run in self._sample_runs), default=0)

    @cached_property
    def _signs(self) -> dict[str, Callable[[bytes, Outcome], bool]]:
        """The signs of an illegal input that the reference does not show on the samples too."""
        runs = self._sample_runs
        signs: dict[str, Callable[[bytes, Outcome], bool]] = {
            "the reference prints nothing, or its own infinity": self._finds_no_answer,
            "the reference reads past the input's end": self._reads_on,
            "the reference has undefined behaviour on it": self._is_undefined,
        }
        fair = {why: shows for why, shows in signs.items() if not any(shows(*run) for run in runs)}
        return {"the references disagree on it": self._is_disputed, **fair}

    @cached_property
    def _checker(self) -> Checker:
        checker, arguments = self._assignment.problem.checker, self._assignment.checker_arguments
        return load_checker(checker, self._programs.job.toolchain, arguments)

    def _is_disputed(self, text: bytes, plain: Outcome) -> bool:
        examples, remarks = list(map(Example, self._samples)), self._assignment.remarks
        for source in self._assignment.other_references:
            run = self._run(self._programs.trusted(source, "reference", examples), text)
            if run.failure:
                if run.failure is not Verdict.TLE or not self._is_large(text):
                    return True
            elif not (remarks and remarks.may_both_be_right(plain.stdout, run.stdout)):
                with suppress(BrokenProgram):
                    if not self._checker.check(text, run.stdout, plain.stdout):
                        continue
                return True
        return False

    def _finds_no_answer(self, text: bytes, plain: Outcome) -> bool:
        """As where the statement promises, in words that we cannot read, that there is one."""
        is_unsure = self._draft.not_understood or self._draft.guesses
        answers = {token for _, run in self._sample_runs for token in run.stdout.split()}
        new = {token.lstrip(b"-") for token in plain.stdout.split()[:100] if token not in answers}
        # One that is about as long as a number of the input may be a true answer.
        longest = max(map(len, re.findall(rb"\d+", text)), default=0)
        is_infinite = any(len(each) > longest + 2 and _is_infinity(each) for each in new)
        return bool(is_unsure) and (is_infinite or not plain.stdout.strip())

    def _reads_on(self, text: bytes, plain: Outcome) -> bool:
        assert self._reference
        return self._run(self._reference, text + PADDING).stdout != plain.stdout

    def _is_undefined(self, text: bytes, plain: Outcome) -> bool:
        if (watched := self._watched) is None:
            return False
        run = self._run(watched, text)
        is_faulty = run.failure is Verdict.RE or any(faults_in(run, watched))
        return is_faulty or (not run.failure and run.stdout != plain.stdout)

    @cached_property
    def _watched(self) -> Program | None:
        """The judge examines the reference in this build too, so one build serves both."""
        assert self._reference
        is_wanted = self._programs.job.sanitize and self._reference.language.sanitizable
        return watched_build(self._reference) if is_wanted else None

    def _run(self, program: Program, text: bytes) -> Outcome:
        return self._programs.runner(program).run(text, generous_limits(3 * self._seconds))


def _size(text: bytes) -> int:
    """Mostly its number of tokens, since the number of their digits seldom slows a program."""
    return text.count(b" ") + text.count(b"\n") + len(text) // 32


def _is_infinity(token: bytes) -> bool:
    """A program often adds a little to its infinity before it prints it."""
    is_number = token.isdigit() and len(token) <= 20
    return is_number and any(abs(int(token) - each) < each // 1000 for each in _INFINITIES)
