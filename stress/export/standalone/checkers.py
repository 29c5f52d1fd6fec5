"""A problem's checker, adapted to each judge's convention."""

from collections.abc import Callable
from pathlib import Path

from stress.assignment import Assignment
from stress.compare import CheckerSpec, builtin, parse_checker
from stress.compare.function import FunctionChecker
from stress.errors import StressError
from stress.export.contents import Files
from stress.export.programs import program_files
from stress.export.standalone.script import script_files, template
from stress.run import Toolchain, build

_NATIVE = {".c": "C11", ".cc": "CPP17", ".cpp": "CPP17", ".cxx": "CPP17"}


def icpc_checker(assignment: Assignment, toolchain: Toolchain) -> tuple[Files, list[str]]:
    """The output validator's files, or none for the judge's own, and its flags.

    Our own validators ignore flags, but BAPCtools reads from them what it may vary in an answer.
    """
    spec = _spec(assignment)
    if spec.kind == "kattis":
        files = _sources(spec.path, toolchain) if spec.path else {}
        return files, list(assignment.checker_arguments)
    flags = ["case_sensitive", *(["space_change_sensitive"] if spec.kind == "lines" else [])]
    if spec.kind == "tokens":
        return {}, flags
    if spec.kind == "testlib" and spec.path and spec.path.suffix in _NATIVE:
        adapter = {f"adapter{spec.path.suffix}": template("testlib_adapter.c").encode()}
        return _sources(spec.path, toolchain) | adapter, flags
    return _python_checker("main.py", "kattis_checker", assignment, toolchain), flags


def dmoj_checker(assignment: Assignment, toolchain: Toolchain) -> tuple[Files, object]:
    """The checker's files, and its entry in init.yml."""
    spec = _spec(assignment)
    if spec.kind == "tokens":
        return {}, "standard"
    if spec.kind == "testlib" and spec.path and spec.path.suffix in _NATIVE:
        files = _sources(spec.path, toolchain)
        arguments = {"files": list(files), "lang": _NATIVE[spec.path.suffix], "type": "testlib"}
        return files, {"name": "bridged", "args": arguments}
    return _python_checker("checker.py", "dmoj_checker", assignment, toolchain), "checker.py"


def _spec(assignment: Assignment) -> CheckerSpec:
    checker = assignment.problem.checker
    return CheckerSpec("function") if callable(checker) else parse_checker(checker)


def _python_checker(entry: str, judge: str, assignment: Assignment, toolchain: Toolchain) -> Files:
    """One template defines `complaint(input, output, answer)`, and the judge's calls it."""
    spec, values = _spec(assignment), dict[str, object]()
    program: Files = {}
    if spec.kind == "function":
        values["CHECK"], kind = _function(assignment, spec), "function_checker"
    elif spec.path:
        program, values["SOURCES"] = _foreign_program(spec.path, toolchain)
        values["CONVENTION"], kind = spec.kind, "foreign_checker"
    else:
        values["COMPARE"], values["OPTIONS"] = _comparison(spec, assignment.checker_arguments)
        kind = "builtin_checker"
    return script_files(entry, "checker", values, [kind, judge]) | program


def _function(assignment: Assignment, spec: CheckerSpec) -> object:
    if spec.path is None:
        return assignment.problem.checker
    return FunctionChecker.from_file(spec.path, spec.function).function


def _comparison(
    spec: CheckerSpec, flags: tuple[str, ...]
) -> tuple[Callable[..., str | None], list[object]]:
    """A judge's own tolerance would also cover integers, so ours travels with the package."""
    if spec.kind == "float":
        return builtin.compare_floats, [spec.tolerance]
    if spec.kind == "kattis":
        return builtin.compare_as_kattis, [builtin.parse_kattis_flags(flags)]
    return builtin.compare_lines, []


def _foreign_program(source: Path, toolchain: Toolchain) -> tuple[Files, list[str]]:
    """Its files, and those to compile or run."""
    files = _sources(source, toolchain)
    if script := files.pop("main.py", None):
        return {"original_checker.py": script, **files}, ["original_checker.py"]
    if compiled := [name for name in files if Path(name).suffix in _NATIVE]:
        return files, compiled
    raise StressError(
        f"The checker {source.name} follows another judge's convention, and only one in C, C++ "
        "or Python can be adapted."
    )


def _sources(source: Path, toolchain: Toolchain) -> Files:
    return program_files(source, build(source, toolchain, trusted=True).files[1:])
