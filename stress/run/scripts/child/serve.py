"""Run one script on batch after batch of cases.

A batch arrives on a pipe. Each result is appended to the journal, a file in memory, and one byte
on another pipe says that the batch is over. So the parent wakes once a batch, yet loses nothing
when a case kills this process: the case after the journal's last is the one that did.

The script's standard streams are files in memory too, on descriptors 0, 1 and 2, so that every way
of reading and writing them works. The kernel enforces the limits, by ending the process.
"""

from __future__ import annotations

import atexit
import marshal
import os
import resource
import signal
import sys

from ...hosts.linux import anonymous_file
from .script import Script
from .streams import Streams, take

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MARSHAL_VERSION = 2  # CPython and PyPy agree on this one.
JOURNAL_BYTES = 8 << 20  # A batch ends early beyond this, and the parent sends the rest again.
STACK_BYTES = 120 << 20  # The kernel keeps 128 MB free below the stack of a running process.


class Server:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.streams = Streams()
        self.notes = anonymous_file()
        self.seed: Callable[[int], None] = lambda seed: None
        self.recorder = None
        if settings["records"]:
            from .recorder import Recorder

            self.recorder = Recorder()
        if settings["seeds"]:
            from .seeding import Seeder

            self.seed = Seeder().start
        self.script = Script(settings["copy"], settings["script"], settings["arguments"])

    def rerun(self, case: tuple[Any, ...], seconds: float) -> tuple[Any, ...]:
        self.streams.reset(case[0])
        exit_code = self._start(case, seconds)
        self.script.clean_up()
        return self._result(exit_code, self.recorder and self.recorder.notes())

    def fork(self, case: tuple[Any, ...], seconds: float) -> tuple[Any, ...]:
        """The script never runs in this process, so each child is as good as a fresh one."""
        self.streams.reset(case[0])
        self.streams.empty_stdout()
        child = os.fork()
        if child == 0:
            atexit.register(self._leave_notes)
            sys.exit(self._start(case, seconds))  # By the interpreter's own, unabridged way out.
        exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        notes = take(self.notes, sys.maxsize)
        return self._result(exit_code, marshal.loads(notes) if notes else None)

    def _start(self, case: tuple[Any, ...], seconds: float) -> int:
        _, seed, plan = case
        signal.setitimer(signal.ITIMER_PROF, seconds)
        self.seed(seed)
        if self.recorder:
            self.recorder.start(plan)
        return self.script.run([] if seed is None else [str(seed)])

    def _leave_notes(self) -> None:
        if self.recorder:
            os.pwrite(self.notes, marshal.dumps(self.recorder.notes()), 0)

    def _result(self, exit_code: int, notes: object) -> tuple[Any, ...]:
        if exit_code:
            self.streams.empty_stdout()
            return exit_code, b"", self.streams.stderr(), None
        return exit_code, self.streams.stdout(), self.streams.stderr(), notes


def limit(kind: int, most: int) -> None:
    hard = resource.getrlimit(kind)[1]
    resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


def serve() -> None:
    requests, replies, journal = descriptors = [int(number) for number in sys.argv[1:]]
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
    messages = os.fdopen(requests, "rb", closefd=False)

    def receive() -> Any:
        return marshal.loads(messages.read(int.from_bytes(messages.read(8), "little")))

    settings = receive()
    limit(resource.RLIMIT_CORE, 0)
    limit(resource.RLIMIT_STACK, STACK_BYTES)
    limit(resource.RLIMIT_DATA, settings["memory_bytes"])
    limit(resource.RLIMIT_FSIZE, settings["output_bytes"] + 2 * JOURNAL_BYTES)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    server = Server(settings)
    run = server.fork if settings["forks"] else server.rerun
    while messages.peek(1):
        cases, seconds = receive()
        written = 0
        for case in cases:
            result = run(case, seconds)
            entry = marshal.dumps(result, MARSHAL_VERSION)
            written += os.write(journal, len(entry).to_bytes(8, "little") + entry)
            if server.script.left_threads:
                os._exit(0)
            if result[0] or written > JOURNAL_BYTES:
                break
        signal.setitimer(signal.ITIMER_PROF, 0)
        os.write(replies, b".")
