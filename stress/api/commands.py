"""The commands, run in this process: from options to a report. They print nothing."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from stress import search
from stress.api.files_read import included_files, named_inputs
from stress.api.options import (
    ExportOptions,
    ProblemOptions,
    ReplayOptions,
    RunOptions,
    ScoreOptions,
    SearchOptions,
    ShrinkOptions,
)
from stress.assignment import Assignment
from stress.cache import DEFAULT_STORE
from stress.cluster import cluster_workers
from stress.errors import FoundCode, StressError
from stress.generate import Size
from stress.inputs import Shown, can_draw, drawing_validator, shown_by_reference
from stress.job import Job
from stress.load import (
    Amendments,
    found_code,
    language_settings,
    prepare,
    resolve,
    split_words,
    with_checker,
)
from stress.outputs import check_folder, check_not_inputs, check_page, location, write_page
from stress.problem import Problem
from stress.progress import Progress
from stress.run import Toolchain, load_toolchain, must_enclose, sandbox
from stress.search import Context, Report, Settings, open_context, open_store

if TYPE_CHECKING:
    from stress.export import SuiteReport


@dataclass(frozen=True)
class Call:
    """What every command is given."""

    #: PROBLEM, unless options take its place, and then files.
    words: Sequence[str | Problem | Assignment]
    problem: ProblemOptions = field(default_factory=ProblemOptions)
    run: RunOptions = field(default_factory=RunOptions)
    progress: Progress = field(default_factory=Progress)
    #: Asked now and then during a search, which ends as if interrupted once it says yes.
    abandon: Callable[[], bool] = bool
    #: Where stress.toml is looked for.
    folder: Path = Path()
    #: What the reference has shown about a draft. A call may be resolved more than once.
    _shown: list[Shown] = field(default_factory=list, init=False, compare=False)

    def resolved(
        self,
        needs_inputs: bool = True,
        is_wide: bool = False,
        to_shrink: Path | None = None,
        cases: Path | None = None,
    ) -> tuple[Assignment, list[Path]]:
        amendments = Amendments(**asdict(self.problem))
        first, files = split_words(self.words, amendments)
        given = self.problem
        sources = first, given.gen, given.validator, given.statement, given.samples
        if needs_inputs and all(each is None for each in sources):
            if files and files[0].suffix.lower() == ".zip":
                raise StressError(f"{files[0]} holds no problem.yaml or problem.xml")
            found = f"{files[0]} is not a problem file. " if files else ""
            raise StressError(
                f"{found}Name a problem first (`stress list`, `stress new`), "
                "or give --ref with --gen, --validator or --statement"
            )
        # Where the flags make a whole problem, or it is alone, the first word may be a solution.
        has_source = any(sources[1:])
        is_judged = given.ref or given.checker or given.interactor
        is_alone = not files and (has_source or not needs_inputs)
        file = found_code(first, bool(has_source and is_judged) or is_alone)
        if file and must_enclose(self.run.sandbox_wish):
            raise FoundCode(file)
        resolved = partial(
            resolve, first, amendments, is_wide, to_shrink, self._validator_draws, cases
        )
        assignment = resolved()
        if not assignment.draft:
            return assignment, files
        if assignment.problem.reference and not (self._shown or to_shrink):
            self._shown.append(shown_by_reference(Job(assignment, self.toolchain(assignment))))
        shown = next(iter(self._shown), Shown())
        rules = open_store(self.run.store, assignment).replies.rules
        if rules or shown.layouts:
            assignment = resolved(kept=rules, layouts=shown.layouts)
        return with_checker(assignment, shown.checker) if shown.checker else assignment, files

    def _validator_draws(self, assignment: Assignment) -> bool:
        if not (validator := drawing_validator(assignment)):
            return False
        if not (draws := can_draw(Job(assignment, self.toolchain(assignment)), validator)):
            self.progress.notice(
                f"{validator.source.name} gives no inputs when it is run backwards, "
                "so it only checks those of a draft."
            )
        return draws

    def toolchain(self, assignment: Assignment) -> Toolchain:
        overrides = [*language_settings(assignment), *(self.run.set or ())]
        return load_toolchain(self.folder.absolute(), overrides, self.run.sandbox_wish)

    @contextmanager
    def opened(
        self, assignment: Assignment, options: SearchOptions, reads: Sequence[Path | None] = ()
    ) -> Iterator[Context]:
        """`reads` are the solutions and cases that the command was given."""
        run = self.run
        if run.html is not None:
            check_not_inputs(
                "--html", [run.html], [*filter(None, reads), *named_inputs(assignment)]
            )
            check_page(run.html)
        if run.store != DEFAULT_STORE:
            check_folder("--store", run.store)
        assignment = self._as_the_statement_says(assignment)
        toolchain = self.toolchain(assignment)
        flags = [word for setting in run.set or () for word in ("--set", setting)]
        flags += ["--sandbox"] if run.sandbox else ["--no-sandbox"] if run.no_sandbox else []
        if run.sandbox_wish is None and (lack := sandbox.shortcoming()):
            self.progress.notice(f"Run only code that you trust: {lack}.")
        assignment = replace(assignment, run_flags=tuple(flags))
        size = None if options.size is None else Size.parse(options.size)
        settings = Settings(
            seconds=options.time,
            count=options.count,
            size=size,
            looks_inside=not options.no_feedback,
            store=run.store,
            abandon=self.abandon,
        )
        if options.seed is not None:
            settings = replace(settings, seed=options.seed)
        if run.jobs is not None:
            settings = replace(settings, jobs=run.jobs)
        if options.cluster is not None:
            settings = replace(settings, workers=partial(cluster_workers, options.cluster))
        assignment = prepare(assignment, toolchain, self.progress)
        job = Job(assignment, toolchain, warm=not run.cold, sanitize=not run.no_sanitize)
        if options.cluster is not None:
            self.progress.status(f"connecting to {options.cluster}")
        with open_context(job, settings, self.progress) as context:
            if run.sandbox_wish is None and (lack := context.workers.shortcoming):
                self.progress.notice(f"Run only code that you trust: on a worker, {lack}.")
            yield context

    def _as_the_statement_says(self, assignment: Assignment) -> Assignment:
        draft, remarks, problem = assignment.draft, assignment.remarks, assignment.problem
        if remarks is None:
            return assignment
        if remarks.is_interactive and not problem.is_dialogue:
            raise StressError("the problem is interactive: add --interactor")
        if draft and problem.interactor and self.problem.statement:
            draft = replace(draft, remarks=replace(draft.remarks, is_interactive=True))
        rules = [
            remarks.checker and f"--checker {remarks.checker}",
            remarks.seconds and not self.problem.time_limit and f"{remarks.seconds:g} s",
            remarks.megabytes and not self.problem.memory_limit and f"{remarks.megabytes} MB",
            *remarks.files,
        ]
        if named := ", ".join(rule for rule in rules if isinstance(rule, str)):
            self.progress.notice(f"Judged as the statement or its samples say: {named}.")
        return replace(assignment, draft=draft)


def fuzz(call: Call, options: SearchOptions, saved_first: bool = True) -> Report:
    assignment, solutions = call.resolved()
    has_guesses = assignment.draft and assignment.draft.guesses
    wide = call.resolved(is_wide=True)[0] if has_guesses else assignment
    opened = partial(call.opened, options=options, reads=solutions)
    return search.fuzz_in_rounds(opened, assignment, wide, solutions, saved_first)


def shrink(call: Call, options: ShrinkOptions) -> Report:
    assignment, solutions = call.resolved(needs_inputs=False, to_shrink=options.input)
    reads = [*solutions, options.input]
    with call.opened(assignment, SearchOptions(options.seed, options.time), reads) as context:
        return search.shrink_file(context, _only(solutions), options.input)


def replay(call: Call, options: ReplayOptions) -> Report:
    assignment, solutions = call.resolved(
        not (options.cases or call.problem.name), is_wide=True, cases=options.cases
    )
    with call.opened(assignment, SearchOptions(), [*solutions, options.cases]) as context:
        return search.replay(context, solutions, options.cases, options.as_filed)


def hunt(call: Call, options: SearchOptions) -> Report:
    assignment, solutions = call.resolved()
    with call.opened(assignment, options, solutions) as context:
        return search.hunt(context, _only(solutions))


def export(call: Call, options: ExportOptions) -> "SuiteReport":
    from stress.export import ExportRequest, Rights, export

    assignment, solutions = call.resolved()
    _require_checker(assignment)
    out, rights = options.out, Rights(options.license.value, options.rights_owner or "")
    request = ExportRequest(
        out, options.format, options.max_tests, options.force, rights, options.effort, options.plan
    )
    _check_out(out, out.parent, call.run)
    shared = SearchOptions(options.seed, cluster=options.cluster)
    with call.opened(assignment, shared, solutions) as context:
        if options.force and location(out).exists():
            own = map(
                Path, (*context.problem.solvers, *context.problem.wrong, *context.problem.partial)
            )
            used = included_files(context.assignment, [*solutions, *own], context.job.toolchain)
            named = [*solutions, *named_inputs(context.assignment), context.store.folder]
            check_not_inputs("--out", [out], [*named, *used])
        return export(context, solutions, request)


def score(call: Call, options: ScoreOptions) -> "SuiteReport":
    from stress.export import score

    assignment, solutions = call.resolved(needs_inputs=options.cases is None, cases=options.cases)
    _require_checker(assignment)
    if options.out is not None:
        _check_out(options.out, options.out, call.run)
    shared = SearchOptions(options.seed, cluster=options.cluster)
    with call.opened(assignment, shared, [*solutions, options.cases]) as context:
        return score(context, solutions, options.cases, options.out)


def save_page(report: "Report | SuiteReport", run: RunOptions) -> None:
    if run.html is not None:
        from stress.explain.page import report_page, suite_page

        write_page(
            run.html, report_page(report) if isinstance(report, Report) else suite_page(report)
        )


def as_json(report: "Report | SuiteReport") -> dict[str, object]:
    if isinstance(report, Report):
        from stress.explain.json import report_json

        return report_json(report)
    from stress.explain.json.suite import suite_json

    return suite_json(report)


def _only(files: Sequence[Path]) -> Path:
    if len(files) != 1:
        raise StressError(f"name exactly one solution, not {len(files)}")
    return files[0]


def _require_checker(assignment: Assignment) -> None:
    """Judge data must tell every right output from every wrong one."""
    if assignment.problem.checker == "none":
        raise StressError("judge data needs its outputs checked, so the checker cannot be none")
    if sentence := assignment.several_answers:
        raise StressError(f"the statement allows several answers, so add --checker: {sentence}")


def _check_out(out: Path, folder: Path, run: RunOptions) -> None:
    check_folder("--out", folder)
    if run.html is not None and os.path.realpath(run.html) == os.path.realpath(out):
        raise StressError(f"--out and --html both name {out}")
