"""One fresh run in which a program's uses of files are noted, and it writes none of the user's."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from stress.limits import Limits
from stress.run.hosts.files import NOTE
from stress.run.launching import launch_of
from stress.run.modes import FRESH
from stress.run.outcome import Outcome, source_line, with_users_names
from stress.run.program import Program
from stress.run.sandbox import refusal_in, watching
from stress.run.server import Request, Server
from stress.run.written import take_files

#: How long a probe waits for a program that does not look as if it opened files.
BRIEF_SECONDS = 0.5
_MAY_OPEN_FILES = re.compile(rb"(?i)open|file|fstream|path|writer|os\.create")
_NOTE = re.compile(rf"\n{NOTE}\t(.*)\n".encode())


@dataclass(frozen=True)
class Example:
    """An input, or for a generator its arguments."""

    text: bytes
    arguments: tuple[str, ...] = ()
    #: Whether an output is known to be right.
    accepts: Callable[[bytes], bool] = lambda output: False


@dataclass(frozen=True)
class Use:
    #: As hosts/files.py lists them.
    kind: str
    name: str
    line: int | None


@dataclass(frozen=True)
class Observation:
    stdout: bytes = b""
    stderr: bytes = b""
    read_its_input: bool = False
    uses: tuple[Use, ...] = ()
    ended_well: bool = False
    #: What a trusted program left in its working folder.
    written: dict[str, bytes] = field(default_factory=dict)
    #: The run, if the sandbox refused it something.
    refused: Outcome | None = None

    def names(self, *kinds: str) -> list[str]:
        return list(dict.fromkeys(use.name for use in self.uses if use.kind in kinds))

    @property
    def files_read(self) -> list[Path]:
        names = self.names("import", "read")
        return [Path(name) for name in names if os.path.isabs(name) and os.path.isfile(name)]


def probe(program: Program, example: Example, limits: Limits) -> Observation:
    limits = program.allowed(limits)
    if not (may_open := may_open_files(program)):
        limits = replace(limits, seconds=min(limits.seconds, BRIEF_SECONDS))
    watched = replace(program, adaptation=replace(program.adaptation, is_watched=True))
    with watching(may_open or len(program.files) > 1):
        launch = launch_of(watched, limits.megabytes, FRESH, example.arguments)
    with Server(launch) as server:
        runs = server.run([Request(example.text)], limits)
        if not runs:  # The first real run says why.
            return Observation()
        notes = dict.fromkeys(_NOTE.findall(server.first_words()) + _NOTE.findall(runs[0].stderr))
        uses = [_use(os.fsdecode(note), program) for note in notes if b"\t" in note]
        return Observation(
            runs[0].stdout,
            _NOTE.sub(b"", runs[0].stderr),
            server.process.input_was_read(),
            tuple(use for use in uses if not _is_code_or_system(use.name, program)),
            not (runs[0].failure or runs[0].exit_code),
            take_files(server.process.scratch) if program.trusted else {},
            runs[0] if refusal_in(runs[0], program) else None,
        )


def may_open_files(program: Program) -> bool:
    is_executable = program.language.name == "executable"
    return is_executable or bool(_MAY_OPEN_FILES.search(program.copy.read_bytes()))


def _use(note: str, program: Program) -> Use:
    kind, name, *calls = note.split("\t")
    lines = (source_line(with_users_names(call, program), program) for call in calls)
    return Use(kind, name, next(filter(None, lines), None))


def _is_code_or_system(name: str, program: Program) -> bool:
    path, installation = Path(name), Path(program.launcher or "/").resolve().parent.parent / "lib"
    is_built = path.is_relative_to(program.folder.parent) and os.path.exists(path)
    system = ("/sys", "/etc", "/usr/lib", "/usr/share", str(installation))
    return path in program.files or is_built or any(map(path.is_relative_to, system))
