"""Inputs that a program makes from its draws, and so varies by drawing other numbers."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random

from stress.describe.field import Slot
from stress.generate import Hints, Parent, Recipe, Redrawn, changed_numbers, with_a_number
from stress.inputs.case import Case
from stress.inputs.source import Replayable, Source
from stress.job import Programs
from stress.run import Draw

#: More make a variation slow, and its parent dear to send.
MOST_VARIED_DRAWS = 2_000
KEPT_RECORDINGS = 64


class RedrawingSource(Source, ABC):
    makes_inputs = redraws = True

    def __init__(self, programs: Programs) -> None:
        super().__init__(programs)
        self._recording_of = lru_cache(KEPT_RECORDINGS)(self._record)

    @abstractmethod
    def _record(self, recipe: Recipe) -> Replayable | None: ...

    def draws_of(self, made: Recipe | Redrawn) -> Replayable | None:
        if isinstance(made, Recipe):
            return self._recording_of(made)
        if (first := self._recording_of(made.recipe)) is None:
            return None
        replay, recording = first
        again = replay(replace(recording.choices, draws=tuple(map(Draw._make, made.draws))))
        return (replay, again) if again else None

    def parent_of(self, case: Case) -> Parent | None:
        return case.redrawn or case.recipe

    def case_for(self, parent: Parent) -> Case:
        """Without its text, which `vary` does not need."""
        assert not isinstance(parent, bytes)
        return Case(b"", None, parent) if isinstance(parent, Recipe) else Case(b"", redrawn=parent)

    @cached_property
    def can_vary(self) -> bool:
        first = self._recording_of(Recipe(1))
        return first is not None and len(first[1].choices.draws) <= MOST_VARIED_DRAWS

    def vary(self, case: Case, random: Random, hints: Hints | None = None) -> Case | None:
        recipe = case.redrawn.recipe if case.redrawn else case.recipe
        if recipe is None or (first := self._recording_of(recipe)) is None:
            return None
        replay, choices = first[0], first[1].choices
        old = case.redrawn.draws if case.redrawn else choices.draws
        if not 0 < len(old) <= MOST_VARIED_DRAWS:
            return None
        numbers = [value for *_, value in old]
        slots = [Slot(str(site), low, high) for site, low, high, _ in old]
        aimed = with_a_number(numbers, slots, random, hints) if hints else numbers
        numbers = changed_numbers(numbers, slots, random) if aimed == numbers else aimed
        draws = tuple(Draw(*draw[:3], value) for draw, value in zip(old, numbers, strict=True))
        made = replay(replace(choices, draws=draws, filler=random.getrandbits(32)))
        if made is None or not made.text.strip() or not self.allows(made.text):
            return None
        return Case(made.text, redrawn=Redrawn(recipe, made.choices.draws))
