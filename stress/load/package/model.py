"""What is known of a package, whichever format it came in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from stress.assignment import Assignment, Command
from stress.load.package.requirements import Requirement


@dataclass(frozen=True)
class ListedTest:
    """One of Polygon's tests. Its files may be absent."""

    input: Path
    answer: Path
    #: Prints the input.
    command: Command | None
    is_sample: bool


@dataclass(frozen=True)
class Group:
    """Secret tests that new ones can join."""

    #: Its folder under data/, or its name in problem.xml.
    name: str
    #: With this group's flags.
    validators: tuple[Command, ...]


@dataclass(frozen=True)
class ScoredGroup:
    """Tests that give their points only to a solution which passes them all."""

    name: str
    points: float
    #: Its own and those that it depends on: paths from the folder of tests, with no suffix.
    tests: frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Package(Assignment):
    #: Where its files are. For a zip, that is in the cache.
    folder: Path
    #: Where the user has it, if its submissions build only in the copy at `folder`.
    original: Path | None = None
    #: What each submission must do on the tests.
    filed: Mapping[Path, tuple[Requirement, ...]] = field(default_factory=dict)
    #: The submissions of which nothing is said.
    unfiled: tuple[Path, ...] = ()
    #: Its judge's way with each language, as for `--set`.
    language_settings: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    scores: tuple[ScoredGroup, ...] = ()
    #: The least and the most points that a submission must get.
    due_points: Mapping[Path, tuple[float, float]] = field(default_factory=dict)
    listed_tests: tuple[ListedTest, ...] = ()
    #: While the time limit is not final, it is this many times the slowest accepted run...
    time_multiplier: float = 5.0
    #: ...rounded up to a multiple of this.
    time_resolution: float = 1.0
    #: The submissions that count for it.
    timed: tuple[Path, ...] = ()

    def as_filed(self, solution: Path) -> Path:
        """Return the copy of a submission that was named in the original folder."""
        if self.original and solution.resolve().is_relative_to(self.original):
            copy = self.folder / solution.resolve().relative_to(self.original)
            return copy if copy in self.filed else solution
        return solution
