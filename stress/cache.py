"""Where files live by default, and how any file is written whole."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

DEFAULT_STORE = Path("regressions")
#: In a confined command, asks the one outside to put what was made at a path.
hand_over: Callable[[Path, Path], None] | None = None


def cache_dir() -> Path:
    return Path(os.environ.get("STRESS_CACHE") or platformdirs.user_cache_dir("stress")).absolute()


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, even if this process is killed."""
    if hand_over and not path.is_relative_to(cache_dir()):
        with tempfile.NamedTemporaryFile() as made:
            Path(made.name).write_bytes(data)
            hand_over(path, Path(made.name))
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
