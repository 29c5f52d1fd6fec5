"""The guard's answers to the system calls that seccomp.py holds, and its list of refusals.

A program can change a path in its memory after we have read it. So a call whose path matters is
not let through here: the supervisor makes that call itself, or leaves the decision to Landlock.
Only a change of a file's times is checked and then let through.
"""

from __future__ import annotations

import _socket
import errno
import fcntl
import os
import struct

from .seccomp import NONE, WATCHED, supervised_calls

_RECEIVE, _SEND, _ADD_DESCRIPTOR, _SET_FLAGS = 0xC0502100, 0xC0182101, 0x40182103, 0x40082104
_QUESTION, _ANSWER = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
_CURRENT_FOLDER, _PATH_BYTES = -100, 4096


class Supervisor:
    """Each refusal goes to `log` as a verb, a space and a path, and ends with a zero byte."""

    def __init__(
        self, listener: int, log: int, readable: list[str], listable: list[str], writable: list[str]
    ) -> None:
        self.listener, self._log, self._calls = listener, log, supervised_calls()
        self._writable, self._readable = set(writable), {*readable, *writable}
        self._listable = {*self._readable, *listable}
        try:  # noqa: SIM105
            fcntl.ioctl(listener, _SET_FLAGS, 1)  # Answers come sooner on the caller's processor.
        except OSError:
            pass

    def answer_one(self) -> None:
        try:
            question = fcntl.ioctl(self.listener, _RECEIVE, bytes(_QUESTION.size))
            ticket, pid, _, number, machine, _, *arguments = _QUESTION.unpack(question)
            try:
                goes_on, error = self._decide(ticket, pid, (machine, number), arguments), 0
            except (OSError, OverflowError) as failure:
                goes_on, error = False, getattr(failure, "errno", None) or errno.EINVAL
            fcntl.ioctl(self.listener, _SEND, _ANSWER.pack(ticket, 0, -error, goes_on))
        except OSError:  # The caller was killed or interrupted meanwhile.
            return

    def _decide(self, ticket: int, pid: int, call: tuple[int, int], arguments: list[int]) -> bool:
        """True lets the call go on, and False means that it is done. An OSError is its result."""
        if call not in self._calls:
            raise self._refusal("run 32-bit code")
        kind, descriptor_at, path_at = self._calls[call]
        if kind == "socket":
            # A datagram can be sent to any socket, with no call of `connect`.
            if arguments[0] == _socket.AF_UNIX and not arguments[1] & _socket.SOCK_DGRAM:
                return True
            is_internet = arguments[0] in (_socket.AF_INET, _socket.AF_INET6)
            raise self._refusal("use the network" if is_internet else "")
        if kind == "signal":
            target = _as_int(arguments[0])
            if target and not _is_our_descendant(abs(target)):
                raise self._refusal(f"signal process {target}")
            return True
        if kind == "connect":
            address = _memory(pid, arguments[1], min(arguments[2], _PATH_BYTES))
            self._connect(ticket, _as_int(arguments[0]), _located(pid, _text(address[2:])))
            return False
        descriptor = _CURRENT_FOLDER if descriptor_at == NONE else _as_int(arguments[descriptor_at])
        place = 0 if path_at == NONE else arguments[path_at]
        value = arguments[max(descriptor_at, path_at) + 1]
        try:
            name = _text(_memory(pid, place, _PATH_BYTES)) if place else ""
            path = _located(pid, name, descriptor)
            if kind in WATCHED:
                self._look_on(kind, path, value)
        except (OSError, OverflowError):
            if kind not in WATCHED:
                raise
        if kind not in WATCHED:
            self._change(kind, path, value)
        return kind in (*WATCHED, "touch")

    def _look_on(self, kind: str, path: str, flags: int) -> None:
        """Note the call if only the sandbox stands in its way."""
        if kind == "open":
            if flags & os.O_PATH:
                return
            kind = "write" if flags & (os.O_ACCMODE | os.O_CREAT) else "read"
        is_plain = kind == "read" and ".." not in path and not path.startswith("/proc/")
        if is_plain and _is_within(path, self._readable):
            return
        exists = os.access(path, os.F_OK)
        if kind in ("read", "remove") if not exists else kind in ("make", "link"):
            return
        folder, name = os.path.split(path.rstrip("/"))
        is_followed = exists and kind != "remove"
        real = _real(path) if is_followed else os.path.join(_real(folder or "/"), name)
        if kind == "read":
            allowed = self._listable if os.path.isdir(real) else self._readable
            if not _is_within(real, allowed) and os.access(real, os.R_OK):
                self._refusal(f"read {real}")
        elif kind == "link":
            self._refusal(f"make the symbolic link {name}")
        elif not _is_within(real, self._writable):
            self._refusal(f"write {real}")

    def _change(self, kind: str, path: str, value: int) -> None:
        opened = os.open(path, os.O_PATH)
        try:
            own = self._own(opened, "write")
            if kind == "chmod":
                os.chmod(own, value & 0o777)
            elif kind == "truncate":
                os.truncate(own, value)
        finally:
            os.close(opened)

    def _connect(self, ticket: int, descriptor: int, path: str) -> None:
        """`multiprocessing` connects to a socket in the scratch folder."""
        opened, socket = os.open(path, os.O_PATH), _socket.socket(_socket.AF_UNIX)
        try:
            socket.settimeout(1)
            socket.connect(self._own(opened, "connect to"))
            socket.settimeout(None)
            in_its_place = struct.pack("Q4I", ticket, 1, socket.fileno(), descriptor, os.O_CLOEXEC)
            fcntl.ioctl(self.listener, _ADD_DESCRIPTOR, in_its_place)
        finally:
            socket.close()
            os.close(opened)

    def _own(self, opened: int, verb: str) -> str:
        """A name that can only ever mean this file, if the program may write to the file."""
        name = f"/proc/self/fd/{opened}"
        real = os.readlink(name)
        is_own = _is_within(real, self._writable) and not real.startswith("/dev/")
        if not (is_own or real.startswith("/memfd:")):
            raise self._refusal(f"{verb} {real}")
        return name

    def _refusal(self, what: str) -> OSError:
        if what:
            os.write(self._log, os.fsencode(what) + b"\0")
        return OSError(errno.EACCES, what)


