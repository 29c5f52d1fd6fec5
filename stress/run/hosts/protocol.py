"""What passes between the toolkit and a server. fork_server.c and StressHost.java follow it too.

A server's standard streams are three files, which it empties and reuses for every case. The
variable CHANNELS names four more descriptors:

    go      a pipe; one byte means that a batch is waiting in `jobs`
    done    a pipe; one byte means that the server is ready, at the start and after each batch
    jobs    a file: BATCH, then each input as a NUMBER (its length) and its bytes
    board   a file: BOARD, then for each finished case a RECORD, its output and its error output

A server ends a batch early after a dirty case: one that left a file, process or thread behind.
"""

import os
import struct

CHANNELS = "STRESS_CHANNELS"

NUMBER = struct.Struct("=q")
#: Cases, whether to stop at a failure, CPU rlimit, output limit, file size rlimit.
BATCH = struct.Struct("=5q")
#: The running case's index and process, then the index of a case that the JVM should give up.
BOARD = struct.Struct("=3q")
RUNNING = struct.Struct("=2q")
CANCEL_AT = RUNNING.size
#: Exit code or minus the signal, CPU microseconds, peak kilobytes, bytes written to stdout and to
#: stderr, bytes kept of each, dirty.
RECORD = struct.Struct("=8q")

#: The start of an output past its limit is kept, and the end of any error output.
FLOOD_KEPT = 1 << 16
STDERR_KEPT = 1 << 18
#: A batch also ends early once its board is this large.
BOARD_BYTES = 1 << 26


def write_at(descriptor: int, data: bytes, offset: int) -> None:
    written = os.pwrite(descriptor, data, offset)
    while written < len(data):
        written += os.pwrite(descriptor, data[written:], offset + written)


def read_at(descriptor: int, size: int, offset: int) -> bytes:
    return os.pread(descriptor, size, offset) if size else b""
