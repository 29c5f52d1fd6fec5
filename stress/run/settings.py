"""Where stress.toml is looked for, and the one setting that is about no language."""

import os
import tomllib
from pathlib import Path
from typing import Any

import platformdirs

from stress.errors import StressError
from stress.run.platform.system import others_may_write

NAME = "stress.toml"
ARCHIVES = "archives"


def settings_places(folder: Path) -> list[Path]:
    """From the user's configuration folder down to `folder`, whether or not a file is there."""
    folders = [folder.absolute(), *folder.absolute().parents]
    if (home := Path.home()) in folders:
        del folders[folders.index(home) + 1 :]
    folders.append(platformdirs.user_config_path("stress", appauthor=False))
    return [each / NAME for each in reversed(folders)]


def settings_files(folder: Path) -> list[Path]:
    return list(filter(Path.is_file, settings_places(folder)))


def read_settings(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise StressError(f"{file}: {error}") from error


def archive_folders(folder: Path) -> list[Path]:
    """Return the `archives` of every stress.toml that holds in `folder`, the nearest first."""
    folders: list[Path] = []
    for file in reversed(settings_files(folder)):
        listed = read_settings(file).get(ARCHIVES, [])
        if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
            raise StressError(f'{file}: {ARCHIVES} must be a list, such as ["~/testcase-ac"]')
        folders += (Path(os.path.abspath(file.parent / os.path.expanduser(at))) for at in listed)
    return folders


def is_users_own(file: Path) -> bool:
    """Any other may have been downloaded, and what it names runs confined."""
    return file == settings_places(Path())[0] and not others_may_write(file)
