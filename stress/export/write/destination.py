"""Write an export to a folder or a zip: whole or not at all, and always the same bytes."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from stress import cache
from stress.errors import StressError
from stress.export.write.contents import Files
from stress.export.write.writing import write_folder, write_zip, zip_folder
from stress.outputs import location

MANIFEST = "manifest.json"


def check_destination(path: Path, force: bool) -> None:
    place = location(path)
    if not os.path.lexists(place):
        return
    if not force:
        raise StressError(f"{path} already exists. Add --force to replace it.")
    if place.exists() and not (place.is_file() or place.is_dir()):
        raise StressError(f"{path} is neither a file nor a folder.")
    # --force with a mistyped path, such as ".", must not delete someone's work.
    if place.is_dir() and any(place.iterdir()) and not _is_an_export(place):
        raise StressError(
            f"{path} is a folder with no {MANIFEST} of ours, so it is not an earlier export. "
            "Remove it yourself, or choose another path."
        )


def _is_an_export(folder: Path) -> bool:
    try:
        return "input_sha256" in json.loads((folder / MANIFEST).read_bytes())["tests"][0]
    except (OSError, ValueError, LookupError, TypeError):
        return False


def write_whole(path: Path, files: Files, force: bool) -> None:
    write = write_zip if _is_zip(path) else write_folder
    _write_staged(path, lambda staged: write(staged, files), force)


def write_copy(path: Path, original: Path, files: Files, force: bool, leaving: Path) -> None:
    """A folder with more files. Links are followed, as those that lead out of it would break."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        paths = {name: Path(folder, name) for name in names}
        return [n for n, p in paths.items() if not p.exists() or p.resolve() == leaving.resolve()]

    def write(staged: Path) -> None:
        folder = staged.with_name("copy") if _is_zip(path) else staged
        shutil.copytree(original, folder, ignore=left_out)
        write_folder(folder, files)
        if _is_zip(path):
            zip_folder(staged, folder)

    _write_staged(path, write, force)


def write_again(path: Path, made: Path, force: bool) -> None:
    """What a confined command has staged."""
    copy = shutil.copytree if made.is_dir() else shutil.copyfile
    _write_staged(path, lambda staged: copy(made, staged), force)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _write_staged(path: Path, write: Callable[[Path], object], force: bool) -> None:
    """Build it beside its destination, where a rename can put it in place."""
    check_destination(path, force)
    if cache.hand_over:
        with tempfile.TemporaryDirectory() as scratch:
            write(Path(scratch, "new"))
            cache.hand_over(path, Path(scratch, "new"))
        return
    path = location(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".stress-", dir=path.parent) as scratch:
            staged = Path(scratch, "new")
            write(staged)
            _swap(staged, path, Path(scratch, "old"))
    except OSError as error:
        raise StressError(f"Cannot write {path}: {error.strerror or error}.") from error


def _swap(staged: Path, path: Path, aside: Path) -> None:
    try:
        if os.path.lexists(path):
            path.rename(aside)
        staged.rename(path)
    finally:
        if os.path.lexists(aside) and not os.path.lexists(path):
            aside.rename(path)
