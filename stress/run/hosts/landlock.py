"""Linux's Landlock, which limits the files of a process and of all that it starts.

The guard runs without installed packages, to start quickly, so it makes the three calls itself.
"""

from __future__ import annotations

import os
import struct

from .linux import forbid_new_privileges, system_call

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 14
_OF_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
#: Devices, and symbolic links, through which the toolkit might later write somewhere else.
_NEVER_MADE = 1 << 6 | 1 << 11 | 1 << 12
#: From this version on, Landlock keeps signals inside the sandbox.
SIGNALS_VERSION, _SIGNALS = 6, 2


def version() -> int:
    """Raises OSError if the kernel has no Landlock."""
    return system_call(_CREATE_RULESET, 0, 0, 1)


def restrict(readable: list[str], listable: list[str], writable: list[str], version: int) -> None:
    """A folder stands for all that is below it. Paths that do not exist are passed over."""
    # Version 2 added a right to move files between folders, and version 3 one to truncate them.
    known = (1 << 12 + min(version, 3)) - 1
    settings = struct.pack("3Q", known, 0, _SIGNALS if version >= SIGNALS_VERSION else 0)
    ruleset = system_call(_CREATE_RULESET, settings, len(settings), 0)
    for paths, rights in (
        (readable, _EXECUTE | _READ_FILE | _READ_FOLDER),
        (listable, _READ_FOLDER),
        (writable, known & ~_NEVER_MADE),
    ):
        for path in paths:
            try:
                opened = os.open(path, os.O_PATH)
            except OSError:
                continue
            allowed = rights if os.path.isdir(opened) else rights & _OF_FILES
            system_call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, opened), 0)
            os.close(opened)
    forbid_new_privileges()
    system_call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
