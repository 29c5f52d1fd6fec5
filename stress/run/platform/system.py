"""What kind of system this is, and what it allows."""

import os
import re
import signal
import stat
import sys
from collections.abc import Callable
from pathlib import Path

if sys.platform != "win32":
    import grp
    import pwd

IS_LINUX, IS_WINDOWS = sys.platform == "linux", sys.platform == "win32"
#: What a build makes.
EXECUTABLE = "program.exe" if IS_WINDOWS else "program"
#: Variables without which no program starts.
SYSTEM_VARIABLES = ("SYSTEMROOT", "COMSPEC", "PATHEXT") if IS_WINDOWS else ("LD_LIBRARY_PATH",)
#: Windows has none of these. A process that we end there exits with KILLED_STATUS.
SIGKILL, SIGXCPU, SIGXFSZ = 9, getattr(signal, "SIGXCPU", 24), getattr(signal, "SIGXFSZ", 25)
KILLED_STATUS = 0x4B494C4C
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


def others_may_write(path: Path) -> bool:
    """Many systems give each user a group of their own name, and let it write every new file."""
    if sys.platform == "win32":  # Rights are lists there. A user's own folder is private.
        return not any(map(path.absolute().is_relative_to, (Path.home(), Path.cwd())))
    status = path.stat()
    if status.st_uid != os.getuid() or status.st_mode & stat.S_IWOTH:
        return True
    if not status.st_mode & stat.S_IWGRP:
        return False
    try:
        user, group = pwd.getpwuid(status.st_uid).pw_name, grp.getgrgid(status.st_gid)
    except KeyError:
        return True
    return {group.gr_name, *group.gr_mem} != {user}


def kernel_identity() -> object:
    """Changes with whatever may keep the sandbox from working, such as a container's filter."""
    if sys.platform == "win32":
        return sys.getwindowsversion()
    if not IS_LINUX:
        return os.uname()
    status = Path("/proc/self/status").read_bytes()
    boot = Path("/proc/sys/kernel/random/boot_id").read_bytes()
    return os.uname(), boot, re.findall(rb"(?m)^(?:Uid|Seccomp\w*):.*", status)


def visible_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def python_calling(function: Callable[[], None], *arguments: object) -> list[str]:
    """A command for a Python that has our modules, and then the caller's search path.

    A user's stress.py may come first on that path, and the script's folder is left out of it,
    as its random.py is not ours to import.
    """
    script = os.path.dirname(os.path.abspath(getattr(sys.modules["__main__"], "__file__", "x")))
    ours = os.path.abspath(os.path.join(__file__, "../../../.."))
    path = [each for each in sys.path if each == ours or os.path.abspath(each) != script]
    code = (
        f"import sys; sys.path[0] = {ours!a}; import stress; "
        f"sys.path[:] = {path!a}; from {function.__module__} import {function.__name__} as f; f()"
    )
    return [sys.executable, "-c", code, *map(str, arguments)]


def with_newlines(output: bytes) -> bytes:
    """What a program would have printed on a judge."""
    return output.replace(b"\r\n", b"\n") if IS_WINDOWS else output


def is_executable(path: Path) -> bool:
    return path.suffix.lower() == ".exe" if IS_WINDOWS else os.access(path, os.X_OK)
