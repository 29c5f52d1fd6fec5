"""What passes between the toolkit and a server. fork_server.c and StressHost.java follow it too.

A server's standard streams are three files, which it empties and reuses for every case. The
variable CHANNELS names five more descriptors:

    go       a pipe; one byte means that a batch is waiting in `jobs`
    done     a pipe; one byte means that the server is ready, at the start and after each batch
    jobs     a file: BATCH, then for each case a JOB, its input, its arguments and its blob
    results  a file: STATUS, then for each finished case a RECORD, its two outputs and its blob
    blob     a file that holds the running case's blob

Each argument ends with a zero byte, and they follow those of the server's own command.

A blob is for code of ours inside the program, such as a plan for a generator's draws. No server
looks into it. A case that has one finds the file at the descriptor BLOB, or in a JVM at the path in
the property `stress.blob`. Whatever the case adds to that file is the blob that comes back.

Outside Linux, the variable FILES names a folder that holds the six files as FILE_NAMES. Windows has
no CHANNELS: a warm server starts with `go` and `done` as its standard input and output, and opens
the files. A case finds its blob there too.

For a dialogue, standard input and output are pipes instead, which the server leaves alone. With
the socket that the variable PARTNER names, each case gets new pipes, as partner.h describes.

A server ends a batch early after a dirty case: one that left a file, process or thread behind.
"""

from __future__ import annotations

import os
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

CHANNELS, FILES, PARTNER = "STRESS_CHANNELS", "STRESS_FILES", "STRESS_PARTNER"
#: Set where the toolkit itself is confined, and so has a supervisor already.
ENCLOSED = "STRESS_ENCLOSED"
#: Makes a new kernel act as an old one, for the tests.
LANDLOCK_VERSION = "STRESS_LANDLOCK_VERSION"
FILE_NAMES = ("stdin", "stdout", "stderr", "jobs", "results", "blob")
BLOB = 202

NUMBER = struct.Struct("=q")
#: Cases, whether to stop at a failure, CPU rlimit, output limit, file size rlimit.
BATCH = struct.Struct("=5q")
#: The sizes of the input, the arguments and the blob.
JOB = struct.Struct("=3q")
#: The running case's index and process, then the index of a case that the JVM should give up.
STATUS = struct.Struct("=3q")
RUNNING = struct.Struct("=2q")
CANCEL_AT = RUNNING.size
#: Exit code or minus the signal, CPU microseconds, peak kilobytes, bytes written to stdout and to
#: stderr, bytes kept of each, the size of the blob, dirty.
RECORD = struct.Struct("=9q")

#: The start of an output past its limit is kept, and the end of any error output.
FLOOD_KEPT = 1 << 16
STDERR_KEPT = 1 << 18
#: A batch also ends early once its results are this large.
RESULTS_BYTES = 1 << 26


if sys.platform == "win32":

    def pread(descriptor: int, size: int, offset: int) -> bytes:
        os.lseek(descriptor, offset, os.SEEK_SET)
        return os.read(descriptor, size)

    def pwrite(descriptor: int, data: bytes, offset: int) -> int:
        os.lseek(descriptor, offset, os.SEEK_SET)
        return os.write(descriptor, data)

else:
    pread, pwrite = os.pread, os.pwrite


def open_named(folder: str, name: str) -> int:
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return os.open(os.path.join(folder, name), flags)


def take_channels() -> list[int]:
    if CHANNELS in os.environ:
        return [int(word) for word in os.environ.pop(CHANNELS).split()]
    go, done = os.dup(0), os.dup(1)
    stdin, stdout, _, *others = (open_named(os.environ[FILES], name) for name in FILE_NAMES)
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    return [go, done, *others]


def case_blob() -> int:
    return open_named(os.environ[FILES], "blob") if sys.platform == "win32" else BLOB


def jobs_in(batch: bytes) -> Iterator[tuple[bytes, list[str], bytes]]:
    """Each case's input, arguments and blob."""
    end = BATCH.size
    while end < len(batch):
        input_size, arguments_size, blob_size = JOB.unpack_from(batch, end)
        input_at = end + JOB.size
        arguments_at = input_at + input_size
        blob_at = arguments_at + arguments_size
        end = blob_at + blob_size
        arguments = split_arguments(batch[arguments_at:blob_at]) if arguments_size else []
        yield batch[input_at:arguments_at], arguments, batch[blob_at:end]


def record(
    code: int,
    micros: int,
    kilobytes: int,
    stdout: int | None,
    stderr: int,
    output_limit: int,
    blob: bytes,
    dirty: bool,
) -> bytes:
    """`stdout` is None where that is a pipe."""
    out_size = 0 if stdout is None else os.lseek(stdout, 0, os.SEEK_END)
    out = b"" if stdout is None else read_at(stdout, kept(out_size, output_limit), 0)
    err_size = os.lseek(stderr, 0, os.SEEK_END)
    err = read_at(stderr, min(err_size, STDERR_KEPT), max(0, err_size - STDERR_KEPT))
    sizes = out_size, err_size, len(out), len(err), len(blob)
    return RECORD.pack(code, micros, kilobytes, *sizes, dirty) + out + err + blob


def split_arguments(data: bytes) -> list[str]:
    return os.fsdecode(data).split("\0")[:-1]


def write_at(descriptor: int, data: bytes, offset: int) -> None:
    written = pwrite(descriptor, data, offset)
    while written < len(data):
        written += pwrite(descriptor, data[written:], offset + written)


def read_at(descriptor: int, size: int, offset: int) -> bytes:
    return pread(descriptor, size, offset) if size else b""


def read_from(descriptor: int, offset: int) -> bytes:
    return read_at(descriptor, max(0, os.fstat(descriptor).st_size - offset), offset)


def kept(out_size: int, output_limit: int) -> int:
    return min(out_size, FLOOD_KEPT) if out_size > output_limit else out_size


def empty(descriptor: int) -> int:
    os.ftruncate(descriptor, 0)
    return os.lseek(descriptor, 0, os.SEEK_SET)


def replace_content(descriptor: int, data: bytes) -> None:
    os.ftruncate(descriptor, len(data))
    write_at(descriptor, data, 0)
