"""An interactor that is a program, in the Kattis or the testlib convention."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from stress.compare import CheckerSpec, testlib
from stress.compare.remarks import (
    BLOCKED,
    CHECKER_SECONDS,
    IDLE_SECONDS,
    fault_of,
    has_crashed,
    one_line,
)
from stress.errors import BrokenProgram, StressError
from stress.job import Programs
from stress.judge.dialogue import Side
from stress.judge.interactive.ending import Ending, Trial, dismiss
from stress.judge.interactive.folder import Folder
from stress.judge.interactive.relay import Relay
from stress.limits import Limits
from stress.run import (
    KATTIS_ACCEPTS,
    KATTIS_REJECTS,
    Example,
    Outcome,
    Pair,
    Program,
    Request,
    build_anywhere,
    can_pair,
    seed_blob,
    seeded,
    with_modules,
)
from stress.verdict import Verdict

LIMITS = Limits(CHECKER_SECONDS, 2048, time_is_final=True, memory_is_final=True)
NEXT_INPUT = "feedback/nextpass.in"
REJECTED = "the interactor rejected it"
UNFLUSHED = (
    "seems not to flush its output: both sides were waiting to read, and it printed {!r} only "
    "once its input was closed"
)


class ProgramInteractor:
    """With `is_live` off, it is a Kattis validator that reads a pass's output afterwards."""

    def __init__(self, programs: Programs, spec: CheckerSpec, is_live: bool = True) -> None:
        assert spec.path is not None
        self._programs, self._assignment = programs, programs.job.assignment
        self._source, self._is_kattis, self._is_live = spec.path, spec.kind == "kattis", is_live
        self._name = f"the {'interactor' if is_live else 'checker'} {spec.path.name}"
        #: By process and solution, as a forked worker must start servers of its own.
        self._pairs: dict[tuple[int, Program], Pair] = {}

    def talk(self, trial: Trial) -> Ending:
        play = self._converse if self._is_live else self._run_in_turn
        self._folder.reset(_files(trial, ""))
        if self._is_kattis:
            return self._in_passes(play, trial, self._folder.path)
        return play(trial, self._folder.path)

    def accepted(self, trials: Sequence[Trial]) -> Iterator[Ending]:
        """Play one solution's trials with no relay, up to the first that does not pass."""
        runner, folder = trials[0].runner, self._folder.path
        is_single = self._is_live and self._assignment.problem.passes == 1
        if not (is_single and runner.is_warm and can_pair(runner.program, self.program)):
            return
        if (key := (os.getpid(), runner.program)) not in self._pairs:
            self._pairs[key] = Pair(runner.program, self._given(folder))
        files = (_files(trial, str(at)).items() for at, trial in enumerate(trials))
        self._folder.reset(dict(chain.from_iterable(files)))
        requests = [self._request(folder, each, suffix=str(at)) for at, each in enumerate(trials)]
        runs = self._pairs[key].run(requests, trials[0].limits, LIMITS)
        if (folder / NEXT_INPUT).exists():
            return
        with suppress(BrokenProgram):
            for at, (run, reply) in enumerate(runs):
                if run.failure or run.exit_code or self._complaint(reply, folder, trials[at], None):
                    return
                written = b"" if self._is_kattis else _content(folder / f"tout{at}")
                yield Ending(run, for_checker=written)

    def close(self) -> None:
        while self._pairs:
            self._pairs.popitem()[1].close()
        if folder := vars(self).pop("_folder", None):
            folder.close()

    @cached_property
    def _folder(self) -> Folder:
        return Folder()

    @cached_property
    def program(self) -> Program:
        toolchain = self._programs.job.toolchain
        try:
            program = build_anywhere(self._source, toolchain, trusted=True)
            if program.language.syntax != "python":
                return program
            return with_modules(program, Example(b""), LIMITS, toolchain)
        except StressError as error:
            raise BrokenProgram(f"{self._name} did not build: {error}") from None

    @property
    def source(self) -> str:
        return _content(self.program.files[0]).decode(errors="replace")

    def _given(self, folder: Path) -> Program:
        return replace(seeded(self.program), shared=folder)

    def _in_passes(
        self, play: Callable[[Trial, Path], Ending], trial: Trial, folder: Path
    ) -> Ending:
        next_input, most = folder / NEXT_INPUT, self._assignment.problem.passes
        earlier = None
        for trial.transcript.pass_number in range(1, most + 1):
            ending = play(trial, folder).after(earlier)
            if not next_input.exists() or (ending.run.failure and not ending.complaint):
                return ending
            if ending.complaint:
                raise self._broken("wrote nextpass.in, but did not exit with 42", trial)
            next_input.replace(folder / "input")
            earlier = ending.run
        raise self._broken(f"asks for pass {most + 1}. If that is right, add --passes N", trial)

    def _request(self, folder: Path, trial: Trial, stdin: bytes = b"", suffix: str = "") -> Request:
        given, answer = _files(trial, suffix)
        others = (answer, "feedback/") if self._is_kattis else (f"tout{suffix}", answer)
        flags = self._assignment.checker_arguments if self._is_kattis else ()
        return Request(
            stdin,
            (*(f"{folder}/{name}" for name in (given, *others)), *flags),
            seed_blob(trial.seed),
        )

    def _converse(self, trial: Trial, folder: Path) -> Ending:
        runner = self._programs.runner(self._given(folder), not trial.cold, piped=True)
        with (
            runner.start(
                self._request(folder, trial), replace(LIMITS, seconds=trial.patience)
            ) as interactor,
            trial.runner.start(Request(), trial.limits) as solution,
        ):
            relay = Relay(solution, interactor, trial.transcript, trial.limits, trial.cold)
            relay.run()
            if relay.is_stalled:
                raise self._broken(f"was {BLOCKED.format(seconds=IDLE_SECONDS)}", trial)
            if relay.unflushed:
                raise self._broken(UNFLUSHED.format(_last_line(relay.unflushed)), trial)
            if relay.is_cut_short:
                run = solution.finish()
                is_deadlocked = relay.is_deadlocked and run.failure is Verdict.TLE
                unfinished = "its output ended too soon"
                return Ending(run, unfinished, owes_a_turn=True, is_deadlocked=is_deadlocked)
            ended = solution.outcome if relay.is_exhausted else None
            complaint = self._complaint(interactor.finish(), folder, trial, ended)
            if complaint and not relay.is_exhausted:
                return Ending(dismiss(solution), complaint, is_rejected_first=True)
            written = b"" if self._is_kattis else _content(folder / "tout")
            # A rejection at the end of a solution's output is not always for want of more.
            owes = bool(complaint) and trial.transcript.awaits_solution
            return Ending(solution.finish(), complaint, owes_a_turn=owes, for_checker=written)

    def _run_in_turn(self, trial: Trial, folder: Path) -> Ending:
        text = (folder / "input").read_bytes()
        run = trial.runner.run(text, trial.limits)
        trial.transcript.add(Side.INTERACTOR, text)
        trial.transcript.add(Side.SOLUTION, run.stdout)
        if run.failure or run.exit_code:
            return Ending(run, None if run.failure else "it did not finish")
        runner = self._programs.runner(self._given(folder), not trial.cold)
        checked = runner.run(
            self._request(folder, trial, run.stdout), replace(LIMITS, seconds=trial.patience)
        )
        return Ending(run, self._complaint(checked, folder, trial, None))

    def _complaint(
        self, outcome: Outcome, folder: Path, trial: Trial, ended: Outcome | None
    ) -> str | None:
        """`ended` is the solution's run, if the interactor was shown the end of its output."""
        if self._is_kattis and outcome.exit_code == KATTIS_ACCEPTS:
            return None
        # The folder's name is random, and a report must repeat.
        stderr = outcome.stderr.replace(os.fsencode(f"{folder}/"), b"")
        outcome = replace(outcome, stderr=stderr)
        if outcome.failure not in (None, Verdict.RE):
            raise self._broken(f"went over its limits: it {outcome.detail}", trial)
        if self._is_kattis:
            notes = (_content(folder / f"feedback/{who}message.txt") for who in ("judge", "team"))
            remark = _last_line(*notes, stderr)
            if outcome.exit_code == KATTIS_REJECTS:
                return remark or REJECTED
        else:
            remark = _last_line(stderr)
            if not has_crashed(outcome):
                if score := testlib.score(outcome):
                    return None if testlib.may_be_full_marks(*score) else _last_line(score[1])
                if testlib.accepts(outcome):
                    return None
                if testlib.rejects(outcome):
                    return remark or REJECTED
        what = fault_of(outcome, self._is_kattis, remark)
        if ended:
            how = f" ({ended.detail})" if ended.failure else ""
            what += f"\nThe solution had ended{how}. An interactor must expect that at any point"
        raise self._broken(what, trial)

    def _broken(self, what: str, trial: Trial) -> BrokenProgram:
        return BrokenProgram(f"{self._name} {what}", trial.case.text)


def _files(trial: Trial, suffix: str) -> dict[str, bytes]:
    answer = trial.case.answer.text if trial.case.answer else b""
    # Most answers are empty, and one file serves for all of those.
    return {f"input{suffix}": trial.case.text, f"answer{suffix if answer else ''}": answer}


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _last_line(*sources: bytes) -> str:
    """Return the reason for a verdict, which interactors print after their log of queries."""
    said = next(filter(None, map(bytes.strip, sources)), b"")
    return one_line(said.rpartition(b"\n")[2].decode("utf-8", "surrogateescape"))
