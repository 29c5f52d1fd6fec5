"""Run many dialogues at once, with the solution and the interactor joined directly by pipes.

That is several times faster than relaying their lines. But nobody sees what was said or who ended
first, so it can only show that a dialogue went well.
"""

import socket
import struct
from collections.abc import Sequence
from contextlib import ExitStack

from stress.limits import Limits
from stress.run.modes import FORKED_PYTHON, NATIVE
from stress.run.outcome import Outcome
from stress.run.platform import system
from stress.run.program import Program
from stress.run.runner import Runner
from stress.run.server import Request

#: A server ends if it waits this long for its partner. It is less than any case may sleep.
PARTNER_SECONDS = 0.4


def can_pair(*programs: Program) -> bool:
    return system.IS_LINUX and all(each.warm in (NATIVE, FORKED_PYTHON) for each in programs)


class Pair:
    def __init__(self, solution: Program, interactor: Program) -> None:
        self._programs = solution, interactor
        self._runners: list[Runner] = []
        self._opened = ExitStack()

    def run(
        self, requests: Sequence[Request], limits: Limits, interactors_limits: Limits
    ) -> list[tuple[Outcome, Outcome]]:
        """Return the solution's and the interactor's outcomes for the leading requests."""
        done: list[tuple[Outcome, Outcome]] = []
        with ExitStack() as unless_in_step:
            unless_in_step.callback(self.close)
            solution, interactor = self._runners or self._open()
            while left := requests[len(done) :]:
                ours, count = solution.next_server(Request(), limits, len(left))
                theirs, _ = interactor.next_server(left[0], interactors_limits, count)
                if not (ours.has_started() and theirs.start(left[:count], interactors_limits)):
                    return done
                runs = ours.run([Request()] * count, limits, stop_at_failure=True)
                has_ended = len(runs) == count and theirs.process.has_answered(PARTNER_SECONDS)
                theirs.usable = has_ended and theirs.process.is_ready()
                replies = list(theirs.collect(interactors_limits, {}))
                done += zip(runs, replies, strict=False)
                if not (ours.usable and theirs.usable and len(replies) == count):
                    return done
            unless_in_step.pop_all()
        return done

    def close(self) -> None:
        """A later run starts new servers."""
        self._opened.close()
        self._runners = []

    def _open(self) -> list[Runner]:
        ends = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        patience = struct.pack("ll", 0, round(PARTNER_SECONDS * 1e6))
        for program, end in zip(self._programs, ends, strict=True):
            self._opened.enter_context(end).setsockopt(
                socket.SOL_SOCKET, socket.SO_RCVTIMEO, patience
            )
            runner = Runner(program, piped=True, partner=end.fileno())
            self._runners.append(self._opened.enter_context(runner))
        return self._runners
