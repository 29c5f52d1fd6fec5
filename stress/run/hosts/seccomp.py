"""A filter for the system calls that Landlock does not cover, or covers only in new kernels.

The filter refuses a few calls itself. It holds others until the guard's supervisor has answered.
"""

from __future__ import annotations

import errno
import os
import struct

from .linux import system_call

#: By machine: its column in the tables, its name in a filter, and its seccomp and capset.
_MACHINES = {"x86_64": (0, 0xC000003E, 317, 126), "aarch64": (1, 0xC00000B7, 277, 91)}
NONE = -1
#: The calls that the supervisor answers: the number on each machine, what the call does, and which
#: arguments hold the descriptor and the path that name its file.
_SUPERVISED = {
    "socket": (41, 198, "socket", NONE, NONE),
    "socketpair": (53, 199, "socket", NONE, NONE),
    "connect": (42, 203, "connect", NONE, NONE),
    "kill": (62, 129, "signal", NONE, NONE),
    "tkill": (200, 130, "signal", NONE, NONE),
    "tgkill": (234, 131, "signal", NONE, NONE),
    "rt_sigqueueinfo": (129, 138, "signal", NONE, NONE),
    "rt_tgsigqueueinfo": (297, 240, "signal", NONE, NONE),
    "chmod": (90, NONE, "chmod", NONE, 0),
    "fchmod": (91, 52, "chmod", 0, NONE),
    "fchmodat": (268, 53, "chmod", 0, 1),
    "truncate": (76, 45, "truncate", NONE, 0),
    "utimensat": (280, 88, "touch", 0, 1),
    "open": (2, NONE, "open", NONE, 0),
    "openat": (257, 56, "open", 0, 1),
    "execve": (59, 221, "read", NONE, 0),
    "creat": (85, NONE, "write", NONE, 0),
    "mkdir": (83, NONE, "make", NONE, 0),
    "mkdirat": (258, 34, "make", 0, 1),
    "unlink": (87, NONE, "remove", NONE, 0),
    "rmdir": (84, NONE, "remove", NONE, 0),
    "unlinkat": (263, 35, "remove", 0, 1),
    "rename": (82, NONE, "write", NONE, 1),
    "renameat": (264, 38, "write", 2, 3),
    "renameat2": (316, 276, "write", 2, 3),
    "symlink": (88, NONE, "link", NONE, 1),
    "symlinkat": (266, 36, "link", 1, 2),
}
#: Landlock decides these. The supervisor only looks on, to name what was refused.
WATCHED = ("open", "read", "write", "make", "remove", "link")
#: Changes to a file's owner and attributes, and the old calls that set its times. They do nothing.
_IGNORED = (
    (92, 93, 94, 260, 188, 189, 190, 197, 198, 199, 132, 235, 261),
    (54, 55, 5, 6, 7, 14, 15, 16),
)
#: System V's shared memory, queues and semaphores, POSIX queues, and the user's keys.
_ABSENT = (
    (29, 30, 31, 64, 65, 66, 220, 68, 69, 70, 71, 240, 241, 248, 249, 250),
    (*range(186, 197), 180, 181, 217, 218, 219),
)
#: Newer ways to do what is filtered: pidfd_send_signal, io_uring, openat2, fchmodat2, attributes.
_ABSENT_EVERYWHERE = (424, 425, 437, 452, 463, 466, 469)

_STEP = struct.Struct("HBBI")
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _ASK, _FAIL = 0x7FFF0000, 0x7FC00000, 0x50000
_NUMBER_AT, _MACHINE_AT, _ARGUMENTS_AT, _FIRST_X32_CALL = 0, 4, 16, 1 << 30
_SET_FILTER, _NEW_LISTENER, _KEEP_SPECULATION = 1, 8, 4
_CAPABILITIES_VERSION, _IGNORE_FILE_MODES = 0x20080522, 2


def _machine() -> tuple[int, int, int, int]:
    if (name := os.uname().machine) not in _MACHINES:
        raise OSError(errno.ENOSYS, f"the system calls of {name} are not known")
    return _MACHINES[name]


def supervised_calls() -> dict[tuple[int, int], tuple[str, int, int]]:
    column, machine, *_ = _machine()
    rows = _SUPERVISED.values()
    return {(machine, row[1] if column else row[0]): row[2:] for row in rows if row[column] != NONE}


def compiled(unsupervised: tuple[str, ...]) -> bytes:
    """The filter, which lets these kinds of call through."""
    column, machine, *_ = _machine()
    # A step is an operation, the steps to skip if its test holds and if not, and a value.
    steps = [(_LOAD, 0, 0, _MACHINE_AT), (_IF_EQUAL, 1, 0, machine), (_RETURN, 0, 0, _ASK)]
    steps += [(_LOAD, 0, 0, _NUMBER_AT), (_IF_AT_LEAST, 0, 1, _FIRST_X32_CALL), steps[-1]]
    cases = {number: [(_RETURN, 0, 0, _FAIL)] for number in _IGNORED[column]}
    for number in (*_ABSENT[column], *_ABSENT_EVERYWHERE):
        cases[number] = [(_RETURN, 0, 0, _FAIL | errno.ENOSYS)]
    for (_, number), (kind, _, path) in supervised_calls().items():
        check = _refuse_truncating_a_file_that_is_read(path + 1) if kind == "open" else []
        if check or kind not in unsupervised:
            cases[number] = [*check, (_RETURN, 0, 0, _ALLOW if kind in unsupervised else _ASK)]
    for number, case in cases.items():
        steps += [(_IF_EQUAL, 0, len(case), number), *case]
    steps.append((_RETURN, 0, 0, _ALLOW))
    return b"".join(_STEP.pack(*step) for step in steps)


def install(code: bytes) -> int:
    """Filter this process and all that it starts. Returns the descriptor for the supervisor."""
    from ctypes import addressof, create_string_buffer

    held = create_string_buffer(code)
    program = struct.pack("HP", len(code) // _STEP.size, addressof(held))
    # Before Linux 5.16 a filter would also slow the program down, against Spectre.
    return system_call(_machine()[2], _SET_FILTER, _NEW_LISTENER | _KEEP_SPECULATION, program)


def drop_capabilities() -> None:
    """Root keeps only its way past files' modes, as the user's files may have another owner."""
    kept = _IGNORE_FILE_MODES if os.geteuid() == 0 else 0
    header = struct.pack("Ii", _CAPABILITIES_VERSION, 0)
    try:
        system_call(_machine()[3], header, struct.pack("6I", kept, kept, 0, 0, 0, 0))
    except PermissionError:  # In a container, root may lack that one too.
        system_call(_machine()[3], header, bytes(24))


def _refuse_truncating_a_file_that_is_read(flags: int) -> list[tuple[int, int, int, int]]:
    """Landlock before version 3 takes O_TRUNC without a mode for writing as a plain read."""
    return [
        (_LOAD, 0, 0, _ARGUMENTS_AT + 8 * flags),
        (_AND, 0, 0, os.O_TRUNC | os.O_ACCMODE),
        (_IF_EQUAL, 1, 0, os.O_TRUNC),
        (_IF_EQUAL, 0, 1, os.O_TRUNC | os.O_ACCMODE),
        (_RETURN, 0, 0, _FAIL | errno.EACCES),
    ]
