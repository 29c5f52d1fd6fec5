"""Collect what vouches for a failing input, for its answer and for the limit that it broke."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from stress.assignment import Assignment
from stress.errors import BrokenProgram, DescriptionError
from stress.inputs import SMALL_BYTES, Author, Case, Legality, first_inputs
from stress.judge import Judgement, Preference
from stress.limits import MOST_MEMORY_FACTOR, MOST_TIME_FACTOR, Limits
from stress.run import Program
from stress.save import input_key, output_key
from stress.search.accepted import disagreeing_references, disagreeing_sides, dispute, is_unanimous
from stress.search.context import Context
from stress.search.decision import Grounds
from stress.search.files.reading import ReadCase
from stress.verdict import Verdict

DRAWS_TO_FIND_A_CERTAIN_INPUT = 40
CHECKER_PROBES = 8


def input_grounds(context: Context, case: Case) -> Grounds | None:
    """Return None if the user has said that such an input is illegal."""
    draft, grounds = context.assignment.draft, Grounds(input_key=input_key(case.text))
    if draft and context.source.legality_of(case) is Legality.DRAFTED:
        grounds = replace(grounds, **vars(draft.leans_on(case.text)))
        grounds = replace(grounds, guesses=(*draft.hidden_data_guess, *grounds.guesses))
    if context.assignment.is_model_written and not case.is_given:
        if context.assignment.validators and not context.source.allows(case.text):
            return None
        grounds = replace(grounds, is_models_input=not context.assignment.validators)
    if isinstance(case, ReadCase) and case.is_foreign:
        grounds = replace(grounds, is_from_other_source=True)
    return grounds.after(context.store.replies)


def with_dispute(context: Context, case: Case) -> Grounds | None:
    """Add what the accepted submissions show, which costs a run of each."""
    grounds = input_grounds(context, case)
    if grounds is None or case.is_vouched_for or not context.assignment.may_be_disputed:
        return grounds
    return replace(grounds, dispute=dispute(context.judge, case.text)).after(context.store.replies)


def is_certainly_legal(context: Context, case: Case) -> bool:
    grounds = input_grounds(context, case)
    return grounds is not None and not grounds.doubts_input


def makes_certain_inputs(context: Context) -> bool:
    """Tell whether the source can make an input that is surely legal."""
    drawn = first_inputs(context.source, DRAWS_TO_FIND_A_CERTAIN_INPUT)
    return any(is_certainly_legal(context, case) for case in drawn)


def grounds_of(context: Context, case: Case, judgement: Judgement) -> Grounds | None:
    """Return None if the user has said that this is no fault."""
    grounds = with_dispute(context, case)
    if grounds is None or Verdict.WA not in (judgement.verdict, judgement.own_verdict):
        return grounds
    stored = case.stored_checker if isinstance(case, ReadCase) else ""
    is_open = is_mere_difference(context.assignment, judgement)
    return replace(
        grounds,
        several_answers=context.assignment.several_answers if is_open else "",
        other_checker="" if stored == checker_name(context) else stored,
        sides=_sides(context, case, judgement),
        is_models_output=_is_judged_by_a_model(context, judgement),
        output_key=output_key(case.text, judgement.actual),
    ).after(context.store.replies)


def _is_judged_by_a_model(context: Context, judgement: Judgement) -> bool:
    """All the functions of such a problem are the model's, since flags give only files."""
    problem, expected = context.problem, judgement.expected
    is_computed = expected is not None and expected.author is Author.REFERENCE
    parts = problem.checker, problem.interactor, is_computed and problem.reference
    return context.assignment.is_model_written and any(map(callable, parts))


def is_mere_difference(assignment: Assignment, judgement: Judgement) -> bool:
    """Tell whether the statement allows several answers, and the output may be one of them."""
    remarks, expected = assignment.remarks, judgement.expected
    return bool(remarks and expected and remarks.may_both_be_right(expected.text, judgement.actual))


