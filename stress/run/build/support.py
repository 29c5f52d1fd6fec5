"""Builds that many programs share: the warm servers, file serving, a precompiled bits/stdc++.h.

A program that works on a judge needs none of them, and goes without one that cannot be built.
"""

import contextlib
import functools
import os
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path

from stress.errors import StressError
from stress.run.build.compiling import CompileError, run_compiler
from stress.run.build.entries import builds_folder, cached, key_of
from stress.run.build.tools import identity
from stress.run.languages import Language, Words
from stress.run.platform import system
from stress.run.program import Program

HOSTS = Path(__file__).parents[1] / "hosts"
FORK_SERVER = HOSTS / "fork_server.c"
DRAWS = HOSTS / "draws"
#: Linked into every native program, and into a generator that is recorded.
WRAPPERS, RECORDER = (HOSTS / "files.c", DRAWS / "seeding.c"), DRAWS / "recorder.c"
TRACER = HOSTS / "trace" / "tracer.c"
#: For a compiler that has no bits/stdc++.h.
SPARE_HEADERS = HOSTS / "include"
NODE_FILES = HOSTS / "files.cjs"
JVM_HOST = sorted(HOSTS.rglob("*.java"))
JAVA_AGENT = "files.jar"
_WRAPPED_ON_WINDOWS = ("_time64", "__imp__time64")
_WRAPPED_ON_LINUX = (
    *("freopen64", "open", "open64", "time", "clock_gettime", "gettimeofday", "getrandom"),
    *("access", "stat", "_ZNSt3__113random_deviceclEv"),
)
WRAPPED_CALLS = (
    *("fopen", "freopen", "remove", "rename", "system", "clock", "getpid"),
    *("_ZNSt6chrono3_V212system_clock3nowEv", "_ZNSt6chrono3_V212steady_clock3nowEv"),
    "_ZNSt13random_device9_M_getvalEv",
    *(_WRAPPED_ON_WINDOWS if system.IS_WINDOWS else _WRAPPED_ON_LINUX),
)

#: Precompiling costs about as much as it saves in three builds.
BUILDS_BEFORE_PRECOMPILING = 3


@functools.cache
def native_sources() -> str:
    """Changes with any of the C that goes into a program."""
    return key_of([file.read_bytes() for file in sorted(HOSTS.rglob("*.[ch]"))])


def fork_server_library(language: Language) -> Path | None:
    if not system.IS_LINUX:
        return None
    options = ("-fPIC", "-shared", "-Wl,-z,now", "-DAS_LIBRARY")
    return _compiled(FORK_SERVER, language, shutil.which("cc"), options, "server.so")


def native_object(source: Path, language: Language, compiler: str) -> Path | None:
    c_compiler = compiler if language.syntax == "c" else shutil.which("cc")
    return _compiled(source, language, c_compiler, ("-fPIE", "-c"), f"{source.stem}.o")


def _compiled(
    source: Path, language: Language, compiler: str | None, options: Words, name: str
) -> Path | None:
    if not compiler:
        return None
    options += () if system.IS_LINUX else ("-DNOT_LINUX",)
    command = (compiler, "-x", "c", "-O2", *options, str(source), "-o", name)
    folder = _optional(
        key_of(identity(compiler), language.environment, options, source.name, native_sources()),
        lambda folder: run_compiler(command, language, folder),
    )
    return folder and folder / name


def jvm_host_classes(program: Program) -> Path | None:
    language, compiler = program.language, program.compiler
    if language.syntax != "java":
        beside_java = os.path.dirname(os.path.realpath(program.launcher))
        if not (compiler := shutil.which("javac", path=beside_java) or ""):
            return None
    # Inline concatenation spares every start of the host a bootstrap of method handles.
    options = ("-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-XDstringConcat=inline")
    command = (compiler, *options, "-d", ".", *map(str, JVM_HOST))

    def compile_and_pack(folder: Path) -> None:
        run_compiler(command, language, folder)
        manifest = (
            "Premain-Class: stresshost.FileAgent\n"
            f"Can-Retransform-Classes: true\nBoot-Class-Path: {JAVA_AGENT}\n"
        )
        with zipfile.ZipFile(folder / JAVA_AGENT, "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", manifest)
            for name in ("stresshost/FileAgent.class", "stresshost/ClassFile.class"):
                jar.write(folder / name, name)

    key = key_of(identity(compiler), language.environment, [file.read_bytes() for file in JVM_HOST])
    return _optional(key, compile_and_pack)


def precompiled_header(language: Language, command: Words) -> Path | None:
    """An include folder for builds with these options, once enough of them have asked for it."""
    key = key_of("bits/stdc++.h", identity(command[0]), language.environment, command)
    if _count_request(key) <= BUILDS_BEFORE_PRECOMPILING:
        return None

    def precompile(folder: Path) -> None:
        (folder / "bits").mkdir()
        (folder / "all.h").write_text("#include <bits/stdc++.h>\n")
        # Serves a second #include of the header, and a compiler that declines the .gch file.
        (folder / "bits/stdc++.h").write_text("#include_next <bits/stdc++.h>\n")
        output = ("-c", "-x", "c++-header", "all.h", "-o", "bits/stdc++.h.gch")
        try:
            run_compiler((*command, *output), language, folder)
        except CompileError:  # Cached as it is, so that later builds do not try again.
            (folder / "bits/stdc++.h.gch").unlink(missing_ok=True)

    return cached(key, precompile)


def _count_request(key: str) -> int:
    with contextlib.suppress(OSError), (builds_folder() / f"{key}-requests.lock").open("ab") as log:
        log.write(b".")
        return log.tell()
    return 0


def _optional(key: str, fill: Callable[[Path], object]) -> Path | None:
    try:
        return cached(key, fill)
    except StressError:
        return None
