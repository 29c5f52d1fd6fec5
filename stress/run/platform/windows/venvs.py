"""A venv's python.exe only starts the real one, so its own memory says nothing of a program's."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path


def past_the_launcher(
    command: Sequence[str], environment: Mapping[str, str] | None
) -> tuple[Sequence[str], Mapping[str, str] | None]:
    """Return the command and the environment that the launcher would start, if it is one."""
    launcher = Path(command[0])
    settings = launcher.parent.parent / "pyvenv.cfg"
    if launcher.name.lower() != "python.exe" or not settings.is_file():
        return command, environment
    home = re.search(r"(?m)^home *= *(.*\S)", settings.read_text("utf-8", "replace"))
    # A venv of PyPy has no launcher, and PyPy would not know the variable below.
    if not home or launcher.with_name("pypy.exe").exists():
        return command, environment
    if not (real := Path(home[1], launcher.name)).is_file():
        return command, environment
    variables = os.environ if environment is None else environment
    return [str(real), *command[1:]], {**variables, "__PYVENV_LAUNCHER__": str(launcher)}
