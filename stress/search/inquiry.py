"""From a suspected failure to a reported one: confirm, shrink, confirm again, save."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from stress.explore import Budget, BudgetSpent
from stress.inputs import SMALL_BYTES, Case
from stress.judge import Cutoff, Judgement, confirm, flaky, well_beyond
from stress.limits import Limits
from stress.run import lacks_module
from stress.search.accepted import dispute, is_unanimous, is_with_majority
from stress.search.contestant import Contestant
from stress.search.context import Context
from stress.search.decision import Grounds
from stress.search.drafted import FEW_TOKENS, shrunk_by_a_draft
from stress.search.files.keep import keep
from stress.search.grounds import (
    examined,
    grounds_of,
    input_grounds,
    is_certainly_legal,
    is_mere_difference,
    makes_certain_inputs,
    passes_under_another_limit,
    with_dispute,
)
from stress.search.results import Finding
from stress.search.ties import Ties
from stress.search.unrepeated import what_remains
from stress.shrink import Attempts, Shrunk, Trials, shrink
from stress.verdict import Verdict

#: A counted search shrinks for so many steps, and only slow programs meet its longer time.
SHRINK_STEPS, COUNTED_TIME_FACTOR = 30_000, 4
#: Fresh runs that must all pass before a warm failure is blamed on the warm runner.
RUNS_TO_CLEAR = (10, 16)
LEAST_SECONDS = 1.5
SECOND_TRY_RATIO = FEWEST_WAITS = 3


def investigate(
    context: Context,
    contestant: Contestant,
    case: Case,
    seen: Judgement,
    shrink_seconds: float | None = None,
    searches_on: bool = False,
) -> None:
    """Give the contestant its finding, or clear it. Nothing else may be running.

    `seen` is from the search: warm, or under a cut-off, or on a busy machine.
    With 0 seconds, the input is only confirmed. With `searches_on`, a finding that only the
    sanitizers see leaves the contestant in the search.
    """
    if needs_adapting(context, contestant, case, seen):
        return
    inquiry, further = _Inquiry(context, contestant, case, seen, shrink_seconds), None
    try:
        inquiry.pursue(searches_on=searches_on)
        if further := inquiry.among_certain_inputs():
            further.pursue()
    except KeyboardInterrupt:
        (further or inquiry).salvage()
        raise
    finally:
        finding = inquiry.finding()
        if finding and further and (certain := further.finding()):
            finding = _with_smaller(context, contestant, certain, finding)
        if finding:
            _record(context, contestant, finding, searches_on)
    if finding and (found := contestant.finding) and not found.smaller:
        smaller = shrunk_by_a_draft(context, contestant, found, inquiry.seconds_left)
        contestant.finding = replace(found, smaller=smaller)


def leave_unconfirmed(
    context: Context, contestant: Contestant, case: Case, seen: Judgement
) -> None:
    """Keep a suspected TLE as a question, when no time is left to wait out the limit again."""
    if grounds := input_grounds(context, case):
        grounds, legality = replace(grounds, is_confirmed=False), context.source.legality_of(case)
        finding = Finding(case.text, seen, case.path, case.origin, case.recipe, grounds=grounds)
        contestant.finding = keep(context, contestant, replace(finding, legality=legality))


def needs_adapting(context: Context, contestant: Contestant, case: Case, seen: Judgement) -> bool:
    """Adapt the solution if this input led it to a new import or file. Tell whether it did."""
    is_silent = seen.verdict is Verdict.WA and not seen.actual.strip()
    if seen.sanitized or not (is_silent or seen.verdict is Verdict.RE):
        return False
    if len(case.text) > SMALL_BYTES and not lacks_module(seen.stderr):
        return False
    return contestant.adapt(context.judge, first=case)


def _with_smaller(
    context: Context, contestant: Contestant, certain: Finding, doubtful: Finding
) -> Finding:
    """A certain failure is never traded for a doubtful one, which is only shown beside it."""
    certain = replace(certain, shrunk_from=doubtful.shrunk_from if certain.shrunk_from else None)
    tokens = len(certain.input.split())
    if tokens <= FEW_TOKENS or tokens <= len(doubtful.input.split()):
        return certain
    return replace(certain, smaller=keep(context, contestant, doubtful))


def _record(context: Context, contestant: Contestant, finding: Finding, searches_on: bool) -> None:
    finding, judgement = keep(context, contestant, finding), finding.judgement
    # Any other failure of an accepted submission would be a dispute too.
    is_party = finding.grounds.dispute and context.assignment.is_accepted(contestant.path)
    is_open = searches_on and not (finding.is_proven or is_party)
    if is_open and _may_find_a_proven_one(context, finding.grounds):
        contestant.doubtful = finding
    elif searches_on and judgement.sanitized and not judgement.plain_fails:
        contestant.latent = finding
        line = f" at line {judgement.source_line}" if judgement.source_line else ""
        context.progress.notice(
            f"{contestant.path.name} has undefined behaviour{line}. The search goes on for a "
            "failure that a judge would see; Ctrl-C ends it."
        )
    else:
        contestant.finding = finding


def _may_find_a_proven_one(context: Context, grounds: Grounds) -> bool:
    if not grounds.is_repeated:
        return True
    return makes_certain_inputs(context) if grounds.doubts_input else bool(grounds.several_answers)


class _Inquiry:
    def __init__(
        self,
        context: Context,
        contestant: Contestant,
        case: Case,
        seen: Judgement,
        seconds: float | None,
        only_certain: bool = False,
    ) -> None:
        self._only_certain, self._is_repeated = only_certain, True
        #: The confirmed failure on the first input.
        self._first: Judgement | None = None
        self._context, self._judge = context, context.judge
        self._contestant, self._case, self._seen = contestant, case, seen
        self._seconds = context.settings.shrink_seconds if seconds is None else seconds
        sanitized = seen.sanitized and self._judge.programs.sanitized(contestant.program)
        self._program = sanitized or contestant.program
        self._kind = seen.verdict.kind
        #: Ever simpler inputs that failed while shrinking, and the simplest one confirmed.
        self._trail: list[Case] = []
        self._confirmed: tuple[Case, Judgement] | None = None
        self._is_fully_shrunk, self._trials = False, Trials()
        self._proven_smallest: bytes | None = None
        #: One clock serves all the rounds of shrinking, from the start of the first.
        self._clock: Budget | None = None

    @property
    def seconds_left(self) -> float:
        """A later step of shrinking gets what this one left, and at least a moment."""
        left = self._clock.seconds_left if self._clock else self._seconds
        return min(self._seconds, max(left, LEAST_SECONDS))

    def pursue(self, searches_on: bool = False) -> None:
        """Confirm the failure and shrink it.

        With `searches_on`, raise Outvoted if most accepted submissions contradict the reference.
        """
        self._context.progress.status(f"{self._contestant.path.name}: confirming {self._kind}")
        grounds = input_grounds(self._context, self._case)
        if grounds is None or (grounds.doubts_input and self._contestant.skips_doubtful):
            return
        with suppress(BudgetSpent):  # By an earlier round.
            if self._seconds and self._shrunk_under_cutoff():
                return
        judgement = self._confirm_start()
        if judgement.verdict is Verdict.AC:
            run = self._program, self._case, self._seen, judgement
            if (remains := what_remains(self._context, self._contestant, *run)) is None:
                return
            judgement, self._is_repeated = remains, remains is not self._seen
        if searches_on and is_with_majority(self._context, self._case, judgement):
            return
        if self._contestant.doubtful:
            grounds = grounds_of(self._context, self._case, judgement)
            if not (self._is_repeated and grounds) or grounds.several_answers or grounds.dispute:
                return
        self._first = judgement
        if judgement.verdict.kind is not self._kind:
            self._clock = None  # Any time so far went on another failure.
        self._confirmed, self._kind = (self._case, judgement), judgement.verdict.kind
        if not self._is_repeated:
            return
        # In a search, a few attempts that wait out the limit would only take the others' time.
        wait = self._contestant.limits.seconds if searches_on and self._kind is Verdict.TLE else 0
        if self._seconds > FEWEST_WAITS * wait and self._kind is not Verdict.FLAKY:
            self._show(self._case)
            with suppress(BudgetSpent):  # By an earlier round.
                self._shrink_confirmed(judgement)
        self._try_plain_build()

    def among_certain_inputs(self) -> "_Inquiry | None":
        """If shrinking went from a certain input to a doubtful one, start again from the last
        certain one."""
        context = self._context
        if not self._confirmed or self._is_certain(self._confirmed[0]):
            return None
        cases = reversed([self._case, *self._trail])
        if (case := next(filter(self._is_certain, cases), None)) is None:
            return None
        seconds = self.seconds_left if makes_certain_inputs(context) else 0
        seen = self._first if case is self._case and self._first else self._confirmed[1]
        further = _Inquiry(context, self._contestant, case, seen, seconds, only_certain=True)
        further._trials = self._trials
        return further

    def salvage(self) -> None:
        """After Ctrl-C, confirm the best input so far."""
        if self._trail and self._kind is not Verdict.TLE:
            (case,) = self._judge.answered(self._trail[-1:])
            judgement = self._judge.run_cold(self._program, case)
            if judgement.verdict.kind is self._kind:
                self._confirmed = self._trail[-1], judgement
        elif self._trail:
            self._context.progress.status("confirming the best input so far; Ctrl-C again to skip")
            self._confirm_smaller(self._trail[-1])

    def finding(self) -> Finding | None:
        """Return the confirmed failure. Raise BrokenProgram if another program is at fault."""
        if self._confirmed is None:
            return None
        case, judgement = self._confirmed
        context, program = self._context, self._contestant.program
        shrunk = self._is_fully_shrunk or case.text != self._case.text
        if (grounds := grounds_of(context, case, judgement)) is None:
            return None
        if self._is_repeated and not grounds.dispute:
            context.progress.status("examining the other programs")
            # Shrinking can end where another program's fault is too slight to be seen.
            first = self._first or self._seen
            if case is not self._case and not is_unanimous(self._judge, case.text, judgement):
                self._judge.examiner.examine(program, self._case, first)
            grounds = examined(context, program, case, judgement, grounds)
            if passes_under_another_limit(context, program, self._case, first):
                grounds = replace(grounds, is_limit_guessed=True)
        return Finding(
            case.text,
            judgement,
            case.path,
            self._case.origin,
            case.recipe,
            len(self._case.text) if shrunk else None,
            case.text == self._proven_smallest,
            is_fully_shrunk=self._is_fully_shrunk,
            generator_seed=self._case.recipe.seed if self._case.recipe else None,
            legality=context.source.legality_of(case),
            grounds=replace(grounds, is_repeated=self._is_repeated),
            trials=self._trials,
        )

    def _is_wanted(self, text: bytes) -> bool:
        context, case = self._context, Case(text)
        if not (self._is_certain(case) if self._only_certain else input_grounds(context, case)):
            return False
        return context.source.can_validate or self._ties.are_usual_in(text)

    def _is_certain(self, case: Case) -> bool:
        """Tell whether the input is surely legal, and starts no dispute among accepted programs."""
        grounds, judge = with_dispute(self._context, case), self._judge
        if grounds is None or grounds.doubts_input:
            return False
        is_start = case.text == self._case.text
        return is_start or not dispute(judge, case.text) or bool(dispute(judge, self._case.text))

    def _is_as_certain(self, run: Judgement) -> bool:
        """Shrinking must not trade a wrong answer for one that may be among several right ones."""
        is_open = partial(is_mere_difference, self._context.assignment)
        return (
            self._kind is not Verdict.WA or not is_open(run) or is_open(self._first or self._seen)
        )

    @cached_property
    def _ties(self) -> Ties:
        return Ties(self._context.source, self._case.text)

    def _shrunk_under_cutoff(self) -> bool:
        """Shrink a small TLE under a short limit, so that the full limit is waited for only
        once."""
        limits, cutoff = self._contestant.limits, self._contestant.cutoff
        if self._seen.verdict is not Verdict.TLE or len(self._case.text) > SMALL_BYTES:
            return False
        fails = self._attempts(limits, cutoff, self._contestant.cold)
        brief = cutoff.within(limits)
        if brief == limits or SECOND_TRY_RATIO * brief.seconds > self._seconds:
            return False
        # A program that is only slower than the cut-off would be shrunk for nothing.
        longer = replace(limits, seconds=min(limits.seconds, SECOND_TRY_RATIO * brief.seconds))
        if self._judge.run_cold(self._program, self._case, longer).verdict is not Verdict.TLE:
            return False
        if not fails(self._case.text):
            return False
        self._shrink(fails)
        return self._confirm_smaller(self._trail[-1] if self._trail else self._case)

    def _confirm_start(self) -> Judgement:
        seen, is_generous = self._seen, self._context.assignment.has_generous_limit
        if is_generous and seen.is_fresh and seen.waited_out(self._contestant.limits):
            return seen
        judgement = confirm(self._judge, self._program, self._case)
        if judgement.verdict is Verdict.AC and self._kind is not Verdict.TLE:
            judgement = confirm(self._judge, self._program, self._case, RUNS_TO_CLEAR)
        return judgement

    def _shrink_confirmed(self, judgement: Judgement) -> None:
        limits, cutoff = self._judge.limits(self._program), None
        if self._kind is Verdict.TLE:
            limits = well_beyond(limits)
        elif len(self._case.text) <= SMALL_BYTES and not self._program.sanitized:
            cutoff = Cutoff(max(self._contestant.cutoff.slowest_pass or 0, judgement.seconds / 2))
        # The warm runner goes first, if it sees this failure at all.
        for cold in (True,) if self._contestant.cold else (False, True):
            fails = self._attempts(limits, cutoff, cold)
            if not fails.slow and not fails(self._case.text):
                continue
            self._shrink(fails)
            if not self._trail or self._confirm_smaller(self._trail[-1]):
                return
            if self._turns_flaky():
                return
            self._confirm_an_earlier_step()
            if fails.slow:
                return

    def _attempts(self, limits: Limits, cutoff: Cutoff | None, cold: bool) -> Attempts:
        settings = self._context.settings
        is_counted = settings.count is not None and settings.seconds is None
        seconds = self._seconds * (COUNTED_TIME_FACTOR if is_counted else 1)
        if self._clock is None and (made := self._case.redrawn or self._case.recipe):
            self._context.source.draws_of(made)  # This may take a build, which is off the clock.
        self._clock = self._clock or Budget(seconds)
        budget = Budget(self._clock.seconds_left, SHRINK_STEPS if is_counted else math.inf)
        return Attempts(
            self._context.source,
            self._judge,
            self._program,
            self._kind,
            limits,
            cutoff,
            budget,
            cold=cold,
            workers=self._context.workers,
            is_wanted=self._is_wanted,
            counts=self._is_as_certain,
            trials=self._trials,
        )

    def _shrink(self, fails: Attempts) -> None:
        name, seed = self._contestant.path.name, self._context.settings.seed
        self._trail = []
        if not self._confirmed:
            self._context.progress.status(f"{name}: shrinking a possible {self._kind}")

        def keep_smaller(smaller: Case) -> None:
            self._trail.append(smaller)
            self._show(smaller)

        shrunk = shrink(
            self._case, self._context.source, fails, seed, self._context.progress, keep_smaller
        )
        made = self._case.recipe or self._case.redrawn
        may_end = self._context.source.can_validate or bool(made)
        self._is_fully_shrunk |= shrunk is not Shrunk.PARTLY and may_end
        if shrunk is Shrunk.PROVABLY:
            self._proven_smallest = (self._trail or [self._case])[-1].text

    def _show(self, best: Case) -> None:
        """A suspect that no fresh run has confirmed is not yet a counterexample."""
        name, progress = self._contestant.path.name, self._context.progress
        if self._confirmed:
            gets = "gets" if is_certainly_legal(self._context, best) else "may get"
            progress.best_so_far(f"{name} {gets} {self._confirmed[1].verdict}", best.text)
        else:
            progress.update(f"{name}: {self._kind}, shrunk to {len(best.text):,} bytes")

    def _confirm_smaller(self, candidate: Case) -> bool:
        self._context.progress.status(f"{self._contestant.path.name}: confirming {self._kind}")
        if self._confirmed and self._confirmed[0].text == candidate.text:
            self._confirmed = candidate, self._confirmed[1]
            return True
        judgement = confirm(self._judge, self._program, Case(candidate.text))
        if judgement.verdict.kind is self._kind:
            self._confirmed = candidate, judgement
        return judgement.verdict.kind is self._kind

    def _turns_flaky(self) -> bool:
        """Run the first input again, as its shrunk form did not fail in a fresh process."""
        assert self._confirmed is not None
        if self._kind is Verdict.TLE:
            return False
        again = confirm(self._judge, self._program, self._case, RUNS_TO_CLEAR)
        if again.verdict is Verdict.AC:
            again = flaky(self._confirmed[1], again)
        if again.verdict is Verdict.FLAKY:
            self._confirmed, self._is_fully_shrunk = (self._case, again), False
        return again.verdict is Verdict.FLAKY

    def _confirm_an_earlier_step(self) -> None:
        back = 2
        while back <= len(self._trail):
            if self._confirm_smaller(self._trail[-back]):
                return
            back *= 4 if self._kind is Verdict.TLE else 2

    def _try_plain_build(self) -> None:
        """A sanitizer's finding is undefined behaviour only where the plain build passes."""
        assert self._confirmed is not None
        best, judgement = self._confirmed
        if not (judgement.sanitized and judgement.verdict is Verdict.RE):
            return
        case = Case(best.text, answer=judgement.expected)
        ordinary = self._judge.run_cold(self._contestant.program, case)
        if ordinary.verdict is not Verdict.AC:
            detail = f"{judgement.detail}; the plain build gets {ordinary.verdict}"
            judgement = replace(judgement, detail=detail, plain_fails=True)
        self._confirmed = best, replace(judgement, actual=ordinary.actual)
