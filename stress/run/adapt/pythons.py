"""The user's other Pythons, for a program whose modules or syntax ours does not have.

Likewise the other standards of a language, for a program that does not build under the usual one.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from stress.errors import StressError
from stress.limits import Limits
from stress.run.adapt.probe import Example, Observation, probe
from stress.run.adaptation import Adaptation
from stress.run.build import build
from stress.run.build.compiling import CompileError
from stress.run.languages import Language, Toolchain
from stress.run.program import Program

ASKING_SECONDS = 20
_OURS = "{python}"
_QUESTION = Path(__file__).parents[1] / "hosts" / "installation.py"
#: Each is the last error of a run. Another Python may cure any, but only the first is never the
#: program's own fault.
_MISSING = re.compile(
    rb"(?:^|\n)(?:ModuleNotFoundError: |ImportError: (?!cannot import name))(.*)\s*\Z"
    rb"|\nError.*: (Cannot find (?:module|package) '.*?')[\s\S]*\nNode\.js v.*\s*\Z"
)
_TOO_OLD = re.compile(rb"\n(ImportError: |AttributeError: module ).*\s*\Z")


class MissingModule(StressError):
    """This machine lacks something that the program needs. That is never a verdict."""


def lacks_module(stderr: bytes) -> bool:
    return bool(_MISSING.search(stderr) or _TOO_OLD.search(stderr))


def build_anywhere(source: Path, toolchain: Toolchain, *, trusted: bool = False) -> Program:
    try:
        return build(source, toolchain, trusted=trusted)
    except CompileError:
        usual = toolchain.language_of(source)
        standards = (replace(usual, std=std) for std in usual.other_stds)
        for language in chain(standards, _other_pythons(usual, toolchain)):
            with suppress(CompileError):
                adaptation = Adaptation(language=language)
                return build(source, toolchain, trusted=trusted, adaptation=adaptation)
        raise


def with_its_modules(
    program: Program, seen: Observation, example: Example, limits: Limits, toolchain: Toolchain
) -> tuple[Program, Observation]:
    """Return the program on a Python that has its modules, and its run on the example."""
    if not lacks_module(seen.stderr):
        return program, seen
    usual = toolchain.language_of(program.source)
    tried = [program.compiler]
    for language in _other_pythons(usual, toolchain):
        tried.append(language.command)
        with suppress(CompileError):
            adaptation = replace(program.adaptation, language=language)
            moved = build(program.source, toolchain, trusted=program.trusted, adaptation=adaptation)
            if not lacks_module((run := probe(moved, example, limits)).stderr):
                return replace(moved, rejections=program.rejections), run
    if missing := _MISSING.search(seen.stderr):
        reason = (missing[1] or missing[2]).decode(errors="replace")
        raise MissingModule(
            f"{program.source} cannot run here: {reason}. Tried {', '.join(dict.fromkeys(tried))}. "
            f"Install the module, or name an interpreter that has it: "
            f"--set {usual.name}.command=PATH"
        )
    return program, seen


def _other_pythons(usual: Language, toolchain: Toolchain) -> Iterator[Language]:
    """Yield the Pythons on PATH, with PyPy last, unless the user has chosen one."""
    if usual.command != _OURS:
        return
    pypy = next(row for row in toolchain.languages if row.name == "pypy")
    found = [
        shutil.which(name, path=folder)
        for folder in os.get_exec_path()
        for name in ("python3", "python")
    ]
    commands = [(usual, command) for command in dict.fromkeys([*found, sys.executable])]
    known = []
    commands += [] if pypy.is_found else [(pypy, shutil.which(pypy.command))]
    for row, command in commands:
        if not command or not (facts := _ask(command)) or facts["identity"] in known:
            continue
        known.append(facts["identity"])
        yield replace(
            row,
            command=facts["executable"],
            environment=(*row.environment, *facts["variables"].items()),
            visible=(*row.visible, *facts["folders"]),
        )


def _ask(command: str) -> dict[str, Any] | None:
    """Ask a Python about itself. A version manager's shim needs the user's whole environment."""
    with suppress(OSError, ValueError, subprocess.TimeoutExpired):
        asked = subprocess.run(
            [command, "-B", _QUESTION], input=b"", capture_output=True, timeout=ASKING_SECONDS
        )
        return dict(json.loads(asked.stdout))
    return None
