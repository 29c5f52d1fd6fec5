"""`shrink`: from a user's own failing file to the smallest input found."""

import time
from pathlib import Path

from stress.errors import StressError
from stress.inputs import Case
from stress.save import read_limited, refuse_utf16
from stress.search.contestant import Contestant, enter, report_on
from stress.search.context import Context
from stress.search.decision import Tried
from stress.search.files.reading import IllegalInput, ReadCase, legal_form, run_case
from stress.search.grounds import judges_without_answers
from stress.search.inquiry import investigate
from stress.search.replaying import settle
from stress.search.results import Report
from stress.verdict import Verdict

DEFAULT_SECONDS = 60.0


def shrink_file(context: Context, solution: Path, path: Path) -> Report:
    raw = refuse_utf16(path, read_limited(path))
    try:
        text = legal_form(context.source, raw)
    except IllegalInput as error:
        raise StressError(f"{path} is not a legal input: {error}") from None
    (contestant,) = enter(context, [solution], [Case(text)])
    started, interrupted = time.monotonic(), False
    try:
        if contestant.is_in:
            context.progress.status(f"running {solution.name} on {path.name}")
            answer, original = context.judge.answer(text), None if text == raw else raw
            case = ReadCase(text, None, None, answer, path.name, path, original, is_given=True)
            _shrink(context, contestant, case)
    except KeyboardInterrupt:
        interrupted = True
    return report_on(context, "shrink", [contestant], 1, time.monotonic() - started, interrupted)


def _shrink(context: Context, contestant: Contestant, case: ReadCase) -> None:
    seen = run_case(context.source, context.judge, (contestant.program, case, True))
    if seen.verdict is not Verdict.AC:
        # With no path, so that the result is saved even where it is the file itself.
        unsaved = Case(case.text, answer=case.answer, origin=case.origin, is_given=True)
        investigate(context, contestant, unsaved, seen, context.settings.seconds or DEFAULT_SECONDS)
        return
    settle(context, contestant, case, seen)
    contestant.used(seen.seconds, seen.megabytes)
    if case.answer is None:
        contestant.tried = Tried(judges_without_answers(context, contestant.program, [case]))
    contestant.warn(f"It does not fail on {case.origin}, so there is nothing to shrink.")
