"""The files of a Cargo package, with its workspace and the crates that it names by path.

They are built in a copy, because Cargo writes beside its manifest.
"""

import json
import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stress.errors import StressError
from stress.run.build.sources.siblings import decode, find_siblings, without_dots
from stress.run.languages import Language, cargo_package_of
from stress.run.visible import may_use

MANIFEST = "Cargo.toml"


@dataclass(frozen=True)
class Project:
    #: The folder that holds all of the files, and that of the workspace.
    top: Path
    root: Path
    #: The program's own source first.
    files: tuple[Path, ...]
    copies: dict[str, bytes]
    #: The program's name, and Cargo's options that choose it.
    name: str
    target: tuple[str, ...]


def read_project(source: Path, language: Language, confined: bool) -> Project:
    package = cargo_package_of(source)
    assert package is not None
    name, main = _chosen_program(source, package)
    above = (at for at in (package, *package.parents) if (at / MANIFEST).is_file())
    root = next((at for at in above if "workspace" in _manifest(at)), package)
    excluded = _manifest(root).get("workspace", {}).get("exclude", ())
    root = package if any(package.is_relative_to(root / each) for each in excluded) else root
    crates = list(dict.fromkeys((package, root)))
    for crate in crates:
        crates += (each for each in _named_by_path(crate, _manifest(crate)) if each not in crates)
    # The other programs are left empty, so that an edit to one does not rebuild this one.
    others = {path for crate in crates for path in _programs(crate).values()} - {main}
    wanted = [main, *find_siblings(main, language, confined), root / "Cargo.lock"]
    wanted += (file for crate in crates for file in _files_of(crate) if file not in others)
    for file in wanted:
        if file.suffix == ".rs" and file.is_file():
            named = re.findall(r'(?:\binclude\w*!\s*\(|#\[path\s*=)\s*"([^"]+)"', decode(file))
            wanted += {without_dots(file.parent / each) for each in named} - set(wanted)
    files = tuple(
        file
        for file in dict.fromkeys(wanted)
        if file.is_file() and (not confined or any(may_use(file, crate) for crate in crates))
    )
    top = Path(os.path.commonpath([*crates, *files]))
    contents = dict.fromkeys(others, b"") | {file: file.read_bytes() for file in files}
    # Cargo would ask for every member of the workspace.
    members = f"members = [{json.dumps(package.relative_to(root).as_posix())}]".encode()
    contents[root / MANIFEST] = re.sub(
        rb"\bmembers\s*=\s*\[[^]]*]", lambda _: members, contents.get(root / MANIFEST, b"")
    )
    copies = {
        os.path.relpath(file, top): content
        for file, content in sorted(contents.items())
        if file.is_relative_to(top)
    }
    manifest = str((package / MANIFEST).relative_to(top))
    return Project(top, root, files, copies, name, ("--manifest-path", manifest, "--bin", name))


def _chosen_program(source: Path, package: Path) -> tuple[str, Path]:
    programs = _programs(package)
    default = _manifest(package).get("package", {}).get("default-run")
    usual = programs.get(default, package / "src" / "main.rs")
    if source.is_dir() and len(programs) == 1:
        return programs.popitem()
    for name, path in programs.items():
        if path == (usual if source.is_dir() else source):
            return name, path
    known = ", ".join(os.path.relpath(path) for path in programs.values())
    raise StressError(f"name one program of {package / MANIFEST}: it has {known or 'none'}")


def _programs(crate: Path) -> dict[str, Path]:
    manifest, folder = _manifest(crate), crate / "src"
    programs = {path.stem: path for path in sorted(folder.glob("bin/*.rs"))}
    programs |= {path.parent.name: path for path in sorted(folder.glob("bin/*/main.rs"))}
    if (folder / "main.rs").is_file():
        programs[str(manifest.get("package", {}).get("name"))] = folder / "main.rs"
    tables = (each for each in manifest.get("bin", ()) if "name" in each and "path" in each)
    listed = {each["name"]: without_dots(crate / each["path"]) for each in tables}
    return {name: path for name, path in programs.items() if path not in listed.values()} | listed


def _files_of(crate: Path) -> Iterator[Path]:
    yield from (crate / MANIFEST, crate / "build.rs")
    library = _manifest(crate).get("lib", {}).get("path", "src/lib.rs")
    for folder in (without_dots(crate / library).parent, crate / "examples", crate / "benches"):
        for file in sorted(folder.rglob("*.rs")):
            if not any(map(file.is_relative_to, (crate / "target", crate / "src" / "bin"))):
                yield file


def _named_by_path(crate: Path, table: dict[str, Any]) -> Iterator[Path]:
    """Such a crate may stand under any table of dependencies, or under [patch]."""
    path = table.get("path")
    if isinstance(path, str) and (crate / path / MANIFEST).is_file():
        yield without_dots(crate / path)
    for inner in table.values():
        if isinstance(inner, dict):
            yield from _named_by_path(crate, inner)


def _manifest(crate: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(crate / MANIFEST))
    except ValueError as error:
        raise StressError(f"{crate / MANIFEST}: {error}") from None
