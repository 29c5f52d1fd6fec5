"""Where inputs come from."""

from collections.abc import Callable, Sequence
from random import Random

from stress.describe import Format
from stress.errors import StressError
from stress.generate import Hints, Parent, Recipe, Redrawn
from stress.inputs.case import Case, Legality
from stress.inputs.constraints import Constraints
from stress.run import Choices, Generator, Recording

#: A way to print an input from any draws, and the draws of one input.
Replayable = tuple[Callable[[Choices], Recording | None], Recording]


class Source(Constraints):
    """This base makes no inputs, and only checks those that the user gives."""

    makes_inputs = False
    #: Whether an input that it made may be illegal all the same, which `complaint` may tell.
    is_guessed = False
    #: Whether it heeds a recipe's size.
    has_sizes = False
    #: Whether it varies an input by making a program draw other numbers.
    redraws = False
    #: How many inputs its family `KNOWN` has.
    own_tests = 0

    @property
    def legality(self) -> Legality:
        """Tell what vouches for the inputs that it makes, or lets a shrinker keep."""
        is_drafted = self._assignment.is_model_written
        if self._assignment.validators and (is_drafted or self.drawn_from is None):
            return Legality.VALIDATED
        if self.description is not None:
            return Legality.DRAFTED if is_drafted else Legality.DESCRIBED
        return Legality.GENERATED if self.makes_inputs else Legality.GIVEN

    def legality_of(self, case: Case) -> Legality:
        return Legality.GIVEN if case.is_vouched_for else self.legality

    @property
    def drawn_from(self) -> Format | None:
        """Return the description whose families a recipe may name."""
        return None

    @property
    def generator(self) -> Generator | None:
        """Return the program whose draws make the inputs, and can be replayed to shrink them."""
        return None

    def guessed_bounds(self, longest: int) -> tuple[str, ...]:
        """Return the bounds that real inputs may go beyond, if ours had up to `longest` bytes."""
        return ()

    @property
    def lacking(self) -> str:
        """Return a sentence on any generator that makes no input. This may take some runs."""
        return ""

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        """Return a legal input for each recipe. Raise DescriptionError if one is impossible."""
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
        """Return what `case_for` needs, in a form that is cheap to keep and to send."""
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
        """Return a slightly changed legal input, if this source can make one."""
        return None

    def admitted(self, cases: Sequence[Case]) -> list[Case]:
        """Leave out the inputs that the reference or a validator shows to be illegal."""
        return list(cases)

    def is_beyond_reference(self, text: bytes) -> bool:
        """Tell whether the input is known to be too large for the reference."""
        return False

    def draws_of(self, made: Recipe | Redrawn) -> Replayable | None:
        """Record the random numbers behind an input. Return None if that is not possible."""
        return None

    def origin(self, recipe: Recipe) -> str:
        return str(recipe.family) or "random"
