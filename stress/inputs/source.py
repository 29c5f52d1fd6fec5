"""Where inputs come from, and what says that one is legal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from stress.describe import Format, tighten
from stress.errors import BrokenProgram, DescriptionError, InvalidInput, StressError
from stress.generate import KNOWN, Hints, Parent, Recipe, Redrawn
from stress.inputs.case import Case, Legality
from stress.job import Programs
from stress.problem import Problem
from stress.run import Choices, Example, Generator, Recording, Validator

#: A way to print an input from any draws, and the draws of one input.
Replayable = tuple[Callable[[Choices], Recording | None], Recording]


@dataclass(frozen=True)
class GeneratorVersion:
    """What the store keeps, to know a generator again."""

    #: Of its source, and of every file that it uses.
    digest: str
    files: str
    arguments: list[str]


class Source:
    """This base makes no inputs, and only checks those that the user gives."""

    makes_inputs = False
    #: Whether an input that it made may be illegal all the same, which `complaint` may tell.
    is_guessed = False
    #: Whether it heeds a recipe's size even without a description.
    has_sizes = False
    #: Whether it varies an input by making a program draw other numbers.
    redraws = False
    #: How many inputs its family `KNOWN` has.
    own_tests = 0

    def __init__(self, programs: Programs) -> None:
        self._programs, self._assignment = programs, programs.job.assignment
        #: Every legal input parses as this.
        self.description = self._assignment.problem.input
        self.can_validate = self.description is not None or bool(self._assignment.validators)
        self._validator: Validator | None = None
        self._narrowed: dict[str, Format | None] = {}

    @property
    def legality(self) -> Legality:
        """What says that the inputs which it makes, or lets a shrinker keep, are legal."""
        is_drafted = self._assignment.is_model_written
        if self._assignment.validators and (is_drafted or self.drawn_from is None):
            return Legality.VALIDATED
        if self.description is not None:
            return Legality.DRAFTED if is_drafted else Legality.DESCRIBED
        return Legality.GENERATED if self.makes_inputs else Legality.GIVEN

    def legality_of(self, case: Case) -> Legality:
        return Legality.GIVEN if self.is_given(case) else self.legality

    def is_given(self, case: Case) -> bool:
        return case.is_given or bool(case.recipe and case.recipe.family == KNOWN)

    @property
    def drawn_from(self) -> Format | None:
        """The description whose sizes and families a recipe may name. Without one, only seeds."""
        return None

    @property
    def generator(self) -> Generator | None:
        """The program whose draws make the inputs, and can be replayed to shrink them."""
        return None

    @property
    def version(self) -> GeneratorVersion | None:
        return None

    @property
    def guessed_bounds(self) -> tuple[str, ...]:
        """Those that the real inputs may go beyond."""
        return ()

    @property
    def lacking(self) -> str:
        """A sentence on a generator that makes no input. The answer may take some runs."""
        return ""

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        """A legal input for each. Raises DescriptionError if a recipe is ruled out."""
        lack = f"{self._assignment.problem.name} does not describe its input"
        if self._assignment.validators:
            lack += (
                ", and only a validator in testlib, Checktestdata or Kodsport's validator.h "
                "can make inputs, on Linux"
            )
        is_package = self._assignment.tests is not None
        beside = ", or a description.py to the package" if is_package else ""
        raise StressError(f"{lack}: add --gen{beside}")

    def parent_of(self, case: Case) -> Parent | None:
        """What `case_for` needs, in a form that is cheap to keep and to send."""
        return case.text

    def case_for(self, parent: Parent) -> Case:
        if isinstance(parent, Recipe):
            return self.make([parent])[0]
        assert isinstance(parent, bytes) and self.description
        return Case(parent, self.description.parse(parent.decode()))

    @property
    def can_vary(self) -> bool:
        """The first answer may take a build."""
        return self.drawn_from is not None

    def vary(self, case: Case, random: Random, hints: Hints | None = None) -> Case | None:
        """A legal neighbour, if this source can make any. With hints, an aimed one."""
        return None

    @property
    def examples(self) -> list[Case]:
        """Inputs that are known to be legal, where those that it makes are not."""
        return []

    def admitted(self, cases: Sequence[Case]) -> list[Case]:
        """Those of its own inputs that are fit to be answered."""
        return list(cases)

    def is_beyond_reference(self, text: bytes) -> bool:
        """Whether the reference is known to be unfit for it, so that it gets no answer."""
        return False

    def draws_of(self, made: Recipe | Redrawn) -> Replayable | None:
        """For a source that `redraws`. None if that input cannot be recorded."""
        return None

    def origin(self, recipe: Recipe) -> str:
        return str(recipe.family) or "random"

    def complaint(self, text: bytes) -> str | None:
        """Why the input is illegal, or None if nothing says that it is."""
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
        """For an input of our own making, on which a validator's crash is only a refusal."""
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
