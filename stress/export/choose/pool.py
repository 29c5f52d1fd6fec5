"""The candidates for one subtask, and the merits found in each."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from stress.explore import MUTABLE_BYTES
from stress.export.choose.breeding import Aim
from stress.export.choose.candidates import Candidate, RecipeBatch, make_candidates
from stress.export.choose.cover import Merit, cover
from stress.export.choose.orders import HOSTILE_ENTRIES, Recipes
from stress.generate import MAX, NO_FAMILY, Family, Recipe
from stress.inputs import SMALL_BYTES
from stress.search import Context

SMALL_CANDIDATES, MEDIUM_CANDIDATES, LADDER_CANDIDATES = 2_000, 500, 6
#: Making stops here, in case a generator's or a description's small inputs are not small.
BATCH_BYTES = 16_000_000
ORDER_SIZE = 50
#: The part of a suite that maximum-size cases may take.
LARGEST_SHARE = 0.65
#: Less, where their shapes cannot be told apart.
UNSHAPED_SHARE = 0.25
#: Where a maximum-size case is tiny, several of each shape compete for its place: those whose
#: answer is at least this part of the largest, and then by what they fail.
RIVALS, FINALIST = 16, 0.9
LARGEST_ANSWERS = 2
RESTYLINGS = 30
BREEDING_STOCK = 600
CLIMBS, VARIATIONS_PER_CLIMB, PARENTS = 3, 60, 4

#: What each reason is worth, from the failure of a wrong solution down to one of a mutant.
WRONG_SOLUTION = 10_000
SAVED_CASE = 5_000
SHAPE = 400
BOUND = 100
ANSWER = 60
BRED = 50
LADDER = 30
MUTANT = 20


class Pool:
    def __init__(self, context: Context, subtask: str = "") -> None:
        self.subtask = subtask
        #: In the order in which they were made, which breaks every tie.
        self.candidates: dict[bytes, Candidate] = {}
        self.merits: dict[bytes, list[Merit]] = {}
        self._context = context
        description = context.source.drawn_from and context.source.within(subtask)
        self.recipes = Recipes(
            description, f"{context.settings.seed}/{subtask}", context.source.has_sizes
        )
        self._distinct_shapes, self._other_shapes = self.recipes.shapes()

    def admit(self, candidate: Candidate) -> bool:
        """Whether it is new."""
        if candidate.input in self.candidates:
            return False
        self.candidates[candidate.input] = candidate
        kind = f"answer {candidate.kind}"
        if self._context.problem.is_dialogue and not candidate.answer.strip():
            kind = "other hidden data"
        self.merits[candidate.input] = [
            Merit(ANSWER, kind, kind, again=2),
            *(Merit(BOUND, bound, f"boundary {bound}") for bound in sorted(candidate.bounds)),
        ]
        return True

    def credit(self, candidate: Candidate, merit: Merit) -> None:
        self.merits[candidate.input].append(merit)

    def choose(self, room: int, taken: Iterable[bytes]) -> dict[bytes, str]:
        excluded = set(taken)
        return cover({t: own for t, own in self.merits.items() if t not in excluded}, room)

    def places_promised(self) -> int:
        """To saved cases and to the largest of each shape."""
        return len({each for own in self.merits.values() for each in own if each.is_promised})

    def make_small(self, count: int = SMALL_CANDIDATES) -> list[Candidate]:
        return self._grow("making small candidates", self.recipes.small(count), ORDER_SIZE)

    def make_medium(self, count: int = MEDIUM_CANDIDATES) -> list[Candidate]:
        return self._grow("making medium candidates", self.recipes.medium(count), ORDER_SIZE // 5)

    def make_largest(self, room: int) -> list[Candidate]:
        """The tests that are kept by name, since only a clock could tell what they catch."""
        if not self._distinct_shapes and self._context.source.has_sizes:
            count = max(1, round(room * UNSHAPED_SHARE))
            made = self._grow("making the largest", self.recipes.largest([NO_FAMILY] * count), 1)
            return made + self._credit_longest(count)
        if not self._distinct_shapes:
            return self._credit_longest(max(1, room // 10))
        places = max(1, round(room * LARGEST_SHARE))
        families = self._distinct_shapes[:places]
        families[HOSTILE_ENTRIES:] = map(self._at_its_richest, families[HOSTILE_ENTRIES:])
        made = self._make_shapes(families)
        record = max((each.magnitude for each in made), default=0)
        return made + self._make_largest_answers(min(LARGEST_ANSWERS, places // 4), record)

    def make_parents(self, aim: Aim) -> list[Candidate]:
        """A solver's extremes lie among the largest inputs, which must be short enough to breed."""
        recipes: list[Recipe] = []
        if self._distinct_shapes and aim is Aim.SENSITIVITY:
            recipes = self.recipes.parents(BREEDING_STOCK)
        elif self._distinct_shapes and max(map(len, self.candidates)) <= MUTABLE_BYTES:
            recipes = self.recipes.every_largest(BREEDING_STOCK)
        return self._make("making parents", recipes, ORDER_SIZE)

    def admit_bred(self, bred: Sequence[Candidate], aim: Aim) -> None:
        for place, candidate in enumerate(bred):
            self.admit(candidate)
            self.credit(candidate, Merit(BRED - place / 10, f"{aim.name} {place}", aim.value))

    def make_ladder(self) -> list[Candidate]:
        made = self._grow("making large candidates", self.recipes.ladder(LADDER_CANDIDATES), 1)
        for candidate in made:
            self.credit(candidate, Merit(LADDER, "ladder", "between sizes", again=LADDER / 2))
        return made

    def make_spare_largest(self, count: int) -> list[Candidate]:
        """Maximum-size cases of the families that have not been made yet, and then of any."""
        made = (candidate.recipe for candidate in self.candidates.values())
        used = {each.family for each in made if each and each.size == MAX}
        spare = [f for f in self._distinct_shapes + self._other_shapes if f not in used]
        families = (spare + [NO_FAMILY] * count)[:count] if self._distinct_shapes else []
        return self._grow("making more of the largest", self.recipes.largest(families), 1)

    def _at_its_richest(self, family: Family) -> Family:
        """The same shape, with the options that give the largest answer. A trivial one is weak."""
        for _ in range(CLIMBS):
            recipes = self.recipes.restyled(family, RESTYLINGS)
            tried = self._make("trying shapes", recipes, RESTYLINGS)
            best = max(tried, key=lambda each: each.magnitude, default=None)
            family = best.recipe.family if best and best.recipe else family
        return family

    def _make_shapes(self, families: Sequence[Family]) -> list[Candidate]:
        task = "making the largest"
        made = self._make(task, self.recipes.largest(families), 1)
        if made and all(len(each.input) <= SMALL_BYTES for each in made):
            made += self._make(task, self.recipes.largest([*families] * RIVALS), ORDER_SIZE)
        named = [(each.recipe.family, each) for each in made if each.recipe]
        best: dict[Family, float] = {}
        for family, candidate in named:
            best[family] = max(candidate.magnitude, best.get(family, candidate.magnitude))
        finalists = [pair for pair in named if pair[1].magnitude >= FINALIST * best[pair[0]]]
        for family, candidate in finalists:
            self.admit(candidate)
            worth = SHAPE + 1000 / (1 + families.index(family))
            self.credit(
                candidate,
                Merit(worth, f"shape {family}", f"largest {family}".strip(), is_promised=True),
            )
        return [candidate for _, candidate in finalists]

    def _make_largest_answers(self, count: int, record: float) -> list[Candidate]:
        """Climb through families at a modest size, then blow the best up to the maximum.

        A large answer is what overflows a type, an array or a sentinel.
        """
        tried: list[Candidate] = []
        best = self._distinct_shapes
        for _ in range(CLIMBS if count else 0):
            recipes = self.recipes.variations(best, VARIATIONS_PER_CLIMB)
            tried += self._make("looking for large answers", recipes, ORDER_SIZE // 5)
            tried.sort(key=lambda each: -each.magnitude)
            best = [each.recipe.family for each in tried[:PARENTS] if each.recipe]
        by_magnitude = {each.magnitude: each.recipe for each in reversed(tried) if each.recipe}
        winners = list(by_magnitude.values())[::-1][:count]
        made = self._grow("making the largest", [replace(r, size=MAX) for r in winners], 1)
        for place, candidate in enumerate(each for each in made if each.magnitude > record):
            self.credit(
                candidate, Merit(SHAPE, f"large answer {place}", "a large answer", is_promised=True)
            )
        return made

    def _credit_longest(self, count: int) -> list[Candidate]:
        longest = sorted(self.candidates.values(), key=lambda each: -len(each.input))[:count]
        for place, candidate in enumerate(longest):
            self.credit(
                candidate, Merit(SHAPE, f"longest {place}", "among the longest", is_promised=True)
            )
        return []

    def _grow(self, task: str, recipes: Sequence[Recipe], per_order: int) -> list[Candidate]:
        return [each for each in self._make(task, recipes, per_order) if self.admit(each)]

    def _make(self, task: str, recipes: Sequence[Recipe], per_order: int) -> list[Candidate]:
        orders = [RecipeBatch(self.subtask, part) for part in _parts(recipes, per_order)]
        made: list[Candidate] = []
        done = length = 0
        with closing(
            self._context.workers.stream(make_candidates, orders, ordered=True)
        ) as results:
            for order, candidates in results:
                made += candidates
                done += len(order.recipes)
                length += sum(len(each.input) for each in candidates)
                self._context.progress.advance(task, done, len(recipes))
                if len(candidates) < len(order.recipes):
                    self._context.progress.notice(
                        "Some inputs were left out: they are beyond the reference and there is "
                        "no solver to answer them, or the description rules out their family."
                    )
                if per_order > 1 and length > BATCH_BYTES:
                    break
        return made


def _parts(recipes: Sequence[Recipe], most: int) -> list[tuple[Recipe, ...]]:
    """They start small, so that the limit on bytes is met soon after it is passed."""
    parts: list[tuple[Recipe, ...]] = []
    start = 0
    while start < len(recipes):
        parts.append(tuple(recipes[start : start + min(most, len(parts) + 1)]))
        start += len(parts[-1])
    return parts
