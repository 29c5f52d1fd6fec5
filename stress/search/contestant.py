"""A solution under test, and what has been learnt of it so far."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import StressError
from stress.inputs import Case, Legality
from stress.judge import Cutoff, Judge, Judgement
from stress.limits import Limits
from stress.load import is_installed
from stress.progress import Progress
from stress.run import (
    STRICT_JUDGE,
    CompileError,
    MissingModule,
    Program,
    SettingsRefused,
    Toolchain,
    build_anywhere,
    missing_tool,
    sandbox,
)
from stress.search.context import Context
from stress.search.decision import Tried
from stress.search.growth import growth_of
from stress.search.lines import LineRanking, with_crash_line
from stress.search.results import CaseRun, Finding, Growth, NeverRun, Peaks, Report, SolutionResult
from stress.verdict import Verdict

#: With more solutions than this, only crashes get their lines, as ranking takes a build for each.
MOST_RANKED = 3


@dataclass
class Contestant:
    path: Path
    limits: Limits
    #: None if it does not compile.
    built: Program | None
    finding: Finding | None = None
    cold: bool = False
    #: Whether a backup solver's wrong answer has caused a false alarm.
    was_misjudged: bool = False
    warnings: list[str] = field(default_factory=list)
    worst_seconds: float = 0.0
    worst_megabytes: float = 0.0
    cutoff: Cutoff = field(default_factory=Cutoff)
    runs: list[CaseRun] = field(default_factory=list)
    growth: tuple[Growth, ...] = ()
    peaks: Peaks | None = None
    #: A finding that only the sanitizers see. It stands if the search finds no other.
    latent: Finding | None = None
    #: A failure that is not proven. It stands if the search finds no proven one.
    doubtful: Finding | None = None
    tried: Tried = field(default_factory=Tried)
    #: Whether the interactor passes its output on to a checker that has no answer to go by.
    is_unchecked: bool = False
    #: Why it cannot be run here.
    error: str = ""
    cases: int | None = None
    never_run: NeverRun | None = None

    @property
    def is_in(self) -> bool:
        return self.finding is None and not self.error

    def adapt(self, judge: Judge, at_hand: Sequence[Case] = (), first: Case | None = None) -> bool:
        """Adapt the solution to these inputs. Return whether that changed it, or found an error."""
        before = self.program
        try:
            self.built = judge.adapted(before, at_hand, first)
        except (MissingModule, sandbox.Refused) as error:
            self.error = str(error)
            return True
        self.limits = judge.limits(self.built)
        return replace(self.built.adaptation, reads=before.adaptation.reads) != before.adaptation

    @property
    def program(self) -> Program:
        assert self.built is not None
        return self.built

    @property
    def provisional_limits(self) -> Limits:
        return self.cutoff.within(self.limits)

    @property
    def skips_doubtful(self) -> bool:
        """One doubtful failure is enough. The search then wants only one that can be proven."""
        return self.doubtful is not None and self.doubtful.grounds.is_repeated

    def used(self, seconds: float, megabytes: float) -> None:
        self.worst_seconds = max(self.worst_seconds, seconds)
        self.worst_megabytes = max(self.worst_megabytes, megabytes)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def result(self, legality: Legality = Legality.GIVEN) -> SolutionResult:
        found = [each for each in (self.finding, self.latent, self.doubtful) if each]
        self.finding = min(found, key=lambda each: not each.is_proven, default=None)
        if self.latent and self.finding is not self.latent:
            self.warn(f"It also has undefined behaviour, on the input in {self.latent.path}.")
        return SolutionResult(
            self.path,
            self.limits,
            self.finding,
            self.built.rejections if self.built else (),
            tuple(self.warnings),
            self.worst_seconds,
            self.worst_megabytes,
            tuple(self.runs),
            self.growth,
            self.peaks,
            error=self.error,
            legality=(self.finding and self.finding.legality) or legality,
            cases=None if self.finding else self.cases,
            never_run=None if self.finding else self.never_run,
            tried=replace(self.tried, judged_outputs=False) if self.is_unchecked else self.tried,
        )


def enter(
    context: Context, solutions: Sequence[Path], at_hand: Sequence[Case] = ()
) -> list[Contestant]:
    """Build the solutions. If none is given, test the problem's own solvers."""
    paths = solutions or own_solvers(context.assignment, context.job.toolchain, context.progress)
    return [enter_one(context, path, at_hand) for path in dict.fromkeys(paths)]


