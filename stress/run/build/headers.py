"""The headers that a compiler really read, so that no build outlives a change to one."""

import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from stress.run.build.entries import cached, key_of
from stress.run.build.sources.siblings import without_dots
from stress.run.build.support import SPARE_HEADERS
from stress.run.program import Program

LIST_THEM = "-MD"
_RECORD = "stress-headers.json"


def record_headers(folder: Path, program: Program) -> None:
    """Of the compiler's list, those that the build's key does not cover."""
    listed = {without_dots(folder / name) for name in _listed(folder)}
    others = [
        path
        for path in sorted(listed.difference(program.files))
        if not path.is_relative_to(folder.parent)
    ]
    home = program.files[0].parent
    installation = Path(program.compiler).resolve().parent.parent
    system = (Path("/usr/include"), Path("/usr/lib"), installation, SPARE_HEADERS)
    own = [
        str(path)
        for path in others
        if path.is_relative_to(home) or not any(map(path.is_relative_to, system))
    ]
    stamps = {str(path): _stamp(str(path)) for path in others}
    (folder / _RECORD).write_text(json.dumps({"home": str(home), "own": own, "stamps": stamps}))


def headers_read(program: Program) -> list[Path]:
    """All but those that a precompiled bits/stdc++.h stood for."""
    record = program.folder / _RECORD
    others = json.loads(record.read_bytes())["stamps"] if record.exists() else ()
    return [*map(Path, others), *program.files[1:]]


def current_build(
    key: str, fill: Callable[[Path], object], home: Path
) -> tuple[Path, tuple[Path, ...]]:
    """The entry whose headers are as they now stand, and the user's own among those headers.

    An outdated entry may be in use, so it stays, and leads to the key of its successor.
    """
    while True:
        folder = cached(key, fill)
        if not (folder / _RECORD).exists():
            return folder, ()
        record = json.loads((folder / _RECORD).read_bytes())
        stamps = {path: _stamp(path) for path in record["stamps"]}
        if stamps == record["stamps"] and (record["home"] == str(home) or not record["own"]):
            return folder, tuple(map(Path, record["own"]))
        key = key_of(key, stamps, home)


def _listed(folder: Path) -> Iterator[str]:
    """The compiler writes them as rules for `make`."""
    for rule in folder.glob("*.d"):
        text = rule.read_text("locale", "surrogateescape")
        names = text.partition(": ")[2].replace("\\\n", " ")
        for name in re.findall(r"(?:\\ |[^ \n])+", names):
            yield re.sub(r"\\([ #])|\$(\$)", r"\1\2", name)


def _stamp(path: str) -> list[int]:
    try:
        status = os.stat(path)
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
