"""`replay`: every solution on every case, in fresh processes."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from stress.errors import StressError
from stress.inputs import Case, Legality
from stress.judge import Judgement, confirm
from stress.load import filed_solutions
from stress.save import read_cases, untidiness
from stress.search.contestant import Contestant, enter, enter_one, report_on, still_in
from stress.search.context import Context
from stress.search.decision import Grounds, Tried
from stress.search.files.reading import ReadCase, damaged_cases, file_cases, run_case, saved_cases
from stress.search.filing import Filing
from stress.search.grounds import (
    examined,
    grounds_of,
    judges_without_answers,
    passes_under_another_limit,
)
from stress.search.inquiry import needs_adapting
from stress.search.results import CaseRun, Finding, Report
from stress.search.unrepeated import what_remains
from stress.verdict import Verdict

#: Cases read into memory at a time, per job.
CASES_AT_ONCE = 8


def replay(
    context: Context, solutions: Sequence[Path], named: Path | None = None, as_filed: bool = False
) -> Report:
    """With `as_filed`, a solution passes by getting the verdict that it is filed under."""
    source = named or context.assignment.tests
    files = read_cases(source) if source else None
    filing = Filing(context.assignment, solutions if as_filed else (), files or ())
    cases = saved_cases(context) if files is None else file_cases(context, files, True)
    at_once = CASES_AT_ONCE * context.settings.jobs
    some = list(islice(cases, at_once))
    contestants = _contestants(context, solutions, some, as_filed or bool(context.assignment.tests))
    running = still_in(contestants)
    is_whole_package = not solutions and named is None and source is not None
    is_compared = is_whole_package or as_filed
    started, done = time.monotonic(), 0
    interrupted, has_answers, probes = False, False, some
    try:
        while running and some:
            has_answers = has_answers or any(_checks_a_solution(context, case) for case in some)
            _run(context, running, some, filing if is_compared else None)
            done += len(some)
            some = list(islice(cases, at_once))
    except KeyboardInterrupt:
        interrupted = True
    if running and not done and not interrupted:
        if source or context.store.paths():
            raise StressError(f"none of the cases in {source or context.store.folder} can be run")
        others = sorted({path.parent.name for path in context.settings.store.glob("*/*.in")})
        cure = f"--name with one of {', '.join(others[:10])}, or --cases" if others else "--cases"
        raise StressError(f"there are no saved cases in {context.store.folder}: try {cure}")
    damaged = tuple(damaged_cases(context, files))
    lacking = "" if named else context.assignment.absent_tests
    for each in () if interrupted else still_in(running):
        is_judged = has_answers or judges_without_answers(context, each.program, probes)
        each.tried = Tried(is_judged, damaged_cases=damaged, lacking=lacking)
    strays = filing.strays(contestants) if is_compared and not interrupted else None
    for text in () if interrupted else filing.scores(contestants):
        context.progress.notice(text)
    if strays is not None and not as_filed:
        for text in strays.values() or ["Every submission that was run gets its expected verdict."]:
            context.progress.notice(text)
    seconds, legality = time.monotonic() - started, None if files is None else Legality.GIVEN
    report = report_on(context, "replay", contestants, done, seconds, interrupted, legality)
    return replace(report, strays=strays) if as_filed else report


def _contestants(
    context: Context, solutions: Sequence[Path], given: Sequence[Case], all_filed: bool
) -> list[Contestant]:
    submissions = []
    for path in filed_solutions(context.assignment) if all_filed and not solutions else ():
        try:
            submissions.append(enter_one(context, path, given))
        except StressError as error:
            context.progress.notice(f"{path.name} was skipped: {error}")
    return submissions or enter(context, solutions, given)


def _run(
    context: Context,
    contestants: Iterable[Contestant],
    cases: list[ReadCase],
    filing: Filing | None,
) -> None:
    def is_spared(contestant: Contestant, case: Case) -> bool:
        return bool(contestant.error or (filing and filing.is_spared(contestant, case.origin)))

    pairs = [(one, case) for case in cases for one in contestants if not is_spared(one, case)]
    items = [(one.program, case, case.needs_sanitizers) for one, case in pairs]
    judgements = list(context.map("running cases", run_case, items))
    # Failures are looked at only now, when nothing else is running.
    for (contestant, case), (ran, _, _), first in zip(pairs, items, judgements, strict=True):
        if contestant.is_in:
            needs_adapting(context, contestant, case, first)
        if is_spared(contestant, case):
            continue
        if ran.adaptation != contestant.program.adaptation:
            first = context.judge.run_cold(contestant.program, case)
        judgement = settle(context, contestant, case, first)
        if not judgement.sanitized:
            contestant.used(judgement.seconds, judgement.megabytes)
        verdict = Verdict.AC
        if judgement.verdict is not Verdict.AC:
            verdict = _take_failure(context, contestant, case, judgement)
        contestant.runs.append(
            CaseRun(case.origin, verdict, judgement.seconds, judgement.megabytes)
        )


def _take_failure(
    context: Context, contestant: Contestant, case: ReadCase, judgement: Judgement
) -> Verdict:
    """Keep the first proven failure, or else the first one. Return this case's verdict."""
    if (grounds := grounds_of(context, case, judgement)) is None:
        return Verdict.AC
    held = contestant.finding
    if held is None or not held.is_proven:
        grounds = examined(context, contestant.program, case, judgement, grounds)
        is_guessed = passes_under_another_limit(context, contestant.program, case, judgement)
        grounds = replace(grounds, is_limit_guessed=is_guessed)
    target = case.path if case.path.is_file() else _archive_of(case.path)
    is_drafted = case.metadata and case.metadata.drafted and not context.source.can_validate
    finding = Finding(
        case.text,
        judgement,
        target,
        case.origin,
        replay_command=context.assignment.command("replay", contestant.path, "--cases", target),
        legality=Legality.DRAFTED if is_drafted else context.source.legality_of(case),
        grounds=grounds,
    )
    if held is None or (finding.is_proven and not held.is_proven):
        contestant.finding = finding
    return judgement.verdict if finding.is_proven else Verdict.UNSURE


