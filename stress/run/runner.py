"""Run any of the user's programs, replacing its server whenever that dies or is left unclean."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from stress.errors import StressError
from stress.limits import MEGABYTE, Limits
from stress.run import sandbox
from stress.run.build.entries import MANIFEST
from stress.run.hosts.protocol import PARTNER
from stress.run.launching import launch_of
from stress.run.modes import FRESH, JVM, MOST_DEATHS, NATIVE, RERUN, Modes, disagree
from stress.run.outcome import Outcome, explained
from stress.run.program import Program
from stress.run.server import Request, Server
from stress.run.speaker import RunLost, Speaker
from stress.run.variation import Variation
from stress.run.written import chosen_input, take_files
from stress.verdict import Verdict

BATCH_BYTES = 16 * MEGABYTE
#: A new JVM loads library classes during its first case.
JVM_FIRST_CASE_SECONDS = 0.5
#: A sanitizer takes this long to put source lines into its report.
SANITIZER_SECONDS = 1.0
#: A new process's peak starts at the size of the Python that forked it. Under so low a limit, a
#: fresh run is therefore the first fork of a newly started native server.
TINY_MEGABYTES = 16


def run_cold(program: Program, input: bytes, limits: Limits) -> Outcome:
    """One run in a fresh process, as a judge would do it. The limits are taken as final."""
    with Runner(program, warm=False) as runner:
        return runner.run(input, limits)


class Runner:
    """Starts nothing until the first run, and no thread ever. Limits are taken as final.

    With `reruns`, the cases of a C, C++ or Python program may share one process. One that is
    `piped` is used through `start` alone, or by a Pair, which gives it the socket of its `partner`.
    """

    def __init__(
        self,
        program: Program,
        warm: bool = True,
        *,
        reruns: bool = False,
        piped: bool = False,
        partner: int | None = None,
        variation: Variation | None = None,
    ) -> None:
        self.program = program
        self._modes = Modes(program, warm, reruns, piped)
        self._variation = variation or Variation(program)
        self._hash_seed = self._runs_left = 0
        self._piped, self._partner = piped, partner
        self._lost_in_a_row = 0
        #: By mode, each with what it was started for.
        self._servers: dict[str, tuple[tuple[int, ...], Server]] = {}
        self._latest: tuple[Sequence[Request], list[Outcome]] = (), []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_warm(self) -> bool:
        return self._modes.current != FRESH

    @property
    def shares_a_process(self) -> bool:
        return self._modes.current == RERUN

    def run(self, input: bytes | Request, limits: Limits) -> Outcome:
        return self.run_many([input], limits)[0]

    def run_many(
        self, inputs: Sequence[bytes | Request], limits: Limits, stop_at_failure: bool = False
    ) -> list[Outcome]:
        """An outcome per input, ending at the first failure if `stop_at_failure`."""
        requests = [each if isinstance(each, Request) else Request(each) for each in inputs]
        outcomes: list[Outcome] = []
        while len(outcomes) < len(requests):
            for outcome in self._run_varied(
                _batch(requests, len(outcomes)), limits, stop_at_failure
            ):
                outcomes.append(outcome)
                if stop_at_failure and outcome.failure:
                    return outcomes
        return outcomes

    def run_checked(
        self, requests: Sequence[Request], limits: Limits, may_fail: bool = False
    ) -> list[Outcome]:
        """For outcomes that nobody will confirm, up to and including the first failure.

        A sample is compared with fresh runs, and so is a failure, unless the program `may_fail`.
        """
        while requests:
            mode = self._modes.current
            outcomes = self.run_many(requests, limits, stop_at_failure=True)
            self._latest = requests, outcomes
            for index in self._modes.to_compare(outcomes, may_fail):
                if self._modes.current == mode:
                    fresh = self.run_fresh(requests[index], limits)
                    outcomes[index] = outcomes[index] if fresh.failure == Verdict.TLE else fresh
            if self._modes.current == mode:  # Else all that the mode gave is suspect.
                return outcomes
        return []

    def run_fresh(self, request: Request, limits: Limits) -> Outcome:
        """In a fresh process. If the latest `run_checked` said otherwise, its mode is dropped."""
        earlier = [fast for each, fast in zip(*self._latest, strict=False) if each == request]
        # With the same hash seed, it shows again whatever that seed caused.
        seed = earlier[0].hash_seed if earlier else 0
        (fresh,) = self._run_in(FRESH, [request], limits, False, seed)
        if any(fast.hash_seed == seed and disagree(fast, fresh) for fast in earlier):
            self.distrust()
        return fresh

    def start(self, request: Request, limits: Limits) -> Speaker:
        """A run to talk to. Raises RunLost, now or later, if the caller must begin again."""
        mode, limits = self._modes.current, self._with_room(limits)
        server, _ = self.next_server(request, limits, 1)
        if server.launch.mode != mode:  # Its host could not be built.
            self.distrust()
            raise RunLost
        if mode == JVM and server.is_new:
            limits = replace(limits, seconds=max(limits.seconds, JVM_FIRST_CASE_SECONDS))
        judged = partial(self._judge_spoken, server, limits)
        if not server.start([request], limits):
            judged(None)
        return Speaker(server, limits, judged)

    def next_server(self, first: Request, limits: Limits, runs: int) -> tuple[Server, int]:
        """Return the server for the next runs, and how many of them it may take."""
        mode, seed = self._modes.current, self._next_seed()
        self._count(runs := min(runs, self._runs_left) if seed else runs)
        return self._server_for(mode, limits.megabytes, len(first.arguments), seed), runs

    def distrust(self) -> None:
        """Go on in the next slower mode."""
        self._stop(self._modes.current)
        self._modes.drop()
        self._latest = (), []

    def close(self) -> None:
        """Leaves no process behind. A later run starts a new server."""
        for mode in list(self._servers):
            self._stop(mode)

    def _next_seed(self) -> int:
        """0 where the program does not depend on it, or each of its processes gets its own."""
        if not (self._variation.matters and (self.is_warm or self.program.trusted)):
            return 0
        if self._runs_left <= 0:
            self._hash_seed, self._runs_left = self._variation.next_server()
        return self._hash_seed

    def _count(self, runs: int) -> None:
        self._variation.runs += runs
        self._runs_left -= runs

    def _run_varied(self, requests: Sequence[Request], limits: Limits, stop: bool) -> list[Outcome]:
        mode = self._modes.current
        if not (seed := self._next_seed()):
            return self._run_in(mode, requests, limits, stop, 0)
        outcomes = self._run_in(mode, requests[: self._runs_left], limits, stop, seed)
        self._count(len(outcomes))
        return [replace(outcome, hash_seed=seed) for outcome in outcomes]

    def _run_in(
        self, mode: str, requests: Sequence[Request], limits: Limits, stop: bool, seed: int
    ) -> list[Outcome]:
        """For the leading requests. Empty if the mode had to be dropped."""
        limits = self._with_room(limits)
        if mode == FRESH and self.program.warm == NATIVE and limits.megabytes < TINY_MEGABYTES:
            self._stop(NATIVE)
            if outcomes := self._run_in(NATIVE, requests[:1], limits, stop, seed):
                return outcomes
        for deaths in range(MOST_DEATHS):
            server = self._server_for(mode, limits.megabytes, len(requests[0].arguments), seed)
            if server.launch.mode != mode:  # Its host could not be built.
                break
            try:
                outcomes = self._run_on(server, requests, limits, stop, deaths == MOST_DEATHS - 1)
            except BaseException:
                self.close()
                raise
            if outcomes:
                return outcomes
        self._give_up(mode, server)
        return []

    def _with_room(self, limits: Limits) -> Limits:
        if not self.program.sanitized:
            return limits
        seconds, megabytes = limits.seconds + SANITIZER_SECONDS, 2 * limits.megabytes + 512
        return replace(limits, seconds=seconds, megabytes=megabytes)

    def _give_up(self, mode: str, server: Server) -> None:
        if mode == FRESH:
            words = server.last_words()
            self.close()
            raise StressError(f"{self.program.source} could not be run: {words}")
        self.distrust()

    def _judge_spoken(self, server: Server, limits: Limits, run: Outcome | None) -> Outcome:
        is_last_try = self._lost_in_a_row == MOST_DEATHS - 1
        runs = _until_killed([run] if run else [], is_last_try)
        self._lost_in_a_row = 0 if runs or is_last_try else self._lost_in_a_row + 1
        if runs:
            return self._explained(server, runs, limits)[0]
        if is_last_try:
            self._give_up(server.launch.mode, server)
        raise RunLost

    def _run_on(
        self,
        server: Server,
        requests: Sequence[Request],
        limits: Limits,
        stop: bool,
        is_last_try: bool,
    ) -> list[Outcome]:
        if server.launch.mode == JVM and server.is_new:
            requests = requests[:1]
            limits = replace(limits, seconds=max(limits.seconds, JVM_FIRST_CASE_SECONDS))
        if (series := self.program.adaptation.input_files) is None:
            runs = _until_killed(server.run(requests, limits, stop), is_last_try)
            return self._explained(server, runs, limits)
        runs = _until_killed(server.run(requests[:1], limits), is_last_try)
        files = take_files(server.process.scratch)
        if runs and not runs[0].failure:
            server.usable = True  # The files that made it dirty are gone.
            if series:
                runs = [replace(runs[0], stdout=chosen_input(files, series, requests[0]))]
        return self._explained(server, runs, limits)

    def _explained(self, server: Server, runs: list[Outcome], limits: Limits) -> list[Outcome]:
        program = self.program
        outcomes = [explained(each, program, limits) for each in runs]
        if any(each.exit_code for each in outcomes) and not (program.folder / MANIFEST).exists():
            raise StressError(f"The build of {program.source} was deleted during the run.")
        # Running out of memory may have struck any part of a process that the cases share.
        is_shared = server.launch.mode in (JVM, RERUN)
        if is_shared and any(each.failure == Verdict.MLE for each in outcomes):
            server.usable = False
        if outcomes and not server.usable:
            self._stop(server.launch.mode)
        return outcomes

    def _server_for(self, mode: str, megabytes: int, arguments: int, seed: int) -> Server:
        """The stack and the heap are sized at the start, and so is a native program's `argv`."""
        blanks = arguments if mode != FRESH and self.program.warm == NATIVE else 0
        settings = os.getpid(), megabytes, blanks, seed
        started_for, server = self._servers.get(mode, ((), None))
        is_blind = server and sandbox.is_watching(self.program) and not server.launch.names_refusals
        if not (server and server.usable and started_for == settings) or is_blind:
            self._stop(mode)
            launch = launch_of(self.program, megabytes, mode, [""] * blanks)
            variables = {**launch.environment, **({"PYTHONHASHSEED": str(seed)} if seed else {})}
            passed = [] if self._partner is None else [self._partner]
            variables |= {PARTNER: str(self._partner)} if passed else {}
            server = Server(replace(launch, environment=variables, piped=self._piped), passed)
            self._servers[mode] = settings, server
        return server

    def _stop(self, mode: str) -> None:
        if mode in self._servers:
            self._servers.pop(mode)[1].close()


def _until_killed(outcomes: list[Outcome], is_last_try: bool) -> list[Outcome]:
    """A case killed from outside is run again. Only if that repeats is it the program's act."""
    for index, outcome in enumerate(outcomes):
        if outcome.was_killed_from_outside and (index or not is_last_try):
            return outcomes[:index]
    return outcomes


def _batch(requests: Sequence[Request], start: int) -> Sequence[Request]:
    size, arguments = 0, len(requests[start].arguments)
    for end in range(start, len(requests)):
        if size > BATCH_BYTES or len(requests[end].arguments) != arguments:
            return requests[start:end]
        size += len(requests[end].input) + len(requests[end].blob)
    return requests[start:]
