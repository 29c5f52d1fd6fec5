"""Carries each side's words to the other, and so knows what was said and who ended first.

Neither side sees an end of file until the other has ended, unless the interactor closes its output
and waits. A solution that failed is kept from the interactor until that asks for more, so a
rejection of its last words never depends on a race.
"""

from stress.compare.remarks import IDLE_SECONDS
from stress.judge.dialogue import Side, Transcript
from stress.judge.interactive.ending import deadlock_seconds
from stress.limits import Limits
from stress.run import TICK_SECONDS, Speaker, Ticks, listen
from stress.verdict import Verdict

#: In a run that may be shown, lines are handed over one by one, as they are asked for. Otherwise
#: a solution that prints ahead would hide which line was refused. It is slow, so it is limited.
PACED_LINES = 1000
PACING_SECONDS = 0.0005
#: An interactor that has slept this long is taken to want input, where the system does not say.
ASLEEP_SECONDS = 0.1
#: One that was waiting for input ends this soon after that is closed.
ENDING_TICKS = 30
#: A solution that ran away may leave millions of lines. The interactor has so long to reject one.
BACKLOG_TICKS = 200
#: What many interactors tell a solution that they reject.
REFUSAL = b"-1"


class Relay:
    def __init__(
        self,
        solution: Speaker,
        interactor: Speaker,
        transcript: Transcript,
        limits: Limits,
        is_paced: bool,
    ) -> None:
        self._solution, self._interactor, self._transcript = solution, interactor, transcript
        self._patience, self._lines_to_pace = deadlock_seconds(limits), PACED_LINES * is_paced
        #: Whether the interactor wanted more when the solution had no more to say.
        self.is_exhausted = False
        self.is_deadlocked = False
        #: Whether the interactor was stopped, so that its ending says nothing.
        self.is_cut_short = False
        #: Whether it was stopped for sleeping on and on.
        self.is_stalled = False
        #: A reply that was still in the interactor's own buffer at a deadlock.
        self.unflushed = b""
        self._ticks_since_runaway = 0
        self._reset_clocks()

    def run(self) -> None:
        """Carry the lines until the interactor has ended."""
        solution, interactor, ticks = self._solution, self._interactor, Ticks()
        while interactor.outcome is None:
            is_holding = not self.is_exhausted and (solution.said or solution.outcome)
            listen((solution, interactor), PACING_SECONDS if is_holding else TICK_SECONDS)
            self._to_solution()
            if interactor.outcome is None:
                self._to_interactor()
                if ticks.is_due():
                    self._look()

    def _reset_clocks(self) -> None:
        """Each counts the seconds of sleep since a word last passed."""
        self._interactor_asleep = self._both_asleep = self._both_reading = 0.0

    def _to_solution(self) -> None:
        if said := self._interactor.take():
            if not self.is_exhausted:
                self._transcript.add(Side.INTERACTOR, said)
            self._solution.send(said)
            self._reset_clocks()

    def _to_interactor(self) -> None:
        waiting, run = self._solution.said, self._solution.outcome
        if self.is_exhausted or not (waiting or run):
            return
        if self._lines_to_pace or (not waiting and run and run.failure):
            if not self._wants_input():
                return
            listen([self._interactor], 0)  # It may have spoken just before it came to read.
            self._to_solution()
        if waiting:
            end = waiting.find(b"\n") + 1 if self._lines_to_pace else 0
            said = self._solution.take(end or None)
            self._lines_to_pace = max(0, self._lines_to_pace - 1)
            self._transcript.add(Side.SOLUTION, said)
            self._interactor.send(said)
            self._reset_clocks()
        elif run and run.failure and run.failure.kind is Verdict.TLE:
            self._cut_short()  # The limit may be a provisional one, which no judge would set.
        else:
            self.is_exhausted = True
            self._interactor.end_input()

    def _wants_input(self) -> bool:
        if self._interactor_asleep > ASLEEP_SECONDS:
            self._lines_to_pace = 0
            return True
        return self._interactor.is_reading()

    def _look(self) -> None:
        solution, interactor = self._solution, self._interactor
        interactor.look(may_sleep=True)
        is_awaited = bool(interactor.slept) and not solution.said and interactor.is_reading()
        if is_awaited and interactor.has_closed_output():
            listen([interactor], 0)
            self._to_solution()
            solution.end_input()
        solution.look(may_sleep=not is_awaited)
        self._interactor_asleep += interactor.slept
        if solution.slept or solution.outcome:
            self._both_asleep += interactor.slept
        if is_awaited and solution.slept and solution.is_reading():
            self._both_reading += solution.slept
        if solution.outcome and solution.outcome.failure in (Verdict.TLE, Verdict.OLE):
            self._ticks_since_runaway += bool(solution.said) or interactor.has_unread_input()
        if self._ticks_since_runaway > BACKLOG_TICKS:
            self._cut_short()
        elif self._both_reading > self._patience:
            self._end_deadlock()
        elif self._both_asleep > IDLE_SECONDS and (self.is_exhausted or not is_awaited):
            self._end_long_silence()

    def _end_deadlock(self) -> None:
        """End both sides. An interactor that forgot to flush gives that away as it exits."""
        self.is_deadlocked = self.is_exhausted = self.is_cut_short = True
        self._solution.stop()
        self._interactor.finish(ENDING_TICKS)
        said = self._interactor.take().strip()
        if self._transcript.may_await_interactor and said != REFUSAL:
            self.unflushed = said

    def _end_long_silence(self) -> None:
        """Close the interactor's input. If it does not end then, it was asleep and not reading."""
        if not self.is_exhausted:
            self._end_deadlock()
        self.is_stalled = self._interactor.finish(ENDING_TICKS).failure is Verdict.TLE

    def _cut_short(self) -> None:
        self.is_exhausted = self.is_cut_short = True
        self._solution.stop()
        self._interactor.stop()
        self._interactor.finish()
