"""The language table: built-in rows, changed by each stress.toml and then by flags."""

import difflib
import math
import os
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from stress.errors import StressError
from stress.run.platform.system import IS_WINDOWS, is_executable, others_may_write
from stress.run.settings import ARCHIVES, is_users_own, read_settings, settings_files
from stress.shell import split_command

Words = tuple[str, ...]
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_ALIASES = {"compiler": "command"}
#: A file that is only found, as in a downloaded folder, cannot set these.
_WIDENING = ("visible", "writable", "inherit", "cache")
_CHOICES = {
    "syntax": ("", "c", "java", "kotlin", "python", "javascript"),
    "warm": ("", "native", "python", "jvm"),
}
_IN_BOTH = {"command", "std", "flags", "source", "original", "output"}
_PLACEHOLDERS = {
    "build": _IN_BOTH | {"include", "mode", "hook"},
    "run": _IN_BOTH | {"megabytes", "heap", "main"},
}


@dataclass(frozen=True)
class Language:
    """One row of the table. docs/languages.md explains each key."""

    name: str
    extensions: Words = ()
    command: str = ""
    std: str = ""
    other_stds: Words = ()
    flags: Words = ()
    include: Words = ()
    build: Words = ()
    run: Words = ("{output}",)
    sanitize: Words = ()
    syntax: str = ""
    warm: str = ""
    siblings: str = ""
    time_factor: float = 1
    time_extra: float = 0
    memory_factor: float = 1
    memory_extra: float = 0
    compile_seconds: float = 30
    out_of_memory: Words = ()
    environment: tuple[tuple[str, str], ...] = ()
    inherit: Words = ()
    visible: Words = ()
    writable: Words = ()
    cache: str = ""
    trial: str = ""
    #: The rest are no settings. True refuses to run unconfined, and None confines where it can.
    sandbox: bool | None = False
    #: Whether a file that was only found chose its command.
    is_found: bool = False

    @property
    def sanitizable(self) -> bool:
        return bool(self.sanitize)

    @property
    def is_jvm(self) -> bool:
        return self.syntax in ("java", "kotlin")

    @property
    def warm_here(self) -> str:
        return "" if IS_WINDOWS and self.warm == "native" else self.warm


KEYS = {field.name: field.type for field in fields(Language)[1:-2]}


@dataclass(frozen=True)
class Toolchain:
    languages: tuple[Language, ...]

    def language_of(self, source: Path) -> Language:
        """A folder is an executable if it holds `run` or `build`; else its first source decides."""
        if cargo_package_of(source):
            return next(row for row in self.languages if row.name == "cargo")
        files = sorted(source.rglob("*")) if source.is_dir() else [source]
        executable = next(row for row in self.languages if row.name == "executable")
        if (source / "run").is_file() or (source / "build").is_file():
            return executable
        for file in files:
            for suffix in (file.suffix, file.suffix.lower()):
                for language in self.languages:
                    if suffix in language.extensions:
                        return language
        if source.is_file() and is_executable(source):
            return executable
        known = " ".join(suffix for row in self.languages for suffix in row.extensions)
        raise StressError(
            f"{source} is not executable and is in no known language ({known}). "
            "Add its language to stress.toml."
        )


def cargo_package_of(source: Path) -> Path | None:
    """Return the folder with the Cargo.toml for which this is a program, or the whole package."""
    path = Path(os.path.abspath(source))
    if path.suffix != ".rs":
        has_script = (path / "run").is_file() or (path / "build").is_file()
        return path if (path / "Cargo.toml").is_file() and not has_script else None
    folder = next((each for each in path.parents if (each / "Cargo.toml").is_file()), None)
    if folder is None:
        return None
    name = path.relative_to(folder).as_posix()
    is_usual = re.fullmatch(r"src/main\.rs|src/bin/[^/]+(\.rs|/main\.rs)", name)
    is_listed = re.search(
        rb"""["'](\./)?""" + re.escape(os.fsencode(name)), (folder / "Cargo.toml").read_bytes()
    )
    return folder if is_usual or is_listed else None


def load_toolchain(
    folder: Path, overrides: Sequence[str] = (), sandbox: bool | None = False
) -> Toolchain:
    """Read the settings that hold in `folder`, then overrides such as "cpp.std=c++20"."""
    table = built_in_languages()
    for file in settings_files(folder):
        if others_may_write(file):  # To skip it would change verdicts.
            if sandbox is False:
                raise StressError(
                    f"Another user owns {file}, or may write to it, so it is used only in the "
                    "sandbox. Make it yours alone, or remove it."
                )
            sandbox = True
        _change_by_file(table, file, is_found=not is_users_own(file))
    for override in overrides:
        match = re.fullmatch(r"([^.=]+)\.([^=]+)=(.*)", override, re.DOTALL)
        if not match:
            raise StressError(f"{override!r} should be LANGUAGE.KEY=VALUE, as in cpp.std=c++20")
        _change(table, match[1], {match[2]: match[3]}, folder, override)
    for language in table.values():
        if language.run == Language.run and not language.build:
            raise StressError(
                f"The language {language.name!r} is not built in, so it needs `build` or `run`."
                + _nearest(language.name, set(table) - {language.name})
            )
    return Toolchain(tuple(replace(row, sandbox=sandbox) for row in table.values()))


