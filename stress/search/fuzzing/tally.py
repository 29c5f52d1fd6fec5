"""Adds batches up into an honest account of what was tried."""

from collections import Counter

from stress.generate import MAX, Draws, Enumerated
from stress.search.fuzzing.batch import BatchResult
from stress.search.fuzzing.observe import InputLength
from stress.search.fuzzing.seen import Seen
from stress.search.results import Coverage

MOST_ANSWER_KINDS = 24


class Tally:
    def __init__(self) -> None:
        self.cases = self.distinct = self.saved = self.saved_left = self.left_out = 0
        #: The inputs that were made, repeats included, and those that had an answer.
        self.made = self.compared = 0
        self.largest: InputLength | None = None
        self.unanswered_from: InputLength | None = None
        #: Inputs made since the last one that was new.
        self.repeats_in_a_row = 0
        #: Why some family or size could not be drawn.
        self.refusal = ""
        self._seen = Seen()
        self._sanitized = 0
        self.reached_maximum = False
        self._solver_from: InputLength | None = None
        self._families: dict[str, None] = {}
        self._answers: Counter[str] = Counter()
        self._stretches: dict[int, tuple[str, ...]] = {}

    def add(self, result: BatchResult, cases: int) -> None:
        """Only the first `cases` count: the rest came after the failure that ended the search."""
        plan, seen = result.plan, result.observations
        new = sum(map(self._seen.add, seen.fingerprints[:cases]))
        self.cases += cases
        self.made += cases + result.repeats
        self.compared += seen.answers.total()
        self.left_out += result.left_out
        self.distinct += new
        self.repeats_in_a_row = 0 if new else self.repeats_in_a_row + len(plan)
        self._sanitized += result.sanitized
        self.refusal = self.refusal or result.refusal
        self.largest = max(filter(None, (self.largest, seen.largest)), default=None)
        self._solver_from = min(filter(None, (self._solver_from, seen.solver_from)), default=None)
        self.unanswered_from = min(
            filter(None, (self.unanswered_from, seen.unanswered_from)), default=None
        )
        for kind, count in seen.answers.items():
            room = kind in self._answers or len(self._answers) < MOST_ANSWER_KINDS
            self._answers[kind if room else "other"] += count
        if isinstance(plan, Enumerated):
            self._stretches[plan.number] = tuple(map(str, plan.completes))
        elif isinstance(plan, Draws):
            self.reached_maximum |= plan.size == MAX and result.cases + result.repeats > 0
            self._families |= dict.fromkeys(word.option for word in plan.family.words)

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
            self._sanitized,
            checker_alone,
            self.unanswered_from.label if self.unanswered_from else None,
            self.left_out,
            self.refusal,
        )
