"""Servers with the files that hosts/protocol.py describes. The cold one is a thread of ours."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import weakref
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from stress.run.hosts import files, protocol
from stress.run.launch import Launch
from stress.run.modes import FRESH
from stress.run.platform import system
from stress.run.platform.windows import integrity
from stress.run.platform.windows.jobs import Job
from stress.run.platform.windows.pipes import READABLE, End, Pipes, ready, waiting_bytes

#: The signal that each way of dying would be on a judge.
_SIGNALS = {
    system.KILLED_STATUS: system.SIGKILL,
    0xC0000005: signal.SIGSEGV,  # An access violation.
    0xC00000FD: signal.SIGSEGV,  # A stack overflow.
    0xC0000094: signal.SIGFPE,  # Division by zero.
    0xC0000095: signal.SIGFPE,  # An overflow in a division.
    0xC000001D: signal.SIGILL,
    0xC0000374: signal.SIGABRT,  # A damaged heap.
    0xC0000409: signal.SIGABRT,
}


def start(launch: Launch, passed: object) -> "ColdServer | WarmServer":
    return ColdServer(launch) if launch.mode == FRESH else WarmServer(launch)


class _Files:
    """Each user opens its own, since a read or a write here moves the offset."""

    def __init__(self, folder: str, cleanup: ExitStack) -> None:
        opened = [protocol.open_named(folder, name) for name in protocol.FILE_NAMES]
        self.stdin, self.stdout, self.stderr, self.jobs, self.results, self.blob = opened
        for descriptor in opened:
            cleanup.callback(os.close, descriptor)


class _Server(_Files):
    pid = 0
    done: End

    def __init__(self, launch: Launch) -> None:
        self._cleanup = cleanup = ExitStack()
        self.close = weakref.finalize(self, cleanup.close)
        self._launch, self._folder = launch, tempfile.mkdtemp(prefix="stress-")
        cleanup.callback(shutil.rmtree, self._folder, ignore_errors=True)
        if launch.access:
            for path in launch.access.writing(self._folder, launch.folder).writable:
                integrity.lower_path(path)
        super().__init__(self._folder, cleanup)
        self.given = self.scratch = Path(self._folder, "work")
        self.scratch.mkdir()
        self.pipes = Pipes() if launch.piped else None

    def has_answered(self, seconds: float) -> bool:
        return bool(ready({self.done: READABLE}, seconds))

    def take_refusals(self) -> tuple[str, ...]:
        return ()

    def _job(self, arguments: list[str], **streams: Any) -> Job:
        launch = self._launch
        places = dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "TMP"), str(self.scratch))
        variables = {**places, **launch.environment, protocol.FILES: self._folder}
        command, folder = [*launch.command, *arguments], launch.folder or self.scratch
        return Job(command, launch.data, bool(launch.access), cwd=folder, env=variables, **streams)


class WarmServer(_Server):
    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        theirs = _Files(self._folder, self._cleanup)
        job = self._job(
            [], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=theirs.stderr, bufsize=0
        )
        assert job.process.stdin and job.process.stdout
        self._go = self._cleanup.enter_context(job.process.stdin)
        self._done = done = self._cleanup.enter_context(job.process.stdout)
        self._cleanup.callback(job.kill)
        self.done = lambda: waiting_bytes(done.fileno()) != 0

    def start_batch(self) -> None:
        try:
            self._go.write(b"!")
        except OSError:
            raise BrokenPipeError from None

    def is_ready(self) -> bool:
        """Takes its answer. False if that was its death."""
        return bool(self._done.read(1))

    def input_was_read(self) -> bool:
        return True


class ColdServer(_Server):
    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        if self.pipes:
            self._cleanup.callback(self.pipes.close)
        self._own = _Files(self._folder, self._cleanup)
        self._answer, self._is_alive = threading.Event(), True
        self._answer.set()
        self.done = self._answer.is_set
        # A file that is served is opened by name, which moves no offset of ours.
        self._input_was_read = files.INPUT in launch.environment
        self._running = _Running()
        self._cleanup.callback(self._running.end)

    def start_batch(self) -> None:
        self._running.thread = threading.Thread(target=self._serve, daemon=True)
        self._running.thread.start()

    def has_answered(self, seconds: float) -> bool:
        return self._answer.wait(seconds)

    def is_ready(self) -> bool:
        self._answer.clear()
        return self._is_alive

    def input_was_read(self) -> bool:
        return self._input_was_read

    def _serve(self) -> None:
        self._is_alive = False
        try:
            self._run_batch()
            self._is_alive = True
        except OSError as error:
            reason = f"{self._launch.command[0]}: {error.strerror}"
            protocol.replace_content(self._own.stderr, reason.encode())
        finally:
            self._answer.set()

    def _run_batch(self) -> None:
        own, results_at = self._own, protocol.STATUS.size
        batch = protocol.read_from(own.jobs, 0)
        _, stop_at_failure, _, output_limit, _ = protocol.BATCH.unpack_from(batch)
        for index, (text, arguments, blob) in enumerate(protocol.jobs_in(batch)):
            protocol.replace_content(own.stdin, text)
            protocol.replace_content(own.blob, blob)
            os.lseek(own.stdin, 0, os.SEEK_SET)
            protocol.empty(own.stdout)
            protocol.empty(own.stderr)
            code, usage = self._run_case(index, arguments)
            self._input_was_read |= bool(os.lseek(own.stdin, 0, os.SEEK_CUR))
            dirty = not self.scratch.is_dir() or any(self.scratch.iterdir())
            added = protocol.read_from(own.blob, len(blob)) if blob else b""
            streams = None if self.pipes else own.stdout, own.stderr
            record = protocol.record(code, *usage, *streams, output_limit, added, dirty)
            protocol.write_at(own.results, record, results_at)
            results_at += len(record)
            is_full = results_at > protocol.RESULTS_BYTES
            if dirty or (code and stop_at_failure) or is_full or self._running.is_over:
                return

    def _run_case(self, index: int, arguments: list[str]) -> tuple[int, tuple[int, int]]:
        own, pipes = self._own, self.pipes
        ends = (pipes.their_input, pipes.their_output) if pipes else (own.stdin, own.stdout)
        try:
            job = self._job(arguments, stdin=ends[0], stdout=ends[1], stderr=own.stderr)
        finally:
            for end in ends if pipes else ():
                os.close(end)
        self._running.job = job
        protocol.write_at(own.results, protocol.RUNNING.pack(index, job.process.pid), 0)
        status, usage = job.process.wait(), job.usage()
        job.kill()
        return -_SIGNALS[status] if status in _SIGNALS else status, usage


class _Running:
    """Apart from its server, which could otherwise never be collected."""

    job: Job | None = None
    thread: threading.Thread | None = None
    is_over = False

    def end(self) -> None:
        self.is_over = True
        while self.thread and self.thread.is_alive() and self.thread != threading.current_thread():
            if self.job:
                self.job.kill()
            self.thread.join(0.01)
