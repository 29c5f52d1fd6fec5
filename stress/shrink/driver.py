"""Chooses the shrinkers that an input's origin allows, and runs them within a budget."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from stress.errors import BrokenProgram, DescriptionError
from stress.explore import BudgetSpent
from stress.generate import Recipe, Redrawn, Size, draw, largest_scale
from stress.inputs import LARGE_BYTES, SMALL_BYTES, Case, Source
from stress.progress import Progress
from stress.shrink.described import shrink_described
from stress.shrink.draws import shrink_draws
from stress.shrink.numbers import bisect
from stress.shrink.order import text_size
from stress.shrink.predicate import Predicate
from stress.shrink.text import shrink_text

#: How many more seeds are tried for a generator that cannot be shrunk through its draws.
FURTHER_SEEDS = 2_000


class Shrunk(Enum):
    #: The budget ran out first.
    PARTLY = auto()
    FULLY = auto()
    #: Every lighter input was run too, and passed.
    PROVABLY = auto()


def shrink(
    start: Case,
    source: Source,
    fails: Predicate,
    seed: int,
    progress: Progress,
    keep: Callable[[Case], None],
) -> Shrunk:
    """Give `keep` each simpler failing input at once, so that an interrupt loses nothing."""
    try:
        is_proven = _Driver(start, source, fails, keep).run(seed, progress)
    except BudgetSpent:
        return Shrunk.PARTLY
    return Shrunk.PROVABLY if is_proven else Shrunk.FULLY


@dataclass
class _Driver:
    best: Case
    source: Source
    fails: Predicate
    keep: Callable[[Case], None]

    def run(self, seed: int, progress: Progress) -> bool:
        recipe, fails = self.best.recipe, self.fails
        description, generator = self.source.description, self.source.generator
        if self.best.redrawn:
            if self._shrunk_by_draws(self.best.redrawn) and generator:
                return False
        elif recipe and generator:
            if self._shrunk_by_draws(recipe):
                return False
            self._try_further_seeds(recipe, generator.why_not_recorded, progress)
        elif recipe and description is None and self.source.has_sizes:
            self._shrink_own_draws(recipe)
        elif recipe and description is not None and len(self.best.text) > SMALL_BYTES:
            self._lower_scale(recipe, largest_scale(description))
            # A few costly deletions would gain little, and lose the command that rebuilds it.
            if fails.slow and len(self.best.text) > LARGE_BYTES // 10:
                return False
        if description is not None:
            recipe = self.best.recipe if description.block.has_functions else None
            drawn = draw(description, recipe) if recipe else None
            covered = shrink_described(description, self.best.text, fails, self._adopt, seed, drawn)
            return covered and not (fails.inconclusive or fails.slow or self.source.is_guessed)
        if self.source.can_validate:
            shrink_text(self.best.text, self.source.allows, fails, self._adopt)
        return False

    def _adopt(self, text: bytes, recipe: Recipe | None = None) -> None:
        self.best = Case(text, recipe=recipe)
        self.keep(self.best)

    def _shrunk_by_draws(self, made: Recipe | Redrawn) -> bool:
        drawn = self.source.draws_of(made)
        if drawn is None or drawn[1].text != self.best.text:
            return False
        shrink_draws(*drawn, self.fails, self._adopt)
        return True

    def _shrink_own_draws(self, recipe: Recipe) -> None:
        if len(self.best.text) > SMALL_BYTES:
            self._lower_scale(recipe, len(self.best.text))
        if self.best.recipe and len(self.best.text) <= LARGE_BYTES:
            self._shrunk_by_draws(self.best.recipe)

    def _lower_scale(self, recipe: Recipe, largest: int) -> None:
        def is_large_enough(scale: int) -> bool:
            self.fails.budget.spend()
            smaller = replace(recipe, size=Size(scale))
            try:
                text = self.source.make([smaller])[0].text
            except DescriptionError:
                return False
            if len(text) < len(self.best.text) and self.fails(text):
                self._adopt(text, smaller)
            return len(text) >= len(self.best.text)

        scale = (not recipe.size.pins and recipe.size.scale) or largest
        bisect(is_large_enough, 1, scale, within=1.25)

    def _try_further_seeds(self, recipe: Recipe, why: str, progress: Progress) -> None:
        instead = (
            "shrinking the text under the validator"
            if self.source.can_validate
            else "searching for smaller failures instead. With --validator, the text is shrunk too"
        )
        progress.notice(
            "This generator cannot be shrunk by changing its random numbers, because "
            f"{why or 'its seed did not make the same input again'}: {instead}."
        )
        with suppress(BrokenProgram):
            for step in range(
                1, FURTHER_SEEDS // 10 if self.source.can_validate else FURTHER_SEEDS
            ):
                self.fails.budget.spend()
                text = self.source.make([other := Recipe(recipe.seed + step)])[0].text
                if text_size(text) < text_size(self.best.text) and self.fails(text):
                    self._adopt(text, other)
