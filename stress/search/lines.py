"""The lines of a failed solution to look at."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from stress.errors import StressError
from stress.inputs import SMALL_BYTES, Case
from stress.judge import Judge, Judgement
from stress.limits import Limits
from stress.run import Program, printing_stacks, run_cold, stacks_in, tracer_for
from stress.shrink import Trials
from stress.verdict import Verdict

MOST_LINES = 3
#: How long a slow program is watched, on a small input and on a large one, and how often.
BRIEF_SECONDS, LONG_SECONDS, STACK_MICROSECONDS = 0.7, 2.0, 4000
LEAST_STACKS, LEAST_SHARE = 8, 0.1
#: Among lines that differ alike, a longer one holds more faults, and one that reads holds few.
LENGTH_WEIGHT, READING_PENALTY = 0.1, 0.5
_READS = re.compile(r"scanf|\bf?gets\b|getchar|getline|\bcin\b|\binput\(|stdin|readline")
_HOLDS_NO_LOGIC = re.compile(
    r"\W*(else|return\s*\(?0|(\w+ )?main\(.*\)|(import|from|def|class) .*)?\W*"
)


class RankedLine(NamedTuple):
    number: int
    #: Its share of the time. None for a wrong answer.
    share: float | None = None


@dataclass(frozen=True)
class LineRanking:
    """Ranking may take a build, so it waits until the report has shown the counterexample."""

    program: Program
    limits: Limits
    input: bytes
    verdict: Verdict
    trials: Trials

    @cached_property
    def best(self) -> list[RankedLine]:
        # The counterexample matters more than any trouble here, and Ctrl-C skips the wait.
        with suppress(StressError, OSError, KeyboardInterrupt):
            if self.verdict is Verdict.TLE:
                return _hottest(self.program, self.input, self.limits)
            if self.verdict is Verdict.WA and self.trials.latest:
                others = {text: fails for text, fails in self.trials.latest if text != self.input}
                return _most_suspect(self.program, {self.input: True} | others)
        return []


def with_crash_line(judge: Judge, program: Program, input: bytes, run: Judgement) -> Judgement:
    """A native crash names no line, so repeat it under the sanitizers, or else print its stack."""
    sanitized = judge.programs.sanitized(program)
    seen = sanitized and judge.run_cold(sanitized, Case(input))
    if seen and seen.verdict is Verdict.RE:
        run = replace(run, detail=f"{run.detail}: {seen.detail}", source_line=seen.source_line)
    if run.source_line or run.verdict is Verdict.TLE or not (other := printing_stacks(program)):
        return run
    seen = judge.run_cold(other, Case(input))
    if seen.verdict is not Verdict.RE or not (stacks := stacks_in(seen.stderr, other)):
        return replace(run, source_line=seen.source_line)
    # A stack overflows on entering a function, and the line that helps is the call.
    lines = Counter(stacks[-1]).most_common(1)[0] if "stack overflow" in run.detail else stacks[-1]
    return replace(run, source_line=lines[0])


def _hottest(program: Program, input: bytes, limits: Limits) -> list[RankedLine]:
    """A library's time counts for the line that called it."""
    if not (watched := printing_stacks(program, STACK_MICROSECONDS)):
        return []
    seconds = BRIEF_SECONDS if len(input) <= SMALL_BYTES else LONG_SECONDS
    stacks = stacks_in(run_cold(watched, input, replace(limits, seconds=seconds)).stderr, watched)
    counts = Counter(stack[0] for stack in stacks if len(stacks) >= LEAST_STACKS)
    lines = [RankedLine(line, n / len(stacks)) for line, n in counts.most_common(MOST_LINES)]
    return lines[:1] + [line for line in lines[1:] if (line.share or 0) >= LEAST_SHARE]


def _most_suspect(program: Program, fails_on: dict[bytes, bool]) -> list[RankedLine]:
    """Rank the lines that the first input runs, by how well their behaviour predicts a failure.

    A behaviour is that a line runs, or that its comparison comes out as on the first input. Its
    score is Ochiai's: 1 if all the failing runs show it and no passing run does.
    """
    import numpy

    if not (tracer := tracer_for(program)):
        return []
    try:
        traces = tracer.trace(list(fails_on))
    finally:
        tracer.close()
    if not traces.blobs:
        return []
    counts, lefts, rights, _ = traces.tables()
    failed = numpy.array(list(fails_on.values())[: len(counts)])
    order = (lefts > rights).astype(int) - (lefts < rights)
    ran = counts > 0
    scores = numpy.maximum.reduce(
        [
            shows[failed].sum(axis=0) / numpy.sqrt(failed.sum() * shows.sum(axis=0).clip(1))
            for shows in (ran, ran & (order == order[0]))
        ]
    )
    source = ["", *program.copy.read_text(errors="replace").split("\n")]
    comment = re.compile(r"#[^'\"]*$" if program.language.syntax == "python" else "//.*")
    ranks: dict[int, float] = {}
    for site, score, is_run in zip(traces.sites, scores, ran[0], strict=True):
        for line in site.lines if is_run else ():
            code = comment.sub("", source[line]) if line < len(source) else ""
            if not _HOLDS_NO_LOGIC.fullmatch(code):
                prior = LENGTH_WEIGHT * math.log(len(re.findall(r"\w+", code)))
                prior -= READING_PENALTY * bool(_READS.search(code))
                ranks[line] = max(ranks.get(line, -math.inf), score + prior)
    return [RankedLine(line) for line in sorted(ranks, key=lambda n: -ranks[n])[:MOST_LINES]]
