"""Builds that many programs share: the warm servers and a precompiled bits/stdc++.h.

Each only saves time, so where one cannot be built the program goes without it.
"""

import contextlib
import shutil
from collections.abc import Callable
from pathlib import Path

from stress.errors import StressError
from stress.run.compiling import CompileError, run_compiler
from stress.run.entries import builds_folder, cached, key_of
from stress.run.languages import Language, Words
from stress.run.tools import identity

HOSTS = Path(__file__).with_name("hosts")
FORK_SERVER = HOSTS / "fork_server.c"
JVM_HOST = (HOSTS / "StressHost.java", HOSTS / "CaseLoader.java")

#: Precompiling costs about as much as it saves in three builds.
BUILDS_BEFORE_PRECOMPILING = 3


def fork_server_object(language: Language, compiler: str) -> Path | None:
    c_compiler = compiler if language.syntax == "c" else shutil.which("cc")
    return _fork_server(language, c_compiler, ("-fPIE", "-c"), "server.o")


def fork_server_library(language: Language) -> Path | None:
    options = ("-fPIC", "-shared", "-Wl,-z,now", "-DAS_LIBRARY")
    return _fork_server(language, shutil.which("cc"), options, "server.so")


def _fork_server(
    language: Language, compiler: str | None, options: Words, name: str
) -> Path | None:
    if not compiler:
        return None
    command = (compiler, "-x", "c", "-O2", *options, str(FORK_SERVER), "-o", name)
    folder = _optional(
        key_of(identity(compiler), options, FORK_SERVER.read_bytes()),
        lambda folder: run_compiler(command, language, folder),
    )
    return folder and folder / name


def jvm_host_classes(language: Language, compiler: str) -> Path | None:
    # Inline concatenation spares every start of the host a bootstrap of method handles.
    options = ("-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-XDstringConcat=inline")
    command = (compiler, *options, "-d", ".", *map(str, JVM_HOST))
    return _optional(
        key_of(identity(compiler), [file.read_bytes() for file in JVM_HOST]),
        lambda folder: run_compiler(command, language, folder),
    )


def precompiled_header(language: Language, command: Words) -> Path | None:
    """An include folder for builds with these options, once enough of them have asked for it."""
    key = key_of("bits/stdc++.h", identity(command[0]), command)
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
