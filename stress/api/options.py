"""The commands' options. Each field is a flag of the command line, and a keyword of the API."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

from stress.cache import DEFAULT_STORE
from stress.errors import StressError

Group = TypeVar("Group")


@dataclass(frozen=True)
class Flag:
    help: str
    metavar: str | None = None
    #: The least and the most that a number may be.
    within: tuple[float, float] | None = None
    short: str | None = None


class License(StrEnum):
    """Those that the problem package format knows."""

    PERMISSION = "permission"
    EDUCATIONAL = "educational"
    CC_BY = "cc by"
    CC_BY_SA = "cc by-sa"
    CC0 = "cc0"
    PUBLIC_DOMAIN = "public domain"


_SECONDS, _ANY = (1e-9, 1e9), float("inf")
Json = Annotated[bool, Flag("Print one JSON object.")]
Sandbox = Annotated[bool, Flag("Refuse to run unless every program is fully confined.")]
NoSandbox = Annotated[bool, Flag("Run every program with your own rights.")]
LanguageSettings = Annotated[
    list[str] | None, Flag("A language setting, such as cpp.std=c++20.", "KEY=VALUE")
]
Seed = Annotated[int | None, Flag("The seed of the inputs: random by default.", "N", (0, _ANY))]
Seconds = Annotated[float | None, Flag("How many seconds to search.", "SECONDS", _SECONDS)]
SizeWord = Annotated[str | None, Flag("The size of the inputs: small, max, 100 or N=10,M=20.", "S")]
Cluster = Annotated[str | None, Flag("A Dask scheduler to run on.", "ADDRESS")]
StatementFile = Annotated[Path | None, Flag("HTML, TeX, PDF or text. Give - to paste it.", "FILE")]
Samples = Annotated[Path | None, Flag("A folder, zip, input or Competitive Companion's JSON.", "S")]
_AS_GIVEN = "The exact limit: no language gets extra."
_CHECKERS = (
    "tokens, lines, any-case, any-order, float:EPS, FILE.py:FUNCTION, "
    "testlib:PROGRAM, kattis:PROGRAM, or none for only crashes and limits."
)


@dataclass(frozen=True)
class ProblemOptions:
    gen: Annotated[
        str | None,
        Flag("A generator and its arguments. {seed} becomes the seed.", "FILE"),
    ] = None
    ref: Annotated[
        list[Path] | None, Flag("A program whose answers are right. May be repeated.", "FILE")
    ] = None
    validator: Annotated[
        str | None,
        Flag("Exits with 0 or 42 on legal input. A testlib one can make inputs too.", "FILE"),
    ] = None
    statement: StatementFile = None
    samples: Samples = None
    name: Annotated[str | None, Flag("The name of the folder for the saved cases.", "NAME")] = None
    time_limit: Annotated[float | None, Flag(_AS_GIVEN, "SECONDS", _SECONDS)] = None
    memory_limit: Annotated[int | None, Flag(_AS_GIVEN, "MB", (1, 1 << 20))] = None
    checker: Annotated[str | None, Flag(_CHECKERS, "C")] = None
    interactor: Annotated[
        str | None, Flag("testlib:PROGRAM, kattis:PROGRAM or FILE.py:FUNCTION.", "I")
    ] = None
    passes: Annotated[
        int | None, Flag("For a multi-pass problem: the most passes.", "N", (1, 1000))
    ] = None


@dataclass(frozen=True)
class RunOptions:
    jobs: Annotated[int | None, Flag("Cores to use: all by default.", "N", (1, 1024), "-j")] = None
    cold: Annotated[bool, Flag("A fresh process for every case.")] = False
    no_sanitize: Annotated[bool, Flag("No ASan or UBSan for C and C++.")] = False
    sandbox: Sandbox = False
    no_sandbox: NoSandbox = False
    set: LanguageSettings = None
    store: Annotated[Path, Flag("Where cases are saved: ./regressions by default.", "DIR")] = (
        DEFAULT_STORE
    )
    add_test: Annotated[bool, Flag("Add a counterexample to the tests of CPH, oj or the like.")] = (
        False
    )
    forget: Annotated[bool, Flag("First forget the options remembered for the solution.")] = False
    verbose: Annotated[
        bool, Flag("Also show what was tried, and where a failure was found.", short="-v")
    ] = False
    json: Json = False
    html: Annotated[Path | None, Flag("Also write the report as a page.", "FILE")] = None

    @property
    def sandbox_wish(self) -> bool | None:
        """None confines wherever that can be done."""
        if self.sandbox and self.no_sandbox:
            raise StressError("--sandbox and --no-sandbox contradict each other")
        return False if self.no_sandbox else self.sandbox or None


@dataclass(frozen=True)
class SearchOptions:
    seed: Seed = None
    time: Seconds = None
    count: Annotated[
        int | None,
        Flag("Run N cases, and not for 30 s. A --seed then repeats the run.", "N", (1, _ANY)),
    ] = None
    size: SizeWord = None
    cluster: Cluster = None
    no_feedback: Annotated[bool, Flag("Do not look inside the programs for inputs to try.")] = False


@dataclass(frozen=True)
class FuzzOptions(SearchOptions):
    all: Annotated[bool, Flag("Test every submission of a package, whatever its folder.")] = False


@dataclass(frozen=True)
class ShrinkOptions:
    input: Annotated[Path, Flag("An input on which the solution fails.", "FILE")]
    seed: Seed = None
    time: Seconds = None


@dataclass(frozen=True)
class ReplayOptions:
    cases: Annotated[Path | None, Flag("Run these, and not the saved cases.", "FILE|DIR|ZIP")] = (
        None
    )
    as_filed: Annotated[
        bool, Flag("Exit with 0 if each gets the verdict that its package expects.")
    ] = False


@dataclass(frozen=True)
class ExportOptions:
    out: Annotated[Path, Flag("A folder, or a name that ends in .zip.", "PATH")]
    format: Annotated[
        str,
        Flag(
            "plain (the default), kattis, icpc, domjudge, dmoj, hydro, luogu, cms, or package.", "F"
        ),
    ] = "plain"
    max_tests: Annotated[
        int | None,
        Flag("Samples count too. By default 50, or 25 for each subtask.", "N", (1, _ANY)),
    ] = None
    effort: Annotated[float, Flag("Scales the number of candidates for tests.", "X", (0, 1000))] = (
        1.0
    )
    plan: Annotated[
        Path | None, Flag("Export the tests that FILE lists. A missing FILE is written.", "FILE")
    ] = None
    force: Annotated[bool, Flag("Replace an earlier export.")] = False
    license: Annotated[License, Flag("The licence of an ICPC package.")] = License.PERMISSION
    rights_owner: Annotated[str | None, Flag("Who grants that licence.", "NAME")] = None
    seed: Seed = None
    cluster: Cluster = None


@dataclass(frozen=True)
class ScoreOptions:
    cases: Annotated[Path | None, Flag("The tests. A package's own by default.", "DIR|ZIP")] = None
    out: Annotated[Path | None, Flag("Write the missing cases here.", "DIR")] = None
    seed: Seed = None
    cluster: Cluster = None


def flag_name(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def take(group: type[Group], keywords: dict[str, Any]) -> Group:
    """Removes the group's keywords, and checks and converts their values."""
    values = {}
    for field in fields(group):  # type: ignore[arg-type]
        if (value := keywords.pop(field.name, None)) is not None:
            values[field.name] = checked(field.name, field.type, value)
    try:
        return group(**values)
    except TypeError:
        raise StressError(f"{flag_name(fields(group)[0].name)} is needed") from None  # type: ignore[arg-type]


