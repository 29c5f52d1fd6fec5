"""The Linux-only calls of the hosts. Elsewhere each does what the system allows, or nothing."""

from __future__ import annotations

import os
import sys

if sys.platform != "win32":
    import resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ctypes import CDLL

IS_LINUX = sys.platform == "linux"
SIGKILL = 9

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_PR_SET_NO_NEW_PRIVS = 38
_library: list[CDLL] = []


def _c_library() -> CDLL:
    import ctypes

    if not _library:
        _library.append(ctypes.CDLL(None, use_errno=True))
    return _library[0]


class ProcessControl:
    """Made once, as loading ctypes is slow."""

    def __init__(self) -> None:
        self._prctl = None
        if IS_LINUX:
            try:
                self._prctl = _c_library().prctl
            except ImportError:
                return

    def adopt_orphans(self) -> None:
        """Descendants stay ours even after `setsid`, or the death of their parent."""
        if self._prctl:
            self._prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def die_with_parent(self) -> None:
        if self._prctl:
            self._prctl(_PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0)


def system_call(number: int, *arguments: int | bytes) -> int:
    import ctypes

    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    if (result := int(_c_library().syscall(ctypes.c_long(number), *words))) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def forbid_new_privileges() -> None:
    import ctypes

    _c_library().prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def task_count() -> int:
    """Of all users' processes and threads."""
    with open("/proc/loadavg", "rb", buffering=0) as file:
        return int(file.read().split()[3].partition(b"/")[2])


def set_limit(name: str, wanted: int) -> None:
    if sys.platform == "win32":
        return
    kind = getattr(resource, name)
    hard = resource.getrlimit(kind)[1]
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(kind, (allowed, hard))
    except (ValueError, OSError):  # macOS refuses those on the stack and the data.
        return


def own_peak_kilobytes() -> int:
    if sys.platform == "win32":
        return 0
    return kilobytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def kilobytes(maxrss: int) -> int:
    return maxrss // 1024 if sys.platform == "darwin" else maxrss


def descendants(ancestor: int) -> list[int]:
    children: dict[int, list[int]] = {}
    for name in filter(str.isdigit, os.listdir("/proc") if IS_LINUX else ()):
        try:
            with open(f"/proc/{name}/stat", "rb", buffering=0) as file:
                parent = int(file.read().rpartition(b")")[2].split()[1])
        except (OSError, IndexError):
            continue
        children.setdefault(parent, []).append(int(name))
    found = children.pop(ancestor, [])
    for pid in found:
        found.extend(children.pop(pid, []))
    return found


def kill_all(pids: list[int]) -> None:
    for pid in pids:
        try:
            os.kill(pid, SIGKILL)
        except (ProcessLookupError, PermissionError):
            continue
