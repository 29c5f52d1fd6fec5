"""What `export` and `score` hand to the report: a suite, and the evidence of what it catches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from stress.assignment import Assignment
from stress.judge import Judgement
from stress.limits import Limits
from stress.problem import Subtask
from stress.search import Doubt
from stress.verdict import Verdict


class Role(StrEnum):
    CORRECT = "correct"
    KNOWN_WRONG = "known-wrong"
    #: Named on the command line, so it may be either.
    GIVEN = "given"


class Standing(StrEnum):
    """How a solution fared on the whole suite."""

    PASSES = "passes"
    FAILS = "fails"
    SURVIVES = "survives"
    #: The rest are no survivors, but a judge cannot be relied on to fail them.
    SANITIZER_ONLY = "fails only under a sanitizer"
    FLAKY = "fails only in some runs"
    NEAR_LIMIT = "fails only near the limit"
    #: With a package's one time limit for all languages, or under PyPy.
    PASSES_AS_JUDGED = "passes as this judge runs it"


@dataclass(frozen=True)
class TestRow:
    name: str
    #: Such as "sample 1", "saved case 3f2a9c1e" or "--size max --family path --seed 7".
    origin: str
    #: Why it is in the suite, such as "boundary". For `score`, what is wrong with it.
    purpose: str
    #: Its counts, such as "R=3,C=4", or its length in bytes.
    size: str
    #: The kind of its answer, such as "IMPOSSIBLE" or "1 to 9".
    answer: str
    #: The subtask that it was made for, and all those that admit it.
    subtask: str = ""
    counts_in: tuple[str, ...] = ()


@dataclass(frozen=True)
class SolutionRow:
    path: Path
    #: Its file's name, with as many folders as tell it from the others.
    name: str
    role: Role
    standing: Standing
    #: AC, or the verdict that the suite earns it.
    verdict: Verdict
    #: With the language's allowance included.
    limits: Limits
    #: One per test, without its output. None where it was not run, as it had already failed.
    cells: tuple[Judgement | None, ...]
    #: What the problem says that a known-wrong solution earns.
    expected: Verdict | None = None
    #: Its folder under a package's submissions/, if it was filed.
    filed: str = ""
    #: One line, such as why it was not filed.
    note: str = ""
    #: Where `verdict` is UNSURE: why, and what the tests showed.
    doubt: Doubt | None = None
    suspected: Verdict | None = None
    #: Its score and the subtasks that it passes, if the problem has subtasks.
    points: float | None = None
    subtasks: frozenset[str] = frozenset()
    #: What the problem states for those two, if anything.
    due_points: float | None = None
    due_subtasks: frozenset[str] | None = None

    @property
    def is_misscored(self) -> bool:
        if self.due_subtasks is not None:
            return self.subtasks != self.due_subtasks
        return self.due_points not in (None, self.points)

    @property
    def is_doubtful(self) -> bool:
        """It fails here, but a judge may accept it."""
        return self.standing not in (Standing.PASSES, Standing.FAILS, Standing.SURVIVES)


@dataclass(frozen=True)
class MutantSurvivor:
    """A one-line change to the solver that no test notices. It is possibly equivalent."""

    line: int
    before: str
    after: str


@dataclass(frozen=True)
class Mutation:
    solver: Path
    total: int
    survivors: tuple[MutantSurvivor, ...]
    #: Mutants were not run on tests of more bytes than this. None if there was no such test.
    longest_test: int | None = None


@dataclass(frozen=True)
class Slowest:
    """The correct solution's run that came nearest to its own time limit."""

    solution: Path
    test: str
    seconds: float
    limit: float


@dataclass(frozen=True)
class MissingCase:
    """An input that fails what the scored tests let through."""

    #: Solutions' names, and mutants as "a mutant of line 12".
    fails: tuple[str, ...]
    input: bytes
    origin: str
    size: str
    #: Where it was written, if it was.
    path: Path | None = None


@dataclass(frozen=True)
class SuiteReport:
    #: "export" or "score".
    command: str
    assignment: Assignment
    seed: int
    seconds: float
    tests: tuple[TestRow, ...]
    solutions: tuple[SolutionRow, ...]
    #: What `export` wrote, or the cases that `score` read.
    path: Path
    #: The problem's own, or the scored groups of a package.
    subtasks: Sequence[Subtask] = ()
    #: `export` only, such as "kattis".
    format: str = ""
    #: None where there is no Python solver to mutate.
    mutation: Mutation | None = None
    #: Such as "N = 2" or "K = N - 1".
    untouched_bounds: tuple[str, ...] = ()
    #: Tests per kind of answer.
    answers: Mapping[str, int] = field(default_factory=dict)
    slowest: Slowest | None = None
    #: The time limit written into a package that has no language allowance.
    package_seconds: float | None = None
    #: `score` only.
    missing: tuple[MissingCase, ...] = ()
    #: `score` only: the tests whose answer is wrong. They count for nothing, and make the exit 1.
    disputed: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    #: Why some of the tests that were drawn may be illegal.
    doubt: Doubt | None = None

    @property
    def has_failure(self) -> bool:
        is_misscored = any(row.is_misscored for row in self.solutions)
        return bool(self.survivors or self.disputed or is_misscored)

    @property
    def is_unsure(self) -> bool:
        return bool(self.doubt) or any(row.doubt for row in self.solutions)

    def name_of(self, solution: Path) -> str:
        return next(row.name for row in self.solutions if row.path == solution)

    @property
    def survivors(self) -> tuple[SolutionRow, ...]:
        """The known-wrong solutions that pass every test. Any makes the exit 1."""
        return tuple(row for row in self.solutions if row.standing is Standing.SURVIVES)
