"""Everything that an export holds, before a format lays it out."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from stress.assignment import Assignment
from stress.export.tests import Test
from stress.limits import Limits
from stress.run import Toolchain
from stress.verdict import Verdict

#: A folder's files, by their relative POSIX paths.
Files = dict[str, bytes]


class Link(bytes):
    """The bytes of another file. In a folder it is a symbolic link, and in a zip a copy."""

    #: That file's path from the link's own folder.
    target: str


@dataclass(frozen=True)
class Submission:
    """A solution whose verdicts a judge can be relied on to repeat."""

    source: Path
    #: The local headers or modules that it needs.
    companions: tuple[Path, ...]
    #: Every verdict other than AC that some test gives it.
    failures: frozenset[Verdict]
    #: Whether it fails, but passes every test of some subtask.
    earns_points: bool = False


@dataclass(frozen=True)
class Rights:
    """ICPC packages must name a licence, and who holds it."""

    license: str = "permission"
    owner: str = ""


@dataclass(frozen=True)
class Contents:
    assignment: Assignment
    toolchain: Toolchain
    #: Limits for every language, for the judges that give no allowance.
    seconds: int
    megabytes: int
    rights: Rights
    #: Samples first, then subtask by subtask.
    tests: tuple[Test, ...] = ()
    submissions: tuple[Submission, ...] = ()


@dataclass(frozen=True)
class Layout:
    """An export, as one judge wants it."""

    #: Everything but the tests and the submissions.
    files: Files
    #: Each test's input and answer, in the order of `Contents.tests`.
    test_paths: tuple[tuple[str, str], ...]
    #: The folder under submissions/ for each solution that has one.
    folders: Mapping[Path, str]
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class JudgeFormat:
    #: It is first called with no tests, so that it can refuse a problem before the search.
    lay_out: Callable[[Contents], Layout]
    #: Whether it carries the solutions, filed by verdict.
    has_submissions: bool = True
    #: False for a judge that refuses a file which it does not know.
    has_manifest: bool = True
    #: Whether every language gets `Contents.seconds`, and Python runs on PyPy.
    has_one_limit: bool = False
    #: Whether its time limit is not `Contents.seconds`, but follows from the accepted solutions.
    derives_time_limit: bool = False
    #: Whether a solution's files must all be in one folder.
    has_flat_programs: bool = False
    #: How many runs of one solution the judge allows by default, given the problem's limits.
    most_runs: Callable[[Limits], float] = lambda limits: math.inf
    #: Whether nothing checks what a testlib interactor writes to its output file.
    ignores_interactor_output: bool = False
    #: What the judge defines for C and C++.
    macros: tuple[str, ...] = ()
    #: Empty where the contestant chooses it.
    cpp_standard: str = ""
    #: What the judge wants of the folder's name, as a regular expression.
    name_pattern: str = ".+"
