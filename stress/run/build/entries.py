"""The cache: one folder per key, complete only while its manifest matches its files."""

import atexit
import contextlib
import functools
import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from stress.cache import cache_dir
from stress.errors import StressError

MANIFEST = "stress-manifest.json"
UNUSED_SECONDS = 30 * 24 * 3600


def key_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def cached(key: str, fill: Callable[[Path], object], kind: str = "builds") -> Path:
    """The folder for `key`. One process calls `fill` on it while the others wait."""
    try:
        return _cached_in(cache_dir() / kind, key, fill)
    except OSError:
        try:
            return _cached_in(_temporary_cache(), key, fill)
        except OSError as error:
            raise StressError(f"Cannot write the build cache or a temporary one: {error}") from None


def kept_folder(kind: str, key: str) -> Path:
    """A folder whose content is its user's business. It is dropped when unused, like any entry."""
    try:
        (folder := cache_dir() / kind / key).mkdir(parents=True, exist_ok=True)
        folder.with_suffix(".lock").touch()
    except OSError:
        (folder := _temporary_cache() / key).mkdir(exist_ok=True)
    _drop_unused(folder.parent)
    return folder


def builds_folder() -> Path:
    return cache_dir().absolute() / "builds"


def is_whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes()) == _listing(folder))
    except (OSError, ValueError):
        return False


def _cached_in(root: Path, key: str, fill: Callable[[Path], object]) -> Path:
    folder, lock_path = root / key, root / f"{key}.lock"
    if is_whole(folder):
        with contextlib.suppress(OSError):
            os.utime(lock_path)
        return folder
    root.mkdir(parents=True, exist_ok=True)
    from filelock import FileLock  # Slow to import, and a cached build needs no lock.

    with FileLock(lock_path):
        if not is_whole(folder):
            _refill(folder, fill)
            _drop_unused(root)
    return folder


def _refill(folder: Path, fill: Callable[[Path], object]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        fill(folder)
        # A manifest that was cut short does not parse, so writing it is the atomic step.
        listing = _listing(folder)
        with (folder / MANIFEST).open("x") as manifest:
            json.dump(listing, manifest)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _listing(folder: Path) -> dict[str, list[int]]:
    files = {path: path.lstat() for path in folder.rglob("*") if not path.is_dir()}
    return {
        str(path.relative_to(folder)): [status.st_size, status.st_mtime_ns, status.st_mode]
        for path, status in files.items()
        if path.name != MANIFEST
    }


def _drop_unused(root: Path) -> None:
    """A lock file's time is when its entry was last used."""
    for lock in root.glob("*.lock"):
        with contextlib.suppress(OSError):
            if time.time() - lock.stat().st_mtime > UNUSED_SECONDS:
                shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
                lock.unlink()


@functools.cache
def _temporary_cache() -> Path:
    folder = tempfile.mkdtemp(prefix="stress-builds-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
