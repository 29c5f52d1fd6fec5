"""The files in memory behind a script's descriptors 0, 1 and 2."""

from __future__ import annotations

import os

from ...hosts.linux import anonymous_file

STDERR_BYTES = 8192
KEPT_BYTES = 1 << 16


class Streams:
    def __init__(self) -> None:
        # The parent holds the last one too, and reads it if this process dies.
        self.files = [anonymous_file(), anonymous_file(), os.dup(2)]
        self.input_bytes = self.output_bytes = 0

    def reset(self, input: bytes) -> None:
        """A script may have closed any of the three: `open(0)` does, once it is collected."""
        stdin, stdout, stderr = self.files
        if len(input) < self.input_bytes:
            os.ftruncate(stdin, len(input))
        self.input_bytes = len(input)
        if input:
            os.pwrite(stdin, input, 0)
            os.lseek(stdin, 0, os.SEEK_SET)
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)

    def stdout(self) -> bytes:
        """What is new. Emptying the file after every case would cost a tenth of the speed."""
        start, self.output_bytes = self.output_bytes, os.lseek(self.files[1], 0, os.SEEK_END)
        output = os.pread(self.files[1], max(0, self.output_bytes - start), start)
        if self.output_bytes > KEPT_BYTES:
            self.empty_stdout()
        return output

    def empty_stdout(self) -> None:
        take(self.files[1], 0)
        self.output_bytes = 0

    def stderr(self) -> bytes:
        return take(self.files[2], STDERR_BYTES)


def take(file: int, most: int) -> bytes:
    """Empty the file, and return the last `most` bytes that it held."""
    size = os.lseek(file, 0, os.SEEK_END)
    if not size:
        return b""
    content = os.pread(file, min(size, most), max(0, size - most))
    os.ftruncate(file, 0)
    os.lseek(file, 0, os.SEEK_SET)
    return content