def _as_int(argument: int) -> int:
    return (argument + (1 << 31)) % (1 << 32) - (1 << 31)


def _is_our_descendant(pid: int) -> bool:
    os.getpgid(pid)  # Raises what the call would, if the process has gone.
    while pid > 1:
        with open(f"/proc/{pid}/stat", "rb", buffering=0) as file:
            if (pid := int(file.read().rpartition(b")")[2].split()[1])) == os.getpid():
                return True
    return False


def _memory(pid: int, address: int, size: int) -> bytes:
    memory = os.open(f"/proc/{pid}/mem", os.O_RDONLY)
    try:
        return os.pread(memory, size, address)
    finally:
        os.close(memory)


def _text(data: bytes) -> str:
    return os.fsdecode(data.partition(b"\0")[0])


def _located(pid: int, name: str, descriptor: int = _CURRENT_FOLDER) -> str:
    """Our path to what the process means by `name`."""
    if name.startswith("/"):
        return f"/proc/{pid}/{name[11:]}" if name.startswith("/proc/self/") else name
    start = f"/proc/{pid}/cwd" if descriptor == _CURRENT_FOLDER else f"/proc/{pid}/fd/{descriptor}"
    return f"{start}/{name}" if name else start


def _real(path: str) -> str:
    opened = os.open(path, os.O_PATH)
    try:
        return os.readlink(f"/proc/self/fd/{opened}")
    finally:
        os.close(opened)


def _is_within(path: str, roots: set[str]) -> bool:
    while path and path not in roots:
        path = path.rpartition("/")[0]
    return bool(path) or "/" in roots
