"""Inputs that could become tests, each with its answer and what is known of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stress.describe import Format, Values, bounds_touched
from stress.errors import BrokenProgram, DescriptionError
from stress.explore import answer_kind
from stress.generate import SMALL, Recipe, draw
from stress.inputs import Case, Source, case_of, values_of
from stress.judge import Judge, Preference
from stress.save import tidy
from stress.search import size_of


@dataclass(frozen=True)
class Candidate:
    input: bytes
    answer: bytes
    origin: str
    #: Empty for the problem as a whole.
    subtask: str
    size: str
    bounds: frozenset[str]
    #: The kind of its answer, and how large that answer is.
    kind: str
    magnitude: float
    recipe: Recipe | None = None


@dataclass(frozen=True)
class RecipeBatch:
    """Candidates for a worker to make."""

    subtask: str
    recipes: tuple[Recipe, ...]


def make_candidates(source: Source, judge: Judge, order: RecipeBatch) -> list[Candidate]:
    """An input that cannot be drawn, or that nobody can answer, is left out."""
    description = source.within(order.subtask)
    if source.drawn_from and description:
        drawn = ((recipe, _drawn(description, recipe)) for recipe in order.recipes)
        cases = [case_of(description, values, recipe) for recipe, values in drawn if values]
    else:
        cases = source.make(order.recipes)
    return [
        _candidate(description, case, answer, _origin(source, case.recipe), order.subtask)
        for case, answer in zip(cases, quick_answers(judge, cases), strict=True)
        if answer is not None and case.recipe
    ]


def _drawn(description: Format, recipe: Recipe) -> Values | None:
    """A predicate may rule out a family or a size. Only ruling out small inputs is an error."""
    try:
        return draw(description, recipe)
    except DescriptionError:
        if recipe.size == SMALL and not recipe.family:
            raise
        return None


def examine(source: Source, judge: Judge, item: tuple[Case, str]) -> Candidate:
    """A legal case, whose answer is believed if it has one, as a candidate for a subtask."""
    case, subtask = item
    answer = case.answer.text if case.answer else quick_answers(judge, [case])[0]
    if answer is None:
        raise BrokenProgram(f"no reference or solver can answer {case.origin}", case.text)
    return _candidate(source.within(subtask), case, answer, case.origin, subtask)


def quick_answers(judge: Judge, cases: Sequence[Case]) -> list[bytes | None]:
    """The reference and the other solvers check the few that become tests."""
    return [tidy(each.text) if each else None for each in judge.answers(cases, Preference.SOLVER)]


def _candidate(
    description: Format | None,
    case: Case,
    answer: bytes,
    origin: str,
    subtask: str,
) -> Candidate:
    bounds: set[str] = set()
    if description is not None:
        case = replace(case, values=values_of(description, case))
        bounds = bounds_touched(description, case.values or {})
    size = size_of(description, case).label
    kind, magnitude = answer_kind(answer)
    return Candidate(
        case.text, answer, origin, subtask, size, frozenset(bounds), kind, magnitude, case.recipe
    )


def _origin(source: Source, recipe: Recipe) -> str:
    if source.drawn_from is None:
        return source.origin(recipe)
    family = f" --family {recipe.family}" if recipe.family else ""
    return f"gen --seed {recipe.seed} --size {recipe.size}{family}"
