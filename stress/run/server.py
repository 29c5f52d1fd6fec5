"""One supervised server, warm or cold, and the batches that it runs.

    this process  ->  guard  ->  server  ->  one process (or thread, or call) per case

The server only starts cases and records how they end; hosts/protocol.py has the format. Every
limit is enforced from here, by a Watch, so that all kinds of server judge alike. The guard
outlives us just long enough to kill everything below it and remove the scratch folder. On Windows,
a Job Object does its work.

A server that fails leaves no record, so its failure can never be read as a verdict.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from stress.errors import StressError
from stress.limits import Limits
from stress.run.hosts import protocol
from stress.run.languages import Words
from stress.run.launch import Launch
from stress.run.modes import JVM, RERUN
from stress.run.outcome import KILLED, Outcome, broken_limit, stderr_limit
from stress.run.platform import processes
from stress.run.platform.current import servers
from stress.run.platform.system import with_newlines
from stress.run.watch import SCRATCH_BYTES, TICK_SECONDS, Watch, is_past_a_cap
from stress.verdict import Verdict

START_SECONDS = 120
BUILD_BYTES = 8 * SCRATCH_BYTES
#: How many ticks a JVM gets to give up a case before it is killed.
CANCEL_TICKS = 200


class Request(NamedTuple):
    """What one run is given. hosts/protocol.py says what a blob is."""

    input: bytes = b""
    arguments: Words = ()
    blob: bytes = b""


class Server:
    def __init__(self, launch: Launch, passed: Sequence[int] = ()) -> None:
        """`passed` are descriptors of ours that its cases inherit."""
        self.launch = launch
        #: False once it has died, or a case has left something behind that the next could see.
        self.usable = True
        self.is_new = True
        try:
            self.process = servers.start(launch, passed)
        except OSError as error:
            raise StressError(f"Cannot start a process for {launch.command[0]}: {error}") from None
        self.close = self.process.close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self, requests: Sequence[Request], limits: Limits, stop_at_failure: bool = False
    ) -> list[Outcome]:
        """For as many leading requests as the server finished. Only the limits are judged."""
        if not self.start(requests, limits, stop_at_failure):
            return []
        stops: dict[int, Verdict] = {}
        self.usable = self._supervise(limits, stops)
        outcomes = list(self.collect(limits, stops))
        # Stopping a case killed the server, before it could make a record.
        if self.launch.mode == RERUN and (stop := stops.get(len(outcomes))):
            failure, detail = broken_limit(limits, KILLED, 0, 0, 0, 0, stop)
            outcomes.append(Outcome(failure, b"", b"", KILLED, 0, 0, detail))
        return outcomes

    def start(self, requests: Sequence[Request], limits: Limits, stop: bool = False) -> bool:
        """False if the server is dead. It is not `usable` again until the batch has ended well."""
        self.usable, process = False, self.process
        if not self.has_started():
            return False
        if process.pipes:
            process.pipes.open_input()
        try:
            self._send(requests, limits, stop)
        except BrokenPipeError:
            return False
        return True

    def has_started(self) -> bool:
        """Wait until a new server is ready. False if it died."""
        if self.is_new:
            self.is_new = not (self.process.has_answered(START_SECONDS) and self.process.is_ready())
        return not self.is_new

    def first_words(self) -> bytes:
        """The start of the latest standard error. An Outcome holds its end."""
        return with_newlines(protocol.read_at(self.process.stderr, protocol.STDERR_KEPT, 0))

    def last_words(self) -> str:
        """Why the server died, as far as it said."""
        words = self.first_words().decode(errors="replace").strip()
        return words.rpartition("\n")[2][:500] or "it was killed"

    def _send(self, requests: Sequence[Request], limits: Limits, stop_at_failure: bool) -> None:
        # A CPU rlimit can fire early, so it is only a backstop, well past the limit.
        backstop = int(min(limits.seconds, 1e9) * 1.25) + 2
        header = (len(requests), stop_at_failure, backstop, limits.output_bytes)
        parts = [protocol.BATCH.pack(*header, stderr_limit(limits) + 1)]
        for text, arguments, blob in requests:
            words = os.fsencode("\0".join(arguments) + "\0") if arguments else b""
            parts += (protocol.JOB.pack(len(text), len(words), len(blob)), text, words, blob)
        protocol.replace_content(self.process.jobs, b"".join(parts))
        protocol.replace_content(self.process.results, protocol.STATUS.pack(-1, 0, -1))
        self.process.start_batch()

    def _supervise(self, limits: Limits, stops: dict[int, Verdict]) -> bool:
        """Wait out the batch, stopping each case that breaks a limit. False if the server died."""
        watch, latest, overdue = None, -1, 0
        while not self.process.has_answered(TICK_SECONDS):
            index, pid = self.running()
            if index != latest:  # Most cases end within a tick, and are never looked at.
                watch, latest, overdue = None, index, 0
            elif index in stops:
                overdue += 1
                if self.launch.mode == JVM and overdue > CANCEL_TICKS:
                    return False
            elif index >= 0:
                watch = watch or self.watch(pid, limits)
                if verdict := self.flood(limits) or watch.check():
                    stops[index] = verdict
                    self.stop_case(index, watch.pid)
                    if self.launch.mode == RERUN:  # A child of the case may hold its pipe open.
                        return False
        return self.process.is_ready()

    def running(self) -> tuple[int, int]:
        """The index of the latest case to start, or -1, and its process."""
        return protocol.RUNNING.unpack(
            protocol.read_at(self.process.results, protocol.RUNNING.size, 0)
        )

    def watch(self, pid: int, limits: Limits) -> Watch:
        is_resident = self.launch.mode in (JVM, RERUN)
        return Watch(pid, limits, self.launch.watch_memory, is_resident, self._is_past_a_cap)

    def _is_past_a_cap(self) -> bool:
        if not self.launch.access:
            return False
        guard, build = self.process.pid, self.launch.folder
        if build and is_past_a_cap(guard, str(build), BUILD_BYTES):
            return True
        return is_past_a_cap(
            guard, str(self.process.given), BUILD_BYTES if build else SCRATCH_BYTES
        )

    def flood(self, limits: Limits) -> Verdict | None:
        out, err = (os.fstat(file).st_size for file in (self.process.stdout, self.process.stderr))
        return Verdict.OLE if out > limits.output_bytes or err > stderr_limit(limits) else None

    def stop_case(self, index: int, pid: int) -> None:
        if self.launch.mode == JVM:
            protocol.write_at(self.process.results, protocol.NUMBER.pack(index), protocol.CANCEL_AT)
        else:
            processes.kill(pid)

    def collect(self, limits: Limits, stops: dict[int, Verdict]) -> Iterator[Outcome]:
        results = protocol.read_from(self.process.results, protocol.STATUS.size)
        end, index = 0, 0
        refused = self.process.take_refusals() if self.launch.access else ()
        while (out_at := end + protocol.RECORD.size) <= len(results):
            record = protocol.RECORD.unpack_from(results, end)
            code, micros, kilobytes, out_size, err_size, out_kept, err_kept, blob, dirty = record
            err_at = out_at + out_kept
            blob_at = err_at + err_kept
            if (end := blob_at + blob) > len(results):
                return
            if dirty:
                self.usable = False
            seconds, megabytes = micros / 1e6, kilobytes / 1024
            # A case that ended by itself just as it was stopped is judged by its record alone.
            stop = stops.get(index) if code == KILLED else None
            judged = megabytes if self.launch.watch_memory else 0
            failure, detail = broken_limit(limits, code, seconds, judged, out_size, err_size, stop)
            out, err = map(with_newlines, (results[out_at:err_at], results[err_at:blob_at]))
            added = results[blob_at:end]
            run = Outcome(failure, out, err, code, seconds, megabytes, detail, None, added)
            run = replace(run, refused=refused) if refused else run
            self.launch.check(run)
            yield run
            index += 1
