"""What a submission's folder, tag or listing says of its verdicts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stress.verdict import Verdict

AC, WA, TLE = (frozenset({each}) for each in (Verdict.AC, Verdict.WA, Verdict.TLE))
MLE = frozenset({Verdict.MLE})
#: ICPC judges call running out of memory or of room for output a run-time error.
RTE = frozenset({Verdict.RE, Verdict.MLE, Verdict.OLE})
FAILURES = WA | TLE | RTE | {Verdict.FLAKY}
ANY = AC | FAILURES


@dataclass(frozen=True)
class Requirement:
    #: Every test gets one of these...
    permitted: frozenset[Verdict] = ANY
    #: ...and some test one of these.
    required: frozenset[Verdict] = ANY
    #: The tests or groups that it is about, as a glob.
    tests: str = "*"

    def __str__(self) -> str:
        wanted = self.required & self.permitted
        shown = wanted - {Verdict.OLE, Verdict.FLAKY} - (MLE if wanted >= RTE else set())
        words = "failing" if wanted == FAILURES else " or ".join(sorted(shown))
        return words if self.tests == "*" else f"{words} in {self.tests}"

    @property
    def is_settled_by_tle(self) -> bool:
        """Whether a TLE either meets it or breaks it."""
        return Verdict.TLE in self.required or Verdict.TLE not in self.permitted

    def breach(self, verdicts: Mapping[str, Verdict]) -> str | None:
        """In words that can follow "but", given the verdict on each test."""
        own = {test: verdict for test, verdict in verdicts.items() if matches(self.tests, test)}
        if own and self.required.isdisjoint(own.values()):
            failures = (verdict for verdict in own.values() if verdict is not Verdict.AC)
            return f"gets {next(failures, Verdict.AC)}"
        for test, verdict in own.items():
            if verdict not in self.permitted:
                return f"gets {verdict} on {test}"
        return None


def must_pass(requirements: Sequence[Requirement]) -> bool:
    return any(each.tests == "*" and each.permitted == AC for each in requirements)


def failures_required(requirements: Sequence[Requirement]) -> list[Verdict]:
    """Those of the narrowest demand for a failure, the likeliest first. Empty if it may pass."""
    demands = (each.required & each.permitted for each in requirements)
    narrowest = min((each for each in demands if not each & AC), key=len, default=frozenset())
    order = (Verdict.WA, Verdict.TLE, Verdict.RE, Verdict.MLE)
    return [verdict for verdict in order if verdict in narrowest]


def matches(glob: str, path: str) -> bool:
    """The package format's globs: `*` within a name, braces, and a folder for all that it holds."""
    pattern = "[^/]*".join(map(re.escape, re.split(r"\*+", glob.rstrip("/"))))
    while found := re.search(r"\\\{([^{}]*)\\\}", pattern):
        pattern = pattern.replace(found[0], f"(?:{found[1].replace(',', '|')})")
    return re.fullmatch(f"{pattern}(/.*)?", path) is not None
