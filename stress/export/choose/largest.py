"""Choose the large tests by their families, because running times must not choose tests."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress

from stress.describe import Format
from stress.errors import DescriptionError
from stress.explore import MODEST_SCALE, TRYOUT_SCALE, Families, rising_scales, shape_of
from stress.export.choose.cover import Merit
from stress.export.choose.pool import LADDER, SHAPE, Pool
from stress.export.tests import Test
from stress.generate import (
    MAX,
    NO_FAMILY,
    Family,
    Recipe,
    Size,
    axes,
    draw,
    largest_scale,
    resolve_family,
)
from stress.inputs import SMALL_BYTES

#: Maximum-size tests may take this part of a suite. They take less if there is no description.
LARGEST_SHARE, UNSHAPED_SHARE = 0.65, 0.25
#: The first of the best families break the most solutions, so they stay even if a shape repeats.
LEADING_FAMILIES = 16
#: If a maximum-size input is short, so many of each family compete for one place. Those with at
#: least this part of the largest answer go on, and the one that fails the most solutions wins.
RIVALS, FINALIST = 16, 0.9
LARGEST_ANSWERS, LADDER_CANDIDATES = 2, 6
#: If a large test repeats an answer, its single numbers, such as K, are drawn in these ways next.
MILDER_VALUES = "square-root", "least", "middle"
#: Beyond the leading families, at most so many large tests have the same answer.
MOST_ALIKE = 3
#: A subtask up to this scale tests answers more than speed. So half of its largest tests are drawn
#: in random styles, which have more ties than the hostile families.
SMALL_SUBTASK_SCALE = 2_000
#: This is taken as the maximum size of a source that does not know its own.
UNDESCRIBED_TOP = 20_000


class Largest:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._description = pool, pool.source.drawn_from
        self._families = Families(self._description, pool.random) if self._description else None
        self._top = largest_scale(self._description) if self._description else UNDESCRIBED_TOP
        self._used: set[Family] = set()

    def make(self, room: int) -> list[Test]:
        """Make the maximum-size tests, and reserve part of the room for them.

        Call this after the pool's search, whose answers show which families are good.
        """
        if self._description is None:
            has_sizes = self._pool.source.has_sizes
            count = max(1, round(room * UNSHAPED_SHARE) if has_sizes else room // 10)
            made = self._admitted(MAX, [NO_FAMILY] * count * has_sizes)
            self.keep_longest(count)
            return made
        places, tryouts = max(1, round(room * LARGEST_SHARE)), self._tryouts()
        ranked = self._ranked(tryouts)
        if self._pool.subtask and MODEST_SCALE < self._top <= SMALL_SUBTASK_SCALE:
            ranked = ranked[: (places + 1) // 2] + [NO_FAMILY] * (places // 2)
        made = self._shapes(ranked, places)
        # A large answer is what overflows a type, an array or a sentinel.
        record = max((each.magnitude for each in made), default=0)
        winners = {magnitude: family for family, magnitude in reversed(tryouts.items())}
        best = sorted(winners, reverse=True)[: min(LARGEST_ANSWERS, places // 4)]
        extremes = self._admitted(MAX, [winners[magnitude] for magnitude in best])
        for place, candidate in enumerate(each for each in extremes if each.magnitude > record):
            self._pool.credit(candidate, Merit(SHAPE, f"large answer {place}", "a large answer"))
        return made + extremes

    def keep_longest(self, count: int) -> None:
        """Keep the pool's longest candidates, where no family gives the maximum size."""
        longest = sorted(self._pool.candidates.values(), key=lambda each: -len(each.input))
        for place, candidate in enumerate(longest[:count]):
            self._pool.credit(candidate, Merit(SHAPE, f"longest {place}", "among the longest"))

    def make_ladder(self) -> None:
        """Add candidates whose sizes lie between the small ones and the maximum."""
        if self._description is None and not self._pool.source.has_sizes:
            return
        scales = [scale for scale in rising_scales(self._top)[:-1] if scale > MODEST_SCALE]
        merit = Merit(LADDER, "ladder", "between sizes", again=LADDER / 2)
        for scale, count in Counter((scales * LADDER_CANDIDATES)[:LADDER_CANDIDATES]).items():
            varied = [
                self._families.varied() if self._families else NO_FAMILY for _ in range(count)
            ]
            if description := self._description:  # Some families would lower the size.
                varied = [each if shape_of(description, each) else NO_FAMILY for each in varied]
            for candidate in self._admitted(Size(scale), varied):
                self._pool.credit(candidate, merit)

    def make_spare(self, count: int) -> list[Test]:
        """Return maximum-size inputs of the families that are unused, and then of any."""
        if self._families is None:
            return []
        ranked = dict.fromkeys([*self._ranked(self._tryouts()), *self._families.best])
        spare = [family for family in ranked if family not in self._used]
        return self._admitted(MAX, (spare + [NO_FAMILY] * count)[:count])

    def _tryouts(self) -> dict[Family, float]:
        """Return the families that the search tried, by falling size of their answers."""
        assert self._description is not None
        size, tried = Size(min(self._top, TRYOUT_SCALE)), list[tuple[Family, float]]()
        for candidate in self._pool.candidates.values():
            recipe = candidate.case.recipe
            if recipe and recipe.size == size and shape_of(self._description, recipe.family):
                tried.append((recipe.family, candidate.magnitude))
        tried.sort(key=lambda each: -each[1])
        greatest = dict(reversed(tried))
        return {family: greatest[family] for family, _ in tried}

    def _ranked(self, tryouts: dict[Family, float]) -> list[Family]:
        """Return the leading families, and for each other shape the one with the largest answer."""
        description = self._description
        assert description is not None and self._families is not None
        best = self._families.best or [NO_FAMILY]
        # Where no one option meets a `where` rule, only those that met it in a tryout are of use.
        if has_where := bool(description.block.rule and tryouts and not self._pool.options):
            best = [family for family in best if family in tryouts or self._top <= TRYOUT_SCALE]
        richest = {shape_of(description, family): family for family in reversed(tryouts)}
        ranked, seen = list[Family](), set[Hashable]()
        for place, family in enumerate(best):
            shape = shape_of(description, family)
            if place < LEADING_FAMILIES:
                ranked.append(family)
            elif shape and not shape <= seen:
                ranked.append(richest.get(shape, family))
            seen |= shape or set()
        return list(dict.fromkeys([*ranked, *(tryouts if has_where else ())]))

    def _shapes(self, ranked: Sequence[Family], places: int) -> list[Test]:
        made: list[Test] = []
        # A family that met a rule in its tryout may still break it at the maximum size.
        waiting = list(ranked[: 3 * places])
        while waiting and (free := places - len(made)):
            made += self._drawn(MAX, waiting[:free])
            del waiting[:free]
        # A rule that few inputs meet may still be met by many attempts in any style.
        made = self._with_varied_answers(made or self._admitted(MAX, [NO_FAMILY] * places))
        if made and all(len(each.input) <= SMALL_BYTES for each in made):
            more = self._pool.draw(MAX, list(map(_family, made)), RIVALS)
            groups = [[first, *rest] for first, rest in zip(made, more, strict=True)]
        else:
            groups = [[each] for each in made]
        finalists = []
        for place, rivals in enumerate(groups):
            greatest = max(each.magnitude for each in rivals)
            for each in rivals:
                if each.magnitude >= min(greatest, FINALIST * greatest):
                    purpose = f"largest {self._label(_family(each))}".strip()
                    merit = Merit(SHAPE + 1000 / (1 + place), f"shape {place}", purpose)
                    self._pool.credit(each, merit)
                    # An equal input may be known, but only this recipe follows a changed bound.
                    self._pool.candidates[each.input] = each
                    finalists.append(each)
        return finalists

    def _label(self, family: Family) -> Family:
        """Return the family without the words that have no effect."""
        assert self._description is not None
        meaning = _effect(self._description, family)
        for word in family.words:
            shorter = Family(tuple(each for each in family.words if each != word))
            if _effect(self._description, shorter) == meaning:
                family = shorter
        return family

    def _with_varied_answers(self, made: Sequence[Test]) -> list[Test]:
        """Draw the tests that repeat an answer again. With an extreme K, the answer is often 0."""
        assert self._description is not None
        tests, known = list(made), axes(self._description)
        # This is 1 for most problems, and half of the tests where the answer is yes or no.
        possible = {each.answer for each in (*self._pool.candidates.values(), *tests)}
        most = math.ceil(len(tests) / max(len(possible), 1))
        for option in MILDER_VALUES:
            lone = [axis for axis in known if axis.endswith(".value") and option in known[axis]]
            places = _repeats(tests, most) if lone else []
            families = [_family(tests[at]) for at in places]
            for axis in lone:
                families = [family.with_option(axis, option) for family in families]
            for at, drawn in zip(places, self._pool.draw(MAX, families), strict=True):
                if drawn and sum(test.answer == drawn[0].answer for test in tests) < most:
                    tests[at] = drawn[0]
        # If the tests have many answers, we drop the later shapes that still share one.
        has_many_answers = len({test.answer for test in tests}) > MOST_ALIKE
        dropped = _repeats(tests, MOST_ALIKE) if has_many_answers else []
        return [t for at, t in enumerate(tests) if at < LEADING_FAMILIES or at not in dropped]

    def _drawn(self, size: Size, families: Sequence[Family]) -> list[Test]:
        self._used.update(families if size == MAX else ())
        return [each for drawn in self._pool.draw(size, families) for each in drawn]

    def _admitted(self, size: Size, families: Sequence[Family]) -> list[Test]:
        return list(filter(self._pool.admit, self._drawn(size, families)))


def _family(candidate: Test) -> Family:
    return candidate.case.recipe.family if candidate.case.recipe else NO_FAMILY


def _effect(description: Format, family: Family) -> object:
    """Return something that is equal for two families only if they draw the same inputs."""
    resolved = resolve_family(description, family)
    if resolved.function:  # It ignores the options of the fields that it gives.
        with suppress(DescriptionError):
            recipes = (Recipe(seed, Size(TRYOUT_SCALE), family) for seed in range(3))
            return [draw(description, recipe, at_once=True) for recipe in recipes]
    return resolved


def _repeats(tests: Sequence[Test], most: int) -> list[int]:
    """Return the place of each test whose answer so many earlier tests have too."""
    answers = [test.answer for test in tests]
    return [at for at, answer in enumerate(answers) if answers[:at].count(answer) >= most]
