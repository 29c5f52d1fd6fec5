"""What this machine has of the programs that the toolkit calls."""

import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stress.errors import StressError
from stress.limits import Limits
from stress.run.build import build
from stress.run.build.compiling import run_tool
from stress.run.build.tools import find_tool
from stress.run.languages import KEYS, Language, Toolchain, built_in_languages
from stress.run.platform.system import IS_LINUX
from stress.run.runner import Runner
from stress.run.server import Request

LIMITS = Limits(20, 1024)
_MINGW = "BrechtSanders.WinLibs.POSIX.UCRT"
#: Each package manager's command, and each program's package for them, in the same order.
_MANAGERS = {"apt-get": "sudo apt install", "brew": "brew install", "winget": "winget install"}
_PACKAGES = {
    "g++": ("g++", "gcc", _MINGW),
    "gcc": ("gcc", "gcc", _MINGW),
    "javac": ("default-jdk-headless", "openjdk", "EclipseAdoptium.Temurin.21.JDK"),
    "kotlinc": ("kotlin", "kotlin", ""),
    "mcs": ("mono-mcs", "mono", "Mono.Mono"),
    "go": ("golang-go", "go", "GoLang.Go"),
    "pypy3": ("pypy3", "pypy3", ""),
    "cargo": ("cargo", "rust", "Rustlang.Rustup"),
    "rustc": ("rustc", "rust", "Rustlang.Rustup"),
    "node": ("nodejs", "node", "OpenJS.NodeJS.LTS"),
    "objdump": ("binutils", "", ""),
}
_VERSION_FLAGS = {"go": "version", "kotlinc": "-version"}
_HELPERS = {"objdump": "tracing C and C++"}


@dataclass(frozen=True)
class Tool:
    #: A language, or the feature that needs it.
    purpose: str
    command: str
    #: Empty where it is missing.
    path: str
    version: str
    is_warm: bool
    #: The language's keys that differ from the built-in ones.
    settings: dict[str, object]
    #: A shell command, where one is known.
    install: str
    #: "ok" if a small program was built and run, or else why not. Empty if there is none.
    trial: str


def survey(toolchain: Toolchain) -> list[Tool]:
    built_in = built_in_languages()
    rows = [row for row in toolchain.languages if row.name != "executable"]
    tools = [_tool(row, built_in.get(row.name, Language(row.name)), toolchain) for row in rows]
    for command, purpose in _HELPERS.items() if IS_LINUX else ():
        helper = Language(purpose, command=command)
        tools.append(_tool(helper, helper, toolchain))
    return tools


def _tool(language: Language, usual: Language, toolchain: Toolchain) -> Tool:
    command, path = language.command or (language.build or language.run)[0], ""
    with suppress(StressError):
        path = find_tool(command, language)
    values = {key: getattr(language, key) for key in KEYS}
    settings = {key: value for key, value in values.items() if value != getattr(usual, key)}
    if not path:
        return Tool(language.name, command, "", "", False, settings, _install(command), "")
    is_warm, trial = _trial(language, toolchain)
    version = _version(path, language)
    return Tool(language.name, command, path, version, is_warm, settings, "", trial)


def _trial(language: Language, toolchain: Toolchain) -> tuple[bool, str]:
    """Whether it ran warm, and how it went."""
    if not (language.trial and language.extensions):
        return bool(language.warm_here), ""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"Main{language.extensions[0]}")
        source.write_text(language.trial, "utf-8")
        try:
            with Runner(build(source, toolchain)) as runner:
                runs = runner.run(b"", LIMITS), runner.run_fresh(Request(), LIMITS)
                is_warm = runner.is_warm
        except StressError as error:
            return False, str(error)
    faults = (run.detail or "it printed something else" for run in runs if run.stdout != b"ok")
    return is_warm, next(faults, "ok")


def _version(path: str, language: Language) -> str:
    command = path, _VERSION_FLAGS.get(Path(path).stem, "--version")
    with suppress(StressError):
        run = run_tool(command, language, None, LIMITS)
        if number := re.search(rb"\d+(\.\d+)+|\d+$", (run.stdout + run.stderr).split(b"\n")[0]):
            return number[0].decode()
    return ""


def _install(command: str) -> str:
    packages = _PACKAGES.get(Path(command).name, ())
    for (manager, words), package in zip(_MANAGERS.items(), packages, strict=False):
        if package and shutil.which(manager):
            return f"{words} {package}"
    return ""
