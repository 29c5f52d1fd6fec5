"""Tests that are grown to catch faults which nobody has named."""

from stress.export.breeding.brood import Brood, breed
from stress.export.breeding.climb import Aim

__all__ = ["Aim", "Brood", "breed"]
