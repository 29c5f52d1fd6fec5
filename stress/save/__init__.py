"""Cases on disk: the store of counterexamples, and other people's tests."""

from stress.save.adding import add_test, has_test
from stress.save.case_files import (
    CaseFile,
    archive_names,
    files_under,
    input_files,
    read_cases,
    read_companion,
    read_limited,
    refuse_utf16,
)
from stress.save.companion import CompanionProblem, parse_companion
from stress.save.replies import Replies, input_key, output_key, rule_key
from stress.save.store import Metadata, SavedCase, Store, read_metadata
from stress.save.whitespace import tidy, untidiness

__all__ = [
    "CaseFile",
    "CompanionProblem",
    "Metadata",
    "Replies",
    "SavedCase",
    "Store",
    "add_test",
    "archive_names",
    "files_under",
    "has_test",
    "input_files",
    "input_key",
    "output_key",
    "parse_companion",
    "read_cases",
    "read_companion",
    "read_limited",
    "read_metadata",
    "refuse_utf16",
    "rule_key",
    "tidy",
    "untidiness",
]
