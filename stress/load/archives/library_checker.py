"""A problem of Library Checker: info.toml, and the programs that it names."""

import json
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from stress.assignment import Command
from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES, Limits
from stress.load.archives.copies import copy_of, own_files, shared_headers
from stress.load.package.model import ListedTest, Package
from stress.load.package.programs import problem_with
from stress.load.package.requirements import AC, RTE, TLE, WA, Requirement
from stress.save import read_limited

INFO = "info.toml"
#: The judge has one memory limit for all problems.
MEGABYTES = 1024
VERDICTS = {"WA": WA, "RE": RTE, "TLE": TLE}


def is_problem(path: Path) -> bool:
    return (path / INFO).is_file()


def load_library_checker(home: Path, word: str) -> Package:
    try:
        info = tomllib.loads(read_limited(home / INFO, MAX_SOURCE_BYTES).decode("utf-8-sig"))
        return replace(_package(_copy(home, info), info, word), original=home.resolve())
    except KeyError as error:
        raise StressError(f"{home / INFO} lacks {error}") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise StressError(f"{home / INFO} is not as Library Checker writes it: {error}") from None


def _copy(home: Path, info: dict[str, Any]) -> Path:
    files = own_files(home, "**/*.cpp", "**/*.h", "**/*.hpp", "**/*.py", "gen/*.in")
    headers = shared_headers(home)
    for folder in sorted({PurePosixPath(name).parent for name in files}):
        files = {str(folder / name): content for name, content in headers.items()} | files
    macros = (
        f"#define {name} {'(long long)' if isinstance(value, int) else ''}{json.dumps(value)}\n"
        for name, value in info.get("params", {}).items()
    )
    return copy_of(home.name, files | {"params.h": "".join(macros).encode()})


def _package(folder: Path, info: dict[str, Any], word: str) -> Package:
    if not (seconds := float(info["timelimit"])) > 0:
        raise ValueError("timelimit must be above 0")
    limits = Limits(seconds, MEGABYTES, time_is_final=True, memory_is_final=True)
    filed = {
        _inside(folder, f"sol/{each['name']}"): (_requirement(each),)
        for each in ({"name": "correct.cpp"}, *info.get("solutions", ()))
        if not each.get("function")  # Such a solution has no `main`.
    }
    tests = tuple(_tests(folder, info))
    commands = [each.command for each in tests if each.command]
    # A generator often takes its number for a mode as well as a seed.
    seeded = dict.fromkeys(Command(each.source, ("{seed}",)) for each in commands)
    return Package(
        replace(
            problem_with(filed, limits),
            checker=f"testlib:{_inside(folder, info.get('checker', 'checker.cpp'))}",
            name=folder.name,
            title=str(info.get("title", "")),
        ),
        limits,
        (word,),
        generators=(*seeded, *commands),
        validators=(Command(_inside(folder, info.get("verifier", "verifier.cpp"))),),
        tests=folder / "gen",
        folder=folder,
        filed=filed,
        listed_tests=tests,
    )


def _requirement(solution: dict[str, Any]) -> Requirement:
    allowed = (VERDICTS[word] for word in VERDICTS if solution.get(f"allow_{word.lower()}"))
    permitted = AC.union(*allowed)
    if expected := VERDICTS.get(solution.get("expect", "")):
        return Requirement(permitted | expected, expected)
    return Requirement(permitted)


def _tests(folder: Path, info: dict[str, Any]) -> Iterator[ListedTest]:
    for entry in info["tests"]:
        source = _inside(folder, f"gen/{entry['name']}")
        for number in range(min(entry["number"], 1000)):
            path = source.with_name(f"{source.stem}_{number:02}.in")
            command = None if source.suffix == ".in" else Command(source, (str(number),))
            yield ListedTest(path, path.with_suffix(".ans"), command, source.name == "example.in")


def _inside(folder: Path, name: str) -> Path:
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{name} is no file of the problem")
    return folder / name
