"""A problem as the browser extension Competitive Companion sends it, and as CPH keeps it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stress.errors import StressError

COMPANION_SUFFIXES = (".json", ".prob")


@dataclass(frozen=True)
class CompanionProblem:
    #: Each input with its answer. CPH leaves an answer empty until the user types one.
    tests: list[tuple[bytes, bytes | None]]
    seconds: float | None
    megabytes: int | None
    is_interactive: bool
    title: str
    #: Patterns for the names of the files that the judge uses in place of the standard streams.
    files: tuple[str, ...] = ()


def parse_companion(data: bytes, path: Path) -> CompanionProblem:
    try:
        problem = json.loads(data)
        tests = [
            (test["input"].encode(), (test.get("output") or "").encode() or None)
            for test in problem["tests"]
        ]
        return CompanionProblem(
            [test for test in tests if test[0].strip()],
            _limit(problem, "timeLimit", "milliseconds", path) / 1000 or None,
            round(_limit(problem, "memoryLimit", "MB", path)) or None,
            problem.get("interactive") in (True, "true"),
            str(problem.get("name") or "").encode(errors="replace").decode(),
            tuple(filter(None, map(_file_pattern, (problem.get("input"), problem.get("output"))))),
        )
    except json.JSONDecodeError as error:
        raise StressError(f"{path} is not JSON: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise StressError(
            f"{path} is not Competitive Companion's or CPH's JSON: expected "
            '{"tests": [{"input": "...", "output": "..."}]}'
        ) from None


def _file_pattern(stream: object) -> str:
    match stream:
        case {"type": "file", "fileName": str(name)}:
            return re.escape(name)
        case {"type": "regex", "pattern": str(pattern)}:
            with suppress(re.error):
                return re.compile(pattern).pattern
    return ""


def _limit(problem: dict[str, Any], key: str, unit: str, path: Path) -> float:
    """0 if none is given. Some tools write the number as a string."""
    with suppress(ValueError, TypeError, OverflowError):
        if 0 <= (limit := float(problem.get(key) or 0)) < 10**6:
            return limit
    raise StressError(f"{key} in {path} must be a number of {unit}, below a million")
