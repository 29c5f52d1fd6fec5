"""Add one solution's batches up into an account of what it was tried on."""

from collections import Counter

from stress.explore import Draws, Enumerated
from stress.generate import MAX
from stress.search.fuzzing.batch import BatchResult, Performance
from stress.search.fuzzing.observe import InputLength
from stress.search.fuzzing.seen import Seen
from stress.search.results import Coverage, NeverRun

MOST_ANSWER_KINDS = 24
#: After this many repeats in a row, there is nothing new to find.
DRIED_UP = 5_000


class Tally:
    def __init__(self) -> None:
        self.cases = self.distinct = self.saved = self.saved_left = self.left_out = 0
        #: The inputs that were made, repeats included, and those that had an answer.
        self.made = self.compared = 0
        #: Inputs made since the last one that was new.
        self.repeats_in_a_row = 0
        #: The seconds of all its runs, and the parts for tracing and for sanitized or fresh runs.
        self.spent = self.tracing = self.rechecking = 0.0
        self.sanitized = self.own_tests = 0
        self.reached_maximum = False
        self.largest: InputLength | None = None
        self._unanswered_from: InputLength | None = None
        self._solver_from: InputLength | None = None
        self._refusal = ""
        self._seen = Seen()
        self._families: dict[str, None] = {}
        self._answers: Counter[str] = Counter()
        self._stretches: dict[int, tuple[str, ...]] = {}
        self._traced, self._unrun = 0, frozenset[int]()

    @property
    def case_seconds(self) -> float:
        return self.spent / max(self.cases, 1)

    def charge(self, own: Performance) -> None:
        self.spent += own.spent
        self.tracing += own.tracing
        self.rechecking += own.rechecking

    def add(self, result: BatchResult, own: Performance) -> None:
        plan, seen = result.plan, own.observations
        assert seen is not None
        new, cases = sum(map(self._seen.add, seen.fingerprints)), len(seen.fingerprints)
        self.cases += cases
        self.made += cases + own.repeats
        self.compared += seen.answers.total()
        self.left_out += result.left_out
        self.distinct += new
        self.repeats_in_a_row = (
            0 if new else self.repeats_in_a_row + cases + own.repeats + result.left_out
        )
        self.sanitized += own.sanitized
        self._refusal = self._refusal or result.refusal
        self.largest = max(filter(None, (self.largest, seen.largest)), default=None)
        self._solver_from = min(filter(None, (self._solver_from, seen.solver_from)), default=None)
        self._unanswered_from = min(
            filter(None, (self._unanswered_from, seen.unanswered_from)), default=None
        )
        for kind, count in seen.answers.items():
            room = kind in self._answers or len(self._answers) < MOST_ANSWER_KINDS
            self._answers[kind if room else "other"] += count
        if own.traced:
            self._unrun = self._unrun & own.unrun if self._traced else own.unrun
            self._traced += own.traced
        if isinstance(plan, Draws) and plan.is_own_test and own.is_whole:
            self.own_tests += len(plan)
        if isinstance(plan, Enumerated) and own.is_whole:
            self._stretches[plan.number] = tuple(map(str, plan.completes))
        elif isinstance(plan, Draws) and cases + own.repeats:
            self.reached_maximum |= plan.size == MAX
            self._families |= dict.fromkeys(word.option for word in plan.family.words)

    @property
    def never_run(self) -> NeverRun | None:
        return NeverRun(tuple(sorted(self._unrun)), self._traced) if self._unrun else None

    def coverage(self, has_maximum: bool, checker_alone: bool) -> Coverage:
        exhausted: list[str] = []
        number = 0
        while number in self._stretches:
            exhausted += self._stretches[number]
            number += 1
        return Coverage(
            self.distinct,
            self.saved,
            tuple(exhausted),
            self.largest.label if self.largest else "",
            self.reached_maximum if has_maximum else None,
            tuple(self._families),
            dict(self._answers.most_common()),
            self._solver_from.label if self._solver_from else None,
            self.sanitized,
            checker_alone,
            self._unanswered_from.label if self._unanswered_from else None,
            self.left_out,
            self._refusal,
        )
