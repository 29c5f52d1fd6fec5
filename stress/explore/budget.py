"""How much work a search or a shrinker may do."""

import math
import time
from dataclasses import dataclass, field


class BudgetSpent(Exception):
    pass


@dataclass
class Budget:
    """It is in seconds, in steps, or in both. Steps alone give the same result on any machine."""

    seconds: float = math.inf
    steps: float = math.inf
    _started: float = field(default_factory=time.monotonic, init=False)

    @property
    def is_counted(self) -> bool:
        return self.steps < math.inf

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return max(0, self.seconds - self.elapsed)

    def spend(self, steps: int = 0) -> None:
        """Call this before each piece of work. It raises BudgetSpent if nothing is left for it."""
        if self.steps <= 0 or not self.seconds_left:
            raise BudgetSpent
        self.charge(steps)

    def charge(self, steps: int) -> None:
        """Pay for work that is already done, and whose result must not be lost."""
        self.steps -= steps

    def excuse(self, seconds: float) -> None:
        """Take time that has passed off the clock, such as that of a build."""
        self._started += seconds
