"""Copy a program into a package, under names that judges accept."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from stress.export.write.contents import Files
from stress.run import Program

#: For those that we run and judges do not know.
_JUDGES_SUFFIXES = {".pypy": ".py", ".py3": ".py", ".cjs": ".js", ".mjs": ".js", ".C": ".cpp"}


def python_solver(solvers: Iterable[Program]) -> Program | None:
    """Return the one whose source is mutated."""
    return next((each for each in solvers if each.source.suffix == ".py"), None)


def portable_name(name: str, fallback: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[:100] or fallback


def program_files(source: Path, companions: Iterable[Path]) -> Files:
    """The entry point takes the name by which judges find it."""
    if source.is_dir():
        every = (path for path in sorted(source.rglob("*")) if path.is_file())
        inside = (path for path in every if "__pycache__" not in path.parts)
        return {path.relative_to(source).as_posix(): path.read_bytes() for path in inside}
    files = {_entry_name(source): as_utf8(source)}
    for companion in companions:
        relative = Path(os.path.relpath(companion, source.parent))
        # A header from an include path is looked for beside the source instead.
        name = companion.name if ".." in relative.parts else relative.as_posix()
        files[name] = as_utf8(companion)
    return files


def _entry_name(source: Path) -> str:
    if source.suffix != ".java":
        return "main" + _JUDGES_SUFFIXES.get(source.suffix, source.suffix.lower())
    public = re.search(rb"^public\s+(?:final\s+)?class\s+(\w+)", source.read_bytes(), re.MULTILINE)
    return f"{public[1].decode() if public else 'Main'}.java"


def as_utf8(path: Path) -> bytes:
    return path.read_text("utf-8-sig", "replace").encode()
