"""Decide whether an overflow or undefined behaviour in the reference spoils its answer."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from stress.errors import BrokenProgram
from stress.inputs import Case, in_time
from stress.judge.answers import patience
from stress.judge.judge import Judge
from stress.judge.judgement import DoubtfulAnswer
from stress.run import (
    Arithmetic,
    Fault,
    Outcome,
    Program,
    faults_in,
    generous_limits,
    numbers_in,
    watched_build,
    with_arithmetic,
)

#: So many agreed inputs with the same faults are tried with another arithmetic.
MOST_WITNESSES = 20
#: If this share of their answers needs the usual wrap, then the solution wraps in the same way.
MOST = 0.8
#: As in `x ^= x << 13` and `(h << 5) + h`.
_MIXES_BITS = re.compile(r"\b(\w+)\s*(\^=\s*\(?\s*\1\s*<<|<<\s*\d+\s*\)\s*[-+^]\s*\1\b)")


class Examination:
    """It looks for overflow and undefined behaviour behind one answer of `program`."""

    def __init__(self, judge: Judge, program: Program, name: str, case: Case) -> None:
        assert case.answer is not None
        self._judge, self._program, self._name = judge, program, name
        self._text, self._answer = case.text, case.answer.text
        self._job = judge.programs.job

    def doubt(
        self, actual: bytes, agreed: Iterable[bytes], longer: Iterable[bytes]
    ) -> DoubtfulAnswer | None:
        """Return what makes the answer doubtful, if anything. Raises BrokenProgram if it is wrong.

        `actual` is the solution's output.
        """
        is_wanted = self._job.sanitize or not self._program.language.sanitizable
        if not (watched := is_wanted and watched_build(self._program)):
            return None
        (run,) = self._runs(watched, [self._text], warm=False)
        faults = list(faults_in(run, watched))
        if not run.exit_code and not self._gives(run, self._text, self._answer):
            if faults:
                raise self._blame(faults[0])
            # No sanitizer reports an unset variable, but its build finds other leftovers there.
            raise disagreement(f"{self._name}, built twice,", "read an unset variable,", self._text)
        if faults:
            return self._weigh(faults, watched, actual, agreed)
        if watched.sanitized:
            self._require_sound_nearby(watched, agreed, longer)
        return None

    def _require_sound_nearby(
        self, watched: Program, agreed: Iterable[bytes], longer: Iterable[bytes]
    ) -> None:
        """No sanitizer sees `cin >> a[4]` for an `int a[4]`, but a longer input shows it."""
        faulty = [
            text
            for some in in_time(list(longer))
            for text, run in zip(some, self._runs(watched, some), strict=True)
            if _bad_access(run, watched)
        ]
        if faulty and not set(faulty).issubset(agreed):
            (run,) = self._runs(watched, faulty[:1], warm=False)
            if fault := _bad_access(run, watched):
                raise self._blame(fault, faulty[0])

    def _weigh(
        self, faults: list[Fault], watched: Program, actual: bytes, agreed: Iterable[bytes]
    ) -> DoubtfulAnswer | None:
        source = self._program.files[0].read_text("utf-8", "replace")
        on_purpose = {fault.line for fault in faults if _is_on_purpose(fault, source)}
        faults = [fault for fault in faults if not (fault.is_numeric and fault.line in on_purpose)]
        if not faults:
            return None
        in_order = self._answers_with(Arithmetic.SAME_ORDER, [self._text])
        at_other_modulus = self._answers_with(Arithmetic.OTHER_MODULUS, [self._text])
        ignores_modulus = self._all_give(at_other_modulus, self._answer)
        is_unchanged = ignores_modulus and self._all_give(in_order, self._answer)
        sides_with_solution = self._all_give(in_order, actual)
        if is_unchanged or (ignores_modulus and on_purpose and not sides_with_solution):
            faults = [fault for fault in faults if not fault.follows_arithmetic]
        texts = list(agreed) if faults else []
        seen = [set(faults_in(each, watched)) for each in self._runs(watched, texts)]

        def is_harmless(fault: Fault) -> bool:
            """Return False if nothing settles it, and raise if it spoils the answer."""
            witnesses = [text for text, each in zip(texts, seen, strict=True) if fault in each]
            if fault.follows_arithmetic and ignores_modulus and not sides_with_solution:
                return bool(witnesses)  # It acts like a hash.
            if not witnesses or not (fault.is_numeric or is_unchanged):
                raise self._blame(fault)
            if not fault.follows_arithmetic:
                return not fault.is_numeric or len(witnesses) == len(texts)
            if sides_with_solution and not self._share_changed(Arithmetic.SAME_ORDER, witnesses):
                raise self._blame(fault)
            return self._share_changed(Arithmetic.OTHER_MODULUS, witnesses) >= MOST

        open_ones = [fault for fault in faults if not is_harmless(fault)]
        if not open_ones:
            return None
        return DoubtfulAnswer(self._program.source, open_ones[0].line, open_ones[0].detail)

    def _runs(self, program: Program, texts: Sequence[bytes], warm: bool = True) -> list[Outcome]:
        limits = generous_limits(patience(self._job))
        return self._judge.programs.runner(program, warm).run_many(texts, limits)

    def _answers_with(self, arithmetic: Arithmetic, texts: Sequence[bytes]) -> list[Outcome]:
        """Return the answers of another build of the program, or none if it has no such build."""
        other = with_arithmetic(self._program, arithmetic)
        return self._runs(other, texts) if other else []

    def _share_changed(self, arithmetic: Arithmetic, witnesses: Sequence[bytes]) -> float:
        texts = witnesses[:MOST_WITNESSES]
        usual, other = self._runs(self._program, texts), self._answers_with(arithmetic, texts)
        kept = sum(map(self._gives, other, texts, (run.stdout for run in usual)))
        return 1 - kept / len(texts)

    def _all_give(self, runs: Sequence[Outcome], output: bytes) -> bool:
        return bool(runs) and all(self._gives(run, self._text, output) for run in runs)

    def _gives(self, run: Outcome, text: bytes, output: bytes) -> bool:
        with suppress(BrokenProgram):  # A checker may refuse a bad answer.
            check = self._judge.checker.check
            return not run.failure and (run.stdout == output or not check(text, output, run.stdout))
        return False

    def _blame(self, fault: Fault, text: bytes | None = None) -> BrokenProgram:
        complaint = f"{self._name} {described(fault, self._program)}"
        return BrokenProgram(
            f"{complaint}\nSo its answer proves nothing about a solution", text or self._text
        )


def described(fault: Fault, program: Program) -> str:
    what = "has undefined behaviour" if program.language.syntax == "c" else "overflows"
    return f"{what}{f' at line {fault.line}' if fault.line else ''}: {fault.detail}"


def disagreement(who: str, cause: str, text: bytes) -> BrokenProgram:
    return BrokenProgram(
        f"{who} disagrees with itself: it gave two different answers to one input. "
        f"Does it {cause} or draw random numbers?",
        text,
    )


def _bad_access(run: Outcome, watched: Program) -> Fault | None:
    return next((fault for fault in faults_in(run, watched) if not fault.is_numeric), None)


def _is_on_purpose(fault: Fault, source: str) -> bool:
    """A hash or a random generator multiplies by an odd constant, and takes no remainder."""
    line = "".join(source.split("\n")[fault.line - 1 : fault.line]) if fault.line else ""
    if not (line and fault.is_numeric) or re.search(r"%(?![\d.]*l*[dus])", line):
        return False
    if "shift" in fault.detail:
        return bool(_MIXES_BITS.search(line))
    factors = set(
        numbers_in(" ".join(re.findall(r"\w+(?=\s*\*)|(?:(?<=\*)|(?<=\*=))\s*\w+", line)))
    )
    if operands := re.search(r"(-?\d+) (\S+) (-?\d+)", fault.detail):
        # A constant with its top bit set is reported as a negative number.
        values = {int(operands[side]) % 2**width for side in (1, 3) for width in (32, 64)}
        factors = values.intersection(numbers_in(source)) if operands[2] == "*" else set()
    return any(each % 2 and each >= 31 and (each % 5 or each > 10**6) for each in factors)
