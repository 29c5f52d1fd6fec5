"""An interactor that is a Python function. It runs in this process, so only in a worker."""

import inspect
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stdout,
    suppress,
)
from functools import partial
from pathlib import Path
from typing import Any

from stress.compare import load_function, parse_interactor
from stress.compare.remarks import CHECKER_SECONDS, one_line
from stress.describe import Format, Values, hold_dialogue
from stress.describe.calling import no_such_field, parameters
from stress.errors import BrokenProgram, StressError
from stress.inputs import values_of
from stress.judge.dialogue import Side
from stress.judge.function_reference import own_traceback
from stress.judge.interactive.ending import Ending, Trial, deadlock_seconds, dismiss
from stress.limits import MAX_INPUT_BYTES
from stress.run import (
    TICK_SECONDS,
    Outcome,
    Request,
    RunLost,
    Ticks,
    guarded,
    listen,
    ticking,
)

#: The function may take this long between two reads.
SILENCE_SECONDS = CHECKER_SECONDS / 2


class _Abandoned(BaseException):
    """It ends the interactor function, which cannot catch it. No reason means a failed solution."""


class FunctionInteractor:
    def __init__(
        self, given: str | Callable[..., object], description: Format | None, passes: int
    ) -> None:
        self._imports: AbstractContextManager[None] = nullcontext()
        if isinstance(given, str):
            spec = parse_interactor(given)
            assert spec.path is not None
            random.seed(0)  # What it draws while it loads must be the same in every worker.
            given, self._imports = load_function(spec.path, spec.function, "interactor")
        self.function, self._description, self._passes = given, description, passes
        self._name = f"the interactor {getattr(given, '__name__', 'function')}"
        names = list(inspect.signature(given).parameters)
        if not names or (description is None and len(parameters(given, 1)) > 1):
            rest = "and then fields by name" if description else "input: it has no description"
            raise StressError(
                f"{self._name} takes ({', '.join(names)}). It must take the solution, {rest}"
            )

    def talk(self, trial: Trial) -> Ending:
        text = trial.case.text
        values = values_of(self._description, trial.case) if self._description else None
        self._require_fields(values)
        with ExitStack() as runs:
            channel = _Channel(trial, self._passes, runs)
            try:
                with self._supervised(channel), self._seeded(trial.seed):
                    complaint = hold_dialogue(
                        self.function, channel, text.decode("utf-8", "replace"), values, trial.round
                    )
            except _Abandoned as abandoned:
                if channel.error:
                    raise channel.error from None
                if reason := str(abandoned):
                    raise BrokenProgram(f"{self._name} {reason}", text) from None
                complaint = None
            except (Exception, SystemExit) as error:
                raise BrokenProgram(f"{self._name} failed:\n{own_traceback(error)}", text) from None
            return channel.ending(complaint and one_line(complaint))

    @property
    def source(self) -> str:
        with suppress(OSError, TypeError):
            return Path(inspect.getfile(inspect.unwrap(self.function))).read_text(
                "utf-8", "replace"
            )
        return ""

    @contextmanager
    def _seeded(self, seed: int) -> Iterator[None]:
        """`hold_dialogue` seeds only the functions of `random`. This seeds the other sources."""
        entropy, seed_with = random.Random(seed), random.Random.seed

        def seed_by_default(source: random.Random, a: Any = None, version: int = 2) -> None:
            seed_with(source, entropy.getrandbits(64) if a is None else a, version)

        replacements: list[tuple[object, str, object]] = [
            (random.Random, "seed", seed_by_default),
            (random, "seed", partial(seed_by_default, vars(random)["_inst"])),
            (random, "_urandom", entropy.randbytes),
            (os, "urandom", entropy.randbytes),
        ]
        if numpy := sys.modules.get("numpy.random"):
            numpy.seed(seed)
            replacements.append((numpy.bit_generator, "randbits", entropy.getrandbits))
        for value in getattr(self.function, "__globals__", {}).values():
            if type(value) is random.Random:
                seed_by_default(value)
        with ExitStack() as undo:
            for owner, name, new in replacements:
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, new)
            yield

    def _require_fields(self, values: Values | None) -> None:
        for name in parameters(self.function, 1) if values else ():
            if values and name not in values and name != "input":
                raise no_such_field(self.function, name, values)

    @contextmanager
    def _supervised(self, channel: "_Channel") -> Iterator[None]:
        def look() -> None:
            since = channel.busy_since
            if since and time.monotonic() - since > SILENCE_SECONDS:
                raise _Abandoned(f"went {SILENCE_SECONDS:g} s without reading from the solution")

        with guarded(), ticking(1, look), redirect_stdout(sys.stderr), self._imports:
            yield


class _Channel:
    """The solution is watched only while the function waits for it."""

    def __init__(self, trial: Trial, passes: int, runs: ExitStack) -> None:
        self._trial, self._passes, self._runs = trial, passes, runs
        #: One of ours, for which the function was abandoned.
        self.error: Exception | None = None
        self._earlier: Outcome | None = None
        self._start()

    def send(self, data: bytes) -> None:
        self._sent += len(data)
        if self._sent > MAX_INPUT_BYTES:
            raise _Abandoned(f"sent more than {MAX_INPUT_BYTES >> 20} MB")
        self._trial.transcript.add(Side.INTERACTOR, data)
        self._solution.send(data)

    def receive(self) -> bytes:
        solution, stuck = self._solution, 0.0
        with self._waiting():
            while not solution.said and solution.outcome is None:
                listen([solution], TICK_SECONDS)
                if self._ticks.is_due():
                    solution.look()
                    stuck += solution.slept if solution.slept and solution.is_reading() else 0
                    if stuck > deadlock_seconds(self._trial.limits):
                        self._is_deadlocked = True
                        solution.stop()
        self._is_exhausted = not solution.said
        return solution.take()

    def note(self, data: bytes) -> None:
        self._trial.transcript.add(Side.SOLUTION, data)

    def end_input(self) -> None:
        self._is_satisfied = True
        self._solution.end_input()

    def restart(self) -> None:
        if self._solution.finish().failure:
            raise _Abandoned
        if self._trial.transcript.pass_number == self._passes:
            raise _Abandoned(f"asks for pass {self._passes + 1}. If that is right, add --passes N")
        self._earlier = Ending(self._solution.finish()).after(self._earlier).run
        self._trial.transcript.pass_number += 1
        with self._waiting():
            self._start()

    def ending(self, complaint: str | None) -> Ending:
        if complaint and not self._is_exhausted:
            ending = Ending(dismiss(self._solution), complaint, is_rejected_first=True)
        else:
            owes = not self._is_satisfied and self._trial.transcript.awaits_solution
            ending = Ending(self._solution.finish(), complaint, False, owes, self._is_deadlocked)
        return ending.after(self._earlier)

    def _start(self) -> None:
        trial = self._trial
        self._solution = self._runs.enter_context(trial.runner.start(Request(), trial.limits))
        self._is_exhausted = self._is_deadlocked = self._is_satisfied = False
        self._sent = 0
        self._ticks: Ticks = Ticks()
        self.busy_since: float | None = time.monotonic()

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        self.busy_since = None
        try:
            yield
        except (RunLost, StressError, OSError) as error:
            self.error = error
            raise _Abandoned from None
        self.busy_since = time.monotonic()
