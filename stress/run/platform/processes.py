"""Look at other processes, and end them. One that has gone counts as idle and empty."""

import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from stress.limits import MEGABYTE
from stress.run.hosts import linux
from stress.run.platform import system

if TYPE_CHECKING:
    from psutil import Process

Fact = TypeVar("Fact")
#: Windows does not say who wants a processor, so there a process is asleep after so long without.
IDLE_SECONDS = 0.25 if system.IS_WINDOWS else 0.0


def die_with_parent() -> None:
    linux.ProcessControl().die_with_parent()


def kill(pid: int) -> None:
    if pid > 0:
        with suppress(OSError):
            os.kill(pid, system.KILLED_STATUS if system.IS_WINDOWS else system.SIGKILL)


def interrupt(pid: int) -> None:
    if pid > 0:
        with suppress(OSError):
            os.kill(pid, signal.SIGINT)


def kill_marked(name: str, value: str) -> None:
    """Kill the processes that have this variable, for when their guard was killed."""
    import psutil

    def if_marked(process: "Process") -> int:
        return process.pid if process.environ().get(name) == value else 0

    while marked := list(filter(None, _ask(psutil.pids(), if_marked))):
        linux.kill_all(marked)
        time.sleep(0.001)


def descendants(pid: int) -> list[int]:
    families = _ask([pid], lambda process: process.children(recursive=True))
    return [child.pid for family in families for child in family]


def usage(pids: list[int]) -> tuple[float, float]:
    """Their CPU seconds together, and the megabytes of the largest: forks share their pages."""
    seconds = sum(_ask(pids, lambda process: sum(process.cpu_times()[:4])))
    sizes = _ask(pids, lambda process: process.memory_info().rss)
    return seconds, max(sizes, default=0) / MEGABYTE


def any_runnable(pids: list[int]) -> bool:
    """Whether some thread wants a processor or is waiting for the disk."""
    if system.IS_WINDOWS:
        return False
    if linux.IS_LINUX:  # A process has the status of its first thread, and each has a number.
        pids = [thread.id for threads in _ask(pids, lambda p: p.threads()) for thread in threads]
    return any(_ask(pids, lambda process: process.status() in ("running", "disk-sleep")))


def has_busy_descendant(pid: int) -> bool:
    family = descendants(pid)
    return bool(family) if system.IS_WINDOWS else any_runnable(family)


def count_below(ancestor: int) -> int:
    """Cheap enough for every tick, as it looks at no other process. 0 outside Linux."""
    found = [str(ancestor)]
    for pid in found if linux.IS_LINUX else ():
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{pid}/task"):
                with open(f"/proc/{pid}/task/{thread}/children", "rb", buffering=0) as file:
                    found += file.read().decode().split()
    return len(found) - 1


def _ask(pids: Iterable[int], question: Callable[["Process"], Fact]) -> Iterator[Fact]:
    import psutil

    for pid in pids:
        if pid > 0:
            with suppress(psutil.Error, OSError):
                yield question(psutil.Process(pid))
