"""Problems that packages offer through an entry-point group. Only the one asked for is loaded."""

import difflib
import sys
from collections import defaultdict
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from stress.errors import StressError
from stress.load.anchoring import anchored
from stress.problem import Problem
from stress.run import archive_folders

PROBLEMS_GROUP = "stress.problems"


def find(word: str) -> Problem | None:
    entry = _entries().get(word.lower())
    return _load(entry) if entry else None


def is_installed(word: str) -> bool:
    return word.lower() in _entries()


def catalogue() -> list[tuple[Problem, list[str]]]:
    """Every problem with its aliases."""
    by_target: dict[str, list[EntryPoint]] = defaultdict(list)
    for entry in entry_points(group=PROBLEMS_GROUP):
        by_target[entry.value].append(entry)
    loaded = ((_load(entries[0]), entries) for entries in by_target.values())
    listed = [(p, sorted({e.name for e in entries} - {p.name})) for p, entries in loaded]
    return sorted(listed, key=lambda each: each[0].name)


def unknown(word: str) -> StressError:
    nearest = difflib.get_close_matches(word.lower(), _entries(), n=1, cutoff=0.5)
    hint = f"Did you mean {nearest[0]}? " if nearest else ""
    message = f"unknown problem {word!r}. {hint}`stress list` shows the built-in ones"
    archives = [
        f"{each}{'' if each.is_dir() else ' (no such folder)'}" for each in archive_folders(Path())
    ]
    if archives:
        message += f", and it is in none of the archives: {', '.join(archives)}"
    elif word.lower().removeprefix("boj-").isdecimal():
        message += '. For more, clone testcase.ac, and add to stress.toml: archives = ["FOLDER"]'
    return StressError(message)


def _entries() -> dict[str, EntryPoint]:
    named = {entry.name: entry for entry in entry_points(group=PROBLEMS_GROUP)}
    # "boj-4179" also answers to "4179".
    numbers = {name.rpartition("-")[2]: entry for name, entry in named.items()}
    return {number: entry for number, entry in numbers.items() if number.isdecimal()} | named


def _load(entry: EntryPoint) -> Problem:
    try:
        problem = entry.load()
    except (ImportError, AttributeError) as error:
        raise StressError(f"the problem {entry.name} did not load: {error}") from None
    if not isinstance(problem, Problem):
        raise StressError(f"the entry point {entry.name} is not a stress.Problem")
    return anchored(problem, Path(sys.modules[entry.module].__file__ or ".").parent, entry.name)
