"""`export`: choose the tests, lay them out for a judge, and report what they catch."""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from stress.errors import StressError
from stress.export import completing
from stress.export.choose.mutation import mutation_report, surviving_mutants
from stress.export.choose.selection import Suite, choose_suite, verify
from stress.export.measure.dialogues import require_no_output, with_dialogues
from stress.export.measure.entrants import enter_all
from stress.export.measure.filing import Filing, file_solutions, one_limit
from stress.export.measure.standings import Measure, doubt_about, suite_report
from stress.export.measure.subtasks import Admissions
from stress.export.plan import read_plan, write_plan
from stress.export.report import SolutionRow, SuiteReport
from stress.export.tests import Test
from stress.export.write.assemble import assemble
from stress.export.write.contents import Contents, JudgeFormat, Layout, Rights
from stress.export.write.destination import check_destination, write_whole
from stress.export.write.formats import FORMATS
from stress.export.write.formats.common import scored_groups
from stress.export.write.standalone.rehearsal import rehearse
from stress.outputs import location
from stress.search import Context

USUAL_TESTS, TESTS_PER_SUBTASK = 50, 25


@dataclass(frozen=True)
class ExportRequest:
    out: Path
    format: str = "plain"
    #: None is the usual number, or fewer if the judge takes no more by default.
    max_tests: int | None = None
    force: bool = False
    rights: Rights = field(default_factory=Rights)
    #: Scales the number of candidates.
    effort: float = 1.0
    #: It lists the tests. If it does not exist, the search's choice is written to it.
    plan: Path | None = None


def export(context: Context, solutions: Sequence[Path], request: ExportRequest) -> SuiteReport:
    if request.format == completing.FORMAT:
        if request.plan:
            raise StressError(f"--format {completing.FORMAT} keeps a package's tests: drop --plan")
        most = request.max_tests or USUAL_TESTS
        return completing.complete(context, solutions, request.out, most, request.force)
    started = time.monotonic()
    format = _checked_format(context, request)
    measure = Measure(context, enter_all(context, solutions))
    limits = one_limit(context, measure.entrants)
    contents = Contents(
        context.assignment,
        context.job.toolchain,
        round(limits.seconds),
        limits.megabytes,
        request.rights,
    )
    format.lay_out(contents)  # What it cannot hold is refused now, and not after the search.
    if format.ignores_interactor_output and context.problem.interactor:
        require_no_output(context, measure.entrants)
    suite = _suite(context, measure, request, format, contents)
    filing = Filing((), {}, {})
    if format.has_submissions:
        filing = file_solutions(context, measure, suite.tests, format)
    tests = suite.tests
    if context.problem.is_dialogue and format.has_submissions:
        tests = with_dialogues(context, measure.entrants, tests)
    contents = replace(contents, tests=tests, submissions=filing.submissions)
    layout = format.lay_out(contents)
    context.progress.status("trying the package's own programs")
    rehearse(layout.files, contents)
    _give_notices(context, request, format, layout)
    mutation = None
    if suite.mutants:
        survivors = surviving_mutants(context, suite.mutants.each, suite.tests)
        mutation = mutation_report(suite.mutants, survivors, suite.tests)
    context.progress.status(f"writing {request.out}")
    files = assemble(
        contents, layout, request.format, None if request.plan else context.settings.seed
    )
    write_whole(request.out, files, request.force)
    names = [_name(path) for path, _ in layout.test_paths]
    report = suite_report("export", context, measure, tests, names, request.out, started)
    return replace(
        report,
        solutions=tuple(_with_filing(row, filing, layout) for row in report.solutions),
        format=request.format,
        mutation=mutation,
        doubt=doubt_about(context, suite.tests),
        package_seconds=contents.seconds if format.has_one_limit else None,
    )


def _suite(
    context: Context, measure: Measure, request: ExportRequest, format: JudgeFormat, empty: Contents
) -> Suite:
    if request.plan and request.plan.exists():
        tests = Admissions(context).marked(read_plan(context, request.plan, request.out))
        for subtask in context.problem.subtasks:
            if not any(test.subtask == subtask.name for test in tests):
                raise StressError(f"The plan has no test for the subtask {subtask.name}.")
        verify(context, measure, tests, tests)
        return Suite(tests, None)
    allowed = math.inf if request.max_tests else format.most_runs(context.assignment.limits)

    def fits(tests: tuple[Test, ...]) -> bool:
        groups = scored_groups(replace(empty, tests=tests), has_dependencies=True)
        return sum(len(group.places) for group in groups) <= allowed

    least = len(context.problem.subtasks) + 1
    usual = max(USUAL_TESTS, TESTS_PER_SUBTASK * len(context.problem.subtasks))
    most = request.max_tests or int(max(least, min(usual, allowed)))
    suite = choose_suite(context, measure, most, request.effort, fits)
    if request.plan is None:
        return suite
    context.progress.notice(f"The plan was written to {request.plan}. Edit it, and export again.")
    return replace(suite, tests=tuple(write_plan(request.plan, suite.tests)))


def _checked_format(context: Context, request: ExportRequest) -> JudgeFormat:
    problem = context.problem
    if request.format not in FORMATS:
        known = ", ".join([*FORMATS, completing.FORMAT])
        raise StressError(f"unknown format {request.format!r}: choose from {known}")
    check_destination(request.out, request.force)
    if request.plan and request.plan.resolve().is_relative_to(location(request.out).resolve()):
        raise StressError(f"--plan {request.plan} is inside --out, which each export replaces")
    if not context.source.makes_inputs:
        context.source.make(())  # It says what is missing.
    if problem.reference is None and not (problem.solvers or problem.is_dialogue):
        raise StressError("tests need answers: give --ref, or a problem with a reference")
    if problem.subtasks and context.assignment.generator:
        raise StressError(f"--gen cannot keep to the subtasks of {problem.name}")
    if len({subtask.name for subtask in problem.subtasks} - {""}) < len(problem.subtasks):
        raise StressError("every subtask needs a name of its own")
    return FORMATS[request.format]


def _give_notices(
    context: Context, request: ExportRequest, format: JudgeFormat, layout: Layout
) -> None:
    for notice in layout.notices:
        context.progress.notice(notice)
    name = request.out.absolute().name.removesuffix(".zip")
    if not re.fullmatch(format.name_pattern, name):
        context.progress.notice(
            f"Rename {name}: this judge wants a name that matches {format.name_pattern}."
        )
    if not format.has_submissions:
        return
    if context.problem.statement is None:
        context.progress.notice(
            "The problem has no statement, so the package holds only its title."
        )
    if "accepted" not in layout.folders.values():
        context.progress.notice(
            "The package has no accepted solution: name a correct one after PROBLEM."
        )


def _name(input_path: str) -> str:
    return str(PurePosixPath(input_path).with_suffix("")).removeprefix("data/")


def _with_filing(row: SolutionRow, filing: Filing, layout: Layout) -> SolutionRow:
    folder, note = layout.folders.get(row.path, ""), filing.notes.get(row.path, "")
    failures = next((one.failures for one in filing.submissions if one.source == row.path), ())
    if failures and not folder and (len(failures) > 1 or row.verdict.kind is not row.verdict):
        note = f"not filed: this format has no folder for {' with '.join(sorted(failures))}"
    standing = filing.standings.get(row.path, row.standing)
    return replace(row, standing=standing, filed=folder, note=note)