def settle(context: Context, contestant: Contestant, case: ReadCase, first: Judgement) -> Judgement:
    """Return the verdict on a file. `first` is a fresh run on its tidied text."""
    judge = context.judge
    sanitized = first.sanitized and judge.programs.sanitized(contestant.program)
    program, judgement = sanitized or contestant.program, first
    if first.verdict is not Verdict.AC and not _already_known(contestant, first):
        context.progress.status(
            f"{contestant.path.name}: confirming {first.verdict} on {case.origin}"
        )
        judgement = confirm(judge, program, case)
        if judgement.verdict is Verdict.AC:
            remains = what_remains(context, contestant, program, case, first, judgement)
            if remains is first:
                contestant.doubtful = contestant.doubtful or Finding(
                    case.text, first, case.path, case.origin, grounds=Grounds(is_repeated=False)
                )
            elif remains:
                judgement = remains
    if case.original is None:
        return judgement
    passed = judgement.verdict is Verdict.AC
    if not passed and (context.source.can_validate or judgement.verdict is Verdict.TLE):
        return judgement
    # With nothing to say which form is legal, either may be: a blank last line can be data.
    as_saved = judge.run_cold(program, replace(case, text=case.original))
    if passed and as_saved.verdict is not Verdict.AC:
        contestant.warn(
            f"It passes {case.origin} with tidy whitespace, but gets {as_saved.verdict} on the "
            f"file as saved, which has {untidiness(case.original)}. "
            "A judge's data may have that too."
        )
    return as_saved if not passed and as_saved.verdict is Verdict.AC else judgement


def _checks_a_solution(context: Context, case: ReadCase) -> bool:
    """A case that was saved for a crash or a limit may well be too large for the reference."""
    has_reference = context.problem.reference or context.problem.solvers
    was_no_wrong_answer = case.metadata and case.metadata.verdict != Verdict.WA
    return case.answer is not None or bool(has_reference and was_no_wrong_answer)


def _already_known(contestant: Contestant, first: Judgement) -> bool:
    """A second wrong answer or crash of a failed solution changes no verdict: one run will do."""
    finding = contestant.finding
    return finding is not None and finding.is_proven and first.verdict.kind is not Verdict.TLE


def _archive_of(member: Path) -> Path:
    return next(parent for parent in member.parents if parent.exists())
