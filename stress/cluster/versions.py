"""What a worker must have in common with the client, for a seed to mean the same input on both."""

import hashlib
import sys
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

from stress.errors import StressError

_CODE_SUFFIXES = (".py", ".c", ".h", ".cpp", ".hpp", ".cjs", ".java", ".toml")


@cache
def own_versions() -> dict[str, str]:
    return {
        "stress": f"{version('cp-stress')} (code {_code_digest()})",
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "numpy": version("numpy"),
    }


def require_same(machine: str, theirs: Mapping[str, str | None], ours: Mapping[str, str]) -> None:
    for name, wanted in ours.items():
        if (found := theirs.get(name)) != wanted:
            has = f"{name} {found}" if found else f"no {name}"
            raise StressError(
                f"{machine} has {has}, but the client has {name} {wanted}. "
                "Install the same version on every machine"
            )


def _code_digest() -> str:
    """Two checkouts can differ under one version number."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.parent.rglob("*")):
        if path.suffix in _CODE_SUFFIXES:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
