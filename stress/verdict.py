"""What a judge can say of a solution."""

from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    RE = "RE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    CE = "CE"
    FLAKY = "FLAKY"
    #: No single run gets this. It is for a failure or a pass that is not proven.
    UNSURE = "UNSURE"

    @property
    def kind(self) -> "Verdict":
        """A runaway program may hit any limit first, so the three limits are one kind."""
        return Verdict.TLE if self in (Verdict.MLE, Verdict.OLE) else self
