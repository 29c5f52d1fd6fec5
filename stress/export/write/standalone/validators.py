"""The input validator that a description implies, and a validator for the answers."""

import hashlib
from collections.abc import Mapping, Sequence

from stress.describe import tighten
from stress.errors import StressError
from stress.export.tests import Test
from stress.export.write.contents import Files
from stress.export.write.standalone.script import script_files, with_package_entry
from stress.problem import Problem


def input_validator(problem: Problem, groups: Mapping[str, str]) -> Files:
    """`groups` gives the argument that selects each subtask's bounds."""
    if problem.input is None:
        raise StressError(
            "A package needs an input description, from which its validator is made. "
            "Use --format plain, or describe the input in a problem file (see `stress new`)."
        )
    subtasks = {groups[each.name]: (dict(each.bounds), each.where) for each in problem.subtasks}
    values = {"INPUT": problem.input, "SUBTASKS": subtasks, "tighten": tighten}
    return with_package_entry(
        script_files("main.py", "input validator", values, ["input_validator"])
    )


def answer_validator(tests: Sequence[Test]) -> Files:
    answers = {_digest(test.input): _digest(test.answer) for test in tests}
    files = script_files("main.py", "answer validator", {"ANSWERS": answers}, ["answer_validator"])
    return with_package_entry(files)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
