"""Where files live by default, and how any file is written whole."""

import os
from pathlib import Path

import platformdirs

DEFAULT_STORE = Path("regressions")


def cache_dir() -> Path:
    return Path(os.environ.get("STRESS_CACHE") or platformdirs.user_cache_dir("stress")).absolute()


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, even if this process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
