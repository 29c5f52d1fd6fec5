"""Run a program the fastest way that agrees with fresh runs of it."""

from collections.abc import Sequence

from stress.run.scripts.result import Case, Result, Way
from stress.verdict import Verdict

# State left over shows in the second run, if at all. Later samples catch what builds up slowly.
SAMPLED_RUNS = (2, 3, 16, 256, 4096)
SAMPLE_PERIOD = 32_768


class Ladder:
    def __init__(self, warm_ways: Sequence[Way], fresh: Way) -> None:
        self.fresh = fresh
        self._warm_ways = list(warm_ways)
        self._runs = 0

    def run(self, cases: Sequence[Case], seconds: float) -> list[Result]:
        """A result for each case, up to and including the first failure."""
        results: list[Result] = []
        while len(results) < len(cases):
            rest = cases[len(results) :]
            more = (self._warm_ways[0] if self._warm_ways else self.fresh).run(rest, seconds)
            if self._warm_ways and not self._agrees(rest, more, seconds):
                self.step_down()
                results = []  # All that this way gave is suspect.
                continue
            results += more
            if more[-1].failure:
                break
        return results

    def step_down(self) -> None:
        if self._warm_ways:
            self._warm_ways.pop(0).close()
            self._runs = 0

    def close(self) -> None:
        for way in (*self._warm_ways, self.fresh):
            way.close()

    def _agrees(self, cases: Sequence[Case], results: list[Result], seconds: float) -> bool:
        first, self._runs = self._runs + 1, self._runs + len(results)
        due = (*SAMPLED_RUNS, self._runs - self._runs % SAMPLE_PERIOD)
        sampled = {run - first for run in due if first <= run <= self._runs}
        last = len(results) - 1
        if self._is_suspect(cases[last], results[last]):
            sampled.add(last)
        elif results[last].failure:
            sampled.discard(last)
        for index in sorted(sampled):
            (fresh,) = self.fresh.run([cases[index]], seconds)
            warm = results[index]
            if (fresh.failure, fresh.stdout) != (warm.failure, warm.stdout) and not (
                fresh.failure and warm.failure
            ):
                return False
            results[index] = fresh
        return True

    def _is_suspect(self, case: Case, result: Result) -> bool:
        """A failure is, but for a replay's, which is routine, and a first run's timeout."""
        is_replay = case[2] is not None
        if result.failure is None or is_replay:
            return False
        return result.failure != Verdict.TLE or self._runs > 1
