"""Which solutions a package can promise a verdict for, once they are run as its judge runs them."""

import math
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stress.confirm.pool import LocalPool
from stress.errors import StressError
from stress.export.candidates import Candidate
from stress.export.contents import JudgeFormat, Submission
from stress.export.entrants import Entrant, with_role
from stress.export.formats.common import ACCEPTED_MARGIN
from stress.export.matrix import Matrix, Run
from stress.export.measure import Measure
from stress.export.report import Role, Standing
from stress.limits import Limits
from stress.run import Toolchain, build
from stress.search.session import Session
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


def one_limit(session: Session, entrants: Sequence[Entrant]) -> Limits:
    """The most that any accepted solution's language is allowed, in whole seconds.

    The runs verify it. If they set it, the package's bytes would depend on the machine's load.
    """
    allowed = [one.limits for one in with_role(entrants, Role.CORRECT)] or [
        session.assignment.limits
    ]
    seconds = math.ceil(max(limits.seconds for limits in allowed))
    return replace(allowed[0], seconds=seconds, megabytes=max(each.megabytes for each in allowed))


def file_solutions(
    session: Session, measure: Measure, tests: Sequence[Candidate], format: JudgeFormat
) -> Filing:
    notes: dict[Path, str] = {}
    as_judged: dict[Entrant, Entrant] = {}
    limits = one_limit(session, measure.entrants)
    for entrant in measure.entrants:
        if measure.row(entrant, tests).standing not in (Standing.PASSES, Standing.FAILS):
            continue
        try:
            as_judged[entrant] = _as_judged(session, entrant, limits, format)
        except StressError as error:
            notes[entrant.path] = f"not filed: {str(error).strip().splitlines()[-1]}"
    # On this machine, since a cluster would build each solution with its usual toolchain.
    with LocalPool(session.job, session.settings.jobs) as workers:
        matrix = Matrix(session, workers)
        for entrant, twin in as_judged.items():
            _reuse_runs(measure.matrix, entrant, matrix, twin, tests)
        matrix.fill(list(as_judged.values()), tests, thorough=format.has_one_limit)
    submissions, standings = [], {}
    for entrant, twin in as_judged.items():
        runs = {test: run for test in tests if (run := matrix.get(twin, test))}
        should_fail = measure.first_failure(entrant, tests) is not None
        if should_fail and not any(run.is_clear_failure for run in runs.values()):
            standings[entrant.path] = _lenient_standing(runs, limits)
        if doubt := _doubt(session, twin, runs, should_fail, limits, format):
            notes[entrant.path] = f"not filed: {doubt}"
        else:
            submissions.append(_submission(twin, runs, tests))
    return Filing(tuple(submissions), notes, standings)


def _lenient_standing(runs: dict[Candidate, Run], limits: Limits) -> Standing:
    cells = [run.cell for run in runs.values()]
    passes = all(cell.verdict is Verdict.AC and cell.seconds <= limits.seconds for cell in cells)
    return Standing.PASSES_AS_JUDGED if passes else Standing.NEAR_LIMIT


def _as_judged(session: Session, entrant: Entrant, limits: Limits, format: JudgeFormat) -> Entrant:
    program = entrant.program
    if program.rejections:
        raise StressError(f"a judge would reject it: {program.rejections[0]}")
    if program.language.name == "executable":
        raise StressError("a judge needs its source")
    if not format.has_one_limit:
        return entrant
    if program.language.name == "python" and shutil.which("pypy3"):
        program = build(entrant.path, _on_pypy(session.job.toolchain))
    seconds = limits.seconds * SPEED_MARGIN
    return replace(entrant, program=program, limits=replace(limits, seconds=seconds))


def _on_pypy(toolchain: Toolchain) -> Toolchain:
    pypy = next(row for row in toolchain.languages if row.name == "pypy")
    return replace(toolchain, languages=(replace(pypy, extensions=(".py",)), *toolchain.languages))


def _reuse_runs(
    old: Matrix, entrant: Entrant, new: Matrix, twin: Entrant, tests: Sequence[Candidate]
) -> None:
    for test in tests if twin.program == entrant.program else ():
        run = old.get(entrant, test)
        if run and (twin == entrant or run.cell.verdict.kind is not Verdict.TLE):
            new.put(twin, test, run)


def _doubt(
    session: Session,
    twin: Entrant,
    runs: dict[Candidate, Run],
    should_fail: bool,
    limits: Limits,
    format: JudgeFormat,
) -> str | None:
    language = twin.program.language.name
    where = " under PyPy" if language == "pypy" else ""
    failures = {run.cell.verdict for run in runs.values() if run.is_clear_failure}
    if twin.role is Role.CORRECT and failures:
        return f"it gets {min(failures)}{where}"
    slowest = max(run.cell.seconds for run in runs.values())
    if should_fail != bool(failures):
        ending = f"takes {slowest:.2f} s" if should_fail else f"gets {min(failures)}"
        return f"it {ending}{where} with the package's {limits.seconds:g} s"
    if not format.has_one_limit:
        return None
    if Verdict.TLE in failures:
        return "these judges use PyPy, which is not installed" if language == "python" else None
    if slowest * ACCEPTED_MARGIN <= limits.seconds:
        return None
    closeness = f"takes {slowest:.2f} s{where}, over half of the package's {limits.seconds:g} s"
    if twin.role is not Role.CORRECT:
        return f"it {closeness}"
    session.notice(f"{twin.path.name} {closeness}. --time-limit sets a longer limit.")
    return None


def _submission(
    entrant: Entrant, runs: dict[Candidate, Run], tests: Sequence[Candidate]
) -> Submission:
    failed = {test: run.cell.verdict for test, run in runs.items() if run.is_clear_failure}
    passed_subtasks = {test.subtask for test in tests} - {test.subtask for test in failed} - {""}
    companions = () if entrant.path.is_dir() else entrant.program.files[1:]
    earns_points = bool(failed and passed_subtasks)
    return Submission(entrant.path, companions, frozenset(failed.values()), earns_points)
