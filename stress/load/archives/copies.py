"""An archive's problem, copied into the cache with the headers that its own tools would add.

So its programs build with no flags, and the clone is never written to.
"""

from collections.abc import Mapping
from pathlib import Path

from stress.cache import write_atomically
from stress.limits import MAX_SAMPLE_BYTES
from stress.run import archive_folders, cached, key_of
from stress.save import read_limited


def own_files(folder: Path, *patterns: str) -> dict[str, bytes]:
    """A link that leads out of the folder is left out, as a confined program could then read it."""
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {
        path.relative_to(folder).as_posix(): read_limited(path, MAX_SAMPLE_BYTES)
        for path in paths
        if path.is_file() and path.resolve().is_relative_to(folder.resolve())
    }


def header_folders(home: Path) -> list[Path]:
    """Return the folders with a testlib.h in the problem's clone, and then in the `archives`."""
    roots = (*home.parents, *archive_folders(Path()))
    folders = (root / place for root in roots for place in ("third_party/testlib", "common"))
    return [each for each in folders if (each / "testlib.h").is_file()]


def shared_headers(home: Path) -> dict[str, bytes]:
    return next((own_files(each, "*.h") for each in header_folders(home)), {})


def copy_of(name: str, files: Mapping[str, bytes]) -> Path:
    def fill(folder: Path) -> None:
        for path, content in files.items():
            write_atomically(folder / name / path, content)

    return cached(key_of(name, files), fill, "packages") / name