def examined(
    context: Context, program: Program, case: Case, judgement: Judgement, grounds: Grounds
) -> Grounds:
    """Add what a test of the other programs shows. Raises BrokenProgram if one is at fault."""
    if is_unanimous(context.judge, case.text, judgement):
        return grounds
    doubtful = context.judge.examiner.examine(program, case, judgement)
    if judgement.verdict is Verdict.TLE and program.language.name == "python":
        # The user's own --time-limit is meant for the Python that they have.
        wants_pypy = (
            context.assignment.wants_pypy and "--time-limit" not in context.assignment.flags
        )
        grounds = replace(grounds, lacks_pypy=wants_pypy)
    if doubtful is None or context.store.replies.get(grounds.output_key):
        return grounds
    line = f"line {doubtful.line} of " if doubtful.line else ""
    return replace(grounds, answer_fault=f"{line}{doubtful.program}: {doubtful.detail}")


def checker_name(context: Context) -> str:
    """Return what the store keeps to know how an answer was compared. It is empty for `tokens`."""
    checker = context.problem.checker
    if context.assignment.several_answers:
        return "a checker"
    if not isinstance(checker, str) or ":" in checker.removeprefix("float:"):
        return "a checker"
    return "" if checker == "tokens" else f"--checker {checker}"


def passes_under_another_limit(
    context: Context, program: Program, case: Case, judgement: Judgement
) -> bool:
    """Tell whether it passes under a higher limit, where nothing states the real one."""
    draft, asked = context.assignment.draft, context.assignment.limits
    lacks_time = not draft.remarks.seconds if draft else context.assignment.is_model_written
    lacks_memory = not draft.remarks.megabytes if draft else context.assignment.is_model_written
    is_time_guessed = context.assignment.is_time_guessed or (lacks_time and not asked.time_is_final)
    is_memory_guessed = lacks_memory and not asked.memory_is_final
    limits = context.judge.limits(program)
    # A program that is slow on a small input is slow under any limit.
    if judgement.verdict is Verdict.TLE and is_time_guessed and len(case.text) > SMALL_BYTES:
        if context.assignment.has_generous_limit:
            return context.assignment.is_accepted(program.source)
        highest = MOST_TIME_FACTOR * min(asked.seconds, Limits.seconds)
        limits = replace(limits, seconds=max(limits.seconds, highest))
    elif not (judgement.verdict is Verdict.MLE and is_memory_guessed):
        return False
    if is_memory_guessed:
        limits = replace(limits, megabytes=MOST_MEMORY_FACTOR * asked.megabytes)
    context.progress.status(f"{program.source.name}: trying a higher limit")
    return context.judge.run_cold(program, Case(case.text), limits).verdict is Verdict.AC


def judges_without_answers(context: Context, program: Program, cases: Iterable[Case]) -> bool:
    """Tell whether the outputs get all the checks that the user wants, with no answer at hand.

    A checker that accepts an output beside an empty answer does not read the answer.
    """
    checker = context.judge.checker
    if context.problem.is_dialogue or not checker.needs_answer:
        return True
    with suppress(BrokenProgram, DescriptionError):
        if checker.judges_without_answer and (some := list(islice(cases, CHECKER_PROBES))):
            runs = zip(some, context.judge.screen(program, some), strict=True)
            return not any(checker.check(case.text, run.actual, b"") for case, run in runs)
    return False


def _sides(context: Context, case: Case, judgement: Judgement) -> tuple[str, ...]:
    """Name the trusted programs and files that disagree on this input."""
    author = judgement.expected.author if judgement.expected else None
    if author is Author.SOLVER:
        return disagreeing_sides(context.judge, case.text)
    if author is Author.REFERENCE and context.source.legality is not Legality.DRAFTED:
        return disagreeing_references(context, case.text)
    if author is Author.FILE and context.problem.reference and not context.problem.is_dialogue:
        with suppress(BrokenProgram):  # The file's verdict needs no reference.
            own = context.judge.answer(case.text, Preference.ONLY_REFERENCE)
            if own and not context.judge.checker.check(case.text, judgement.actual, own.text):
                return "the reference", f"the answer to {case.origin}"
    return ()
