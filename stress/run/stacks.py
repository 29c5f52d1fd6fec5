"""Where a program is when it crashes, and where it spends its time."""

import re
from contextlib import suppress
from dataclasses import replace

from stress.errors import StressError
from stress.run.build import rebuilt, support
from stress.run.build.compiling import read_executable
from stress.run.hosts.stacks import HEADING
from stress.run.languages import Words
from stress.run.outcome import source_line, with_users_names
from stress.run.platform.system import IS_LINUX
from stress.run.program import Program

_HELPER = support.HOSTS / "stacks" / "stacks.c"
_ADDRESS = re.compile(r"^0x[0-9a-f]+$", re.MULTILINE)
#: A JVM shows a stack only at certain points. Without these, a whole loop may have none.
_JVM_OPTIONS = ("-XX:TieredStopAtLevel=1", "-XX:-Inline")


def printing_stacks(program: Program, microseconds: int = 0) -> Program | None:
    """Return the program as hosts/stacks describes it, or None if its language cannot do that."""
    language = program.language
    adaptation = replace(program.adaptation, stack_interval=microseconds)
    if language.syntax == "python":
        return replace(program, adaptation=adaptation)
    if language.is_jvm and microseconds:
        run = (language.run[0], *_JVM_OPTIONS, *language.run[1:])
        return replace(program, language=replace(language, run=run), adaptation=adaptation)
    if language.warm != "native" or not IS_LINUX:
        return None
    helper = support.native_object(_HELPER, language, program.compiler)
    flags: Words = ("-gdwarf-4", "-g1", "-no-pie", "-Xlinker", str(helper))
    if language.syntax != "c":
        flags = ("-g", "-Crelocation-model=static", f"-Clink-arg={helper}")
        language = replace(language, environment=(*language.environment, ("RUST_BACKTRACE", "1")))
    with suppress(StressError):
        return rebuilt(replace(program, language=language, adaptation=adaptation), *flags)
    return None


def stacks_in(stderr: bytes, program: Program) -> list[list[int]]:
    """Return the source's lines in each stack that has some, with the innermost line first."""
    text = stderr.decode(errors="replace")
    if program.language.warm == "native":
        places = _places(program, set(_ADDRESS.findall(text)))
        text = _ADDRESS.sub(lambda address: places.get(int(address[0], 16), ""), text)
    stacks = (
        [line for frame in stack.splitlines() if (line := source_line(frame, program))]
        for stack in with_users_names(text, program).split(HEADING)[1:]
    )
    return [stack for stack in stacks if stack]


def _places(program: Program, addresses: set[str]) -> dict[int, str]:
    """Return each address's file and line, and those of the calls that were inlined there."""
    command = ("addr2line", "--addresses", "--inlines", "-e")
    try:
        printed = read_executable(command, program, "\n".join(addresses).encode())
    except StressError:
        return {}
    text = printed.decode(errors="replace")
    found = (int(address, 16) for address in _ADDRESS.findall(text))
    return dict(zip(found, _ADDRESS.split(text)[1:], strict=True))
