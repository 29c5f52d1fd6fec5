"""An ICPC or Kattis package, legacy or 2025-09."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from stress.assignment import Command
from stress.errors import StressError
from stress.limits import MEGABYTE, Limits
from stress.load.package.checktestdata import runnable
from stress.load.package.flags import flags_of_tests, inputs_in, listed_inputs, secret_inputs
from stress.load.package.generators import read_generators
from stress.load.package.model import Group, Package
from stress.load.package.programs import problem_with
from stress.load.package.scores import UNREAD, icpc_scores
from stress.load.package.settings import number, programs_in, read_yaml, section, words
from stress.load.package.submissions import read_submissions
from stress.problem import Problem

LEGACY_VERSIONS = ("legacy", "legacy-icpc")
VERSIONS = (*LEGACY_VERSIONS, "2023-07-draft", "2023-07", "2025-09")
KINDS = {"pass-fail", "scoring", "default", "custom", "score", "interactive", "multi-pass"}
#: What DOMjudge takes where nothing else gives a limit.
FALLBACK_SECONDS = 10.0
DEFAULT_MEGABYTES, DEFAULT_OUTPUT_MEGABYTES = 2048, 8
UNGENERATED = "The package has no secret tests yet. `bt generate` makes those of generators.yaml."
ONLY_SAMPLES = "Only the samples' validator flags are known, and they may allow no large input."


def load_icpc(home: Path, word: str) -> Package:
    settings = read_yaml(home / "problem.yaml")
    version = str(settings.get("problem_format_version", "legacy"))
    if reason := _unsupported(home, settings, version):
        raise StressError(f"{word} {reason}, which is not supported")
    is_legacy = version in LEGACY_VERSIONS
    stated = section(settings, "limits")
    limits = _limits(home, stated)
    notices = []
    is_ungenerated = not inputs_in(home / "data/secret") and (
        listed_inputs(home) or not (home / "data").is_dir()
    )
    is_scored = "scoring" in words(settings.get("type"))
    scores = icpc_scores(home, is_legacy) if is_scored and "score" not in _kinds(settings) else ()
    if is_scored and not scores:
        notices.append(UNREAD)
    submissions = read_submissions(home, is_legacy)
    validators = _validators(home)
    has_groups = secret_inputs(home)
    knows_flags = has_groups or validators == _validators(home, [home / "data/secret/stress.in"])
    return Package(
        _with_settings(problem_with(submissions.filed, limits), home, settings, is_legacy),
        limits,
        (word,),
        generators=tuple(read_generators(home)),
        validators=validators,
        skipped_generators="" if knows_flags else ONLY_SAMPLES,
        checker_arguments=_checker_arguments(home, settings),
        tests=home / "data",
        statement=_statement(home),
        absent_tests=UNGENERATED if is_ungenerated else "",
        folder=home,
        filed=submissions.filed,
        unfiled=tuple(submissions.unfiled),
        # These judges compile C++23 and run Python on PyPy, and verdicts may hang on that.
        language_settings=("cpp.std=gnu++2b",),
        wants_pypy=True,
        notices=(*notices, *submissions.notices),
        groups=tuple(_groups(home)),
        scores=scores,
        due_points=submissions.due_points,
        time_multiplier=(
            number(stated, "time_multiplier", 5)
            if is_legacy
            else number(section(stated, "time_multipliers"), "ac_to_time_limit", 2)
        ),
        time_resolution=number(stated, "time_resolution", 1),
        timed=tuple(submissions.timed),
    )


def _statement(home: Path) -> Path | None:
    """English is read best."""
    files = (path for path in home.glob("*statement/problem*") if path.suffix in (".tex", ".md"))
    return min(files, key=lambda path: (".en." not in path.name, path.name), default=None)


def _kinds(settings: dict[str, Any]) -> set[str]:
    return {*words(settings.get("type")), *words(settings.get("validation"))}


def _unsupported(home: Path, settings: dict[str, Any], version: str) -> str | None:
    if version not in VERSIONS:
        return f"is in version {version} of the package format"
    if unknown := sorted(_kinds(settings) - KINDS):
        return f"is a {unknown[0]} problem"
    if programs_in(home / "include"):
        return "adds its own code to every submission (include/)"
    if any((home / "data").rglob("*.files")):
        return "gives submissions files to read (*.files)"
    if any(flags_of_tests(home, "args")):
        return "gives submissions command-line arguments (args)"
    if len(flags_of_tests(home, "output_validator_args", "output_validator_flags")) > 1:
        return "compares outputs differently from one test group to another"
    if (constant := _constant_in_use(home, settings)) is not None:
        return f"has the constant {constant} substituted into its programs or test groups"
    return None


def _constant_in_use(home: Path, settings: dict[str, Any]) -> str | None:
    folders = ("submissions", "input_validators", "output_validator")
    files = [path for name in folders for path in (home / name).rglob("*") if path.is_file()]
    files += (home / "data").rglob("*.yaml")
    for name in map(str, section(settings, "constants")):
        if any(b"{{" + name.encode() in path.read_bytes() for path in files):
            return name
    return None


def _with_settings(
    problem: Problem, home: Path, settings: dict[str, Any], is_legacy: bool
) -> Problem:
    title = settings.get("name", "")
    if isinstance(title, dict):
        title = title.get("en") or next(iter(title.values()), "")
    samples = home / "data" / "sample"
    validator, kinds = _checker(home, settings, is_legacy), _kinds(settings)
    if kinds & {"interactive", "multi-pass"} and validator == "kattis":
        raise StressError(f"{home} is interactive or multi-pass, but has no output validator")
    passes = round(number(section(settings, "limits"), "validation_passes", 2))
    return replace(
        problem,
        checker="kattis" if "interactive" in kinds else validator,
        interactor=validator if "interactive" in kinds else None,
        passes=passes if "multi-pass" in kinds else 1,
        name=home.name,
        title=str(title),
        samples=samples if any(samples.glob("*.in")) else None,
    )


def _limits(home: Path, stated: dict[str, Any]) -> Limits:
    seconds = number(stated, "time_limit", 0) or _domjudge_seconds(home)
    return Limits(
        seconds or FALLBACK_SECONDS,
        round(number(stated, "memory", DEFAULT_MEGABYTES)),
        time_is_final=bool(seconds),
        memory_is_final=True,
        output_bytes=round(number(stated, "output", DEFAULT_OUTPUT_MEGABYTES) * MEGABYTE),
    )


def _domjudge_seconds(home: Path) -> float:
    for name, before in ((".timelimit", r"\A\s*"), ("domjudge-problem.ini", r"timelimit\W+")):
        text = (home / name).read_text("utf-8-sig", "replace") if (home / name).is_file() else ""
        if found := re.search(before + r"(\d+(?:\.\d+)?)", text):
            return float(found[1])
    return 0


def _checker(home: Path, settings: dict[str, Any], is_legacy: bool) -> str:
    if not is_legacy and programs_in(home / "output_validator"):
        return f"kattis:{home / 'output_validator'}"
    if is_legacy and "custom" not in words(settings.get("validation")):
        return "kattis"
    programs = programs_in(home / "output_validators")
    if len(programs) > 1:
        raise StressError(f"{home} has several output validators, which is not supported")
    if is_legacy and not programs:
        raise StressError(f"{home} asks for custom validation, but has no output validator")
    return f"kattis:{programs[0]}" if programs else "kattis"


def _checker_arguments(home: Path, settings: dict[str, Any]) -> tuple[str, ...]:
    of_groups = flags_of_tests(home, "output_validator_args", "output_validator_flags")
    return (*words(settings.get("validator_flags")), *next(iter(of_groups), ()))


def _validators(home: Path, tests: Sequence[Path] = ()) -> tuple[Command, ...]:
    programs = programs_in(home / "input_validators") + programs_in(
        home / "input_format_validators"
    )
    commands = []
    for path in programs:
        flags = flags_of_tests(
            home, "input_validator_args", "input_validator_flags", program=path, tests=tests
        )
        first, *others = flags or [()]
        commands.append(runnable(Command(path, first, tuple(others), is_strict=True)))
    return tuple(commands)


def _groups(home: Path) -> Iterator[Group]:
    """Each folder that holds secret tests, as those that hold groups may hold no test."""
    data = home / "data"
    folders = {path.parent for path in inputs_in(data / "secret")}
    for folder in sorted(folders) or [data / "secret"]:
        validators = _validators(home, [folder / "stress.in"])
        yield Group(folder.relative_to(data).as_posix(), validators)
