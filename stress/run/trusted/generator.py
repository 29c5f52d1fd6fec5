"""The user's program that prints an input for a seed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from stress.run import sandbox
from stress.run.adapt.probe import may_open_files
from stress.run.build.recording import recorded_builds, with_draws
from stress.run.hosts.draws import SEEDED, write_numbers
from stress.run.languages import Words
from stress.run.overflow import Fault, faults_in
from stress.run.program import Program, table_of
from stress.run.runner import Runner
from stress.run.server import Request
from stress.run.trusted.blame import blame, generous_limits
from stress.run.trusted.recording import Choices, NotRecorded, RecordedProgram, Recording

SECONDS = 10.0
SEED_PLACE = "{seed}"
#: A generator that fails for so many seeds in a row, each with this long, is called in another way.
TRIAL_SEEDS, TRIAL_SECONDS = 6, 2.0


def with_seed(arguments: Sequence[str], seed: int) -> Words:
    """In place of each `{seed}`, or else last."""
    if any(SEED_PLACE in word for word in arguments):
        return tuple(word.replace(SEED_PLACE, str(seed)) for word in arguments)
    return (*arguments, str(seed))


def seeded(program: Program) -> Program:
    """Its clock and its entropy will follow the `seed_blob` of each request."""
    return with_draws(program, SEEDED)


def seed_blob(seed: int) -> bytes:
    return write_numbers([seed])


class _Invocation(NamedTuple):
    runner: Runner
    arguments: Words
    passes_seed: bool
    table: bytes

    def arguments_for(self, seed: int) -> Words:
        return with_seed(self.arguments, seed) if self.passes_seed else self.arguments

    def request(self, seed: int) -> Request:
        return Request(self.table, self.arguments_for(seed), seed_blob(seed))

    def works(self, seed: int) -> bool:
        limits = generous_limits(min(TRIAL_SECONDS, SECONDS))
        return not self.runner.run(self.request(seed), limits).failure


class Generator:
    """Its clock and its entropy follow the seed, which is also among its arguments.

    One that cannot bear either is run without it.
    """

    def __init__(self, program: Program, arguments: Sequence[str] = (), warm: bool = True) -> None:
        self.program, self.arguments, self._warm = program, arguments, warm
        self._seeded = Runner(seeded(program), warm, reruns=True)
        self._plain = Runner(program, warm=False)
        is_placed = any(SEED_PLACE in word for word in arguments)
        self._usual, *self._others = (
            _Invocation(runner, tuple(arguments), passes_seed, table_of(program))
            for runner in (self._seeded, self._plain)
            for passes_seed in ((True,) if is_placed else (True, False))
        )
        #: From which seed on it is called in another way. Every process finds the same, as a
        #: generator rejects all seeds or all great ones.
        self._fallback: tuple[int, _Invocation] | None = None
        self._recorded: RecordedProgram | None = None
        #: Why the latest `record` gave None, in words that can follow "because".
        self.why_not_recorded = ""

    def generate(self, seeds: Sequence[int]) -> list[bytes]:
        texts: list[bytes] = []
        while rest := seeds[len(texts) :]:
            how = self._invocation(rest[0])
            alike = takewhile(lambda seed: self._invocation(seed) is how, rest)  # noqa: B023
            runs = how.runner.run_checked(list(map(how.request, alike)), generous_limits(SECONDS))
            texts += (run.stdout for run in runs if not run.failure)
            if runs[-1].failure and not self._falls_back(seed := seeds[len(texts)]):
                raise blame("generator", self.program, runs[-1], SECONDS, seed)
        return texts

    def record(self, seed: int) -> Recording | None:
        """None unless the text follows from draws that we can see."""
        self.why_not_recorded = ""
        try:
            return self._record(seed)
        except NotRecorded as reason:
            self.why_not_recorded = str(reason)
            return None

    def replay(self, choices: Choices) -> Recording | None:
        """After a `record`. None if it cannot finish with these choices, which is not its fault."""
        return self._recorded.replay(choices) if self._recorded else None

    def require_nothing_refused(self, seed: int) -> None:
        """On some seeds it may go on without a refused file, and print an illegal input."""
        if len(self.program.files) > 1 or may_open_files(self.program):
            with sandbox.watching():
                self.generate([seed])
            sandbox.require_nothing_refused(self.program)

    def faults(self, watched: Program, seed: int) -> list[Fault]:
        """`watched` is the `watched_build` of its program."""
        with Runner(seeded(watched), warm=False) as runner:
            run = runner.run(self._invocation(seed).request(seed), generous_limits(SECONDS))
        return list(faults_in(run, watched))

    def close(self) -> None:
        for started in (self._seeded, self._plain, self._recorded):
            if started:
                started.close()

    def _invocation(self, seed: int) -> _Invocation:
        return self._fallback[1] if self._fallback and seed >= self._fallback[0] else self._usual

    def _falls_back(self, seed: int) -> bool:
        """A failure on some seeds only is a fault, which another way of calling must not hide."""
        if self._invocation(seed) is not self._usual:
            return False
        other = next((each for each in self._others if each.works(seed)), None)
        if other is None or any(map(self._usual.works, range(seed + 1, seed + TRIAL_SEEDS))):
            return False
        self._fallback = seed, other
        return True

    def _record(self, seed: int) -> Recording:
        text, again = self.generate([seed, seed])
        how = self._invocation(seed)
        if how.runner is self._plain:
            raise NotRecorded("it runs only with the real clock and the real sources of numbers")
        if text != again:
            raise NotRecorded("it prints another input each time, even for the same seed")
        reason = NotRecorded("only Python, C, C++ and Java are recorded")
        if self.program.language.syntax == "c":
            reason = NotRecorded("it does not compile with the code that records")
        for recorded in self._recorded_programs(how):
            try:
                if (recording := recorded.record(seed)).text == text:
                    return recording
                reason = NotRecorded("it prints something else when it is recorded")
            except NotRecorded as error:
                reason = error
        raise reason

    def _recorded_programs(self, how: _Invocation) -> Iterator[RecordedProgram]:
        """The one in use, and then each that can be built. The latest stays in use."""
        if self._recorded:
            yield self._recorded
        for program in recorded_builds(self.program):
            if self._recorded:
                self._recorded.close()
            runner = Runner(program, self._warm, reruns=True)
            self._recorded = RecordedProgram(runner, how.arguments_for, how.table)
            yield self._recorded
