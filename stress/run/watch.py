"""Decide, tick by tick, whether a running case has broken a limit on time, memory or processes."""

import os
import time
from collections.abc import Callable
from contextlib import suppress

from stress.limits import MEGABYTE, Limits
from stress.run.platform import processes
from stress.verdict import Verdict

TICK_SECONDS = 0.01
#: A longer gap means that we were starved or suspended, and says nothing about the case.
LONGEST_TICK = 0.1
#: Finding a case's children looks at every process, so it is done seldom.
CHILDREN_SECONDS = 0.2
#: The stack may grow to the memory limit. This margin lets it overflow before it is stopped.
MEMORY_MARGIN = 16
#: In a sandbox. A pool starts one for each processor.
MOST_PROCESSES = max(128, 2 * (os.cpu_count() or 1))
SCRATCH_BYTES = 256 * MEGABYTE
#: What each file counts for at least, so that their number is capped too.
BLOCK_BYTES = 4096


def sleep_limit(seconds: float) -> float:
    """How long a case may go without wanting the processor."""
    return max(2 * seconds, seconds + 0.5)


def is_past_a_cap(guard: int, folder: str, most_bytes: int) -> bool:
    """The sandbox caps neither processes nor disk. The count leaves out the server."""
    if processes.count_below(guard) - 1 > MOST_PROCESSES:
        return True
    folders = [folder]
    while folders and most_bytes >= 0:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                most_bytes -= max(entry.stat(follow_symlinks=False).st_size, BLOCK_BYTES)
                folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
    return most_bytes < 0


class Watch:
    """Time spent waiting for a busy processor counts towards no limit.

    A `resident` process ran earlier cases too, and a JVM compiles code on other threads meanwhile.
    """

    def __init__(
        self,
        pid: int,
        limits: Limits,
        watch_memory: bool,
        resident: bool,
        is_past_a_cap: Callable[[], bool],
    ) -> None:
        self.pid, self._is_past_a_cap = pid, is_past_a_cap
        self._limits, self._watch_memory, self._resident = limits, watch_memory, resident
        self.family = [pid]
        self._started = self._checked = self._searched = self._worked = time.monotonic()
        self._earlier = self._used = processes.usage([pid])[0] if resident else 0.0
        self._asleep = 0.0
        #: The seconds between the last two checks, if it was asleep.
        self.slept = 0.0

    def check(self, may_sleep: bool = False) -> Verdict | None:
        """It `may_sleep` while another program keeps it waiting."""
        if self._is_past_a_cap():
            return Verdict.RE
        now = time.monotonic()
        if now - self._searched > CHILDREN_SECONDS:
            self.family, self._searched = [self.pid, *processes.descendants(self.pid)], now
        used, megabytes = processes.usage(self.family)
        self._worked = self._worked if used == self._used else now
        is_idle = now - self._worked > processes.IDLE_SECONDS
        is_asleep = is_idle and not processes.any_runnable(self.family)
        self.slept = min(now - self._checked, LONGEST_TICK) if is_asleep else 0.0
        self._asleep += 0.0 if may_sleep else self.slept
        self._used, self._checked = used, now
        if self._resident:
            used = min(used - self._earlier, now - self._started)
        if self._watch_memory and megabytes > self._limits.megabytes + MEMORY_MARGIN:
            return Verdict.MLE
        if used > self._limits.seconds or self._asleep > sleep_limit(self._limits.seconds):
            return Verdict.TLE
        return None
