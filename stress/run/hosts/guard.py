"""Starts one server, confines it, and leaves nothing of it behind, however the toolkit ends.

The guard is not confined, so it takes no variable of the program's. It reads those, and the paths
that the program may reach, from a file.
"""

from __future__ import annotations

import marshal
import os
import resource
import select
import sys

from . import cold, linux, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _socket import socket

    from .supervisor import Supervisor

#: The owner's forks hold the stop pipe too, so its death is also looked for this often.
PATIENCE_MILLISECONDS = 100
#: The kernel's cap counts all of the user's threads, and only backs up the Watch.
SPARE_TASKS = 4096


def main() -> None:
    owner, stop_pipe, log, stack, data = map(int, sys.argv[1:6])
    scratch, folder, mode, *command = sys.argv[6:]
    variables, access, filters = marshal.loads(protocol.read_from(log, 0))
    protocol.empty(log)
    control = linux.ProcessControl()
    control.adopt_orphans()
    os.mkdir(scratch, 0o700)
    os.mkdir(variables["TMPDIR"])
    ends = None
    if filters:
        import _socket

        from . import landlock, supervisor  # noqa: F401  # Once, for both sides of the fork.

        ends = _socket.socketpair()
    server = os.fork()
    if not server:
        os.close(stop_pipe)
        os.close(log)
        os.setpgid(0, 0)
        os.chdir(folder)
        _set_limits(stack, data)
        if ends:
            ends[0].close()
            _confine(access, filters, ends[1])
        elif access and protocol.ENCLOSED not in os.environ:  # macOS nests no sandboxes.
            from . import seatbelt

            seatbelt.restrict(*access)
        control.die_with_parent()
        os.environ.clear()
        os.environ.update(variables)
        if mode == "cold":
            cold.serve(command, control)
        cold.become(command)
    for channel in variables[protocol.CHANNELS].split():
        os.close(int(channel))
    if ends:
        ends[1].close()
    _serve_until_the_end(owner, stop_pipe, ends and _supervisor(ends[0], log, access))
    _kill_descendants(server)
    _remove(scratch)
    os._exit(0)


def _set_limits(stack: int, data: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for kind, wanted in (("RLIMIT_STACK", stack), ("RLIMIT_DATA", data)):
        if wanted:
            linux.set_limit(kind, wanted)


def _confine(access: list[list[str]], filters: tuple[bytes, bytes], to_guard: socket) -> None:
    import _socket

    from . import landlock, seccomp

    readable, listable, writable = access
    step = "Landlock"
    try:
        version = min(landlock.version(), int(os.environ.get(protocol.LANDLOCK_VERSION, 99)))
        linux.set_limit("RLIMIT_NPROC", linux.task_count() + SPARE_TASKS)
        landlock.restrict(readable, listable, writable, version)
        if protocol.ENCLOSED in os.environ:  # The kernel allows only one supervisor.
            to_guard.close()
            return
        step = "seccomp"
        seccomp.drop_capabilities()
        listener = seccomp.install(filters[version >= landlock.SIGNALS_VERSION])
    except OSError as error:
        os.write(2, f"{step}: {error.strerror}".encode())
        os._exit(1)
    attached = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, listener.to_bytes(4, sys.byteorder)
    to_guard.sendmsg([b"!"], [attached])
    to_guard.close()
    os.close(listener)


def _supervisor(from_server: socket, log: int, access: list[list[str]]) -> Supervisor | None:
    """None if the server has sent nothing to supervise."""
    from .supervisor import Supervisor

    attached = from_server.recvmsg(1, 64)[1]
    listener = attached and int.from_bytes(attached[0][2], sys.byteorder)
    return Supervisor(listener, log, *access) if listener else None


def _serve_until_the_end(owner: int, stop_pipe: int, supervisor: Supervisor | None) -> None:
    waiting = select.poll()
    for descriptor in (stop_pipe, supervisor.listener) if supervisor else (stop_pipe,):
        waiting.register(descriptor, select.POLLIN)
    while os.getppid() == owner:
        for descriptor, events in waiting.poll(PATIENCE_MILLISECONDS):
            if descriptor == stop_pipe:
                return
            if supervisor and events & select.POLLIN:
                supervisor.answer_one()
            else:
                waiting.unregister(descriptor)


def _kill_descendants(server: int) -> None:
    """Orphans become our children, so none is left once there is no child to wait for."""
    linux.kill_all([server, -server])
    try:
        while True:
            # Never a blocking wait: a scan can miss a process that is changing parents.
            select.select([], [], [], 0.001)
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            linux.kill_all(linux.descendants(os.getpid()))
    except ChildProcessError:
        return


def _remove(scratch: str) -> None:
    try:
        os.rmdir(os.environ["TMPDIR"])
        os.rmdir(scratch)
    except OSError:
        import shutil

        shutil.rmtree(scratch, ignore_errors=True)
