"""Cases on disk: the store of counterexamples, and other people's tests."""

from stress.save.case_files import CaseFile, read_cases, read_limited
from stress.save.store import Metadata, SavedCase, Store
from stress.save.whitespace import tidy, untidiness

__all__ = [
    "CaseFile",
    "Metadata",
    "SavedCase",
    "Store",
    "read_cases",
    "read_limited",
    "tidy",
    "untidiness",
]
