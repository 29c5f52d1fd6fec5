"""Builds of a trusted program that show its overflows and undefined behaviour, and their effect.

A watched build reports each fault. The other builds give an overflow another result than the
usual one, so that their output tells whether that result matters.
"""

import re
import shutil
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from stress.run.adaptation import Adaptation
from stress.run.build import build, rebuilt, support
from stress.run.build.compiling import CompileError
from stress.run.build.entries import MANIFEST, cached, key_of
from stress.run.languages import Toolchain
from stress.run.outcome import Outcome, source_line, with_users_names
from stress.run.overflow import class_files
from stress.run.platform.system import EXECUTABLE, IS_LINUX
from stress.run.program import Program
from stress.verdict import Verdict

_NATIVE_HELPER = support.HOSTS / "overflow" / "overflow.c"
_GOES_ON = "-fsanitize-recover=undefined"
#: -ftrapv cannot see a shift. This one was written for a rand() of 15 bits, so it is given that.
_SHIFTS_RAND = re.compile(rb"\brand\(\)[\s)]*<<")
#: From UBSan, Overflow.java or numpy, after which the program goes on.
_REPORT = re.compile(
    r"^(?P<place>(?P<file>.*?):(?P<line>\d+)(?::\d+)?): "
    r"(?:runtime error|RuntimeWarning(?=: overflow)): (?P<detail>.*)",
    re.MULTILINE,
)
#: From ASan, libstdc++ or Rust, which end the program.
_LAST_REPORT = re.compile(
    r"(?<=ERROR: AddressSanitizer: )[\w-]+|Assertion .*|attempt to .* with overflow"
)


class Arithmetic(StrEnum):
    """What an overflow gives."""

    #: A number near the type's limit, and a greater one for a greater true result.
    SAME_ORDER = "same-order"
    #: It wraps at a slightly smaller modulus. A hash still works, and a true overflow shows.
    OTHER_MODULUS = "other-modulus"
    #: It wraps, but keeps the sign of the true result. Random numbers stay random.
    SAME_SIGN = "same-sign"


@dataclass(frozen=True)
class Fault:
    #: It is the same in a warm run and in a fresh one.
    place: str
    line: int | None = field(compare=False)
    detail: str = field(compare=False)

    @property
    def follows_arithmetic(self) -> bool:
        """Whether another Arithmetic gives it another result."""
        return self.detail.startswith("signed integer overflow")

    @property
    def is_numeric(self) -> bool:
        """Whether it gives a wrong number, which may well be the same in every build."""
        return bool(re.search(r"(?<!-)overflow|shift|negation", self.detail))


def watched_build(program: Program) -> Program | None:
    """None where the language has no faults that we can see."""
    language = program.language
    if language.is_jvm:
        return _with_watched_classes(program)
    if language.syntax == "python":
        return program if b"numpy" in program.copy.read_bytes() else None
    if language.syntax == "c" and language.sanitizable:
        return _rebuilt(program, _GOES_ON, sanitize=True)
    if ".rs" in language.extensions:
        return _rebuilt(program, "-Coverflow-checks=on")
    return None


def watched_c_build(source: Path, toolchain: Toolchain) -> Program:
    """Make that build with no plain build before it, so the two can be made at the same time."""
    language = toolchain.language_of(source)
    adaptation = Adaptation(language=replace(language, flags=(*language.flags, _GOES_ON)))
    return build(source, toolchain, sanitize=True, trusted=True, adaptation=adaptation)


def with_arithmetic(program: Program, arithmetic: Arithmetic) -> Program | None:
    """C and C++ are built without optimization too, which gives the memory another layout."""
    language, other = program.language, None
    if language.is_jvm:
        other = _with_watched_classes(program)
    elif language.syntax == "c" and (
        helper := support.native_object(_NATIVE_HELPER, language, program.compiler)
    ):
        flags = ["-O0", "-ftrapv", "-w", "-Xlinker", str(helper)]
        shifts_rand = IS_LINUX and _SHIFTS_RAND.search(program.copy.read_bytes())
        if shifts_rand and arithmetic is Arithmetic.SAME_SIGN:
            flags.append("-Wl,--wrap=rand")
        other = _rebuilt(program, *flags)
    return other and _with_variable(other, "STRESS_OVERFLOW", arithmetic.value)


def faults_in(run: Outcome, watched: Program) -> Iterator[Fault]:
    """Only a fresh run has the line of a fault inside a library."""
    text = with_users_names(run.stderr.decode(errors="replace"), watched)
    for found in _REPORT.finditer(text):
        report = text[found.start() :].partition("\n\n")[0]
        line = source_line(report, watched) if found["file"] else int(found["line"])
        yield Fault(found["place"], line or None, found["detail"][:300])
    if run.failure is Verdict.RE and (last := _LAST_REPORT.search(text)):
        line = source_line(text[last.start() :], watched) or run.source_line
        yield Fault(last[0] if watched.sanitized else f"{line}", line, last[0][:300])


def _rebuilt(program: Program, *flags: str, sanitize: bool = False) -> Program | None:
    with suppress(CompileError):
        return rebuilt(program, *flags, sanitize=sanitize)
    return None


def _with_watched_classes(program: Program) -> Program | None:
    if not (hosts := support.jvm_host_classes(program)):
        return None
    helper = f"{class_files.HELPER}.class"

    def fill(folder: Path) -> None:
        skipped = shutil.ignore_patterns(MANIFEST)
        shutil.copytree(program.folder, folder, ignore=skipped, dirs_exist_ok=True)
        for path in (folder / EXECUTABLE).rglob("*.class"):
            with suppress(struct.error):
                content = class_files.with_watched_arithmetic(path.read_bytes(), program.copy.name)
                path.write_bytes(content)
        (folder / EXECUTABLE / helper).parent.mkdir(exist_ok=True)
        shutil.copy(hosts / helper, folder / EXECUTABLE / helper)

    folder = cached(key_of(program.folder, hosts, Path(class_files.__file__).read_bytes()), fill)
    program = replace(
        program, folder=folder, copy=folder / program.copy.relative_to(program.folder)
    )
    unverified = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
    return _with_variable(program, "JAVA_TOOL_OPTIONS", unverified)


def _with_variable(program: Program, name: str, value: str) -> Program:
    environment = (*program.language.environment, (name, value))
    return replace(program, language=replace(program.language, environment=environment))
