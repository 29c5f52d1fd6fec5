"""The program whose answers are taken as right."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from stress.run.outcome import Outcome
from stress.run.program import Program
from stress.run.runner import Runner
from stress.run.server import Request
from stress.run.trusted.blame import blame, generous_limits
from stress.verdict import Verdict

LARGE_INPUT_BYTES = 200_000  # Beyond this a fresh process costs little, and needs no second look.


class Reference:
    def __init__(self, program: Program, warm: bool = True, role: str = "reference") -> None:
        self._runner, self._role = Runner(program, warm, reruns=True), role

    def answers(
        self, inputs: Sequence[bytes], seconds: float, may_crash: bool = False
    ) -> list[bytes | None]:
        """None for an input that the program did not finish in `seconds`, and for all after it.

        So an endless program costs one wait, however long the batch. With `may_crash`, a crash
        gives None for its own input, and is not the program's fault.
        """
        answers: list[bytes | None] = []
        for input, outcome in zip(inputs, self._outcomes(inputs, seconds), strict=False):
            if may_crash and outcome.failure not in (None, Verdict.TLE):
                return [*answers, None, *self.answers(inputs[len(answers) + 1 :], seconds, True)]
            answers.append(self._answer(input, outcome, seconds))
            if outcome.failure:
                break
        return answers + [None] * (len(inputs) - len(answers))

    def fresh_answer(self, input: bytes, seconds: float) -> bytes | None:
        outcome = self._runner.run_fresh(Request(input), generous_limits(seconds))
        return self._answer(input, outcome, seconds)

    def close(self) -> None:
        self._runner.close()

    def _outcomes(self, inputs: Sequence[bytes], seconds: float) -> Iterator[Outcome]:
        limits = generous_limits(seconds)
        for is_large, group in groupby(inputs, lambda input: len(input) >= LARGE_INPUT_BYTES):
            if is_large:
                yield from (self._runner.run_fresh(Request(input), limits) for input in group)
            else:
                yield from self._runner.run_checked(list(map(Request, group)), limits)

    def _answer(self, input: bytes, outcome: Outcome, seconds: float) -> bytes | None:
        if outcome.failure is None:
            return outcome.stdout
        if outcome.failure == Verdict.TLE:
            return None
        raise blame(self._role, self._runner.program, outcome, seconds, input)
