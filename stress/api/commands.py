"""The commands, run in this process: from options to a report. They print nothing."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from stress import search
from stress.api.files_read import included_files, named_inputs
from stress.api.options import (
    ExportOptions,
    FuzzOptions,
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
    Package,
    every_solution,
    finding,
    found_code,
    is_model_written,
    language_settings,
    models_function,
    prepare,
    require_sandbox,
    resolve,
    split_words,
    with_checker,
)
from stress.load.finding import EVERY_ROLE, Found
from stress.outputs import check_folder, check_not_inputs, check_page, location, write_page
from stress.problem import Problem
from stress.progress import Progress
from stress.run import Toolchain, load_toolchain, must_enclose, sandbox, visible_cores
from stress.save import read_cases
from stress.search import Context, Report, Settings, open_context, open_store
from stress.shell import join_command
from stress.workers import building_early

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
    #: False where the first word stands in a solution's place, as in `stress a.py b.py`.
    names_problem: bool = True
    #: What `completed` has added.
    found: Found | None = None
    #: What the reference has shown about a draft. A call may be resolved more than once.
    _shown: list[Shown] = field(default_factory=list, init=False, compare=False)

    @property
    def amendments(self) -> Amendments:
        return Amendments(**asdict(self.problem))

    def completed(self, roles: Collection[str] = EVERY_ROLE, needs_inputs: bool = True) -> "Call":
        """Return the call with what is remembered for its solutions, or found near them."""
        given = self.amendments
        first, files = split_words(self.words, given)
        if self.found or not isinstance(first, str | None):
            return self
        for path in files if self.run.forget else ():
            finding.forget(path)
        toolchain = load_toolchain(self.folder.absolute(), self.run.set or (), None)
        found = finding.find(first, files, given, roles, needs_inputs, toolchain)
        problem = replace(self.problem, **found.options)
        problem = replace(problem, samples=self.own_tests(problem.samples))
        if found.code:  # A printed command that named it would run it unconfined.
            again = ["stress", "replay", *map(str, files), *given.as_flags()]
            found = replace(found, replay_command=join_command(again))
        words = [found.problem, *self.words] if found.problem else self.words
        is_named = self.names_problem and bool(files)
        return replace(self, words=words, problem=problem, found=found, names_problem=is_named)

    def own_tests(self, tests: Path | None) -> Path | None:
        _, files = split_words(self.words, self.amendments)
        if (own := finding.own_tests(tests, files)) != tests:
            self.progress.notice(f"{tests} holds several problems' tests. Using {own}.")
        return own

    def resolved(
        self,
        needs_inputs: bool = True,
        is_wide: bool = False,
        to_shrink: Path | None = None,
        cases: Path | None = None,
    ) -> tuple[Assignment, list[Path]]:
        given, found = self.amendments, self.found or Found()
        first, files = split_words(self.words, given)
        sources = first, given.gen, given.validator, given.statement, given.samples
        if needs_inputs and all(each is None for each in sources):
            if files and files[0].suffix.lower() == ".zip":
                raise StressError(f"{files[0]} holds no problem.yaml or problem.xml")
            raise StressError(_what_to_type(files, self.problem, is_looked_for=bool(self.found)))
        # Where the flags make a whole problem, or it is alone, the first word may be a solution.
        has_source = any(sources[1:])
        is_judged = given.ref or given.checker or given.interactor
        is_alone = not files and (has_source or not needs_inputs)
        may_be_a_solution = bool(has_source and is_judged) or is_alone or not self.names_problem
        file = found.code or found_code(first, may_be_a_solution)
        file = file or models_function(given.checker, given.interactor)
        if file and must_enclose(self.run.sandbox_wish):
            raise FoundCode(file, self.found)
        if file and is_model_written(file):
            require_sandbox(self.run.sandbox_wish)
        if found.line:
            self.progress.notice(found.line)
        resolved = partial(resolve, first, given, is_wide, to_shrink, self._validator_draws, cases)
        assignment = resolved()
        if isinstance(assignment, Package):
            files = list(map(assignment.as_filed, files))
        if not assignment.draft:
            return assignment, files
        if assignment.problem.reference and not (self._shown or to_shrink):
            self._shown.append(shown_by_reference(Job(assignment, self.toolchain(assignment))))
        shown = next(iter(self._shown), Shown())
        rules = open_store(self.run.store, assignment).replies.rules
        if rules or shown.layouts:
            assignment = resolved(kept=rules, layouts=shown.layouts)
        return with_checker(assignment, shown.checker) if shown.checker else assignment, files

    def building_early(self) -> AbstractContextManager[None]:
        run, given = self.run, self.problem
        _, files = split_words(self.words, self.amendments)
        if (run.jobs or visible_cores()) == 1:
            return nullcontext()
        toolchain = load_toolchain(self.folder.absolute(), run.set or (), run.sandbox_wish)
        # A draft's inputs are all shown to the sanitized reference.
        is_drafted = (given.statement or given.samples) and not (given.gen or run.no_sanitize)
        return building_early(files, (given.ref or ())[:1], bool(is_drafted), toolchain)

    def _validator_draws(self, assignment: Assignment) -> bool:
        if not (validator := drawing_validator(assignment)):
            return False
        if not (draws := can_draw(Job(assignment, self.toolchain(assignment)), validator)):
            self.progress.notice(
                f"{validator.source.name} cannot make inputs itself, "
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
            check_page(run.html, [*filter(None, reads), *named_inputs(assignment)])
        if run.store != DEFAULT_STORE:
            check_folder("--store", run.store)
        assignment = self._as_the_statement_says(assignment)
        if self.found and self.found.replay_command:
            assignment = replace(assignment, rerun=self.found.replay_command)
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

    @contextmanager
    def searching(
        self, assignment: Assignment, options: SearchOptions, solutions: Sequence[Path]
    ) -> Iterator[Context]:
        with self.opened(assignment, options, solutions) as context:
            if self.found and (rival := self.found.rival):
                flags = self.amendments.as_flags()
                command = join_command(["stress", *map(str, solutions), *flags])
                doubt = f"The files may be for another problem, such as {rival}. If not: {command}"
                search.require_same_problem(context, solutions, doubt)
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
    call = call.completed()
    with call.building_early():
        assignment, solutions = call.resolved()
        if isinstance(options, FuzzOptions) and options.all:
            named = {path.resolve() for path in solutions}
            own = every_solution(assignment, call.toolchain(assignment))
            solutions += [path for path in own if path.resolve() not in named]
        has_guesses = assignment.draft and assignment.draft.guesses
        wide = call.resolved(is_wide=True)[0] if has_guesses else assignment
        opened = partial(call.searching, options=options, solutions=solutions)
        return search.fuzz_in_rounds(opened, assignment, wide, solutions, saved_first)


def shrink(call: Call, options: ShrinkOptions) -> Report:
    call = call.completed(needs_inputs=False)
    assignment, solutions = call.resolved(needs_inputs=False, to_shrink=options.input)
    reads = [*solutions, options.input]
    with call.opened(assignment, SearchOptions(options.seed, options.time), reads) as context:
        return search.shrink_file(context, _only(solutions), options.input)


def replay(call: Call, options: ReplayOptions) -> Report:
    """With no saved case, the samples are run."""
    needs_inputs = not (options.cases or call.problem.name)
    cases = call.own_tests(options.cases)
    roles = EVERY_ROLE if needs_inputs else {"checker", "interactor"}
    if cases and any(case.answer_name is None for case in read_cases(cases)):
        roles |= {"ref"}
    call = call.completed(roles, needs_inputs)
    assignment, solutions = call.resolved(needs_inputs, is_wide=True, cases=cases)
    with call.opened(assignment, SearchOptions(), [*solutions, cases]) as context:
        if not (cases or assignment.tests or context.store.paths()):
            cases = call.problem.samples
        return search.replay(context, solutions, cases, options.as_filed)


def hunt(call: Call, options: SearchOptions) -> Report:
    call = call.completed()
    assignment, solutions = call.resolved()
    with call.searching(assignment, options, solutions) as context:
        return search.hunt(context, _only(solutions))


def export(call: Call, options: ExportOptions) -> "SuiteReport":
    from stress.export import ExportRequest, Rights, export

    _refuse_add_test(call.run)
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

    _refuse_add_test(call.run)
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


def _what_to_type(files: Sequence[Path], given: ProblemOptions, is_looked_for: bool) -> str:
    if not (files and is_looked_for):
        lack = f"{files[0]} is not a problem file. " if files else ""
        return f"{lack}Name a problem (`stress list`, `stress new`), or give --gen or --statement"
    references = [
        word for path in given.ref or [Path("brute.cpp")] for word in ("--ref", str(path))
    ]
    start = join_command(["stress", *map(str, files), *references])
    return (
        f"found no generator, statement or samples for {files[0]}. "
        "Name what you have, and it is remembered:\n"
        f"  {start} --gen gen.py\n"
        f"  {start} --statement problem.html\n"
        f"  {start} --statement -     (then paste it)"
    )


def _only(files: Sequence[Path]) -> Path:
    if len(files) != 1:
        raise StressError(f"name exactly one solution, not {len(files)}")
    return files[0]


def _refuse_add_test(run: RunOptions) -> None:
    if run.add_test:
        raise StressError("--add-test adds a counterexample, so give it to `stress fuzz`")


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
