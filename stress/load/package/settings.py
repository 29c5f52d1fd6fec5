"""The values in a package's YAML files, checked as they are read."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES
from stress.save import read_limited

if TYPE_CHECKING:
    from yaml import Node

MAX_DEPTH = 50
#: What even an empty value counts for, against the limit on a file's size.
BYTES_OF_A_VALUE = 16


def read_yaml(path: Path) -> dict[str, Any]:
    return _parsed(read_limited(path, MAX_SOURCE_BYTES), path)


@lru_cache(maxsize=256)
def _parsed(text: bytes, path: Path) -> dict[str, Any]:
    import yaml

    try:
        loader = yaml.SafeLoader(text)
        if (root := loader.get_single_node()) is None:
            return {}
        _refuse_expansion(root, path)
        settings = loader.construct_document(root) or {}
    except RecursionError:
        raise too_deep(path) from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        raise StressError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise StressError(f"{path} must hold keys and values")
    return settings


def _refuse_expansion(root: "Node", path: Path) -> None:
    """An alias repeats a value, so ten short lines can stand for a billion values."""
    waiting, size = [(root, 0)], 0
    while waiting:
        node, depth = waiting.pop()
        size += BYTES_OF_A_VALUE + len(node.value)
        if depth > MAX_DEPTH:
            raise too_deep(path)
        if size > MAX_SOURCE_BYTES:
            raise StressError(f"{path} holds too many values, with its aliases written out")
        if isinstance(node.value, list):
            pairs = (each if isinstance(each, tuple) else (each,) for each in node.value)
            waiting += [(child, depth + 1) for pair in pairs for child in pair]


def too_deep(path: Path) -> StressError:
    return StressError(f"{path} is nested more than {MAX_DEPTH} levels deep")


def programs_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.name != "__pycache__")


def section(settings: dict[str, Any], key: str) -> dict[str, Any]:
    value = settings.get(key) or {}
    if not isinstance(value, dict):
        raise StressError(f"{key} in problem.yaml must hold keys and values")
    return value


def number(settings: dict[str, Any], key: str, default: float) -> float:
    if (value := settings.get(key)) is None:
        return default
    if type(value) not in (int, float) or not 0 < value < 10**9:
        raise StressError(f"{key} in problem.yaml must be a number above 0 and below 10^9")
    return float(value)


def words(value: object) -> tuple[str, ...]:
    """Legacy packages write a string where newer ones write a list."""
    if isinstance(value, list):
        return tuple(map(str, value))
    return () if value is None else tuple(str(value).split())
