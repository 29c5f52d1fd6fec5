"""From a folder or a zip to a package, with the description that lies beside it."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from stress.errors import StressError
from stress.load.archives import library_checker, testcase_ac
from stress.load.package.icpc import load_icpc
from stress.load.package.model import Package
from stress.load.package.polygon import load_polygon
from stress.load.problem_file import is_problem_file, load_problem_file
from stress.run import cached, key_of
from stress.save import archive_names

LOADERS = {"problem.yaml": load_icpc, "problem.xml": load_polygon}


def is_package(path: Path) -> bool:
    if path.is_file() and path.suffix.lower() in (".zip", ".kpp"):
        return _root_in(path) is not None
    return _loader_of(path) is not None


def _loader_of(folder: Path) -> Callable[[Path, str], Package] | None:
    if load := next((load for name, load in LOADERS.items() if (folder / name).is_file()), None):
        return load
    if library_checker.is_problem(folder):
        return library_checker.load_library_checker
    return testcase_ac.load_testcase_ac if testcase_ac.is_problem(folder) else None


def load_package(path: Path, described: bool = True) -> Package:
    if not is_package(path):
        kind = "folder" if path.is_dir() else "zip"
        raise StressError(f"{path} is a {kind} with no {' or '.join(LOADERS)}, so it is no package")
    folder = path.resolve() if path.is_dir() else _unpacked(path)
    load = _loader_of(folder)
    assert load is not None
    package = replace(load(folder, str(path)), home=path.absolute())
    return _with_description(package, path) if described else package


def description_of(path: Path) -> Path | None:
    folder = path.resolve() if path.is_dir() else _unpacked(path)
    link_and_target = (Path(os.path.abspath(path)), path.resolve())
    beside = (at.with_suffix(".py") if at.is_file() else Path(f"{at}.py") for at in link_and_target)
    return next(filter(is_problem_file, (folder / "description.py", *beside)), None)


def _with_description(package: Package, path: Path) -> Package:
    """The package keeps its own limits, checker and submissions."""
    if (file := description_of(path)) is None:
        return package
    own = load_problem_file(file)
    problem = replace(
        package.problem,
        input=own.input,
        reference=own.reference,
        reference_fits=own.reference_fits,
        trace=own.trace,
    )
    notices = (*package.notices, f"The input is described by {file.name}.")
    return replace(package, problem=problem, generators=(), notices=notices)


def _root_in(archive: Path) -> PurePosixPath | None:
    """Its entries are at the top, or in one folder."""
    names = (PurePosixPath(name) for name in archive_names(archive))
    roots = {name.parent for name in names if name.name in LOADERS and len(name.parts) <= 2}
    return min(roots) if len(roots) == 1 or PurePosixPath() in roots else None


def _unpacked(archive: Path) -> Path:
    with archive.open("rb") as file:
        key = key_of(hashlib.file_digest(file, "sha256").hexdigest(), archive.stem)
    entry = cached(key, lambda folder: _extract(archive, folder / archive.stem), "packages")
    return entry / archive.stem / (_root_in(archive) or "")


def _extract(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            for entry in opened.infolist():
                path = Path(opened.extract(entry, folder))
                path.chmod(path.stat().st_mode | entry.external_attr >> 16 & 0o100)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise StressError(f"cannot unpack {archive}: {error}") from None
