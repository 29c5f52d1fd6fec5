"""Programs of several files build as their owners build them."""

import pytest

from stress import StressError
from stress.limits import Limits
from stress.run import CompileError, Runner, build, load_toolchain, printing_stacks

pytestmark = pytest.mark.slow
PACKAGE = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'


@pytest.fixture
def printed(write, tmp_path):
    """Writes the files, builds the first one in the sandbox, and returns what it prints."""

    def run(files):
        first, *_ = (write(name, text) for name, text in files.items())
        with Runner(build(first, load_toolchain(tmp_path, sandbox=None))) as runner:
            return runner.run(b"", Limits(10)).stdout.decode().strip()

    return run


@pytest.mark.needs("gcc")
def test_a_grader_and_a_headers_own_source_are_linked_but_never_a_rival(printed):
    library = {"lib/one.h": "int one(void);", "lib/one.c": "int one(void) { return 1; }"}
    files = {
        "mine.c": '#include "task.h"\n#include "lib/one.h"\nint task(void) { return one() + 1; }',
        "task.h": "int task(void);",
        "task.c": "int task(void) { return 7; }",
        "grader.c": '#include <stdio.h>\n#include "task.h"\nint main() { printf("%d", task()); }',
    }
    assert printed(files | library) == "2"
    assert printed(files | {"lib/one.c": "int one(void) { return 2; }"}) == "3"
    with pytest.raises(CompileError, match="task"):
        printed({"mine.c": '#include "task.h"\nint tsak(void) { return 1; }'})


@pytest.mark.needs("javac")
def test_java_is_built_with_its_source_root(printed):
    main = "public static void main(String[] a) { System.out.print(Sums.two()); }"
    files = {
        "src/round/A.java": f"package round; import library.*; public class A {{ {main} }}",
        "src/round/B.java": "This is not finished.",
        "src/library/Sums.java": "package library; public class Sums "
        "{ public static int two() { return 2 * library.deep.One.VALUE; } }",
        "src/library/deep/One.java": "package library.deep; public class One "
        "{ public static int VALUE = 1; }",
    }
    assert printed(files) == "2"


@pytest.mark.needs("kotlinc")
def test_kotlin_is_built_with_its_source_root(printed):
    files = {
        "src/round/a.kt": "package round\nimport library.twice\nfun main() = print(1.twice())",
        "src/round/b.kt": "package round\nfun main() = print(0)",
        "src/library/numbers.kt": "package library\nfun Int.twice() = 2 * this",
    }
    assert printed(files) == "2"


@pytest.mark.needs("cargo")
def test_cargo_builds_a_member_of_a_workspace_with_its_crates(printed, tmp_path):
    files = {
        "all/round/src/bin/a.rs": 'fn main() { print!("{}", round::one() + library::one()); }',
        "all/round/src/bin/b.rs": "This is not finished.",
        "all/round/src/lib.rs": "pub fn one() -> i32 { 1 }",
        "all/round/Cargo.toml": PACKAGE.format("round")
        + "[dependencies]\nlibrary.workspace = true",
        "all/Cargo.toml": '[workspace]\nmembers = ["round", "other"]\n'
        '[workspace.dependencies]\nlibrary = { path = "../library" }',
        "library/Cargo.toml": PACKAGE.format("library"),
        "library/src/lib.rs": "pub fn one() -> i32 { 1 }",
    }
    assert printed(files) == "2"
    assert printed(files | {"library/src/lib.rs": "pub fn one() -> i32 { 2 }"}) == "3"
    assert not [*tmp_path.rglob("Cargo.lock"), *tmp_path.rglob("target")]


@pytest.mark.needs("cargo")
def test_a_missing_crate_is_no_verdict_and_matters_only_if_it_is_used(printed, tmp_path):
    manifest = {"Cargo.toml": PACKAGE.format("toy") + '[dependencies]\nnot_fetched = "1"'}
    assert printed({"src/main.rs": 'fn main() { print!("1"); }'} | manifest) == "1"
    assert printing_stacks(build(tmp_path / "src/main.rs", load_toolchain(tmp_path, sandbox=None)))
    with pytest.raises(StressError, match="cargo fetch") as error:
        printed({"src/main.rs": "fn main() { not_fetched::run(); }"})
    assert not isinstance(error.value, CompileError)