def own_solvers(assignment: Assignment, toolchain: Toolchain, progress: Progress) -> list[Path]:
    """A built-in problem's solvers in other languages are only examples, and slow to build."""
    problem = assignment.problem
    if not problem.solvers:
        raise StressError(f"name a solution to test: {problem.name} has no solver of its own")
    first, *others = map(Path, problem.solvers)
    if assignment.home is None and is_installed(problem.name):
        others = [path for path in others if path.suffix == first.suffix]
    paths = [first]
    for path in others:
        if reason := missing_tool(path, toolchain):
            progress.notice(f"{path.name} was skipped: {reason}")
        else:
            paths.append(path)
    return paths


def enter_one(context: Context, path: Path, at_hand: Sequence[Case] = ()) -> Contestant:
    context.progress.status(f"building {path.name}")
    try:
        program = build_anywhere(path, context.job.toolchain)
    except SettingsRefused:
        raise
    except CompileError as error:
        finding = Finding(b"", Judgement(Verdict.CE, detail=str(error)))
        return Contestant(path, context.assignment.limits, None, finding)
    if context.assignment.tests is not None:
        rejections = tuple(each for each in program.rejections if STRICT_JUDGE not in each)
        program = replace(program, rejections=rejections)
    contestant = Contestant(path, context.judge.limits(program), program, cold=not context.job.warm)
    usual = context.job.toolchain.language_of(path)
    if (std := program.language.std) != usual.std:
        contestant.warn(f"It builds as {std}, but not as {usual.std}: choose that on the judge.")
    contestant.adapt(context.judge, at_hand)
    if contestant.is_in:
        examiner = context.judge.examiner
        contestant.is_unchecked = not examiner.checks_outputs(contestant.program, at_hand)
    return contestant


def report_on(
    context: Context,
    command: str,
    contestants: Sequence[Contestant],
    cases: int,
    seconds: float,
    interrupted: bool = False,
    legality: Legality | None = None,
) -> Report:
    results = tuple(each.result(legality or context.source.legality) for each in contestants)
    with suppress(KeyboardInterrupt):
        if not interrupted:
            ranks = len(results) <= MOST_RANKED and not context.problem.is_dialogue
            pairs = zip(contestants, results, strict=True)
            results = tuple(_located(context, one.built, result, ranks) for one, result in pairs)
    seed, notices = context.settings.seed, tuple(context.progress.notices)
    report = Report(command, context.assignment, seed, cases, seconds, results, None, notices)
    return replace(report, interrupted=interrupted, store=context.store.folder)


def _located(
    context: Context, program: Program | None, result: SolutionResult, ranks: bool
) -> SolutionResult:
    """Add what points at the cause of a failure: its lines, and how its time grows."""
    if not (program and (found := result.failure)):
        return result
    run = found.judgement
    # An overrun that tramples one of the C library's locks leaves the program waiting.
    is_stuck = run.verdict is Verdict.TLE and run.seconds < result.limits.seconds
    if (run.verdict is Verdict.RE or is_stuck) and not (run.source_line or run.sanitized):
        context.progress.status(f"{result.solution.name}: looking for the crash's line")
        run = with_crash_line(context.judge, program, found.input, run)
        return replace(result, finding=replace(found, judgement=run))
    ranking = LineRanking(program, result.limits, found.input, run.verdict, found.trials)
    growth = result.growth or growth_of(found.trials.costs)
    return replace(result, growth=growth, ranking=ranking if ranks else None)


def still_in(contestants: Sequence[Contestant]) -> list[Contestant]:
    return [each for each in contestants if each.is_in]