def built_in_languages() -> dict[str, Language]:
    table: dict[str, Language] = {}
    for name in ("languages.toml", f"languages.{sys.platform}.toml"):
        if (file := Path(__file__).with_name(name)).exists():
            _change_by_file(table, file)
    return table


def _change_by_file(table: dict[str, Language], file: Path, is_found: bool = False) -> None:
    for name, row in _read_rows(file).items():
        _change(table, name, row, file.parent, str(file), is_found)


def _read_rows(file: Path) -> dict[str, dict[str, Any]]:
    rows = {name: row for name, row in read_settings(file).items() if name != ARCHIVES}
    for name, row in rows.items():
        if not isinstance(row, dict):
            raise StressError(f"{file}: {name} belongs under a language's heading, such as [cpp]")
    return rows


def _change(
    table: dict[str, Language],
    name: str,
    row: dict[str, Any],
    folder: Path,
    origin: str,
    is_found: bool = False,
) -> None:
    changes: dict[str, Any] = {}
    for key, value in row.items():
        key = _ALIASES.get(key, key)
        try:
            changes[key] = _checked(key, _typed(key, value), folder)
        except (ValueError, re.error) as error:
            raise StressError(f"{origin}: {name}.{key}: {error}") from error
    if "std" in changes:
        changes.setdefault("other_stds", ())
    before = table.get(name, Language(name))
    if is_found:
        changes = {key: value for key, value in changes.items() if key not in _WIDENING}
    else:
        changes["visible"] = (*before.visible, *changes.get("visible", ()))
        changes["visible"] += _libraries_in(changes, folder)
        changes["writable"] = (*before.writable, *changes.get("writable", ()))
    if "command" in changes:
        changes["is_found"] = is_found
    # The latest claim to an extension wins.
    for other in table.values():
        kept = tuple(e for e in other.extensions if e not in changes.get("extensions", ()))
        table[other.name] = replace(other, extensions=kept)
    table[name] = replace(table.get(name, Language(name)), **changes)


def _libraries_in(changes: dict[str, Any], folder: Path) -> Words:
    """The paths that settings name, as -L/opt/gmp/lib does, but not the user's working folder."""
    words = [word for key in ("include", "flags", "build", "run") for word in changes.get(key, ())]
    paths = (match[1] for word in words if (match := re.fullmatch(r"(?:-\w+|-.*=)?(/.+)", word)))
    working = (folder, Path.cwd())
    return tuple(path for path in paths if not any(each.is_relative_to(path) for each in working))


def _typed(key: str, value: object) -> Any:
    """Flags give only text, so text may stand for a number or a list."""
    if key == ARCHIVES:
        raise ValueError("it belongs at the top of stress.toml, above every heading")
    if key not in KEYS:
        raise ValueError("no such key." + _nearest(key, [*KEYS, *_ALIASES]))
    if KEYS[key] is str:
        if type(value) not in (str, int):
            raise ValueError("expected text")
        return str(value)
    if KEYS[key] is float:
        if not isinstance(value, str | int | float) or not 0 <= float(value) < math.inf:
            raise ValueError("expected a number, zero or more")
        return float(value)
    if key == "environment":
        if not isinstance(value, dict) or not all(isinstance(v, str) for v in value.values()):
            raise ValueError('expected a table such as { NAME = "value" }')
        return tuple(value.items())
    if isinstance(value, str):
        return tuple(split_command(value))
    if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
        raise ValueError("expected text or a list of texts")
    return tuple(value)


def _checked(key: str, value: Any, folder: Path) -> Any:
    """Refuse what cannot work, and anchor paths, since programs run in a scratch folder."""
    if key in _CHOICES and value not in _CHOICES[key]:
        raise ValueError(f"expected one of {', '.join(map(repr, _CHOICES[key]))}")
    if key in ("run", "command", "time_factor", "memory_factor", "compile_seconds") and not value:
        raise ValueError("cannot be empty or zero")
    if key in _PLACEHOLDERS:
        for name in sorted(set(PLACEHOLDER.findall(" ".join(value))) - _PLACEHOLDERS[key]):
            raise ValueError(f"no placeholder {{{name}}}." + _nearest(name, _PLACEHOLDERS[key]))
    if key == "siblings" and value and re.compile(value).groups != 1:
        raise ValueError("expected a regular expression with one group")
    if key == "extensions":
        return tuple("." + suffix.removeprefix(".") for suffix in value)
    if key == "command" and os.path.dirname(value):
        return _anchored(value, folder)
    if key == "include":
        return tuple(_anchored(path, folder) for path in value)
    if key in ("visible", "writable"):  # A cluster's worker has a home folder of its own.
        return tuple(path if path[:1] in "~$" else _anchored(path, folder) for path in value)
    if key == "flags":
        return tuple(
            "-I" + _anchored(flag[2:], folder) if re.match("-I.", flag) else flag for flag in value
        )
    return value


def _anchored(path: str, folder: Path) -> str:
    return os.path.abspath(folder / os.path.expanduser(path))


def _nearest(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, sorted(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else f" Known: {', '.join(sorted(known))}."
