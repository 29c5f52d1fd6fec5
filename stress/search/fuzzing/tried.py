"""Collect what the pass of a search rests on."""

from pathlib import Path

from stress.errors import BrokenProgram
from stress.generate import MAX, one_sided_size
from stress.inputs import first_inputs
from stress.limits import Limits
from stress.search.contestant import Contestant
from stress.search.context import Context
from stress.search.decision import FEWEST_INPUTS, FEWEST_INPUTS_IN_TIME, Tried
from stress.search.files.reading import damaged_cases
from stress.search.fuzzing.tally import DRIED_UP, Tally
from stress.search.grounds import judges_without_answers


def require_varied_inputs(context: Context, tally: Tally) -> None:
    if context.source.generator and tally.distinct == 1 < tally.made:
        raise BrokenProgram(
            f"the generator printed the same input in all of {tally.made:,} runs. It must print "
            "a new one for each seed, which is its last argument. To run one input, use "
            "`stress replay --cases`"
        )


def own_tests_left(context: Context, contestant: Contestant, tally: Tally) -> int:
    """A timed search of all sizes owes a package's tests to all but its accepted submissions."""
    settings = context.settings
    if context.assignment.is_accepted(contestant.path) or settings.size or settings.count:
        return 0
    return max(0, context.source.own_tests - tally.own_tests)


def tried_by(context: Context, contestant: Contestant, tally: Tally, is_alone: bool) -> Tried:
    """`is_alone` says that no other solution ran beside this one."""
    settings, source, problem = context.settings, context.source, context.problem
    description = source.drawn_from
    is_counted = settings.count is not None and tally.made + tally.left_out >= settings.count
    has_dried_up = tally.repeats_in_a_row >= DRIED_UP // 10
    needed = FEWEST_INPUTS if is_counted or has_dried_up else FEWEST_INPUTS_IN_TIME
    if settings.count is not None and is_counted:
        needed = min(needed, (settings.count + 1) // 2)
    if (is_counted or has_dried_up) and source.has_sizes and not tally.left_out:
        needed = 1  # The problem, or the size that was asked for, may have no more inputs.
    answerer = problem.reference or next(map(Path, problem.solvers), None)
    answers_itself = is_alone and answerer == contestant.path.absolute()
    was_compared = tally.compared >= min(FEWEST_INPUTS, tally.distinct) and not answers_itself
    wants_maximum = settings.size == MAX or not (settings.size or is_counted or has_dried_up)
    drawn = first_inputs(source, FEWEST_INPUTS_IN_TIME)
    must_reach_maximum = wants_maximum and source.has_sizes
    is_judged = was_compared or judges_without_answers(context, contestant.program, drawn)
    may_be_one_sided = settings.size in (None, MAX) and source.description is not None
    skipped_saved = tally.saved + tally.saved_left < len(context.store.paths())
    return Tried(
        judged_outputs=is_judged,
        saved_cases_left=tally.saved_left,
        damaged_cases=tuple(damaged_cases(context, None)) if skipped_saved else (),
        own_tests_left=own_tests_left(context, contestant, tally),
        needs_guessed_limit=context.assignment.has_generous_limit
        and contestant.worst_seconds > Limits.seconds
        and not context.assignment.is_accepted(contestant.path),
        lacking=context.assignment.skipped_generators or source.lacking,
        guessed_bounds=source.guessed_bounds(tally.largest.length if tally.largest else 0),
        distinct=tally.distinct,
        needed=needed,
        one_sided_at=one_sided_size(description) if description and may_be_one_sided else "",
        reached_maximum=tally.reached_maximum or not must_reach_maximum,
    )
