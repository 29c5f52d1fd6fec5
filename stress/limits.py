"""What a solution may use, and the sizes past which the toolkit refuses a file."""

from dataclasses import dataclass

MEGABYTE = 1 << 20
MAX_INPUT_BYTES = 256 * MEGABYTE
MAX_OUTPUT_BYTES = 128 * MEGABYTE
MAX_SOURCE_BYTES = 4 * MEGABYTE
MAX_STATEMENT_BYTES = 2 * MEGABYTE
MAX_SAMPLE_BYTES = 32 * MEGABYTE
MAX_ARCHIVE_BYTES = 4096 * MEGABYTE
#: Few judges allow more than this many times the default limits.
MOST_TIME_FACTOR, MOST_MEMORY_FACTOR = 5, 4


@dataclass(frozen=True)
class Limits:
    """A limit that is not final still gains its language's allowance."""

    seconds: float = 2.0
    megabytes: int = 256
    time_is_final: bool = False
    memory_is_final: bool = False
    output_bytes: int = MAX_OUTPUT_BYTES
