"""One worker's unit of search: make a batch of inputs, answer each once, run every solution."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from weakref import WeakKeyDictionary

from stress.errors import DescriptionError
from stress.generate import (
    NO_FAMILY,
    SMALL,
    Draws,
    Enumerated,
    Lead,
    Mutations,
    Plan,
    Recipe,
    Record,
)
from stress.inputs import LARGE_BYTES, SMALL_BYTES, Author, Case, Legality, Source
from stress.judge import Judge, Judgement, Preference
from stress.limits import Limits
from stress.run import Program
from stress.search.fuzzing.observe import MUTABLE_BYTES, Observations, fingerprint, observe, record
from stress.search.fuzzing.seen import Seen
from stress.search.fuzzing.signals import Lines, leads_of, lines_of
from stress.verdict import Verdict

#: A solution that is slow on one input of a family is slow on the rest, which would stall a search.
LONG_BATCH_SECONDS = 2.0
#: A small input that takes this long is no noise, and worth mutating.
NOTABLE_SECONDS = 0.1
#: A run that takes this long is not repeated under the sanitizers while other solutions wait.
SLOW_SECONDS = 0.25

#: A slow reference gets this long at a batch, of which it first answers a few cases.
ANSWERING_SECONDS, FIRST_ANSWERS = 0.5, 4
#: Answers that take longer than this for each case, for each byte and in all are worth speeding up.
ANSWER_SECONDS, SECONDS_PER_BYTE, SLOW_ANSWERS_SECONDS = 0.005, 1e-7, 0.05
#: Earlier batches may have had to start their programs.
WARM_FROM_BATCH = 4
#: Stands for whatever gives the answers, among the solutions' numbers.
REFERENCE = -1

#: For each lane.
_seen: WeakKeyDictionary[Source, dict[int, Seen]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Screening:
    """How one solution is to be run."""

    program: Program
    provisional_limits: Limits
    cold: bool
    may_sanitize: bool
    #: Whether a later solver's answer has made it a suspect for nothing.
    was_misjudged: bool = False
    #: Whether only a failure that can be proven is wanted.
    skips_doubtful: bool = False


@dataclass(frozen=True)
class Task:
    lane: int
    number: int
    plan: Plan
    screenings: dict[int, Screening]
    #: Also run one passing case in a fresh process, in case the warm runner hides a failure.
    audit: bool = False
    #: How many of the cases also run under the sanitizers. Large ones all do.
    sanitized: int = 0
    sanitize_large: bool = False
    #: Whether the programs are traced, and whether the schedule wants leads from that.
    traced: bool = False
    wants_leads: bool = False
    skip_repeats: bool = False
    #: Whether the rest of the batch may be dropped once a solution has been long at it.
    may_stop_early: bool = False
    #: Inputs on which a suspicion was already cleared.
    cleared: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Performance:
    suspect: tuple[Case, Judgement] | None
    #: The place of the suspect in its batch.
    position: int
    seconds: float
    megabytes: float
    slowest_small_pass: float | None
    records: tuple[Record, ...]
    #: All that its runs took of the batch's time.
    spent: float = 0.0
    lines: Lines | None = None


@dataclass(frozen=True)
class BatchResult:
    #: What was run, and why that is not what was asked for, if it is not.
    plan: Plan
    refusal: str
    cases: int
    #: Made, but not admitted by their source.
    left_out: int
    #: Made, but not run, as they had been run before.
    repeats: int
    sanitized: int
    #: Without any build, so that it tells what the next batch will cost.
    seconds: float
    building: float
    #: The parts of `seconds` that went on traced runs, and on sanitized or fresh ones.
    tracing: float
    rechecking: float
    observations: Observations
    performances: dict[int, Performance]
    #: Solutions whose sanitized build failed.
    unsanitizable: tuple[int, ...]
    was_traced: bool
    leads: list[Lead]
    can_vary: bool


#: A case's place in its batch, and how a run on it went.
_Runs = list[tuple[int, Judgement]]


def run_batch(source: Source, judge: Judge, task: Task) -> BatchResult:
    started = time.perf_counter()
    batch = _Batch(source, judge, task)
    performances = {number: batch.run(number) for number in task.screenings}
    if task.wants_leads:
        batch.trace(REFERENCE)
    observations = observe(source.description, batch.cases, batch.fingerprints, batch.family)
    return BatchResult(
        batch.plan,
        batch.refusal,
        len(batch.cases),
        batch.left_out,
        batch.repeats,
        batch.sanitized,
        time.perf_counter() - started - batch.building,
        batch.building,
        batch.tracing,
        batch.rechecking,
        observations,
        performances,
        tuple(n for n, each in task.screenings.items() if each.program in batch.unsanitizable),
        batch.was_traced,
        batch.leads,
        batch.can_vary,
    )


class _Batch:
    def __init__(self, source: Source, judge: Judge, task: Task) -> None:
        self._source, self._judge, self._task = source, judge, task
        plan, started = task.plan, time.perf_counter()
        self.can_vary = True
        if isinstance(plan, Mutations) and not source.can_vary:
            plan, self.can_vary = Draws(plan.seeds, SMALL), False
        self.building = time.perf_counter() - started
        self.plan, made, self.refusal = _make_something(source, plan)
        self.family = self.plan.family if isinstance(self.plan, Draws) else NO_FAMILY
        admitted = source.admitted(made)
        self.left_out = len(made) - len(admitted)
        marked = [(fingerprint(case.text), case) for case in admitted]
        if task.skip_repeats:
            seen = _seen.setdefault(source, defaultdict(Seen))[task.lane]
            marked = [(mark, case) for mark, case in marked if seen.add(mark)]
        self.repeats, self._skips_doubtful = len(admitted) - len(marked), False
        self.fingerprints = [mark for mark, _ in marked]
        # A later solver that is itself on trial must not mark its own work.
        later = {Path(path).name for path in judge.programs.job.assignment.problem.solvers[1:]}
        must_be_sure = any(
            each.was_misjudged or each.program.source.name in later
            for each in task.screenings.values()
        )
        preference = Preference.SUREST if must_be_sure else Preference.QUICK
        self.cases = self._answered([case for _, case in marked], preference)
        del self.fingerprints[len(self.cases) :]
        self._longest = max((len(case.text) for case in self.cases), default=0)
        self.sanitized = 0
        self.tracing = self.rechecking = 0.0
        self.unsanitizable: list[Program] = []
        self.leads: list[Lead] = []
        self.was_traced = False

    def run(self, number: int) -> Performance:
        started = time.perf_counter() - self.building
        performance = self._screen(self._task.screenings[number])
        lines = None if performance.suspect else self.trace(number)
        spent = time.perf_counter() - self.building - started
        return replace(performance, spent=spent, lines=lines)

    def trace(self, number: int) -> Lines | None:
        cases, screening = self.cases, self._task.screenings.get(number)
        if screening is None and self._judge.programs.job.assignment.problem.reference:
            cases = [c for c in cases if c.answer and c.answer.author is Author.REFERENCE]
        if not self._task.traced or not cases or self._longest >= LARGE_BYTES:
            return None
        started, self.was_traced = time.perf_counter(), True
        tracing = self._judge.tracing(screening.program if screening else None)
        self.building += time.perf_counter() - started
        if tracing is None:
            return None
        started, traces = time.perf_counter(), tracing(cases)
        self.tracing += time.perf_counter() - started
        if self._task.wants_leads:
            self.leads += leads_of(number, traces, cases, self._source)
        return lines_of(traces)

    def _answered(self, cases: list[Case], preference: Preference) -> list[Case]:
        if not self._may_stop_early:
            return self._judge.answered(cases, preference)
        started = time.perf_counter()
        done = self._judge.answered(cases[:FIRST_ANSWERS], preference)
        while len(done) < len(cases):
            spent = time.perf_counter() - started
            if (more := int(len(done) * (ANSWERING_SECONDS - spent) / spent)) < 1:
                break
            done += self._judge.answered(cases[len(done) : len(done) + more], preference)
        answered = time.perf_counter()
        length = sum(len(case.text) for case in done)
        usual = len(done) * ANSWER_SECONDS + length * SECONDS_PER_BYTE
        is_slow = answered - started > max(usual, SLOW_ANSWERS_SECONDS)
        if is_slow and preference is Preference.QUICK and self._task.number >= WARM_FROM_BATCH:
            self._judge.seek_quicker_answers(done)
            self.building += time.perf_counter() - answered
        return done

    @property
    def _may_stop_early(self) -> bool:
        return self._task.may_stop_early and not isinstance(self.plan, Enumerated)

    def _screen(self, screening: Screening) -> Performance:
        program, cold = screening.program, screening.cold or self._longest >= LARGE_BYTES
        self._skips_doubtful = screening.skips_doubtful
        wanted = [i for i, each in enumerate(self.fingerprints) if each not in self._task.cleared]
        small = self._longest <= SMALL_BYTES
        limits = screening.provisional_limits if small else self._judge.limits(program)
        passes, failures = self._while_brisk(program, wanted, limits, cold)
        wanted = [index for index in wanted if index < len(self.cases)]
        fresh: _Runs = []
        started = time.perf_counter() - self.building
        is_slow = self._may_stop_early and any(run.seconds > SLOW_SECONDS for _, run in passes)
        if not failures and self._task.audit and not cold and (small or not is_slow):
            fresh, failures = self._until_failure(program, wanted[-1:], None, cold=True)
        delays_others = is_slow and len(self._task.screenings) > 1
        may_sanitize = screening.may_sanitize and not delays_others
        if not failures and program.language.sanitizable and may_sanitize:
            failures = self._under_sanitizers(program, wanted, cold)
        self.rechecking += time.perf_counter() - self.building - started
        position, suspect = len(self.cases), None
        for position, judgement in failures:
            suspect = self._with_origin(self.cases[position]), judgement
        if not passes:
            return Performance(suspect, position, 0, 0, None, ())
        slowest = max(passes, key=lambda each: each[1].seconds)
        largest = max(passes + fresh, key=lambda each: each[1].megabytes)
        seconds, megabytes = slowest[1].seconds, largest[1].megabytes
        records: tuple[Record, ...] = ()
        if not small or seconds >= NOTABLE_SECONDS:
            records = (
                record("time", seconds, self.cases[slowest[0]].text, self.family),
                record("memory", megabytes, self.cases[largest[0]].text, self.family),
            )
        return Performance(
            suspect, position, seconds, megabytes, seconds if small else None, records
        )

    def _while_brisk(
        self, program: Program, indexes: Sequence[int], limits: Limits, cold: bool
    ) -> tuple[_Runs, _Runs]:
        """The cases that are dropped are dropped from the batch, so that nothing counts them."""
        if not self._may_stop_early:
            return self._until_failure(program, indexes, limits, cold)
        step = max(1, int(LONG_BATCH_SECONDS / limits.seconds))
        passes: _Runs = []
        spent, start = 0.0, 0
        while start < len(indexes):
            if spent > LONG_BATCH_SECONDS:
                del self.cases[indexes[start] :], self.fingerprints[indexes[start] :]
                break
            more, failures = self._until_failure(
                program, indexes[start : start + step], limits, cold
            )
            passes += more
            spent += sum(run.seconds for _, run in more)
            if failures:
                return passes, failures
            start += step
            step *= 8 if spent < 0.001 * len(passes) else 1
        return passes, []

    def _under_sanitizers(self, program: Program, wanted: list[int], cold: bool) -> _Runs:
        if not (self._task.sanitize_large and self._longest >= LARGE_BYTES):
            wanted = wanted[: self._task.sanitized]
        if not wanted:
            return []
        started = time.perf_counter()
        sanitized = self._judge.programs.sanitized(program)
        self.building += time.perf_counter() - started
        if sanitized is None:
            self.unsanitizable.append(program)
            return []
        self.sanitized += len(wanted)
        return self._until_failure(sanitized, wanted, None, cold)[1]

    def _until_failure(
        self, program: Program, indexes: Sequence[int], limits: Limits | None, cold: bool
    ) -> tuple[_Runs, _Runs]:
        """The passes, and the first failure if there is one."""
        passes: _Runs = []
        while indexes:
            cases = [self.cases[index] for index in indexes]
            if limits and not cold and self._longest <= MUTABLE_BYTES:
                runs = self._judge.screen_small(program, cases, limits)
            else:
                runs = self._judge.screen(program, cases, limits, cold=cold, stop_at_failure=True)
            for index, run in zip(indexes, runs, strict=False):
                indexes = indexes[1:]
                if run.verdict is Verdict.AC:
                    passes.append((index, run))
                elif self._skips_doubtful and self._is_doubtful(self.cases[index], run):
                    continue
                elif self._source.is_guessed and self._source.complaint(self.cases[index].text):
                    self.left_out += 1
                else:
                    is_fresh = run.is_fresh or cold or not program.warm
                    return passes, [(index, replace(run, is_fresh=is_fresh))]
        return passes, []

    def _is_doubtful(self, case: Case, run: Judgement) -> bool:
        if (draft := self._judge.programs.job.assignment.draft) is None:
            return False
        if run.verdict is Verdict.WA and draft.remarks.several_answers:
            return True
        return self._source.legality is Legality.DRAFTED and bool(draft.leans_on(case.text))

    def _with_origin(self, case: Case) -> Case:
        origin = "exhaustive" if isinstance(self.plan, Enumerated) else "mutation"
        origin = self._source.origin(case.recipe) if case.recipe else origin
        return replace(case, values=None, origin=origin)


def _make_something(source: Source, plan: Plan) -> tuple[Plan, list[Case], str]:
    """A predicate may rule out a whole family, or every large input. That ends no search."""
    try:
        return plan, _make(source, plan), ""
    except DescriptionError as error:
        if isinstance(plan, Mutations):
            easier = Draws(plan.seeds, SMALL)
        elif isinstance(plan, Draws) and (plan.size != SMALL or plan.family):
            easier = replace(plan, family=NO_FAMILY) if plan.family else replace(plan, size=SMALL)
        else:
            raise
        return *_make_something(source, easier)[:2], str(error)


def _make(source: Source, plan: Plan) -> list[Case]:
    if isinstance(plan, Draws):
        return source.make(plan.recipes())
    if isinstance(plan, Enumerated):
        return [Case(text) for text in plan.texts]

    case_for, pairs = cache(source.case_for), zip(plan.seeds, cycle(plan.parents))
    return [
        source.vary(case_for(parent), Random(~seed), hints) or source.make([Recipe(seed)])[0]
        for seed, (parent, hints) in pairs
    ]
