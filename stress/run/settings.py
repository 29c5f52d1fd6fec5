"""Where stress.toml is looked for."""

from pathlib import Path

import platformdirs

from stress.run.platform.system import others_may_write

NAME = "stress.toml"


def settings_places(folder: Path) -> list[Path]:
    """From the user's configuration folder down to `folder`, whether or not a file is there."""
    folders = [folder.absolute(), *folder.absolute().parents]
    if (home := Path.home()) in folders:
        del folders[folders.index(home) + 1 :]
    folders.append(platformdirs.user_config_path("stress", appauthor=False))
    return [each / NAME for each in reversed(folders)]


def settings_files(folder: Path) -> list[Path]:
    return list(filter(Path.is_file, settings_places(folder)))


def is_users_own(file: Path) -> bool:
    """Any other may have been downloaded, and what it names runs confined."""
    return file == settings_places(Path())[0] and not others_may_write(file)
