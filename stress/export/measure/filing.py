"""Which solutions a package can promise a verdict for, once they are run as its judge runs them."""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stress.errors import StressError
from stress.export.measure.entrants import Entrant, with_role
from stress.export.measure.judge_builds import as_submission, build_as_judged
from stress.export.measure.matrix import RunTable, is_clear_failure
from stress.export.measure.standings import Measure
from stress.export.report import Role, Standing
from stress.export.tests import Test
from stress.export.write.contents import JudgeFormat, Submission
from stress.export.write.formats.common import ACCEPTED_MARGIN, output_megabytes
from stress.judge import Judgement, local_workers
from stress.limits import MEGABYTE, Limits
from stress.run import CompileError
from stress.search import Context
from stress.verdict import Verdict

#: A runaway is stopped at 1.5 times its limit, and judges ask for 1.5 times theirs. This leaves
#: room for a judge that is a third faster than this machine.
SPEED_MARGIN = 4 / 3


@dataclass(frozen=True)
class Filing:
    submissions: tuple[Submission, ...]
    #: Why each of the others was left out.
    notes: dict[Path, str]
    #: For those that fail here, but not as the package's judge runs them.
    standings: dict[Path, Standing]


def one_limit(context: Context, entrants: Sequence[Entrant]) -> Limits:
    """The most that any accepted solution's language is allowed, in whole seconds.

    The runs verify it. If they set it, the package's bytes would depend on the machine's load.
    """
    allowed = [one.limits for one in with_role(entrants, Role.CORRECT)] or [
        context.assignment.limits
    ]
    seconds = math.ceil(max(limits.seconds for limits in allowed))
    return replace(allowed[0], seconds=seconds, megabytes=max(each.megabytes for each in allowed))


def file_solutions(
    context: Context, measure: Measure, tests: Sequence[Test], format: JudgeFormat
) -> Filing:
    notes: dict[Path, str] = {}
    as_judged: dict[Entrant, Entrant] = {}
    limits = one_limit(context, measure.entrants)
    megabytes = output_megabytes(test.answer for test in tests)
    limits = replace(limits, output_bytes=megabytes * MEGABYTE)
    with tempfile.TemporaryDirectory(prefix="stress-filing-") as scratch:
        for number, entrant in enumerate(measure.entrants):
            if measure.row(entrant, tests).standing not in (Standing.PASSES, Standing.FAILS):
                continue
            context.progress.status(f"building {entrant.name} as the judge will")
            try:
                folder = Path(scratch, str(number))
                as_judged[entrant] = _as_judged(context, entrant, limits, format, folder)
            except StressError as error:
                notes[entrant.path] = f"not filed: {_reason(error, folder)}"
        # On this machine, since a cluster would build each solution with its usual toolchain.
        with local_workers(context.job, context.settings.jobs) as workers:
            matrix = RunTable(context, workers)
            matrix.fill(list(as_judged.values()), tests, thorough=format.has_one_limit)
    runs_of = {
        entrant: {test: run for test in tests if (run := matrix.get(twin, test))}
        for entrant, twin in as_judged.items()
    }
    submissions, standings = {}, {}
    for entrant, twin in as_judged.items():
        runs = runs_of[entrant]
        should_fail = measure.first_failure(entrant, tests) is not None
        if should_fail and not any(is_clear_failure(run) for run in runs.values()):
            standings[entrant.path] = _lenient_standing(runs, limits)
        if doubt := _doubt(context, twin, runs, should_fail, limits, format):
            notes[entrant.path] = f"not filed: {doubt}"
        else:
            submissions[entrant] = _submission(entrant, runs, tests)
    if format.derives_time_limit:
        for entrant, doubt in beyond_derived_limit(submissions, runs_of).items():
            notes[entrant.path] = f"not filed: {doubt}"
            del submissions[entrant]
    return Filing(tuple(submissions.values()), notes, standings)


