"""Run a compiler under the same supervision as a solution."""

import errno
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from stress.errors import StressError
from stress.limits import Limits
from stress.run import sandbox
from stress.run.build.entries import builds_folder, kept_folder, key_of
from stress.run.build.tools import environment
from stress.run.languages import Language, Words
from stress.run.launch import Launch
from stress.run.outcome import Outcome
from stress.run.platform import system
from stress.run.program import Program
from stress.run.server import Request, Server

COMPILE_MEGABYTES = 3072
COMPILE_FILE_BYTES = 1 << 30
MESSAGE_CHARACTERS = 20_000
_MISSING_PART = re.compile(
    r"error: linker `.*` not found|^\S+: (?:fatal )?error: cannot (?:execute|find) ['‘].*"
    r"|cannot find S?crt\w+\.o",
    re.MULTILINE,
)


class CompileError(StressError):
    """Its message is the compiler's own."""


class SettingsRefused(CompileError):
    """The compiler would say the same of any source, so this is no verdict."""


class MissingCrate(StressError):
    """Cargo would have to download something."""


def run_tool(
    command: Words,
    language: Language,
    folder: Path | None,
    limits: Limits,
    stdin: bytes = b"",
    program: Program | None = None,
) -> Outcome:
    """One confined run in `folder`, of which the start of standard error is kept.

    It may read the program's files, and the builds that its command names.
    """
    variables, sources = environment(language, building=True), program.files if program else ()
    roots = (re.escape(str(root)) for root in ((folder or Path()).parent, builds_folder()))
    builds = re.findall(rf"(?:{'|'.join(roots)})/[0-9a-f]{{24}}", "\0".join(command))
    tools = program.compiler if program else "", shutil.which(command[0]) or ""
    access = sandbox.access_of(language, tools, sources, builds)
    if access and language.cache:
        # A build with other settings may run other code, so it gets a cache of its own.
        cache = kept_folder("compilers", key_of(language))
        variables[language.cache], access = str(cache), access.writing(cache)
    launch = Launch(command, variables, access=access, names_refusals=True, folder=folder)
    with Server(launch) as server:
        runs = server.run([Request(stdin)], limits)
        if not runs or runs[0].was_killed_from_outside:
            raise StressError(f"{command[0]} could not be run: {server.last_words()}")
        return replace(runs[0], stderr=server.first_words())


def read_executable(command: Words, program: Program, stdin: bytes = b"") -> bytes:
    """Run a tool such as objdump on the program. It is confined, as that file may be hostile."""
    language = program.language
    limits = Limits(language.compile_seconds, COMPILE_MEGABYTES, output_bytes=COMPILE_FILE_BYTES)
    if not shutil.which(command[0]):
        raise StressError(f"{command[0]} is not installed")
    words = (*command, str(program.folder / system.EXECUTABLE))
    run = run_tool(words, language, None, limits, stdin, program)
    if run.failure or run.exit_code:
        raise StressError(f"{command[0]} could not read the build of {program.source}")
    return run.stdout


def run_compiler(
    command: Words, language: Language, folder: Path, program: Program | None = None
) -> None:
    limits = Limits(language.compile_seconds, COMPILE_MEGABYTES, output_bytes=COMPILE_FILE_BYTES)
    run = run_tool(command, language, folder, limits, program=program)
    message = (run.stdout + run.stderr).decode(errors="replace").strip()
    if run.failure:
        raise CompileError(
            f"The compiler was stopped: it may use {language.compile_seconds:g} s "
            f"and {COMPILE_MEGABYTES} MB.\n{message[:MESSAGE_CHARACTERS]}".strip()
        )
    if run.exit_code and os.strerror(errno.ENOSPC) in message:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
    if run.exit_code and sandbox.is_on(language):
        # A compiler looks at much that it can do without, and names what it cannot.
        named = [each for each in run.refused if _name_in_messages(each) in message]
        refused = run.refused if sandbox.DENIED.search(message) else named
        who = f"The build of {program.source}" if program else command[0]
        said = "" if system.IS_LINUX and not refused else message
        if words := sandbox.refusal(who, language, refused, said):
            raise sandbox.Refused(words)
    if run.exit_code and (missing := _MISSING_PART.search(message)):
        raise StressError(f"{command[0]} is not fully installed here. It says: {missing[0]}")
    if run.exit_code:
        raise CompileError(
            message[:MESSAGE_CHARACTERS] or f"{command[0]} ended with code {run.exit_code}"
        )


def _name_in_messages(refused: str) -> str:
    """A name with no suffix, such as `env`, may be a word of the user's source."""
    path = Path(refused.partition(" ")[2])
    if library := re.fullmatch(r"lib(.+)\.(a|so)", path.name):
        return f"-l{library[1]}"
    return path.name if path.suffix else str(path)
