"""Choose the tests that fail every wrong solution, measure them, and write them for a judge."""

from stress.export.exporting import ExportRequest, export
from stress.export.report import MissingCase, Role, SolutionRow, Standing, SuiteReport
from stress.export.scoring import score
from stress.export.write.contents import Rights
from stress.export.write.destination import write_again

__all__ = [
    "ExportRequest",
    "MissingCase",
    "Rights",
    "Role",
    "SolutionRow",
    "Standing",
    "SuiteReport",
    "export",
    "score",
    "write_again",
]