def beyond_derived_limit(
    submissions: dict[Entrant, Submission], runs_of: dict[Entrant, dict[Test, Judgement]]
) -> dict[Entrant, str]:
    """Those that fail in another way here, but would first run out of the judge's own time."""
    slowest = {one: max(run.seconds for run in runs_of[one].values()) for one in submissions}
    accepted = [slowest[one] for one, filed in submissions.items() if not filed.failures]
    limit = max(round(ACCEPTED_MARGIN * max(accepted, default=0)), 1)
    return {
        one: f"it takes {slowest[one]:.2f} s, and this judge will derive a limit of {limit} s"
        for one, filed in submissions.items()
        if accepted and filed.failures and Verdict.TLE not in filed.failures
        if slowest[one] * SPEED_MARGIN > limit
    }


def _lenient_standing(runs: dict[Test, Judgement], limits: Limits) -> Standing:
    passes = all(
        run.verdict is Verdict.AC and run.seconds <= limits.seconds for run in runs.values()
    )
    return Standing.PASSES_AS_JUDGED if passes else Standing.NEAR_LIMIT


def _as_judged(
    context: Context, entrant: Entrant, limits: Limits, format: JudgeFormat, scratch: Path
) -> Entrant:
    if rejections := entrant.program.rejections:
        raise StressError(f"a judge would reject it: {rejections[0]}")
    program = build_as_judged(entrant.program, context.job.toolchain, format, scratch)
    if not format.has_one_limit:
        return replace(entrant, program=program)
    seconds = limits.seconds * SPEED_MARGIN
    return replace(entrant, program=program, limits=replace(limits, seconds=seconds))


def _reason(error: StressError, scratch: Path) -> str:
    lines = str(error).replace(f"{scratch}/", "").strip().splitlines()
    if not isinstance(error, CompileError):
        return lines[-1]
    said = next((line for line in lines if "error" in line.lower()), lines[-1])
    return f"it does not build as this judge builds it: {said.strip()}"


def _doubt(
    context: Context,
    twin: Entrant,
    runs: dict[Test, Judgement],
    should_fail: bool,
    limits: Limits,
    format: JudgeFormat,
) -> str | None:
    language = twin.program.language.name
    where = " under PyPy" if language == "pypy" else " as this judge runs it"
    if language in ("c", "cpp", "java") and not format.macros:
        where += " (without ONLINE_JUDGE)"
    failures = {run.verdict for run in runs.values() if is_clear_failure(run)}
    if twin.role is Role.CORRECT and failures:
        return f"it gets {min(failures)}{where}"
    slowest = max(run.seconds for run in runs.values())
    if failures - {Verdict.TLE} and not should_fail:
        return f"it gets {min(failures - {Verdict.TLE})}{where}"
    if should_fail != bool(failures):
        ending = f"passes in {slowest:.2f} s" if should_fail else "gets TLE"
        return f"it {ending}{where}, with the package's {limits.seconds:g} s"
    if not format.has_one_limit:
        return None
    if Verdict.TLE in failures:
        return "these judges use PyPy, which is not installed" if language == "python" else None
    if slowest * ACCEPTED_MARGIN <= limits.seconds:
        return None
    closeness = f"takes {slowest:.2f} s{where}, over half of the package's {limits.seconds:g} s"
    if twin.role is not Role.CORRECT:
        return f"it {closeness}"
    context.progress.notice(f"{twin.name} {closeness}. --time-limit sets a longer limit.")
    return None


def _submission(entrant: Entrant, runs: dict[Test, Judgement], tests: Sequence[Test]) -> Submission:
    failed = {test: run.verdict for test, run in runs.items() if is_clear_failure(run)}
    lost = {name for test in failed for name in test.counts_in}
    earns_points = bool(failed and {name for test in tests for name in test.counts_in} - lost)
    filed = as_submission(entrant.program)
    return replace(filed, failures=frozenset(failed.values()), earns_points=earns_points)
