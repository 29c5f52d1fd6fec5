"""The simplest failing input so far, and the test that every candidate goes through."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from stress.confirm.case import Case
from stress.describe import Format, Values, sort_key, weight

#: A pass yields each time that it has improved the best input.
Steps = Iterator[None]
FailsEach = Callable[[Sequence[Case]], list[bool]]


class Shrinking:
    def __init__(self, fmt: Format, text: bytes, fails: FailsEach) -> None:
        self.fmt, self.text, self._fails = fmt, text, fails
        self.values = fmt.parse(text.decode())
        self.weight = weight(fmt, self.values)
        self._verdicts = {hash(text): True}

    @property
    def runs(self) -> int:
        """How many different inputs have been tried."""
        return len(self._verdicts)

    def is_failure(self, values: Values) -> bool:
        """Whether the values are a valid input that fails, however simple."""
        return bool(self.failures_among([values]))

    def failures_among(self, candidates: Iterable[Values]) -> list[Values]:
        valid = (values for values in candidates if self.fmt.block.holds(values, {}))
        by_text = {self.fmt.write(values).encode(): values for values in valid}
        new = [
            Case(text, values)
            for text, values in by_text.items()
            if hash(text) not in self._verdicts
        ]
        self._verdicts |= zip((hash(case.text) for case in new), self._fails(new), strict=True)
        return [values for text, values in by_text.items() if self._verdicts[hash(text)]]

    def improves(self, values: Values) -> bool:
        """Adopt the values if they are simpler than the best, valid and failing."""
        new_weight = weight(self.fmt, values)
        if new_weight > self.weight:
            return False
        if new_weight == self.weight and not self._has_lower_key(values):
            return False
        if not self.is_failure(values):
            return False
        self.values, self.weight, self.text = values, new_weight, self.fmt.write(values).encode()
        return True

    def _has_lower_key(self, values: Values) -> bool:
        return sort_key(self.fmt, values) < sort_key(self.fmt, self.values)
