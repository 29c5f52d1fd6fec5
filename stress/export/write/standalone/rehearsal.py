"""Build and run a package's validators and checker as a judge will, with no toolkit in reach."""

import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

from stress.assignment import Assignment, Command
from stress.errors import BrokenProgram, StressError
from stress.export.tests import Test
from stress.export.write.contents import Contents, Files
from stress.export.write.formats.common import group_names
from stress.export.write.interactions import first_pass_output
from stress.export.write.writing import write_folder
from stress.limits import Limits
from stress.run import CompileError, Language, Validator, build, run_tool

#: The shortest few are enough to show that a program stands alone.
REHEARSED_TESTS = 3
LIMITS = Limits(120, 3072)
ACCEPTED, REJECTED = 42, 43


def rehearse(files: Files, contents: Contents) -> None:
    if sys.platform == "win32":  # It has no `sh`, so only the input validators can be tried.
        files = {name: data for name, data in files.items() if name.startswith("input_validator")}
    plain = next(row for row in contents.toolchain.languages if row.name == "executable")
    with tempfile.TemporaryDirectory(prefix="stress-rehearsal-") as name:
        folder = Path(name)
        write_folder(folder, files)
        for path in files:
            script = folder / path
            if script.name != "build":
                continue
            if complaint := _complaint(["./build"], b"", script.parent, plain, 0):
                role = "interactor" if contents.assignment.problem.interactor else "checker"
                raise StressError(f"nothing was exported: the {role} does not build: {complaint}")
        for path in files:
            if path.endswith("description/validator.cpp"):
                _validate_all(folder / path, contents)
        commands = _commands(files)
        for test in rehearsed(contents.tests):
            (folder / "test.in").write_bytes(test.input)
            (folder / "test.ans").write_bytes(test.answer)
            for entry, command in commands.items():
                if complaint := _tried(entry, command, test, folder, plain, contents.assignment):
                    message = f"nothing was exported: {entry} fails on its own: {complaint}"
                    raise BrokenProgram(message, test.input)


def _validate_all(source: Path, contents: Contents) -> None:
    """It is a translation of the description, so every test is put to it."""
    try:
        program = build(source, contents.toolchain, trusted=True)
    except CompileError:
        raise
    except StressError:
        return  # This machine has no C++ compiler.
    groups = group_names(contents.assignment.problem)
    for subtask, tests in groupby(contents.tests, lambda test: test.subtask):
        command = Command(source, ("--group", groups[subtask]) if subtask else (), is_strict=True)
        with closing(Validator([(program, command)])) as validator:
            for test in tests:
                if complaint := validator.complaint(test.input):
                    message = f"nothing was exported: validator.cpp refuses a test: {complaint}"
                    raise BrokenProgram(message, test.input)


def rehearsed(tests: Sequence[Test]) -> list[Test]:
    return sorted(tests, key=lambda each: len(each.input))[:REHEARSED_TESTS]


def _tried(
    entry: str,
    command: list[str],
    test: Test,
    folder: Path,
    plain: Language,
    assignment: Assignment,
) -> str | None:
    if not entry.startswith(("output", "answer")):
        return _complaint(command, test.input, folder, plain, ACCEPTED)
    feedback = tempfile.mkdtemp(dir=folder)
    command = [*command, "test.in", "test.ans", f"{feedback}/", *assignment.checker_arguments]
    if entry.startswith("answer") or not assignment.problem.is_dialogue:
        return _complaint(command, test.answer, folder, plain, ACCEPTED)
    # An interactor that draws may reply otherwise now, so either verdict will do.
    said = first_pass_output(test.dialogue) if test.dialogue else b""
    return _complaint(command, said, folder, plain, ACCEPTED, REJECTED)


def _commands(files: Files) -> dict[str, list[str]]:
    """A checker is also tried through its Python entry point, as `python3` may have the toolkit."""
    python = [shutil.which("pypy3") or sys.executable, "-E", "-S", "-B"]
    names = [name for name in files if "validator" in name]
    scripts = {name: [*python, name] for name in names if name.endswith("/main.py")}
    return scripts | {name: [name] for name in names if name.endswith("/run")}


def _complaint(
    command: list[str], stdin: bytes, folder: Path, plain: Language, *codes: int
) -> str | None:
    run = run_tool(tuple(command), plain, folder, LIMITS, stdin)
    said = run.stderr.decode(errors="replace").strip().splitlines()
    reason = next((line for line in said if "error:" in line), "".join(said[-1:]))
    if run.failure:
        return f"it {run.detail}"
    return None if run.exit_code in codes else reason or f"exit code {run.exit_code}"
