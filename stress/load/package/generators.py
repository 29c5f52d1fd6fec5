"""The commands in generators/generators.yaml, which BAPCtools reads."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stress.assignment import Command
from stress.errors import StressError
from stress.load.package.settings import read_yaml

LISTING = Path("generators", "generators.yaml")


def read_generators(home: Path) -> list[Command]:
    """The commands that make samples and secret tests."""
    commands = []
    for line in dict.fromkeys(line for _, entry in listed_entries(home) for line in _lines(entry)):
        try:
            name, *arguments = shlex.split(line)
        except ValueError as error:
            raise StressError(f"the command `{line}` in {home / LISTING}: {error}") from None
        named = read_yaml(home / LISTING).get("generators")
        files = named.get(name) if isinstance(named, dict) else None
        entry = str(files[0]) if files and isinstance(files, list) else name
        source = home / entry[1:] if entry.startswith("/") else home / LISTING.parent / entry
        if source.suffix != ".in":  # That is a test to copy.
            commands.append(Command(source, tuple(arguments)))
    return commands


def listed_entries(home: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The folder data/, and each group and test of samples or secret tests, by its path."""
    if (home / LISTING).is_file():
        yield home / "data", (root := read_yaml(home / LISTING))
        for name, group in _children(root):
            if name in ("sample", "secret"):
                yield from _entries(home / "data" / name, group)


def _entries(path: Path, node: object) -> Iterator[tuple[Path, dict[str, Any]]]:
    entry = node if isinstance(node, dict) else {"generate": node}
    yield path, entry
    for name, child in _children(entry):
        yield from _entries(path / (str(name) or "unnamed"), child)


def _children(group: dict[str, object]) -> Iterator[tuple[str, object]]:
    """Numbered tests are a list of maps."""
    data = group.get("data")
    for each in data if isinstance(data, list) else [data]:
        yield from each.items() if isinstance(each, dict) else ()


def _lines(entry: dict[str, Any]) -> Iterator[str]:
    """Each has `{seed}` as its only placeholder."""
    line = entry.get("generate")
    if isinstance(line, str) and line.strip():
        line = re.sub(r"\{seed:\d+\}", "{seed}", line).replace("{name}", "testcase")
        yield from (line.replace("{count}", str(count)) for count in _counts(entry.get("count")))


def _counts(count: object) -> list[object]:
    if isinstance(count, list):
        return count[:100]
    if found := re.fullmatch(r"(-?\d{1,18})\s*\.\.=\s*(-?\d{1,18})", str(count)):
        return [*range(int(found[1]), int(found[2]) + 1)[:100]]
    return [*range(1, count + 1)[:100]] if isinstance(count, int) else [1]
