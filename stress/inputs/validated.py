"""Inputs drawn by running a testlib validator backwards, and then accepted by the real one."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from random import Random

from stress.assignment import Assignment, Command
from stress.describe.size import SMALL_SCALE
from stress.describe.unknown import unknown
from stress.errors import BrokenProgram, DescriptionError
from stress.generate import ANY_VALUES, SMALL_VALUES, Recipe
from stress.inputs.case import Case
from stress.inputs.redrawing import RedrawingSource
from stress.inputs.source import Replayable
from stress.job import Job, Programs
from stress.run import BackwardsValidator, CompileError, Order, backwards_source

#: How many seeds stand in for one that gives no input, and how many show that none will.
FURTHER_SEEDS, TRIAL_SEEDS = 2, 3
SEED_STEP = 1_000_000_007


def drawing_validator(assignment: Assignment) -> Command | None:
    """The validator that makes the inputs, where nothing else does."""
    if assignment.generator or assignment.generators or assignment.problem.input:
        return None
    return backwards_validator(assignment)


def backwards_validator(assignment: Assignment) -> Command | None:
    latest_first = reversed(assignment.validators)  # --validator comes last.
    return next((each for each in latest_first if backwards_source(each.source)), None)


def can_draw(job: Job, validator: Command) -> bool:
    with (
        closing(Programs(job)) as programs,
        closing(ValidatedSource(programs, validator)) as source,
    ):
        try:
            source.make([Recipe(0)])
        except BrokenProgram:
            return False
    return True


class ValidatedSource(RedrawingSource):
    has_sizes = True

    def __init__(self, programs: Programs, validator: Command) -> None:
        super().__init__(programs)
        self._command = validator
        self._complaints: Counter[str] = Counter()
        self._by_group: dict[tuple[str, ...], BackwardsValidator] = {}

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        cases = zip(recipes, self.drawn(recipes), strict=True)
        return [case or self._instead_of(recipe) for recipe, case in cases]

    def origin(self, recipe: Recipe) -> str:
        return f"{self._command.source.name} run backwards, size {recipe.size}"

    def close(self) -> None:
        super().close()
        for each in self._by_group.values():
            each.close()

    def _record(self, recipe: Recipe) -> Replayable | None:
        return self._backwards(recipe).record(_order(recipe))

    def _backwards(self, recipe: Recipe) -> BackwardsValidator:
        """Seeds take the flags of each test group in turn."""
        source, groups = (
            self._command.source,
            (self._command.arguments, *self._command.alternatives),
        )
        if (arguments := groups[recipe.seed % len(groups)]) in self._by_group:
            return self._by_group[arguments]
        try:
            program = self._programs.trusted(backwards_source(source) or source, "validator", ())
            made = BackwardsValidator(program, arguments, self._programs.job.warm)
            return self._by_group.setdefault(arguments, made)
        except CompileError as error:
            reason = "uses a part of its library that cannot be run backwards"
            raise self._failure(reason, str(error)) from None

    def drawn(self, recipes: Sequence[Recipe]) -> list[Case | None]:
        """Return None for each recipe that gives no legal input."""
        cases: list[Case | None] = []
        runs = groupby(recipes, self._backwards)
        proposals = (text for each, own in runs for text in each.propose(list(map(_order, own))))
        for recipe, text in zip(recipes, proposals, strict=True):
            complaint = text if isinstance(text, str) else self.complaint(text)
            self._complaints.update([complaint] if complaint else [])
            is_legal = isinstance(text, bytes) and not complaint
            cases.append(Case(text, None, recipe) if is_legal and isinstance(text, bytes) else None)
        return cases

    def _instead_of(self, recipe: Recipe) -> Case:
        """A search that rarely succeeds ends no run: it only repeats an input."""
        fallback = self._some_case
        for step in range(1, FURTHER_SEEDS + 1):
            self._complaints.clear()
            if case := self.drawn([replace(recipe, seed=recipe.seed + step * SEED_STEP)])[0]:
                return case
        if recipe.size.pins:
            raise DescriptionError(f"no input of size {recipe.size} was found: {self._commonest}")
        return fallback

    @cached_property
    def _some_case(self) -> Case:
        for seed in range(TRIAL_SEEDS):
            if case := self.drawn([Recipe(seed)])[0]:
                return case
        reason = "accepted none of the inputs drawn from it"
        raise self._failure(reason, f"Its most frequent complaint: {self._commonest}")

    def _failure(self, reason: str, detail: str) -> BrokenProgram:
        advice = "add --gen, --statement or --samples"
        return BrokenProgram(f"the validator {self._command.source} {reason}: {advice}.\n{detail}")

    @property
    def _commonest(self) -> str:
        return self._complaints.most_common(1)[0][0]


def _order(recipe: Recipe) -> Order:
    size, family = recipe.size, recipe.family
    if family and family not in (SMALL_VALUES, ANY_VALUES):
        raise unknown("family", str(family), (str(SMALL_VALUES), str(ANY_VALUES)))
    wide = family == ANY_VALUES if family else Random(recipe.seed).random() < 0.5
    scale = max(SMALL_SCALE, *size.pins.values()) if size.pins else size.scale
    return Order(recipe.seed, scale, size.spread, wide, size.pins)
