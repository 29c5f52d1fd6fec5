"""Inputs from all that a package holds. Its validators have the last word on each.

Four makers take turns: a description that was learnt from the validators, variations of the
package's own tests, its generator commands, and a validator that is run backwards.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random

from stress.describe import Format
from stress.describe.size import SMALL_SCALE
from stress.describe.unknown import unknown
from stress.errors import BrokenProgram, DescriptionError, InvalidInput
from stress.generate import (
    ANY_VALUES,
    KNOWN,
    MAX,
    NO_FAMILY,
    SMALL,
    SMALL_VALUES,
    Hints,
    Parent,
    Recipe,
    Size,
    drawn_text,
    grown,
    largest_scale,
    mutate,
    near,
)
from stress.inputs.case import LARGE_BYTES, SMALL_BYTES, Case, Legality
from stress.inputs.commands import CommandSource
from stress.inputs.learning import Learnt, learnt
from stress.inputs.source import Source
from stress.inputs.validated import ValidatedSource, backwards_validator
from stress.job import Programs
from stress.save import read_limited, tidy

#: A large input is drawn only if its family is accepted at this scale, which costs little.
TRIAL_SCALE = 40
#: A description that stays below this scale, and has a guessed bound, has missed some rule.
LEAST_TOP = 500
GROWTH_TURNS = 4
#: An input of this length is taken to be among the largest, where nothing else shows that.
LONG_BYTES = 10 * SMALL_BYTES
MOST_REMEMBERED = 100_000

_Maker = Callable[[Recipe], bytes | None]


class PackagedSource(Source):
    makes_inputs = has_sizes = True

    def __init__(self, programs: Programs) -> None:
        super().__init__(programs)
        self._known = self._assignment.known_inputs or ()
        self.own_tests = len(self._known)
        self._commands = CommandSource(programs, self)
        validator = backwards_validator(self._assignment)
        self._backwards = ValidatedSource(programs, validator) if validator else None
        self._origins: dict[Recipe, str] = {}
        #: By the hash of each of the latest inputs.
        self._allowed: dict[int, bool] = {}

    @property
    def legality(self) -> Legality:
        return Legality.VALIDATED

    @cached_property
    def drawn_from(self) -> Format | None:
        """It sets the sizes of a search, so it must reach the large ones."""
        learnt = self._format
        is_short = learnt and self._learnt.guessed_bounds and largest_scale(learnt) < LEAST_TOP
        return None if is_short else learnt

    @property
    def can_vary(self) -> bool:
        return self._learnt.is_strict or self._format is not None

    def guessed_bounds(self, longest: int) -> tuple[str, ...]:
        """A jury's secret tests and generators reach the real bounds. Other makers must show it."""
        from stress.draft import SIZES_OF_TESTS

        assignment, learnt = self._assignment, self._learnt
        samples, guessed = assignment.problem.samples, tuple(learnt.guessed_bounds)
        has_secret = any(not (samples and path.is_relative_to(samples)) for path in self._known)
        if assignment.is_jurys and (has_secret or assignment.generators):
            return ()
        if guessed and not learnt.runs_backwards:
            return guessed
        if longest >= LONG_BYTES or (learnt.is_mostly_accepted and not guessed):
            return ()
        return () if self._can_make_a_largest else guessed or (SIZES_OF_TESTS,)

    @cached_property
    def _can_make_a_largest(self) -> bool:
        """Many inputs are short even at their bounds. Only these makers know the bounds."""
        learnt = self._learnt
        makers = [self._described] * (not learnt.guessed_bounds)
        makers += [self._run_backwards] * learnt.runs_backwards
        texts = filter(None, (make(Recipe(seed, MAX)) for seed in range(2) for make in makers))
        return any(len(text) >= LONG_BYTES or learnt.shows_a_bound(text) for text in texts)

    @property
    def lacking(self) -> str:
        return self._commands.lacking

    def make(self, recipes: Sequence[Recipe]) -> list[Case]:
        self._origins.clear()
        return [Case(self._made(recipe), None, recipe) for recipe in recipes]

    def origin(self, recipe: Recipe) -> str:
        if recipe not in self._origins:
            self._made(recipe)
        return self._origins[recipe]

    def case_for(self, parent: Parent) -> Case:
        return Case(parent) if isinstance(parent, bytes) else super().case_for(parent)

    def vary(self, case: Case, random: Random, hints: Hints | None = None) -> Case | None:
        text, new = case.text.decode(errors="replace"), None
        if not self._learnt.is_strict or random.random() < 0.5:
            new = self._mutated(text, random)
        if new is None and self._learnt.is_strict:
            new = self._edited(text, random, random.choice((1, 1, 2, 3)), hints)
        return None if new is None else Case(new.encode())

    def admitted(self, cases: Sequence[Case]) -> list[Case]:
        """No validator has seen its own tests, or the tiny inputs that the search lists."""
        return [case for case in cases if self.allows(case.text)]

    def allows(self, text: bytes) -> bool:
        if len(self._allowed) > MOST_REMEMBERED:
            self._allowed.clear()
        if hash(text) not in self._allowed:
            self._allowed[hash(text)] = False
            with suppress(BrokenProgram):
                self._allowed[hash(text)] = self._objection(text, in_haste=True) is None
        return self._allowed[hash(text)]

    def close(self) -> None:
        super().close()
        if self._backwards:
            self._backwards.close()

    @cached_property
    def _learnt(self) -> Learnt:
        return learnt(self._programs, self, self._commands, self._backwards)

    @cached_property
    def _format(self) -> Format | None:
        from stress.draft import build_format

        return build_format(self._learnt.description) if self._learnt.description else None

    def _made(self, recipe: Recipe) -> bytes:
        if recipe.family == KNOWN and self._known:
            return self._generated(recipe)
        least, made = LONG_BYTES if recipe.size == MAX else 0, []
        for maker in self._makers(recipe):
            if (text := maker(recipe)) is not None:
                made.append((text, self._origins[recipe]))
                if len(text) >= least or (self.drawn_from and maker == self._described):
                    break
        if made:
            text, self._origins[recipe] = max(made, key=lambda pair: len(pair[0]))
            return text
        if not (self._learnt.examples or self._learnt.runs_backwards):
            make = self._backwards.make if self._backwards else super().make
            return make([recipe])[0].text  # Either says what is missing.
        raise DescriptionError(f"the validators accepted no input of size {recipe.size}")

    def _makers(self, recipe: Recipe) -> Iterator[_Maker]:
        """Yield those that suit the recipe, in an order that its seed draws."""
        learnt, scale, random = self._learnt, recipe.size.scale, Random(~recipe.seed)
        is_shaped = recipe.family and recipe.family not in (SMALL_VALUES, ANY_VALUES)
        if is_shaped and not self.drawn_from:
            raise unknown("family", str(recipe.family), (str(SMALL_VALUES), str(ANY_VALUES)))
        odds: dict[_Maker, float] = {
            self._described: 4
            if self.drawn_from
            else 2 * (recipe.size.spread and bool(self._format)),
            self._run_backwards: learnt.runs_backwards,
        }
        if not recipe.size.pins:
            is_affordable = learnt.generates_small or (scale or LARGE_BYTES) > 1_000
            odds[self._generated] = 3 * bool(self._assignment.generators and is_affordable)
            odds[self._varied] = 3 * bool(learnt.examples)
        if is_shaped and (learnt.is_mostly_accepted or not learnt.guessed_bounds):
            yield self._described
            odds[self._described] = 0
        yield from sorted(filter(odds.get, odds), key=lambda m: random.expovariate(odds[m]))
        if recipe.size == MAX and learnt.examples:  # Growing often fails, and then costs little.
            yield from (partial(self._varied, turn=turn) for turn in range(1, GROWTH_TURNS))
        if self._assignment.generators and not recipe.size.pins:
            yield self._generated

    def _described(self, recipe: Recipe) -> bytes | None:
        if (description := self._format) is None:
            return None
        family = NO_FAMILY if recipe.family == ANY_VALUES else recipe.family
        is_large = not recipe.size.pins and (recipe.size.scale or LARGE_BYTES) > 25 * TRIAL_SCALE
        for size in [Size(TRIAL_SCALE)] * is_large + [recipe.size]:
            try:
                wanted = Recipe(recipe.seed, size, family)
                text = drawn_text(description, wanted, self._learnt.tags).encode()
            except DescriptionError:
                if family.words not in ((), SMALL_VALUES.words) or (
                    recipe.size.pins and not self._learnt.runs_backwards
                ):
                    raise
                return None
            if not self.allows(text):
                return None
        self._origins[recipe] = str(recipe.family) or "random"
        return text

    def _run_backwards(self, recipe: Recipe) -> bytes | None:
        assert self._backwards
        is_own = recipe.family in (SMALL_VALUES, ANY_VALUES)
        with suppress(BrokenProgram):
            (case,) = self._backwards.drawn(
                [recipe if is_own else Recipe(recipe.seed, recipe.size)]
            )
            self._origins[recipe] = self._backwards.origin(recipe)
            return case.text if case else None
        return None

    def _generated(self, recipe: Recipe) -> bytes:
        text, self._origins[recipe] = self._commands.printed(recipe)
        return text

    def _varied(self, recipe: Recipe, turn: int = 0) -> bytes | None:
        """Edit a known input of about the wanted size, or grow a smaller one to it."""
        random, size = Random(recipe.seed + (turn << 40)), recipe.size
        self._origins[recipe] = "a variation of the package's tests"
        text = random.choice(self._learnt.examples)
        if size == SMALL or (size.scale or LARGE_BYTES) <= SMALL_SCALE:
            return self._edited(text, random, random.choice((1, 2, 3, 6))).encode()
        scale = size.scale or random.choice(self._learnt.counts or [TRIAL_SCALE])
        fitting = [path for path, length in self._lengths if not size.scale or length < 30 * scale]
        if self._learnt.wide_examples and random.random() < 0.6:
            text = random.choice(self._learnt.wide_examples)
        elif fitting and random.random() < 0.5:
            path = fitting[max(random.randrange(len(fitting)) for _ in range(2))]
            text = tidy(read_limited(path)).decode(errors="replace")
        if (added := scale - len(text.split()) // 2) > scale // 2 and self._learnt.is_strict:
            added = max(1, scale - len(text.split()) - 2) if not size.scale else added
            text = grown(text, random, self._accepts, added) or text
        steps = random.choice((0, 1, 1) if len(text) > LARGE_BYTES else (1, 2, 4))
        return new.encode() if self._accepts(new := self._edited(text, random, steps)) else None

    @cached_property
    def _lengths(self) -> list[tuple[Path, int]]:
        return [(path, path.stat().st_size) for path in self._known]

    def _edited(self, text: str, random: Random, steps: int, hints: Hints | None = None) -> str:
        """A lax validator would let an edit break the layout, so the description then makes it."""
        learnt, tries = self._learnt, 8 if len(text) < LARGE_BYTES else 2
        numbers = [*learnt.numbers, *(hints.numbers if hints else ())]
        for _ in range(steps):
            if learnt.is_strict:
                donor = random.choice(learnt.examples)
                text = near(text, random, self._accepts, numbers, donor, tries) or text
            else:
                text = self._mutated(text, random) or text
        return text

    def _mutated(self, text: str, random: Random) -> str | None:
        description = self._format
        with suppress(InvalidInput):
            if description and (changed := mutate(description, description.parse(text), random)):
                return new if self._accepts(new := description.write(changed)) else None
        return None

    def _accepts(self, text: str) -> bool:
        return self.allows(text.encode())
