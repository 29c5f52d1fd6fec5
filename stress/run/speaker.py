"""A run that is spoken to while it lasts, through pipes on its standard input and output.

Nothing here blocks but `listen`, so one thread can hold both sides of a dialogue. A run's end is
learnt from its server and never from its pipe. It sees an end of file only when it is given one.
"""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from stress.limits import Limits
from stress.run.modes import JVM
from stress.run.outcome import KILLED, Outcome, broken_limit
from stress.run.platform.current import pipes
from stress.run.server import CANCEL_TICKS, Server
from stress.run.watch import TICK_SECONDS, Watch
from stress.verdict import Verdict


class RunLost(Exception):
    """The server died, or the run was killed from outside. The dialogue must be held again."""


class Speaker:
    """`judged` has the last word on the outcome, or on the lack of one. It may raise RunLost."""

    def __init__(
        self, server: Server, limits: Limits, judged: Callable[[Outcome | None], Outcome]
    ) -> None:
        assert server.process.pipes is not None
        self._server, self._pipes = server, server.process.pipes
        self._limits, self._judged = limits, judged
        #: None until it has ended.
        self.outcome: Outcome | None = None
        #: What it has printed, and nobody has taken.
        self.said = bytearray()
        #: The seconds between the last two looks, if it was asleep.
        self.slept = 0.0
        self._unsent, self._input_ends = bytearray(), False
        self._printed, self._overdue = 0, 0
        self._watch: Watch | None = None
        self._stop_wanted: Verdict | None = None
        self._stops: dict[int, Verdict] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """One that was left running takes its server with it."""
        if self.outcome is None:
            self._server.close()

    def send(self, data: bytes | bytearray) -> None:
        if not (self.outcome or self._input_ends):
            self._unsent += data
            self._write()

    def end_input(self) -> None:
        """After all that was sent."""
        self._input_ends = True
        self._write()

    def take(self, count: int | None = None) -> bytes:
        said = bytes(self.said[:count])
        del self.said[:count]
        return said

    def has_unread_input(self) -> bool:
        return bool(self._unsent) or self._pipes.has_unread_input()

    def is_reading(self) -> bool:
        """Whether it is known to be waiting for input that has not been sent."""
        if self.has_unread_input() or not (watch := self._watching()):
            return False
        return pipes.is_any_reading(watch.family)

    def has_closed_output(self) -> bool:
        """Its server holds the pipe too, so no end of file would show that."""
        watch = self._watching()
        return watch is not None and pipes.have_closed_output(watch.family)

    def stderr_size(self) -> int:
        return os.fstat(self._server.process.stderr).st_size

    def look(self, may_sleep: bool = False) -> None:
        """To be called each tick. Stops it if it has broken a limit."""
        self.slept = 0.0
        if self.outcome or not (watch := self._watching()):
            return
        if self._stops:
            self._overdue += 1
            self.end_input()
            if self._server.launch.mode == JVM and self._overdue > CANCEL_TICKS:
                self._end(is_alive=False)
        elif verdict := (
            self._stop_wanted or self._server.flood(self._limits) or watch.check(may_sleep)
        ):
            self.stop(verdict)
        else:
            self.slept = watch.slept

    def stop(self, verdict: Verdict = Verdict.TLE) -> None:
        self._stop_wanted = self._stop_wanted or verdict
        if not (self.outcome or self._stops) and (watch := self._watching()):
            self._stops[0] = self._stop_wanted
            self._server.stop_case(0, watch.pid)

    def finish(self, ticks: int | None = None) -> Outcome:
        """Ends its input and waits for it, or stops it after that many ticks."""
        self.end_input()
        clock = Ticks()
        while self.outcome is None:
            listen([self], TICK_SECONDS)
            if clock.is_due():
                if ticks is not None and clock.count >= ticks:
                    self.stop()
                self.look()
        return self.outcome

    def _watching(self) -> Watch | None:
        """None until the server has started it."""
        if self._watch is None:
            index, pid = self._server.running()
            self._watch = self._server.watch(pid, self._limits) if index == 0 else None
        return self._watch

    @property
    def _is_dying(self) -> bool:
        """A JVM's thread cannot be stopped in a read, so its input is closed in the end."""
        return bool(self._stop_wanted) and self._overdue < 2

    def _write(self) -> None:
        if self._unsent and self._pipes.input is not None:
            del self._unsent[: self._pipes.write(self._unsent)]
        # One that is being stopped must not see an end of file first, and act on it.
        if self._input_ends and not (self._unsent or self.outcome or self._is_dying):
            self._pipes.close_input()

    def _read(self) -> bool:
        data = self._pipes.read()
        self._printed += len(data)
        if self._printed > self._limits.output_bytes:
            self.stop(Verdict.OLE)
            return False
        self.said += data
        return bool(data)

    def _events(self) -> dict[pipes.End, int]:
        events = dict.fromkeys((self._pipes.output, self._server.process.done), pipes.READABLE)
        if self._unsent and self._pipes.input is not None:
            events[self._pipes.input] = pipes.WRITABLE
        return events

    def _serve(self, ready: pipes.Ready) -> None:
        if self._pipes.output in ready:
            self._read()
        if self._pipes.input in ready:
            self._write()
        if self._server.process.done in ready:
            self._end(self._server.process.is_ready())

    def _end(self, is_alive: bool) -> None:
        while self._read():
            pass
        self._pipes.close_input()
        flooded = self._printed > self._limits.output_bytes
        self._server.usable = is_alive and not flooded  # The rest of a flood is still in the pipe.
        outcome = next(self._server.collect(self._limits, self._stops), None)
        if flooded or (outcome is None and self._stops):
            stop = self._stops.get(0)
            failure, detail = broken_limit(self._limits, KILLED, 0, 0, self._printed, 0, stop)
            outcome = outcome or Outcome(None, b"", b"", KILLED, 0, 0)
            outcome = replace(outcome, failure=failure, detail=detail)
        self.outcome = self._judged(outcome)


def listen(speakers: Sequence[Speaker], seconds: float) -> None:
    """Waits until one of them has printed, has taken more input or has ended."""
    running = [each for each in speakers if each.outcome is None]
    events: dict[pipes.End, int] = {}
    for each in running:
        events |= each._events()
    if ready := running and pipes.ready(events, seconds):
        for each in running:
            each._serve(ready)


class Ticks:
    """Most runs end within a tick, and are never looked at."""

    def __init__(self) -> None:
        self.count, self._latest = 0, time.monotonic()

    def is_due(self) -> bool:
        if (now := time.monotonic()) - self._latest < TICK_SECONDS:
            return False
        self.count, self._latest = self.count + 1, now
        return True
