"""What `fuzz`, `shrink`, `replay` and `hunt` hand to the report."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from stress.assignment import Assignment
from stress.generate import Recipe
from stress.inputs import Legality
from stress.judge import Judgement
from stress.limits import Limits
from stress.search.decision import Doubt, Grounds, Tried, decide
from stress.search.lines import LineRanking
from stress.shrink import Trials
from stress.verdict import Verdict


@dataclass(frozen=True)
class Finding:
    """A confirmed failure, or for `hunt` the worst input."""

    input: bytes
    judgement: Judgement
    #: None if it could not be saved.
    path: Path | None = None
    #: Where it was first seen: a family, a generator's seed or a file.
    origin: str = ""
    #: Set only if it rebuilds this very input.
    recipe: Recipe | None = None
    #: Bytes before shrinking; None if it was not shrunk.
    shrunk_from: int | None = None
    #: Every smaller input was run. Otherwise it is only the smallest found.
    proven_smallest: bool = False
    #: Shell commands, ready to paste. The second is empty where none rebuilds the input.
    replay_command: str = ""
    gen_command: str = ""
    #: Whether shrinking ran to its end, and the seed of the generator's input that it began from.
    is_fully_shrunk: bool = False
    generator_seed: int | None = None
    #: None for a compile error, which has no input.
    legality: Legality | None = None
    grounds: Grounds = field(default_factory=Grounds)
    #: A smaller counterexample beside a certain one, which only a draft calls legal.
    smaller: "Finding | None" = None
    trials: Trials = field(default_factory=Trials, compare=False, repr=False)

    @property
    def is_proven(self) -> bool:
        return decide(self.judgement.verdict, self.grounds, Tried())[1] is None


@dataclass(frozen=True)
class CaseRun:
    name: str
    verdict: Verdict
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Growth:
    """One family's cost along the ladder of sizes."""

    family: str
    #: (input size in tokens and cells, seconds, megabytes), by rising size.
    points: tuple[tuple[int, float, float], ...]
    #: Time grows as size ** exponent. None where the times are too short or uneven to tell.
    exponent: float | None


@dataclass(frozen=True)
class Peaks:
    """The inputs that took the most time and the most memory. They may be one."""

    slowest: Finding
    largest: Finding
    #: The `--size` at which the families are ranked. None for a generator's inputs.
    compared_at: str | None


@dataclass(frozen=True)
class NeverRun:
    lines: tuple[int, ...]
    #: The inputs on which it was seen which lines run.
    traced_inputs: int


@dataclass(frozen=True)
class SolutionResult:
    solution: Path
    #: With the language's allowance included.
    limits: Limits
    #: For CE, a finding with an empty input and the compiler's words as its detail.
    finding: Finding | None = None
    #: What a judge would reject in the file as saved, each naming its line.
    rejections: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    worst_seconds: float = 0.0
    worst_megabytes: float = 0.0
    #: `replay` only.
    runs: tuple[CaseRun, ...] = ()
    #: For `hunt`, the slowest family first. For a shrunk TLE, what the smaller inputs cost.
    growth: tuple[Growth, ...] = ()
    peaks: Peaks | None = None
    #: Why it could not be run here. It then has no verdict.
    error: str = ""
    #: That of its finding, or else of the inputs that it was to pass.
    legality: Legality = Legality.GIVEN
    #: For a pass of `fuzz`: its cases, of which a quick solution gets more than a slow one.
    cases: int | None = None
    never_run: NeverRun | None = None
    tried: Tried = field(default_factory=Tried)
    ranking: LineRanking | None = None

    @property
    def lines(self) -> list[int]:
        """The solution's lines to look at, with the best first."""
        if self.failure and self.failure.judgement.source_line:
            return [self.failure.judgement.source_line]
        return [line.number for line in self.ranking.best] if self.ranking else []

    @property
    def failure(self) -> Finding | None:
        """The failure that was seen, whether it is proven or not."""
        finding = self.finding
        return finding if finding and finding.judgement.verdict is not Verdict.AC else None

    @property
    def seen(self) -> Verdict:
        return self.failure.judgement.verdict if self.failure else Verdict.AC

    @property
    def verdict(self) -> Verdict:
        return self._decision[0]

    @property
    def doubt(self) -> Doubt | None:
        return self._decision[1]

    @property
    def _decision(self) -> tuple[Verdict, Doubt | None]:
        return decide(self.seen, self.failure.grounds if self.failure else Grounds(), self.tried)


@dataclass(frozen=True)
class Coverage:
    """What a pass is worth."""

    distinct: int
    saved: int = 0
    #: Sizes such as "R=1,C=3" of which every input was run.
    exhausted: tuple[str, ...] = ()
    #: The counts of the largest input, such as "R=1000,C=1000", or its length in bytes.
    largest: str = ""
    #: None where no maximum is known or one size was asked for.
    reached_maximum: bool | None = None
    families: tuple[str, ...] = ()
    #: Inputs per kind of answer, such as "IMPOSSIBLE" or "1 to 9".
    answers: Mapping[str, int] = field(default_factory=dict)
    #: The smallest input that the solver answered in place of the reference, as for `largest`.
    solver_from: str | None = None
    #: Runs under a sanitizer.
    sanitized: int = 0
    #: Whether the checker judged the outputs that had no answer to be compared with.
    checker_alone: bool = False
    #: The smallest input that nobody could answer, as for `largest`.
    unanswered_from: str | None = None
    #: Drafted inputs that the reference or a validator refused.
    left_out: int = 0
    #: Why some family or size could not be drawn.
    refusal: str = ""


@dataclass(frozen=True)
class Report:
    #: "fuzz", "shrink", "replay" or "hunt".
    command: str
    assignment: Assignment
    seed: int | None
    cases: int
    #: The search alone, without the build.
    seconds: float
    results: tuple[SolutionResult, ...]
    coverage: Coverage | None = None
    notices: tuple[str, ...] = ()
    interrupted: bool = False
    #: For `replay --as-filed`: a sentence on each solution that does not get the verdict filed.
    strays: Mapping[Path, str] | None = None
    #: The problem's folder in the store.
    store: Path = Path()

    @property
    def has_failure(self) -> bool:
        if self.strays is not None:
            return bool(self.strays)
        return any(each.verdict not in (Verdict.AC, Verdict.UNSURE) for each in self.results)

    @property
    def is_unsure(self) -> bool:
        return any(each.doubt for each in self.results)
