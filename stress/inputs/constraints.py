"""What says that an input is legal: the description and the validators."""

from stress.describe import Format, tighten
from stress.errors import BrokenProgram, DescriptionError, InvalidInput, StressError
from stress.job import Programs
from stress.problem import Problem
from stress.run import Example, Validator


class Constraints:
    def __init__(self, programs: Programs) -> None:
        self._programs, self._assignment = programs, programs.job.assignment
        #: Every legal input parses as this.
        self.description = self._assignment.problem.input
        self.can_validate = self.description is not None or bool(self._assignment.validators)
        self._validator: Validator | None = None
        self._narrowed: dict[str, Format | None] = {}

    def complaint(self, text: bytes) -> str | None:
        """Say why the input is illegal. Return None if nothing says that it is."""
        return self._objection(text, in_haste=False)

    def _objection(self, text: bytes, in_haste: bool) -> str | None:
        if skipped := self._assignment.skipped_validators:
            raise StressError(
                f"no input can be checked, as the validator {skipped.rstrip('.')}. "
                "Give one in its place with --validator, or add a description.py to the package"
            )
        if self.description is not None:
            try:
                self.description.parse(text.decode(errors="replace"))
            except InvalidInput as error:
                return str(error)
        if self._validator is None:
            self._validator = Validator(
                (self._programs.trusted(c.source, "validator", [Example(text, c.arguments)]), c)
                for c in self._assignment.validators
            )
        return self._validator.complaint(text, in_haste)

    def allows(self, text: bytes) -> bool:
        """Check an input that we made. A validator's crash on it is then only a refusal."""
        try:
            return self.complaint(text) is None
        except BrokenProgram:
            return False

    def within(self, subtask: str) -> Format | None:
        if subtask not in self._narrowed:
            self._narrowed[subtask] = description_within(self._assignment.problem, subtask)
        return self._narrowed[subtask]

    def close(self) -> None:
        if self._validator:
            self._validator.close()


def description_within(problem: Problem, subtask: str) -> Format | None:
    own = next((each for each in problem.subtasks if each.name == subtask), None)
    if not (problem.input and own and (own.bounds or own.where)):
        return problem.input
    try:
        return tighten(problem.input, own.bounds, own.where)
    except DescriptionError as error:
        raise DescriptionError(f"subtask {subtask}: {error}") from None
