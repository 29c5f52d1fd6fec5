"""Most references are brute forces. This learns up to which size one answers.

Beyond that, a solver answers, or only crashes and limits are judged.
"""

import math
import re
from collections import defaultdict

from stress.assignment import Assignment
from stress.errors import BrokenProgram
from stress.generate import Family
from stress.inputs import SMALL_BYTES, Case, drawing_validator

#: A reference that must answer, and has not after this long, is taken to be endless.
PATIENCE = 10.0
#: How long a reference that states no size limit may try a large input before it is excused.
BRIEF_TRY = 1.0
#: No input this short is an excuse.
TINY_BYTES = 16
#: A failed assertion of an upper bound, such as `assert n <= 8`, in Python's words or in C's.
_UPPER_BOUND = re.compile(r"\b(assert|Assertion)\b[^\n]*(?<!<)<=? *(\d|[A-Z_]{2})")


class Reach:
    def __init__(self, assignment: Assignment, patience: float) -> None:
        self._patience = patience
        self._is_stated = assignment.problem.reference_fits is not None
        self._has_generator = assignment.generator is not None
        #: Nothing then tells a short input that is easy from one with a huge number in it.
        self._only_validated = drawing_validator(assignment) is not None
        self._is_checked = bool(assignment.problem.input or assignment.validators)
        self._too_long: dict[Family | None, float] = defaultdict(lambda: math.inf)

    def covers(self, case: Case) -> bool:
        if self._only_validated and case.recipe is None and len(case.text) <= SMALL_BYTES:
            return True
        return len(case.text) < self._too_long[self._kind(case)]

    def seconds_for(self, case: Case) -> float:
        """Give the reference more time on a generator's inputs, until it runs out once."""
        is_small, has_run_out = len(case.text) <= SMALL_BYTES, self._too_long[None] < math.inf
        if self._is_stated or (self._has_generator and (is_small or not has_run_out)):
            return self._patience
        is_drawn = self._only_validated and not case.is_given
        if is_drawn and re.search(rb"\d\d", case.text[:TINY_BYTES]):
            return BRIEF_TRY
        return PATIENCE if len(case.text) <= TINY_BYTES else BRIEF_TRY

    def ran_out(self, case: Case, seconds: float) -> None:
        """Raises BrokenProgram if the reference had to answer this input."""
        if seconds > BRIEF_TRY and (self._is_stated or len(case.text) <= SMALL_BYTES):
            is_described = not (self._has_generator or self._only_validated)
            advice = ". If it is only slow, set reference_fits" if is_described else ""
            raise BrokenProgram(
                f"the reference did not finish this input in {seconds:g} s{advice}", case.text
            )
        self._end_at(case, len(case.text) * 0.8)

    def crashed(self, case: Case, error: BrokenProgram) -> None:
        """Raises the error, unless the reference only asserts that the input is too large for it.

        Where nothing checks the input, such an assertion may mean that the input is illegal.
        """
        is_large = len(case.text) > SMALL_BYTES
        if self._is_stated or not self._is_checked or not _UPPER_BOUND.search(error.message):
            if self._only_validated and len(case.text) > TINY_BYTES:
                error.message += "\nIf it is meant only for small inputs, add --size small."
            elif is_large and not (self._is_stated or self._has_generator):
                error.message += "\nIf it is meant only for small inputs, set reference_fits."
            raise error
        if is_large:
            self._end_at(case, len(case.text))

    def _end_at(self, case: Case, length: float) -> None:
        self._too_long[self._kind(case)] = min(self._too_long[self._kind(case)], length)

    def _kind(self, case: Case) -> Family | None:
        return case.recipe.family if self._only_validated and case.recipe else None
