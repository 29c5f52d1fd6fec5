"""Start a server below a guard, with the files and pipes that hosts/protocol.py describes."""

import ctypes
import fcntl
import functools
import marshal
import os
import select
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterable, Sequence
from contextlib import suppress

from stress.run.hosts import protocol, seccomp
from stress.run.languages import Words
from stress.run.launch import Launch, host_command
from stress.run.modes import FRESH
from stress.run.platform import system
from stress.run.platform.posix.pipes import Pipes
from stress.run.platform.processes import kill_marked

_CLOEXEC = 1
_GUARDS_VARIABLES = (*system.SYSTEM_VARIABLES, protocol.LANDLOCK_VERSION, protocol.ENCLOSED)
_MOST_LOG_BYTES = 1 << 20


def start(launch: Launch, passed: Sequence[int]) -> "GuardedProcess":
    return GuardedProcess(launch, passed)


class GuardedProcess:
    def __init__(self, launch: Launch, passed: Sequence[int]) -> None:
        # A program may remove its working folder, so that lies within the one that it is given.
        self.given = given = os.path.join(tempfile.gettempdir(), f"stress-{os.urandom(8).hex()}")
        scratch = os.path.join(given, "work")
        # Only Linux can open a descriptor's file anew, with an offset of its own.
        named = "" if system.IS_LINUX else tempfile.mkdtemp(prefix="stress-")
        self.pipes = pipes = Pipes() if launch.piped else None
        files = [pipes.their_input, pipes.their_output] if pipes else []
        files += [_new_file(named, name) for name in protocol.FILE_NAMES[len(files) :]]
        self.stdin, self.stdout, self.stderr, self.jobs, self.results, blob = files
        os.utime(self.stdin, (0, 0))
        (go, self._go), (self.done, done), (their_stop, stop) = os.pipe(), os.pipe(), os.pipe()
        self._log = log = _new_file(named, "refusals")
        ours = (stop, self._go, self.done, log, *files[:-1])
        channels = (go, done, self.jobs, self.results, blob)
        variables = {"TMPDIR": scratch, protocol.CHANNELS: " ".join(map(str, channels))}
        variables |= {protocol.FILES: named} if named else {}
        access = launch.access and launch.access.writing(given, launch.folder, named)
        environment = {"HOME": scratch, **launch.environment, **variables}
        rules = _filters(launch.names_refusals) if access and system.IS_LINUX else None
        inherited = {name: os.environ[name] for name in _GUARDS_VARIABLES if name in os.environ}
        try:
            os.write(log, marshal.dumps((environment, access and tuple(access), rules)))
            fcntl.fcntl(log, fcntl.F_SETFL, os.O_APPEND)
            guard = subprocess.Popen(
                _guard_command(launch, their_stop, log, scratch),
                stdin=self.stdin,
                stdout=self.stdout,
                stderr=self.stderr,
                env={"TMPDIR": scratch, "LC_ALL": system.LOCALE, **inherited},
                pass_fds=(*channels, their_stop, log, *passed),
                start_new_session=True,
            )
        except BaseException:
            _close_all(ours)
            if pipes:
                pipes.close(is_owner=True)
            raise
        finally:
            _close_all((go, done, their_stop, blob))
        self.pid, self.scratch = guard.pid, scratch
        self.close = weakref.finalize(self, _stop, os.getpid(), guard, scratch, named, ours, pipes)

    def start_batch(self) -> None:
        os.write(self._go, b"!")

    def has_answered(self, seconds: float) -> bool:
        waiting = select.poll()
        waiting.register(self.done, select.POLLIN)
        return bool(waiting.poll(seconds * 1000))

    def is_ready(self) -> bool:
        """Takes its answer. False if that was its death."""
        return bool(os.read(self.done, 1))

    def take_refusals(self) -> Words:
        """What the sandbox has refused since the last call, as hosts/supervisor.py words it."""
        if not (size := os.fstat(self._log).st_size):
            return ()
        log = protocol.read_at(self._log, min(size, _MOST_LOG_BYTES), 0)
        protocol.empty(self._log)
        return tuple(dict.fromkeys(protocol.split_arguments(log)))

    def input_was_read(self) -> bool:
        """By any case so far, and in any way: mapping the file moves no offset."""
        return bool(os.fstat(self.stdin).st_atime_ns or os.lseek(self.stdin, 0, os.SEEK_CUR))


@functools.cache
def _filters(names_refusals: bool) -> tuple[bytes, bytes]:
    """For a Landlock that lets signals out, and for one that does not. The guard picks."""
    unwatched = () if names_refusals else seccomp.WATCHED
    return seccomp.compiled(unwatched), seccomp.compiled((*unwatched, "signal"))


def _guard_command(launch: Launch, stop_pipe: int, log: int, scratch: str) -> Words:
    numbers = map(str, (os.getpid(), stop_pipe, log, launch.stack, launch.data))
    places = (
        os.path.dirname(scratch),
        str(launch.folder or scratch),
        "cold" if launch.mode == FRESH else "exec",
    )
    return (sys.executable, "-I", "-S", *host_command("guard"), *numbers, *places, *launch.command)


def _new_file(folder: str, name: str) -> int:
    if folder:
        return os.open(os.path.join(folder, name), os.O_RDWR | os.O_CREAT)
    # Python's own os.memfd_create is missing from the builds of conda-forge and uv.
    if (descriptor := ctypes.CDLL(None, use_errno=True).memfd_create(b"stress", _CLOEXEC)) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return int(descriptor)


def _stop(
    owner: int,
    guard: "subprocess.Popen[bytes]",
    scratch: str,
    named: str,
    ours: Sequence[int],
    pipes: Pipes | None,
) -> None:
    """A forked copy of the owner only lets go of the descriptors."""
    if os.getpid() == owner:
        with suppress(BrokenPipeError):
            os.write(ours[0], b"!")
        if guard.wait():
            kill_marked("TMPDIR", scratch)
            shutil.rmtree(os.path.dirname(scratch), ignore_errors=True)
        if named:
            shutil.rmtree(named, ignore_errors=True)
    _close_all(ours)
    if pipes:
        pipes.close(os.getpid() == owner)


def _close_all(descriptors: Iterable[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)
