"""The sandbox of macOS, through the call that `sandbox-exec` makes."""

from __future__ import annotations

import errno

#: Where users keep their files. The rest is the system's.
_PRIVATE = ("/Users", "/Volumes", "/private/tmp", "/private/var/folders", "/private/var/root")


def profile(readable: list[str], listable: list[str], writable: list[str]) -> str:
    """The last rule that matches decides."""
    return f"""(version 1) (allow default)
        (deny network* file-write* signal appleevent-send lsopen job-creation)
        (allow signal (target same-sandbox))
        (deny file-read-data {_each("subpath", list(_PRIVATE))})
        (allow file-read-data {_each("subpath", readable + writable)} {_each("literal", listable)})
        (allow file-write* network* {_each("subpath", [*writable, "/dev/fd"])})
        (allow file-read-data file-write* (regex #"/xcrun_db[^/]*$"))
        (deny file-write-create (vnode-type SYMLINK))"""


def restrict(readable: list[str], listable: list[str], writable: list[str]) -> None:
    import ctypes

    text, error = profile(readable, listable, writable), ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(text.encode(), ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(errno.EINVAL, (error.value or b"").decode())


def _each(kind: str, paths: list[str]) -> str:
    escaped = (path.replace("\\", "\\\\").replace('"', '\\"') for path in paths)
    return " ".join(f'({kind} "{path}")' for path in escaped)
