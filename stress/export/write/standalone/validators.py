"""The input validators that a description implies, and a validator for the answers."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from string import Template

from stress.describe import tighten
from stress.describe.field import Field
from stress.describe.testlib import NeedsPython, as_testlib
from stress.errors import StressError
from stress.export.tests import Test
from stress.export.write.contents import Files
from stress.export.write.standalone.script import script_files, template, with_package_entry
from stress.problem import Problem

#: The exit code for a valid input, in the ICPC formats and in testlib's own convention.
ICPC_VALID, TESTLIB_VALID = 42, 0
_PARTIAL = "// It leaves out the rules that are Python functions.\n"


def input_validators(problem: Problem, groups: Mapping[str, str]) -> Files:
    """Return a folder for each. `groups` gives the `--group` that selects each subtask."""
    if problem.input is None:
        raise StressError(
            "A package needs an input description, from which its validator is made. "
            "Use --format plain, or describe the input in a problem file (see `stress new`)."
        )
    files: Files = {}
    if source := testlib_validator(problem, groups, ICPC_VALID):
        files["description/validator.cpp"] = source.encode()
        files["description/testlib.h"] = template("testlib.h").encode()
    if not source or _PARTIAL in source:
        files |= {f"rules/{name}": data for name, data in python_validator(problem, groups).items()}
    return files


def testlib_validator(problem: Problem, groups: Mapping[str, str], valid: int) -> str:
    """Return its source, or nothing if only Python can read the input."""
    if problem.input is None:
        return ""
    is_partial = bool(problem.input.where or any(each.where for each in problem.subtasks))
    bounded, readers, calls = {}, {}, []
    for number, subtask in enumerate(problem.subtasks, 1):
        if not any(isinstance(bound, Field) for bound in subtask.bounds.values()):
            bounded[groups[subtask.name]] = subtask.bounds
            continue
        try:
            readers[f"readSubtask{number}"] = as_testlib(tighten(problem.input, subtask.bounds), {})
            calls.append(f'if (group == "{groups[subtask.name]}") readSubtask{number}();')
        except NeedsPython:
            is_partial = True
    try:
        readers = {"readInput": as_testlib(problem.input, bounded), **readers}
    except NeedsPython:
        return ""
    functions = ["\n".join([f"void {name}() {{", *body, "}"]) for name, body in readers.items()]
    # A helper may call those above it, so the lowest is looked for first.
    for helper in reversed(template("validator_helpers.cpp").strip().split("\n\n")):
        (name,) = re.findall(r"^(?:using|\w.*?) (\w+)(?:\(| =)", helper, re.MULTILINE)
        if re.search(rf"\b{name}[( ]", "".join(functions)):
            functions.insert(0, helper)
    return Template(template("validator.cpp")).substitute(
        note=_PARTIAL * is_partial,
        functions="\n\n".join(functions),
        calls="    " + "\n    else ".join([*calls, "readInput();"]),
        valid=valid,
    )


def python_validator(problem: Problem, groups: Mapping[str, str]) -> Files:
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