def checked(keyword: str, annotation: Any, value: Any) -> Any:
    kinds, flag = get_args(annotation)
    kind = kinds if isinstance(kinds, type) else get_args(kinds)[0]
    try:
        value = _converted(kind, value)
    except (TypeError, ValueError):
        raise StressError(f"{flag_name(keyword)} cannot be {value!r}") from None
    if keyword == "statement" and value == Path("-"):
        from stress.load import pasted_statement

        return pasted_statement()
    if flag.within and not flag.within[0] <= value <= flag.within[1]:
        least, most = flag.within
        start = "above 0" if flag.within == _SECONDS else f"of at least {least}"
        end = "" if most >= _SECONDS[1] else f" and at most {most}"
        raise StressError(f"{flag_name(keyword)} must be a number {start}{end}, not {value}")
    return value


def _converted(kind: Any, value: Any) -> Any:
    if kind == list[str]:
        if isinstance(value, Mapping):
            return [f"{key}={each}" for key, each in value.items()]
        return [value] if isinstance(value, str) else list(map(str, value))
    if kind == list[Path]:
        return [Path(each) for each in ([value] if isinstance(value, str | os.PathLike) else value)]
    if kind is str:
        return str(value) if type(value) is int else os.fspath(value)
    if kind is int and int(value) != float(value):
        raise ValueError
    return kind(value)
