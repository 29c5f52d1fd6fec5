"""The kinds of input that share a search's work. Each `for_` method is a table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, cycle, islice, product, repeat
from random import Random

from stress.describe.size import SMALL_SCALE
from stress.explore.budget import Budget
from stress.explore.corpus import Corpus, Goal
from stress.explore.families import TRYOUT_SCALE, Families
from stress.explore.plans import Draws, Enumerated, Mutations, Plan
from stress.generate import (
    ANY_VALUES,
    KNOWN,
    MAX,
    NO_FAMILY,
    SMALL,
    SMALL_VALUES,
    Family,
    Hints,
    Recipe,
    Size,
    every_input,
    exhaustive_sizes,
    largest_scale,
)
from stress.inputs import Source

SMALL_SIZES = tuple(map(Size.up_to, (4, 8, 3, 5, 8, 6, 8)))
#: A scale is the value of an input's main count. Up to this one, every input is cheap.
MODEST_SCALE = 64
#: If a size has no more than this many inputs, all of them are tried.
EXHAUSTIVE_INPUTS = 4_000
#: Each of the rising scales is this many times the one below.
SCALE_RATIO = 4
#: A family's cost is first measured in a trial, on an input this many times below the maximum.
TRIAL_RATIO = 16
#: A trial this much slower than the usual one is run at the maximum size at once.
ALARMING_RATIO, ALARMING_SECONDS = 2, 0.005
CLEAR_GAIN = 1.25
#: Trials may show nothing, so after this many the next family runs at the maximum size anyway.
TRIALS_IN_A_ROW = 4
#: So many trials vary the costliest families, between two runs at the maximum size.
CLIMBING_TRIALS = 12
#: The rise to the maximum size is cut short after this part of the time, or this many seconds.
RISING_SHARE, LONGEST_RISE_SECONDS = 1 / 3, 10
#: Two blocks with the same hash fit in strings of these lengths.
COLLIDING_SCALES = (16, 30, 30, 56, 100), (200, 1_000, 1_000, 4_500, 4_500, 18_000)
#: For a source that has sizes, but does not know its largest.
UNDESCRIBED_SCALES = 100, 1_000, 10_000


@dataclass(eq=False)
class Stream:
    plans: Iterator[Plan]
    #: Its part of the work, against those of the other open streams.
    share: float
    #: It opens after this many seconds of work, so that small inputs get a head start.
    opens: float = 0
    #: A case's cost in small cases. It serves in a counted search, and until one is measured.
    cost: float = 1
    #: It opens only once this other stream has ended, and takes over that one's account.
    after: "Stream | None" = None


class Streams:
    """`size` is the only one that the user wants. `hints` are None if no program is traced."""

    def __init__(
        self, source: Source, budget: Budget, seed: int, size: Size | None, hints: Hints | None
    ) -> None:
        self.corpus = Corpus()
        self._source, self._description = source, source.drawn_from
        self._budget, self._size, self._hints = budget, size, hints
        self._random = Random(seed)
        self._next_seed, self._wanted = self._random.randrange(1 << 30), 0
        self._top = largest_scale(self._description) if self._description else 0
        #: Where even the largest inputs are short, they are mutated, and need no trials.
        self._is_short = self._top < TRIAL_RATIO**2
        has_trials = not (self._is_short or size or budget.is_counted)
        self._trial = Size(self._top // TRIAL_RATIO) if has_trials else None
        #: The families that have been sent to run at the full size.
        self._promoted: set[Family] = set()

    def for_faults(self) -> list[Stream]:
        """Return the table of `fuzz`."""
        tests = range(self._source.own_tests if self._size is None else 0)
        own = (Draws(range(at, at + 1), SMALL, KNOWN) for at in tests)
        return [*[Stream(own, 100, cost=10)] * bool(tests), *self._new_inputs()]

    def _new_inputs(self) -> list[Stream]:
        if self._description is None:
            return self._without_description()
        if self._size == SMALL:
            return [Stream(self._in_turn([SMALL]), 1)]
        if self._size is not None:
            return self._largest(1, opens=0)
        top, has_large = self._top, self._top > MODEST_SCALE
        table = [
            # The cheapest inputs are the richest in ties and edges.
            Stream(self._small(), 14 if has_large else 28),
            # Programs may be slow on great values alone, which would leave these no time.
            Stream(self._in_turn(SMALL_SIZES, SMALL_VALUES), 8 if has_large else 16, opens=0.3),
            Stream(self._every_tiny_input(), 6, opens=0.01),
            Stream(self._neighbours(), 30 if has_large else 50, opens=0.5, cost=2),
            *self._largest(50 if has_large else 15, opens=0.8),
        ]
        if top > SMALL_SCALE:
            table.append(self._between(SMALL_SCALE, min(top, MODEST_SCALE), opens=0.6))
        if top > SMALL_SCALE and self.families.best:
            table.append(
                Stream(self._mutated_families(), 4 if has_large else 15, opens=2.5, cost=4)
            )
        if has_large:
            high = max(top // 10, min(top, 4 * MODEST_SCALE))
            table.append(self._between(MODEST_SCALE, high, opens=1.2))
        if self._hints and self._hints.colliding:
            table.append(Stream(self._colliding(self._hints.colliding), 20, opens=1, cost=4))
        return table

    def for_costs(self) -> list[Stream]:
        """Return the table of `hunt`: the large inputs, and the sizes that show their growth."""
        if self._description is None:
            sizes = chain(self.ladder, repeat(self.ladder[-1]))
            return [Stream((self._draws(size, most=1) for size in sizes), 1)]
        rungs = product(self.ladder[:-1], self.families.best or [NO_FAMILY])
        table = [
            Stream((self._draws(size, family, 1) for size, family in rungs), 3, cost=4),
            *self._largest(2, opens=0.3 if len(self.ladder) > 1 else 0),
        ]
        if self._hints is not None and self._is_short:
            table.append(Stream(self._busiest(), 4, cost=10, after=table[0]))
        return table

    def for_tests(self) -> list[Stream]:
        """Return the table of `export`, which has only cheap inputs. Its largest go by name."""
        if self._description is None:
            return [
                replace(each, opens=0) for each in self._without_description() if each.cost < 100
            ]
        varied = (self._draws(size, self._a_varied_family(), 8) for size in cycle(SMALL_SIZES))
        table = [
            Stream(self._small(), 15),
            Stream(varied, 5),
            Stream(self._neighbours(), 7),
            Stream(self._tryouts(), 8),
        ]
        if self._top > SMALL_SCALE:
            table.append(
                Stream(self._between(SMALL_SCALE, min(self._top, MODEST_SCALE), 0).plans, 5)
            )
        return table

    def take(self, stream: Stream, most: int) -> Plan | None:
        """Return a plan for at most so many inputs, or None if the stream has ended."""
        self._wanted = most
        plan = next(stream.plans, None)
        self._next_seed += len(plan) if plan else 0
        return plan

    @cached_property
    def families(self) -> Families:
        assert self._description is not None
        aimed = self._hints.slow if self._hints and not self._is_short else ()
        return Families(self._description, self._random, aimed)

    @property
    def ladder(self) -> list[Size]:
        """The sizes at which `hunt` compares the families."""
        if not self._source.has_sizes:
            return [SMALL]
        if self._size is not None:
            return [self._size]
        scales = (max(self._top // SCALE_RATIO**power, 2) for power in (3, 2, 1))
        return [*dict.fromkeys(map(Size, scales if self._top else UNDESCRIBED_SCALES)), MAX]

    @property
    def varies_small_inputs(self) -> bool:
        """A generator's input is varied by changing its random numbers. That can break a rule
        which it keeps by luck, such as distinct values, so a validator must check the result."""
        source = self._source
        can_redraw = source.redraws and source.can_validate and self._hints is not None
        return self._size is None and (can_redraw if source.redraws else source.can_vary)

    def _without_description(self) -> list[Stream]:
        size = self._size
        if not self._source.has_sizes:
            table = [Stream(self._in_turn([SMALL]), 100)]
        elif size is not None:
            cost = 4 if size == SMALL else min(size.scale or 2_000, 2_000)
            table = [
                Stream(self._in_turn([size], SMALL_VALUES), 2, cost=cost),
                Stream(self._in_turn([size], ANY_VALUES), 1, opens=0.1, cost=cost),
            ]
        else:
            medium = Size(16), Size.up_to(32), Size(12), Size(MODEST_SCALE)
            table = [
                Stream(self._in_turn(SMALL_SIZES, SMALL_VALUES), 30, cost=2),
                Stream(self._in_turn(SMALL_SIZES, ANY_VALUES), 20, opens=0.2, cost=4),
                Stream(self._in_turn(medium), 15, opens=0.6, cost=8),
                Stream(self._in_turn([Size(256), Size(1_000)]), 10, opens=1.2, cost=100),
                Stream(self._in_turn([MAX]), 25, opens=1.5, cost=2_000),
            ]
        # This one opens late, since the first variation takes a build.
        varied = Stream(self._neighbours(), 40, opens=3, cost=2)
        return [*table, varied] if self.varies_small_inputs else table

    def _largest(self, share: float, opens: float) -> list[Stream]:
        """Return three streams that follow one another. The second has three times the share, as
        each of its families may be the only input to show some fault."""
        cost = min((self._size and self._size.scale) or self._top, 2_000)
        first = Stream(self._first_largest(rises=opens > 0), share, opens, cost)
        rest = Stream(self._other_families(), 3 * share, cost=cost, after=first)
        return [first, rest, Stream(self._costliest(), share, cost=cost, after=rest)]

    def _small(self) -> Iterator[Plan]:
        assert self._description is not None
        own = cycle(map(Family.named, self._description.families))
        for turn, size in enumerate(cycle(SMALL_SIZES)):
            is_own = self._description.families and turn % 4 == 3
            yield self._draws(SMALL, next(own)) if is_own else self._draws(size)

    def _in_turn(self, sizes: Sequence[Size], family: Family = NO_FAMILY) -> Iterator[Plan]:
        return (self._draws(size, family) for size in cycle(sizes))

    def _every_tiny_input(self) -> Iterator[Plan]:
        description = self._description
        assert description is not None
        texts, completed, numbers = list[bytes](), list[Size](), count()
        for size in exhaustive_sizes(description, EXHAUSTIVE_INPUTS):
            for values in every_input(description, size):
                if len(texts) >= self._wanted:
                    yield Enumerated(tuple(texts), next(numbers), tuple(completed))
                    texts, completed = [], []
                texts.append(description.write(values).encode())
            # A learnt description may lack some legal inputs, so it proves nothing.
            completed += [size] * (self._source.description is not None)
        if texts:
            yield Enumerated(tuple(texts), next(numbers), tuple(completed))

    def _neighbours(self) -> Iterator[Plan]:
        """Vary new small inputs, and the corpus's best for each goal, in turn."""
        sizes = (*SMALL_SIZES, Size.up_to(4 * SMALL_SCALE))
        while True:
            recipes = (Recipe(seed, self._random.choice(sizes)) for seed in self._seeds())
            yield Mutations(self._seeds(), tuple(recipes), self._hints)
            yield from self._variations(Goal.EXTREME)
            if self._is_short:
                yield from self._variations(Goal.BUSY)

    def _busiest(self) -> Iterator[Plan]:
        """Vary the inputs that keep a program busiest, starting from the slowest families."""
        size = self._size or MAX
        for turn in count():
            if turn % 8 == 0:
                start = Recipe(self._next_seed, size, self._a_costly_family(size))
                yield Mutations(self._seeds(), (start,))
            yield from self._variations(Goal.BUSY)

    def _variations(self, goal: Goal) -> Iterator[Plan]:
        entries = self.corpus.parents(goal, self._wanted)
        if parents := tuple(each.parent for each in entries if each.parent):
            yield Mutations(self._seeds(), parents)

    def _mutated_families(self) -> Iterator[Plan]:
        """Change a few values of each family, so that an extreme shape meets a tie."""
        size = Size(min(self._top, MODEST_SCALE // 2))
        for family in cycle(self.families.best):
            parent = Recipe(self._random.randrange(1 << 30), size, family)
            yield Mutations(self._seeds(16), (parent,))

    def _tryouts(self) -> Iterator[Plan]:
        """Try each family, and then change the options that gave each shape its largest answer."""
        size = Size(min(self._top, TRYOUT_SCALE))
        yield from (self._draws(size, family, 2) for family in self.families.best)
        for turn in count():
            known = (
                self.corpus.families(Goal.RICH) if turn % 4 else self.corpus.leaders(Goal.RICH, 4)
            )
            parent = self._random.choice(known or self.families.best or [NO_FAMILY])
            yield self._draws(size, self.families.changed(parent), 1)

    def _between(self, low: int, high: int, opens: float) -> Stream:
        """The lower sizes are cheaper and come more often, so each decade gets about equal time."""
        # A program's own numbers, such as an array's length, are sizes worth a try.
        named = [each for each in (self._hints or Hints()).numbers if low <= each <= high]

        def plans() -> Iterator[Plan]:
            while True:
                scale = round(self._random.uniform(low**-0.5, high**-0.5) ** -2)
                if named and self._random.random() < 0.2:
                    scale = self._random.choice(named) + self._random.choice((-1, 0, 0, 1))
                size = Size(scale, spread=self._random.random() < 0.3)
                # A batch is short, as this scale may cost far more than the stream's average.
                yield self._draws(size, self._a_varied_family(), max(1, 400 // scale))

        return Stream(plans(), 12, opens, min(math.sqrt(low * high) / 2, 100))

    def _colliding(self, families: Sequence[Family]) -> Iterator[Plan]:
        """Try each guess at a hash on short strings, and on the long ones that few letters need."""
        for turn in count():
            # The likelier guesses come first, and more often.
            for family in families[: 2 << turn % 5]:
                short, long = map(self._random.choice, COLLIDING_SCALES)
                yield self._draws(Size(min(short, self._top)), family, 12)
                yield self._draws(Size(min(long, self._top)), family, 1)

    def _first_largest(self, rises: bool) -> Iterator[Plan]:
        """Rise to the maximum size in steps, so that we learn cheaply where the reference becomes
        too slow. There, run the problem's own families and the next two of the best."""
        assert self._description is not None
        families = self.families.best or [NO_FAMILY]
        longest = min(LONGEST_RISE_SECONDS, RISING_SHARE * self._budget.seconds)
        for scale, family in zip(rising_scales(self._top)[:-1] if rises else (), cycle(families)):
            if self._budget.is_counted or self._budget.elapsed < longest:
                yield self._draws(Size(scale), family, 1)
        yield from map(self._promote, families[: len(self._description.families) + 2])

    def _other_families(self) -> Iterator[Plan]:
        """Give each a trial, and run them at the full size with the slowest first."""
        waiting = [each for each in self.families.best if each not in self._promoted]
        trial = self._trial
        for turn, family in enumerate(self.families.best, 1):
            if trial is None:
                break
            yield self._draws(trial, family, 1)
            due = self._alarming() or (waiting if turn % TRIALS_IN_A_ROW == 0 else ())
            yield from islice(
                (self._promote(each) for each in due if each not in self._promoted), 1
            )
        for slowest_first in cycle((True, False)):
            yield from self._climb()
            costs = self._a_solutions_costs(Goal.SLOW, trial) if slowest_first else {}
            if not (left := [each for each in (*costs, *waiting) if each not in self._promoted]):
                return
            yield self._promote(left[0])

    def _costliest(self) -> Iterator[Plan]:
        size = self._size or MAX
        while True:
            is_costly = self._random.random() < 0.4
            family = self._a_costly_family(size) if is_costly else self._a_varied_family()
            yield self._draws(size, family, 4)
            yield from self._climb()

    def _climb(self) -> Iterator[Plan]:
        """Climb on the measured cost in trials, where that is cheap, and scale a gain up."""
        if self._trial:
            for _ in range(CLIMBING_TRIALS):
                yield self._draws(self._trial, self._a_costly_family(self._trial), 1)
            yield from map(self._promote, self._alarming()[:1])

    def _alarming(self) -> list[Family]:
        """Return the families whose trial was far slower than usual, and clearly slower than that
        of any family which has been run at the full size."""
        alarming: list[tuple[float, Family]] = []
        for costs in self.corpus.costs(Goal.SLOW, self._trial):
            known = max((cost for each, cost in costs.items() if each in self._promoted), default=0)
            usual = [*costs.values()][len(costs) // 2]
            least = max(ALARMING_RATIO * usual, usual + ALARMING_SECONDS, known * CLEAR_GAIN)
            alarming += [(cost - usual, each) for each, cost in costs.items() if cost > least]
        return [each for _, each in sorted(alarming, key=lambda pair: -pair[0])]

    def _a_solutions_costs(self, goal: Goal, size: Size | None) -> dict[Family, float]:
        tables = self.corpus.costs(goal, size)
        return self._random.choice(tables) if len(tables) > 1 else next(iter(tables), {})

    def _a_costly_family(self, size: Size) -> Family:
        goal = Goal.SLOW if self._random.random() < 0.8 else Goal.MEMORY
        leaders = [*self._a_solutions_costs(goal, size)][:3]
        return (
            self.families.changed(self._random.choice(leaders))
            if leaders
            else self._a_varied_family()
        )

    def _a_varied_family(self) -> Family:
        return self.families.varied(self.corpus.families(Goal.EXTREME))

    def _promote(self, family: Family) -> Plan:
        self._promoted.add(family)
        return self._draws(self._size or MAX, family, 1)

    def _draws(self, size: Size, family: Family = NO_FAMILY, most: int | None = None) -> Plan:
        return Draws(self._seeds(most), size, family)

    def _seeds(self, most: int | None = None) -> range:
        return range(self._next_seed, self._next_seed + self._wanted)[:most]


def rising_scales(top: int) -> list[int]:
    """Return rising scales that end at the greatest."""
    scales = [top]
    while scales[0] // SCALE_RATIO > SMALL_SCALE:
        scales.insert(0, scales[0] // SCALE_RATIO)
    return scales
