"""What the user once gave for a solution, kept in their cache."""

import json
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from stress.cache import cache_dir, write_atomically
from stress.compare import parse_checker
from stress.errors import StressError
from stress.load.anchoring import anchored_checker
from stress.load.finding.names import shown
from stress.load.resolving import Amendments, command_of, is_known_name
from stress.run import key_of
from stress.save import input_files
from stress.shell import join_command

PROBLEM = "problem"
_NEVER_KEPT = ("name", "passes")


def remember(solution: Path, problem: str | None, given: Amendments, replacing: bool) -> None:
    kept = {} if replacing else _read(solution)
    if problem:
        kept[PROBLEM] = problem if is_known_name(problem) else str(Path(problem).absolute())
    elif given.gen or given.statement:
        kept.pop(PROBLEM, None)
    with suppress(StressError, OSError):  # The command itself reports a wrong option.
        for field in fields(given):
            value = getattr(given, field.name)
            if value is not None and value != "none" and field.name not in _NEVER_KEPT:
                kept[field.name] = _anchored(field.name, value)
        if kept != _read(solution):
            write_atomically(_file(solution), json.dumps(kept).encode())


def recall(solution: Path) -> dict[str, Any]:
    """Return the options by name, and PROBLEM. A file that is gone is left out."""
    recalled = {}
    for name, value in _read(solution).items():
        with suppress(StressError, OSError, TypeError, ValueError):
            recalled[name] = _as_typed(name, value)
    return recalled


def forget(solution: Path) -> None:
    _file(solution).unlink(missing_ok=True)


def _file(solution: Path) -> Path:
    return cache_dir() / "remembered" / f"{key_of(solution.resolve())}.json"


def _read(solution: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_file(solution).read_bytes()))
    return {}


def _anchored(name: str, value: Any) -> object:
    if name in ("gen", "validator"):
        command = command_of(value, f"--{name}")
        return [str(command.source), *command.arguments]
    if name in ("checker", "interactor"):
        return anchored_checker(value, Path.cwd())
    if name == "ref":
        return [str(path.absolute()) for path in value]
    return str(value.absolute()) if isinstance(value, Path) else value


def _as_typed(name: str, value: Any) -> object:
    if name in ("gen", "validator"):
        source = str(_existing(value[0]))
        return join_command([source, *value[1:]]) if value[1:] else source
    if name in ("checker", "interactor"):
        spec = parse_checker(value)
        return str(replace(spec, path=spec.path and _existing(spec.path)))
    if name == "ref":
        return list(map(_existing, value))
    if name == PROBLEM:
        file = value if Path(value).exists() else f"{value}.py"
        return value if is_known_name(value) else str(_existing(file))
    if name in ("time_limit", "memory_limit"):
        return value + 0
    return _existing(value)


def _existing(name: str | Path) -> Path:
    if not input_files(path := Path(name)):
        raise FileNotFoundError(name)
    return shown(path)
