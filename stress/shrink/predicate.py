"""The one question that a shrinker asks, "does this input still fail?", and its budget."""

from collections.abc import Callable, Sequence

from stress.explore import Budget
from stress.inputs import Case

#: A run costs one step, and one more for each of these.
BYTES_PER_STEP = 400


class Predicate:
    #: A failure takes far longer than a pass, so only useful failures are looked for.
    times_out = False
    #: Each failure costs a whole time limit, so only a few attempts are affordable.
    slow = False
    #: Some attempt could not be judged, so nothing is proven about the smallest input.
    inconclusive = False

    def __init__(
        self, run: Callable[[Sequence[Case]], list[bool]], budget: Budget | None = None
    ) -> None:
        self._run, self.budget = run, budget or Budget()
        #: By the hash of each input: whether it fails, and a hash of its answer if one was needed.
        self.verdicts: dict[int, bool] = {}
        self.answers: dict[int, int] = {}

    @staticmethod
    def of(fails: Callable[[bytes], bool], budget: Budget | None = None) -> "Predicate":
        return Predicate(lambda cases: [fails(case.text) for case in cases], budget)

    def __call__(self, text: bytes) -> bool:
        return self.each([Case(text)])[0]

    def each(self, cases: Sequence[Case]) -> list[bool]:
        """Several at once cost about half as much apiece. No input is run twice."""
        new = {hash(case.text): case for case in cases if hash(case.text) not in self.verdicts}
        self.budget.spend(sum(1 + len(case.text) // BYTES_PER_STEP for case in new.values()))
        if new:
            self.verdicts |= zip(new, self._run(list(new.values())), strict=True)
        return [self.verdicts[hash(case.text)] for case in cases]
