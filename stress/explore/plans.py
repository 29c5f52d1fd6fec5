"""A batch of inputs, said in few enough bytes to send to any worker."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from random import Random

from stress.errors import DescriptionError
from stress.generate import KNOWN, NO_FAMILY, SMALL, Family, Hints, Parent, Recipe, Size
from stress.inputs import Case, Source

HINTED_ONE_IN = 3


@dataclass(frozen=True)
class Draws:
    """A new input for each seed."""

    seeds: range
    size: Size
    family: Family = NO_FAMILY

    @property
    def is_own_test(self) -> bool:
        return self.family == KNOWN

    def __len__(self) -> int:
        return len(self.seeds)


@dataclass(frozen=True)
class Mutations:
    """A neighbour of one of the parents for each seed."""

    seeds: range
    parents: tuple[Parent, ...]
    #: Some of the neighbours get one of these numbers or words.
    hints: Hints | None = None

    def __len__(self) -> int:
        return len(self.seeds)


@dataclass(frozen=True)
class Enumerated:
    """The next stretch of the list of all tiny inputs."""

    texts: tuple[bytes, ...]
    #: Its place among the stretches, and the sizes whose last input it holds.
    number: int
    completes: tuple[Size, ...]

    def __len__(self) -> int:
        return len(self.texts)


Plan = Draws | Mutations | Enumerated


def make_cases(source: Source, plan: Plan) -> tuple[Plan, list[Case], str]:
    """Return the plan that was followed, its inputs, and any rule that forbade the first plan.

    A rule of the problem may forbid a whole family, or every large input. That ends no search.
    """
    if isinstance(plan, Mutations) and not source.can_vary:
        plan = Draws(plan.seeds, SMALL)
    try:
        return plan, _cases(source, plan), ""
    except DescriptionError as error:
        if isinstance(plan, Mutations):
            easier = Draws(plan.seeds, SMALL)
        elif isinstance(plan, Draws) and (plan.size != SMALL or plan.family):
            easier = replace(plan, family=NO_FAMILY) if plan.family else replace(plan, size=SMALL)
        else:
            raise
        return *make_cases(source, easier)[:2], str(error)


def _cases(source: Source, plan: Plan) -> list[Case]:
    if isinstance(plan, Draws):
        return source.make([Recipe(seed, plan.size, plan.family) for seed in plan.seeds])
    if isinstance(plan, Enumerated):
        return [Case(text) for text in plan.texts]
    case_for, pairs = cache(source.case_for), zip(plan.seeds, cycle(plan.parents))
    return [
        source.vary(case_for(parent), Random(~seed), None if seed % HINTED_ONE_IN else plan.hints)
        or source.make([Recipe(seed)])[0]
        for seed, parent in pairs
    ]
