"""From the words on a command line to the problem that they stand for."""

from stress.load.archives.copies import header_folders
from stress.load.drafts import (
    draft_of_texts,
    drafted_file,
    load_draft,
    load_statement,
    pasted_statement,
    with_checker,
    with_draft,
)
from stress.load.installed import PROBLEMS_GROUP, is_installed
from stress.load.model_written import (
    MODEL_MARK,
    is_model_written,
    models_function,
    require_sandbox,
)
from stress.load.package.additions import NewTest, additions
from stress.load.package.model import Group, Package, ScoredGroup
from stress.load.package.opening import load_package
from stress.load.package.programs import every_solution, filed_solutions, promised_verdict
from stress.load.package.ready import language_settings, prepare
from stress.load.problem_file import is_problem_file
from stress.load.received import write_received
from stress.load.resolving import Amendments, assignment_of_named, found_code, resolve, split_words

__all__ = [
    "MODEL_MARK",
    "PROBLEMS_GROUP",
    "Amendments",
    "Group",
    "NewTest",
    "Package",
    "ScoredGroup",
    "additions",
    "assignment_of_named",
    "draft_of_texts",
    "drafted_file",
    "every_solution",
    "filed_solutions",
    "found_code",
    "header_folders",
    "is_installed",
    "is_model_written",
    "is_problem_file",
    "language_settings",
    "load_draft",
    "load_package",
    "load_statement",
    "models_function",
    "pasted_statement",
    "prepare",
    "promised_verdict",
    "require_sandbox",
    "resolve",
    "split_words",
    "with_checker",
    "with_draft",
    "write_received",
]
PUBLIC_MODULES = (
    "finding",
    "installed",
)
