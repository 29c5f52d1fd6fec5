"""The values in a package's YAML files, checked as they are read."""

import math
from pathlib import Path
from typing import Any

from stress.errors import StressError
from stress.save import files_under, read_limited

GROUP_FILES = ("test_group.yaml", "testdata.yaml")


def read_yaml(path: Path) -> dict[str, Any]:
    import yaml

    try:
        settings = yaml.safe_load(read_limited(path)) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise StressError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise StressError(f"{path} must hold keys and values")
    return settings


def section(settings: dict[str, Any], key: str) -> dict[str, Any]:
    value = settings.get(key) or {}
    if not isinstance(value, dict):
        raise StressError(f"{key} in problem.yaml must hold keys and values")
    return value


def number(settings: dict[str, Any], key: str, default: float) -> float:
    if (value := settings.get(key)) is None:
        return default
    if not isinstance(value, int | float) or not 0 < value < math.inf:
        raise StressError(f"{key} in problem.yaml must be a number above 0, not {value!r}")
    return float(value)


def words(value: object) -> tuple[str, ...]:
    """Legacy packages write a string where newer ones write a list."""
    if isinstance(value, list):
        return tuple(map(str, value))
    return () if value is None else tuple(str(value).split())


def flags_of_tests(home: Path, *keys: str, program: Path | None = None) -> list[tuple[str, ...]]:
    """Each distinct value that the tests have, or inherit from their groups, for these keys."""
    data, found = home / "data", set()
    files = {path: read_yaml(path) for path in files_under(data) if path.suffix == ".yaml"}
    inside = (path for group in ("sample", "secret") for path in files_under(data / group))
    for test in (path for path in inside if path.suffix == ".in"):
        groups = (folder / name for folder in test.parents for name in GROUP_FILES)
        inherited = (files.get(path, {}) for path in (test.with_suffix(".yaml"), *groups))
        value = next((each[key] for each in inherited for key in keys if key in each), None)
        if isinstance(value, dict) and program is not None:
            value = value.get(program.name, value.get(program.stem))
        found.add(words(value))
    return sorted(found)
