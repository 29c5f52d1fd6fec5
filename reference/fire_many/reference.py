"""The reference of fire, which names a field of one test and so is called for each maze."""

from ..fire.reference import fewest_minutes

__all__ = ["fewest_minutes", "fits"]


def fits(tests: list[dict[str, int]]) -> bool:
    """A maze costs up to its cells times its minutes."""
    return sum((test["R"] * test["C"]) ** 2 for test in tests) <= 900**2
