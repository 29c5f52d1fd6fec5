"""A worker's part in `fuzz`: make a batch of inputs, answer each once, and run the solutions."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from weakref import WeakKeyDictionary

from stress.errors import BrokenProgram
from stress.explore import (
    MUTABLE_BYTES,
    Draws,
    Entry,
    Enumerated,
    Feedback,
    Plan,
    answer_entries,
    at_a_threshold,
    cost_entries,
    make_cases,
    trace_entries,
)
from stress.inputs import LARGE_BYTES, SMALL_BYTES, Case, Legality, Source
from stress.judge import Judge, Judgement, Preference
from stress.limits import Limits
from stress.run import Program, Traces
from stress.search.accepted import dispute
from stress.search.fuzzing.observe import Observations, fingerprint, observe
from stress.search.fuzzing.seen import Seen
from stress.search.grounds import is_mere_difference
from stress.verdict import Verdict

#: A run that takes this long is not repeated while other solutions wait.
SLOW_SECONDS = 0.25
#: A slow reference gets this long at a batch, of which it first answers a few cases.
ANSWERING_SECONDS, FIRST_ANSWERS = 0.5, 4

#: The inputs that this worker has given to each solution.
_seen: WeakKeyDictionary[Source, dict[int, Seen]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Screening:
    """How one solution is to be run."""

    program: Program
    provisional_limits: Limits
    cold: bool
    #: Whether only a failure that can be proven is wanted.
    skips_doubtful: bool
    #: Whether the first solver must give the answers, because a later one gave a wrong one.
    was_misjudged: bool
    #: The rest of the batch is dropped once its runs have taken this long.
    seconds: float
    #: What one of its cases has cost so far, on average.
    case_seconds: float
    #: How many of the cases also run under the sanitizers, and whether all large ones do.
    sanitized: int
    sanitizes_large: bool
    #: A sanitized run of a long input is stopped after this long, and shows nothing.
    sanitized_seconds: float
    traced: bool
    #: False for one of the problem's own right solutions, whose costs lead no search.
    is_suspected: bool = True


@dataclass(frozen=True)
class Task:
    plan: Plan
    screenings: dict[int, Screening]
    #: A counted batch is run whole, and no clock has a part in what it returns.
    is_counted: bool
    skips_repeats: bool
    #: Also run one passing case in a fresh process, in case the warm runner hides a failure.
    audit: bool
    #: Also run two inputs between which the answer changes.
    seeks_threshold: bool = False
    #: Inputs that are not run again, as a suspicion on them was cleared or they are disputed.
    cleared: frozenset[int] = frozenset()


@dataclass
class Performance:
    """What one solution did in a batch."""

    #: The cases that it ran, up to and including any suspect.
    observations: Observations | None = None
    suspect: tuple[Case, Judgement] | None = None
    #: Whether it got through the whole batch, and how many cases it had run before.
    is_whole: bool = True
    repeats: int = 0
    sanitized: int = 0
    #: The most that a passing run took.
    seconds: float = 0.0
    megabytes: float = 0.0
    slowest_small_pass: float | None = None
    #: The time of all its runs, and the parts of that for tracing and for sanitized or fresh runs.
    spent: float = 0.0
    tracing: float = 0.0
    rechecking: float = 0.0
    #: How many inputs were traced, and the lines that none of them ran.
    traced: int = 0
    unrun: frozenset[int] = frozenset()


@dataclass(frozen=True)
class BatchResult:
    #: What was run, and why that is not what was asked for, if it is not.
    plan: Plan
    refusal: str
    #: Inputs that were made, but may be illegal.
    left_out: int
    performances: dict[int, Performance]
    feedback: Feedback
    #: The time of all the work but the builds, and that of the builds.
    seconds: float
    building: float


#: A case's place in its batch, and how a run on it went.
_Runs = list[tuple[int, Judgement]]


def run_batch(source: Source, judge: Judge, task: Task) -> BatchResult:
    try:
        return _Batch(source, judge, task).run()
    except BrokenProgram as error:
        # A lax validator lets through inputs that a checker is not written for.
        text, is_own = error.input, isinstance(task.plan, Draws) and task.plan.is_own_test
        is_open = judge.programs.job.assignment.may_be_disputed and not is_own
        if not (text and is_open) or fingerprint(text) in task.cleared or not dispute(judge, text):
            raise
    return run_batch(source, judge, replace(task, cleared=task.cleared | {fingerprint(text)}))


class _Batch:
    def __init__(self, source: Source, judge: Judge, task: Task) -> None:
        self._source, self._judge, self._task = source, judge, task
        self._started, self._building = time.perf_counter(), 0.0
        self._plan, made, self._refusal = make_cases(source, task.plan)
        admitted = source.admitted(made)
        self._left_out = len(made) - len(admitted)
        marked = [(fingerprint(case.text), case) for case in admitted]
        self._seen = _seen.setdefault(source, defaultdict(Seen))
        if task.skips_repeats:
            filters = [self._seen[number] for number in task.screenings]
            marked = [
                pair for pair in dict(marked).items() if any(pair[0] not in f for f in filters)
            ]
        self._repeats = len(admitted) - len(marked)
        self._cases = self._answered([case for _, case in marked])
        self._marks = [mark for mark, _ in marked[: len(self._cases)]]
        if task.seeks_threshold and (
            small := [c for c in self._cases if len(c.text) < SMALL_BYTES]
        ):
            random = Random(self._marks[0])
            pair = at_a_threshold(source, judge, random.choice(small), random)
            self._cases += pair
            self._marks += (fingerprint(case.text) for case in pair)
        self._longest = max((len(case.text) for case in self._cases), default=0)
        self._entries: list[Entry] = list(answer_entries(source, self._plan, self._cases))
        self._observed: dict[tuple[int, ...], Observations] = {}

    def run(self) -> BatchResult:
        shared, performances, costs = self._clock(), {}, []
        for number, screening in self._task.screenings.items():
            performances[number] = each = self._perform(number, screening)
            if not each.suspect and each.observations and (ran := each.observations.fingerprints):
                plain = each.spent - each.tracing - each.rechecking
                costs.append(plain * (1 if each.is_whole else len(self._cases) / len(ran)))
        # The quickest solution sets the pace. The slower ones take a part of each batch.
        feedback = Feedback(self._entries, shared + min(costs, default=0))
        return BatchResult(
            self._plan,
            self._refusal,
            self._left_out,
            performances,
            feedback,
            self._clock(),
            self._building,
        )

    def _clock(self) -> float:
        return time.perf_counter() - self._started - self._building

    @contextmanager
    def _off_the_clock(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self._building += time.perf_counter() - started

    def _answered(self, cases: list[Case]) -> list[Case]:
        if all(case.answer for case in cases):  # A draft's source has run the reference already.
            return cases
        # A later solver that is itself on trial must not mark its own work.
        solvers = self._judge.programs.job.assignment.problem.solvers
        later = {Path(path).name for path in solvers[1:]}
        must_be_sure = any(
            each.was_misjudged or each.program.source.name in later
            for each in self._task.screenings.values()
        )
        preference = Preference.SUREST if must_be_sure else Preference.QUICK
        if self._task.is_counted or isinstance(self._plan, Enumerated):
            return self._judge.answered(cases, preference)
        started = time.perf_counter()
        done = self._judge.answered(cases[:FIRST_ANSWERS], preference)
        while len(done) < len(cases):
            spent = time.perf_counter() - started
            if (more := int(len(done) * (ANSWERING_SECONDS - spent) / spent)) < 1:
                break
            done += self._judge.answered(cases[len(done) : len(done) + more], preference)
        return done

    def _perform(self, number: int, screening: Screening) -> Performance:
        started, task, seen = self._clock(), self._task, self._seen[number]
        new = list(range(len(self._cases)))
        if task.skips_repeats and len(task.screenings) > 1:
            new = [at for at in new if self._marks[at] not in seen]
        wanted = [at for at in new if self._marks[at] not in task.cleared]
        passes, failures, left = self._run_while_allowed(screening, wanted)
        result = Performance(is_whole=not left, repeats=self._repeats + len(self._cases) - len(new))
        checked = self._clock()
        if passes and not failures:
            failures = self._recheck(screening, passes, result)
        result.rechecking = self._clock() - checked
        ends_at = failures[0][0] + 1 if failures else min(left, default=len(self._cases))
        ran = tuple(at for at in new if at < ends_at)
        result.observations = self._observe(ran)
        for mark in result.observations.fingerprints if task.skips_repeats else ():
            seen.add(mark)
        if passes:
            self._measure(passes, result)
        if passes and screening.is_suspected and not task.is_counted:
            runs = [(self._cases[at], run) for at, run in passes]
            self._entries += cost_entries(self._source, self._plan, number, runs)
        for at, judgement in failures:
            result.suspect = self._with_origin(self._cases[at]), judgement
        if screening.traced and not failures:
            checked = self._clock()
            traces = self._trace(number, screening.program, [self._cases[at] for at in ran])
            result.traced, result.unrun = _unrun_lines(traces) if traces else (0, frozenset())
            result.tracing = self._clock() - checked
        result.spent = self._clock() - started
        return result

    def _observe(self, ran: tuple[int, ...]) -> Observations:
        if ran not in self._observed:
            cases, marks = [self._cases[at] for at in ran], [self._marks[at] for at in ran]
            self._observed[ran] = observe(self._source.description, cases, marks)
        return self._observed[ran]

    def _measure(self, passes: _Runs, result: Performance) -> None:
        result.seconds = max(run.seconds for _, run in passes)
        result.megabytes = max(result.megabytes, *(run.megabytes for _, run in passes))
        result.slowest_small_pass = result.seconds if self._longest <= SMALL_BYTES else None

    def _run_while_allowed(
        self, screening: Screening, places: Sequence[int]
    ) -> tuple[_Runs, _Runs, Sequence[int]]:
        """Return the passes, the first failure if there is one, and the places left unrun."""
        is_small, program = self._longest <= SMALL_BYTES, screening.program
        limits = screening.provisional_limits if is_small else self._judge.limits(program)
        affordable = screening.seconds / max(limits.seconds, screening.case_seconds)
        step = len(places) if self._task.is_counted else max(1, int(affordable))
        passes: _Runs = []
        started = self._clock()
        while places:
            more, failures = self._until_failure(screening, program, places[:step], limits)
            passes, places = passes + more, places[step:]
            if failures:
                return passes, failures, ()
            spent = self._clock() - started
            if (step := int((len(passes) or 1) * (screening.seconds - spent) / spent)) < 1:
                break
            step = min(step, 8 * len(passes) or 1)
        return passes, [], places

    def _recheck(self, screening: Screening, passes: _Runs, result: Performance) -> _Runs:
        """Run some of the passes again: one in a fresh process, and some under the sanitizers."""
        program, places = screening.program, [at for at, _ in passes]
        is_slow = not self._task.is_counted and any(run.seconds > SLOW_SECONDS for _, run in passes)
        is_small = self._longest <= SMALL_BYTES
        if is_slow and len(self._task.screenings) > 1:
            return []
        if self._task.audit and not self._is_cold(screening) and (is_small or not is_slow):
            cold = replace(screening, cold=True)
            fresh, failures = self._until_failure(cold, program, places[-1:], None)
            result.megabytes = max((run.megabytes for _, run in fresh), default=0)
            if failures:
                return failures
        if not (screening.sanitizes_large and self._longest >= LARGE_BYTES):
            places = places[: screening.sanitized]
        if not places:
            return []
        with self._off_the_clock():
            sanitized = self._judge.programs.sanitized(program)
        if sanitized is None:
            return []
        result.sanitized = len(places)
        usual = self._judge.limits(sanitized)
        brief = replace(usual, seconds=min(usual.seconds, screening.sanitized_seconds))
        limits = brief if self._longest > MUTABLE_BYTES else None
        return self._until_failure(screening, sanitized, places, limits)[1]

    def _trace(self, number: int, program: Program, cases: list[Case]) -> Traces | None:
        if not cases or self._longest >= LARGE_BYTES:
            return None
        with self._off_the_clock():
            tracer = self._judge.programs.tracer(program)
        if tracer is None:
            return None
        traces = tracer.trace([case.text for case in cases])
        if self._source.can_validate:  # Otherwise no input is ever varied.
            self._entries += trace_entries(self._source, number, traces, cases)
        return traces

    def _is_cold(self, screening: Screening) -> bool:
        return screening.cold or self._longest >= LARGE_BYTES

    def _until_failure(
        self, screening: Screening, program: Program, places: Sequence[int], limits: Limits | None
    ) -> tuple[_Runs, _Runs]:
        """Return the passes, and the first failure if there is one."""
        passes: _Runs = []
        cold = self._is_cold(screening)
        while places:
            cases = [self._cases[at] for at in places]
            if limits and not cold and self._longest <= MUTABLE_BYTES:
                runs = self._judge.screen_small(program, cases, limits)
            else:
                runs = self._judge.screen(program, cases, limits, cold=cold, stop_at_failure=True)
            done = 0
            for done, (at, run) in enumerate(zip(places, runs, strict=False), 1):  # noqa: B007
                if run.verdict is Verdict.AC:
                    passes.append((at, run))
                elif screening.skips_doubtful and self._is_doubtful(self._cases[at], run):
                    continue
                elif self._source.is_guessed and self._source.complaint(self._cases[at].text):
                    self._left_out += 1
                else:
                    is_fresh = run.is_fresh or cold or not program.warm
                    return passes, [(at, replace(run, is_fresh=is_fresh))]
            places = places[done:]
        return passes, []

    def _is_doubtful(self, case: Case, run: Judgement) -> bool:
        assignment = self._judge.programs.job.assignment
        if run.verdict is Verdict.WA and is_mere_difference(assignment, run):
            return True
        is_open = assignment.may_be_disputed and not case.is_vouched_for
        if is_open and dispute(self._judge, case.text):
            return True
        draft = assignment.draft if self._source.legality is Legality.DRAFTED else None
        return bool(draft and draft.leans_on(case.text))

    def _with_origin(self, case: Case) -> Case:
        origin = "exhaustive" if isinstance(self._plan, Enumerated) else "mutation"
        origin = self._source.origin(case.recipe) if case.recipe else origin
        return replace(case, values=None, origin=origin)


def _unrun_lines(traces: Traces) -> tuple[int, frozenset[int]]:
    """Return how many traces were complete, and the lines that no trace reached."""
    tables = traces.tables()
    sites = [*zip(traces.sites, tables.counts.sum(axis=0).tolist(), strict=True)]
    every = {line for site, _ in sites if not site.is_comparison for line in site.lines}
    run = {line for site, is_reached in sites if is_reached for line in site.lines}
    return int(tables.is_whole.sum()), frozenset(every - run)
