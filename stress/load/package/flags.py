"""The flags that an ICPC package gives its tests."""

from collections.abc import Sequence
from pathlib import Path

from stress.load.package.generators import listed_entries
from stress.load.package.settings import read_yaml, words
from stress.save import files_under

GROUP_FILES = ("test_group.yaml", "testdata.yaml")


def inputs_in(*folders: Path) -> list[Path]:
    return [path for folder in folders for path in files_under(folder) if path.suffix == ".in"]


def listed_inputs(home: Path) -> list[Path]:
    """Where the tests of generators.yaml would be. A fresh clone holds only the samples."""
    tests = (path for path, entry in listed_entries(home) if "data" not in entry)
    return [Path(f"{path}.in") for path in tests if path.parent != home / "data"]


def secret_inputs(home: Path) -> list[Path]:
    """Those that exist, or are listed, or else one for each innermost group that has settings."""
    if known := inputs_in(home / "data/secret") or listed_inputs(home):
        return known
    groups = {path.parent for path in files_under(home / "data/secret") if path.name in GROUP_FILES}
    return [each / "stress.in" for each in groups - {up for one in groups for up in one.parents}]


def flags_of_tests(
    home: Path, *keys: str, program: Path | None = None, tests: Sequence[Path] = ()
) -> list[tuple[str, ...]]:
    """Each distinct value that the tests have, or inherit from their groups, for these keys."""
    data, files, found = home / "data", _settings_files(home), set()
    # Since 2025-09, a group takes nothing from the one above it.
    inherits = str(read_yaml(home / "problem.yaml").get("problem_format_version")) != "2025-09"
    if not tests:
        tests = inputs_in(data / "sample") + secret_inputs(home)
    for test in tests:
        above = (folder / name for folder in test.parents for name in GROUP_FILES)
        groups = [files[path] for path in above if path in files]
        inherited = (
            files.get(test.with_suffix(".yaml"), {}),
            *(groups if inherits else groups[:1]),
        )
        value = next((each[key] for each in inherited for key in keys if key in each), None)
        found.add(words(_for_program(value, program) if isinstance(value, dict) else value))
    return sorted(found)


def _for_program(flags: dict[str, object], program: Path | None) -> object:
    """A legacy map has the keys `name` and `flags`. A newer one has a key for each program."""
    if set(flags) == {"name", "flags"}:
        is_meant = program is None or str(flags["name"]) in (program.name, program.stem)
        return flags["flags"] if is_meant else None
    return flags.get(program.name, flags.get(program.stem)) if program else flags


def _settings_files(home: Path) -> dict[Path, dict[str, object]]:
    """Those under data/, and those that BAPCtools would write there from generators.yaml."""
    files: dict[Path, dict[str, object]] = {}
    for path, entry in listed_entries(home):
        places = {name: path / name for name in GROUP_FILES} | {"yaml": Path(f"{path}.yaml")}
        files |= {at: entry[key] for key, at in places.items() if isinstance(entry.get(key), dict)}
    written = (path for path in files_under(home / "data") if path.suffix == ".yaml")
    return files | {path: read_yaml(path) for path in written}
