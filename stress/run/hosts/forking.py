"""The server loop for anything that forks from Python: cold runs, and warm Python with no C.

After a fork, each page that the parent writes must be copied, so the loop does little.
"""

from __future__ import annotations

import os
import resource

from . import linux, protocol


class ForkServer:
    def __init__(self, kinship: linux.Kinship) -> None:
        self._channels = [int(word) for word in os.environ.pop(protocol.CHANNELS).split()]
        self._kinship = kinship
        kinship.adopt_orphans()

    def serve(self) -> None:
        """Returns once for each case, in a new process that is ready to run it."""
        go, done, _, _ = self._channels
        while os.write(done, b"!") and os.read(go, 1):
            if self._run_batch():
                return
        os._exit(0)

    def fork(self) -> int:
        return os.fork()

    def _run_batch(self) -> bool:
        """True in a case's process."""
        _, _, jobs, board = self._channels
        header = os.pread(jobs, protocol.BATCH.size, 0)
        count, stop_at_failure, seconds, output_limit, file_limit = protocol.BATCH.unpack(header)
        job_at, board_at = protocol.BATCH.size, protocol.BOARD.size
        for index in range(count):
            job_at = _load_input(jobs, job_at)
            pid = self.fork()
            if not pid:
                self._enter_case(seconds, file_limit)
                return True
            os.pwrite(board, protocol.RUNNING.pack(index, pid), 0)
            record, failed, dirty = _await_record(pid, output_limit)
            protocol.write_at(board, record, board_at)
            board_at += len(record)
            if dirty or (failed and stop_at_failure) or board_at > protocol.BOARD_BYTES:
                break
        return False

    def _enter_case(self, seconds: int, file_limit: int) -> None:
        self._kinship.die_with_parent()
        for channel in self._channels:
            os.close(channel)
        for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_FSIZE, file_limit)):
            try:
                resource.setrlimit(kind, (most, most + 1))
            except ValueError:  # The user's own limit is lower still.
                continue


def _load_input(jobs: int, at: int) -> int:
    size: int = protocol.NUMBER.unpack(os.pread(jobs, protocol.NUMBER.size, at))[0]
    at += protocol.NUMBER.size
    for stream in (0, 1, 2):
        os.ftruncate(stream, 0)
        os.lseek(stream, 0, os.SEEK_SET)
    protocol.write_at(0, protocol.read_at(jobs, size, at), 0)
    return at + size


def _await_record(pid: int, output_limit: int) -> tuple[bytes, bool, bool]:
    _, status, used = os.wait4(pid, 0)
    code = os.waitstatus_to_exitcode(status)
    out_size, err_size = os.lseek(1, 0, os.SEEK_END), os.lseek(2, 0, os.SEEK_END)
    out = protocol.read_at(1, protocol.FLOOD_KEPT if out_size > output_limit else out_size, 0)
    err_kept = min(err_size, protocol.STDERR_KEPT)
    err = protocol.read_at(2, err_kept, err_size - err_kept)
    dirty = _is_dirty()
    micros = int((used.ru_utime + used.ru_stime) * 1e6)
    figures = (code, micros, linux.kilobytes(used.ru_maxrss), out_size, err_size)
    return protocol.RECORD.pack(*figures, len(out), len(err), dirty) + out + err, code != 0, dirty


def _is_dirty() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        try:
            return bool(os.listdir(os.getcwd()))
        except OSError:
            return True
    return True
