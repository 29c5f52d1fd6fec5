"""A worker makes a batch of inputs, and turns each into a candidate for the suite."""

from copy import copy
from dataclasses import dataclass, replace

from stress.describe import Format, bounds_touched
from stress.describe.size import SMALL_SCALE
from stress.errors import BrokenProgram
from stress.explore import Draws, Feedback, Plan, answer_entries, make_cases, shape_entries
from stress.export.choose.where import Option, draw_in_family
from stress.export.tests import Test
from stress.generate import Size
from stress.inputs import Answer, Author, Case, Source, values_of
from stress.judge import Judge, Preference
from stress.save import tidy
from stress.search import size_of


@dataclass(frozen=True)
class Order:
    subtask: str
    plan: Plan
    answerer: Preference
    #: With any of these options, an input meets the subtask's `where` rule.
    options: tuple[Option, ...]


@dataclass(frozen=True)
class MadeBatch:
    candidates: list[Test]
    feedback: Feedback
    #: How many of the inputs nobody could answer.
    unanswered: int


def narrowed(source: Source, subtask: str) -> Source:
    """Return a source that draws and varies only the inputs of one subtask."""
    if not subtask:
        return source
    narrow = copy(source)
    narrow.description = source.within(subtask)
    return narrow


def is_small(size: Size) -> bool:
    return size.scale is not None and size.scale <= SMALL_SCALE


def make_candidates(source: Source, judge: Judge, order: Order) -> MadeBatch:
    source = narrowed(source, order.subtask)
    plan, description = order.plan, source.description and source.drawn_from
    has_where = description and any(block.rule for block in description.blocks)
    if description and has_where and isinstance(plan, Draws) and not is_small(plan.size):
        drawn = (draw_in_family(description, plan, seed, order.options) for seed in plan.seeds)
        cases = [case for case in drawn if case]
    else:
        plan, cases, _ = make_cases(source, plan)
    cases = judge.answered(cases, order.answerer)
    answered = [replace(case, origin=origin_of(source, case)) for case in cases if case.answer]
    entries = [*answer_entries(source, plan, answered), *shape_entries(source, plan, answered)]
    candidates = [_candidate(source.description, case, order.subtask) for case in answered]
    return MadeBatch(candidates, Feedback(entries, 0), len(cases) - len(answered))


def as_candidate(
    source: Source, judge: Judge, item: tuple[Case, str], answerer: Preference = Preference.SOLVER
) -> Test:
    """Return a legal case as a candidate for a subtask. It keeps any answer that it has."""
    case, subtask = item
    if case.answer is None:
        (case,) = judge.answered([case], answerer)
        if case.answer is None:
            raise BrokenProgram(f"no reference or solver can answer {case.origin}", case.text)
    return _candidate(source.within(subtask), case, subtask)


def _candidate(description: Format | None, case: Case, subtask: str) -> Test:
    assert case.answer is not None
    text = case.answer.text if case.answer.author is Author.FILE else tidy(case.answer.text)
    bounds: set[str] = set()
    if description is not None:
        case = replace(case, values=values_of(description, case))
        bounds = bounds_touched(description, case.values or {})
    light = Case(case.text, None, case.recipe, Answer(text, Author.FILE), case.origin)
    return Test(light, subtask, size_of(description, case).label, frozenset(bounds))


def origin_of(source: Source, case: Case) -> str:
    if (recipe := case.recipe) is None:
        return "a variation of another input"
    if source.drawn_from is None:
        return source.origin(recipe)
    family = f" --family {recipe.family}" if recipe.family else ""
    return f"gen --seed {recipe.seed} --size {recipe.size}{family}"
