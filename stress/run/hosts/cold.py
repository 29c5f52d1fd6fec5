"""The cold server: a fresh process for each case.

A child's peak memory starts from its parent's size, which is why this small process forks it.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would double the start-up time.
import os

from . import linux
from .forking import ForkServer


class _ExecServer(ForkServer):
    """A command that cannot start is our error, not the program's, so it leaves no record."""

    errors = -1

    def fork(self) -> int:
        reading, self.errors = os.pipe()
        pid = os.fork()
        if pid:
            os.close(self.errors)
            if reason := os.read(reading, 4096):
                os.write(2, reason)
                os._exit(1)
        os.close(reading)
        return pid


def serve(command: list[str], control: linux.ProcessControl) -> None:
    server = _ExecServer(control)
    arguments = server.serve()
    become([*command, *arguments], server.errors)


def become(command: list[str], errors: int = 2) -> None:
    # Python ignores these, and the program would inherit that.
    for number in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(number, _signal.SIG_DFL)
    try:
        (os.execv if "/" in command[0] else os.execvp)(command[0], command)
    except OSError as error:
        os.write(errors, os.fsencode(f"{command[0]}: {error.strerror}"))
        os._exit(1)
