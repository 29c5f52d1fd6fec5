"""Processes that carry out tasks: the interface, and those on this machine."""

from stress.workers.early_builds import building_early
from stress.workers.local import LocalWorkers, holding
from stress.workers.shipping import dumps_by_value
from stress.workers.workers import Item, Result, Workers

__all__ = [
    "Item",
    "LocalWorkers",
    "Result",
    "Workers",
    "building_early",
    "dumps_by_value",
    "holding",
]
