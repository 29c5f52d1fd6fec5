"""No answer is exported unless every correct solver, and the reference within its reach, agrees."""

from collections.abc import Sequence
from pathlib import Path

from stress.errors import BrokenProgram, StressError
from stress.export.choose.failures import Probe, find_failures
from stress.export.measure.entrants import Entrant
from stress.export.measure.matrix import RunTable
from stress.export.measure.names import distinct_names
from stress.export.tests import Test
from stress.inputs import Author, Case, Source
from stress.judge import Judge, Judgement, Preference
from stress.search import Context, enter_one, investigate
from stress.verdict import Verdict

#: Besides the tests, every solver and the reference answer this many small candidates.
EXTRA_CHECKS = 200


def check_on_small(
    context: Context, solvers: Sequence[Entrant], candidates: Sequence[Test]
) -> None:
    """Check a few small candidates, so that a faulty solver is named before any long work."""
    some = candidates[:EXTRA_CHECKS]
    check_inputs_and_reference(context, some)
    check_solvers_warm(context, solvers, some)


def check_solvers_warm(
    context: Context, solvers: Sequence[Entrant], candidates: Sequence[Test]
) -> None:
    pairs = [(one.input, one.answer) for one in candidates]
    probes = [Probe(solver.program, pairs, 1) for solver in solvers]
    for solver, result in zip(solvers, context.workers.map(find_failures, probes), strict=True):
        for candidate in (candidates[place] for place in result.places):
            matrix = RunTable(context)
            matrix.fill([solver], [candidate])
            check_solvers(context, matrix, [solver], [candidate])


def check_inputs_and_reference(context: Context, tests: Sequence[Test]) -> None:
    objections = list(context.map("validating", _reference_disagrees, tests))
    for test, objects in zip(tests, objections, strict=True):
        if objects:
            raise _disagreement(context, test, "the reference", Verdict.WA)


def check_solvers(
    context: Context, matrix: RunTable, solvers: Sequence[Entrant], tests: Sequence[Test]
) -> None:
    for test in tests:
        for solver in solvers:
            run = matrix.get(solver, test)
            if run and run.verdict in (Verdict.WA, Verdict.RE, Verdict.FLAKY):
                raise _disagreement(context, test, solver.path, run.verdict)


def disputed_answers(
    context: Context, matrix: RunTable, solvers: Sequence[Entrant], tests: Sequence[Test]
) -> list[Test]:
    """Return the tests whose answer is wrong. The reference decides, or else the solvers do."""
    verdicts = {
        test: {one.name: run.verdict for one in solvers if (run := matrix.get(one, test))}
        for test in tests
    }
    doubtful = [test for test in tests if Verdict.AC not in verdicts[test].values()]
    # A reference that comes with a generator is made for that generator's sizes alone.
    asked = doubtful if context.assignment.generator is None else []
    rulings = dict(
        zip(asked, context.map("checking answers", _reference_agrees, asked), strict=True)
    )
    disputed = []
    for test in doubtful:
        objectors = [name for name, verdict in verdicts[test].items() if verdict is Verdict.WA]
        if (agrees := rulings.get(test)) is not None:
            objectors = [] if agrees else ["the reference"]
        if objectors:
            disputed.append(test)
            context.progress.notice(
                f"The answer to {test.origin} is not that of {', '.join(objectors)}."
            )
    return disputed


def _reference_agrees(source: Source, judge: Judge, test: Test) -> bool | None:
    """Return None if the input is too large for the reference."""
    answer = judge.answer(test.input, Preference.ONLY_REFERENCE)
    return (
        None
        if answer is None
        else judge.checker.check(test.input, answer.text, test.answer) is None
    )


def _reference_disagrees(source: Source, judge: Judge, test: Test) -> bool:
    """Validate the input as a judge will, and then compare its answer with the reference's."""
    description = source.within(test.subtask)
    try:
        if test.subtask not in ("", *test.counts_in) and description is not None:
            description.parse(test.input.decode())
        complaint = source.complaint(test.input)
    except BrokenProgram:
        raise
    except StressError as error:
        complaint = str(error)
    if complaint:
        raise BrokenProgram(f"the input from {test.origin} is not legal: {complaint}", test.input)
    return _reference_agrees(source, judge, test) is False


def _disagreement(
    context: Context, test: Test, objector: Path | str, verdict: Verdict
) -> BrokenProgram:
    """Return an error that names the solver at fault, with a shrunk input."""
    solvers = [Path(path) for path in context.problem.solvers]
    names = distinct_names(solvers)
    for path in dict.fromkeys([objector, *solvers]):
        if isinstance(path, str):
            continue
        contestant = enter_one(context, path)
        (case,) = context.judge.answered(
            [Case(test.input, recipe=test.case.recipe, origin=test.origin)]
        )
        investigate(context, contestant, case, Judgement(verdict, case.answer))
        if (finding := contestant.finding) and finding.grounds.is_repeated:
            return BrokenProgram(
                _blame(names[path], finding.judgement, names[solvers[0]]), finding.input
            )
    name = objector if isinstance(objector, str) else names[objector]
    return BrokenProgram(f"{name} does not agree with the answer to {test.origin}", test.input)


def _blame(name: str, judgement: Judgement, first_solver: str) -> str:
    if judgement.dialogue:
        return f"the correct solver {name} gets {judgement.verdict} ({judgement.detail})"
    is_reference = judgement.expected is not None and judgement.expected.author is Author.REFERENCE
    other = "the reference" if is_reference else first_solver
    return (
        f"correct solvers disagree: {name} gets "
        f"{judgement.verdict} against {other} ({judgement.detail})"
    )
