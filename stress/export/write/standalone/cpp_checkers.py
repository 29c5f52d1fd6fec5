"""A checker in C++ with testlib's convention, for the judges that run no other kind."""

from dataclasses import replace
from pathlib import Path

from stress.compare import CheckerSpec, builtin, parse_checker
from stress.errors import StressError
from stress.export.write.contents import Contents, Files
from stress.export.write.programs import as_utf8
from stress.run import CompileError, Toolchain, build

TEMPLATES = Path(__file__).with_name("templates")
#: Hydro and Luogu build a checker as this.
CPP_14 = "c++14"


def cpp_checker(contents: Contents, judge: str, name: str, std: str = "") -> Files:
    """Its source under `name`, and the user's testlib.h if it uses one."""
    checker = contents.assignment.problem.checker
    spec = CheckerSpec("function") if callable(checker) else parse_checker(checker)
    if spec.kind == "float" or spec.kind in builtin.WITHOUT_OPTIONS:
        settings = f'#define KIND "{spec.kind}"\n#define TOLERANCE {spec.tolerance!r}\n'
        return {name: settings.encode() + (TEMPLATES / "builtin_checker.cpp").read_bytes()}
    return testlib_program(contents, spec, f"{judge} takes a built-in checker, or one", name, std)


def testlib_program(
    contents: Contents, spec: CheckerSpec, refusal: str, name: str, std: str
) -> Files:
    if spec.kind == "testlib" and spec.path and spec.path.is_file():
        program = build(spec.path, contents.toolchain, trusted=True)
        source, *headers = program.files
        if program.language.name == "cpp" and all(each.name == "testlib.h" for each in headers):
            _require_standard(spec.path, contents.toolchain, std or program.language.std)
            return {name: as_utf8(source)} | {each.name: each.read_bytes() for each in headers}
    raise StressError(
        f"{refusal} written with testlib in a single C++ file. --format icpc carries any kind."
    )


def _require_standard(source: Path, toolchain: Toolchain, std: str) -> None:
    rows = (replace(row, std=std) if row.name == "cpp" else row for row in toolchain.languages)
    try:
        build(source, replace(toolchain, languages=tuple(rows)), trusted=True)
    except CompileError as error:
        raise StressError(
            f"This judge builds {source.name} as {std}, which fails:\n{error}"
        ) from None


def refuse_dialogue(contents: Contents, judge: str) -> None:
    if contents.assignment.problem.is_dialogue:
        raise StressError(f"Interactive problems are not exported for {judge}: use --format icpc")
