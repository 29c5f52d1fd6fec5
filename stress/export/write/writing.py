"""Files onto the disk, as a folder or a zip, with the modes and entries that judges look for."""

import sys
import zipfile
from pathlib import Path, PurePosixPath

from stress.export.write.contents import Files, Link

#: The package formats start a program by these, which must be executable.
SCRIPTS = ("build", "run")
_ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)
_UNIX = 3
_FILE, _SCRIPT, _FOLDER = 0o100644, 0o100755, 0o040755


def write_folder(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(data, Link) and sys.platform != "win32":  # There a link needs a privilege.
            path.symlink_to(data.target)
            continue
        path.write_bytes(data)
        if path.name in SCRIPTS:
            path.chmod(path.stat().st_mode | 0o111)


def write_zip(path: Path, files: Files) -> None:
    """DOMjudge finds a solution of several files only by its folder's own entry."""
    folders = {f"{each}/": b"" for name in files for each in PurePosixPath(name).parents[:-1]}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in sorted((files | folders).items()):
            entry = zipfile.ZipInfo(name, _ZIP_EPOCH)
            entry.create_system = _UNIX
            mode = _SCRIPT if PurePosixPath(name).name in SCRIPTS else _FILE
            entry.external_attr = (_FOLDER if name in folders else mode) << 16
            # Higher levels take five times as long on digits, to save a tenth.
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)


def zip_folder(path: Path, folder: Path) -> None:
    """Each file keeps its mode."""
    with zipfile.ZipFile(
        path, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for each in sorted(folder.rglob("*")):
            archive.write(each, each.relative_to(folder))
