"""From a name such as `boj-1753` or `shortest_path` to a folder in one of the user's archives."""

import re
from pathlib import Path

from stress.load.archives import library_checker, testcase_ac
from stress.run import archive_folders


def archived(name: str) -> Path | None:
    """A plain number is Baekjoon's. The setting may name a clone, or a folder inside it."""
    if not re.fullmatch(r"\w[\w-]*", name):
        return None
    nested = (f"boj-{name}" if name.isdecimal() else name.lower()).replace("-", "/")
    for archive in archive_folders(Path()):
        for path in (archive / "testcase" / nested, archive / nested, archive.parent / nested):
            if path.is_relative_to(archive) and testcase_ac.is_problem(path):
                return path
        for path in (archive / name, *archive.glob(f"*/{name}")):
            if library_checker.is_problem(path):
                return path
    return None
