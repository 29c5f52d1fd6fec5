"""Find a language's programs, and fill in its command templates and environment."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from stress.errors import StressError
from stress.run.languages import PLACEHOLDER, Language, Words
from stress.run.platform.system import LOCALE, SYSTEM_VARIABLES


def find_tool(name: str, language: Language, beside: str = "") -> str:
    """An absolute path. A tool `beside` the compiler wins, so that java matches javac."""
    found = sys.executable if name == "{python}" else None
    if beside:
        found = shutil.which(name, path=os.path.dirname(os.path.realpath(beside)))
    found = found or shutil.which(name)
    if not found:
        raise StressError(
            f"{name} was not found, and {language.name} programs need it. "
            f"Install it, or set {language.name}.command in stress.toml."
        )
    # The shim runs unconfined, so it must be the user's choice, or one of their own programs.
    is_users = not language.is_found or os.path.dirname(found) in os.get_exec_path()
    if language.syntax == "python" and is_users and _is_script(found):
        return _interpreter_behind(found)
    return os.path.abspath(found)


def identity(tool: str) -> tuple[str, int, int]:
    """Changes when the tool is upgraded, and costs no process."""
    status = os.stat(tool)
    return os.path.realpath(tool), status.st_size, status.st_mtime_ns


def expand(template: Words, values: Mapping[str, Sequence[str]]) -> Words:
    """A word repeats once for each value of its first placeholder, so it vanishes with none."""
    words: list[str] = []
    for word in template:
        match = PLACEHOLDER.search(word)
        if not match:
            words.append(word)
            continue
        endings = expand((word[match.end() :],), values)
        words += [word[: match.start()] + v + end for v in values[match[1]] for end in endings]
    return tuple(words)


def environment(language: Language, *, building: bool) -> dict[str, str]:
    """All that a program sees of the user's environment is where programs and libraries are."""
    names = ("PATH", *SYSTEM_VARIABLES, *(language.inherit if building else ()))
    inherited = {name: os.environ[name] for name in names if name in os.environ}
    return {"LC_ALL": LOCALE, **inherited, **dict(language.environment)}


def _is_script(path: str) -> bool:
    with Path(path).open("rb") as file:
        return file.read(2) == b"#!"


def _interpreter_behind(shim: str) -> str:
    """A version manager's shim is slow, and needs the user's environment."""
    asked = subprocess.run(
        [shim, "-I", "-c", "import sys; print(sys.executable)"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if asked.returncode or not asked.stdout.strip():
        raise StressError(f"{shim} does not start: {asked.stderr.decode(errors='replace')}")
    return os.fsdecode(asked.stdout.strip())
