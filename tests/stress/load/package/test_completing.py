"""`export --format package`."""

import pytest

from stress.load import Group, NewTest, additions
from stress.load.package.opening import load_package

LIMIT = "limits: {time_limit: 5}"
VALIDATOR = """
    import sys
    sys.exit(42 if int(sys.argv[1]) <= int(input()) <= int(sys.argv[2]) else 43)
"""
GROUPED = {
    "description.py": "from stress import *\nPROBLEM = Problem(Format(Int('n', 1, 99)))",
    "input_validators/within.py": VALIDATOR,
    "data/testdata.yaml": "input_validator_flags: 1 99",
    "data/secret/late/testdata.yaml": "input_validator_flags: 1 9",
    "data/secret/late/1.in": "2\n",
    "data/secret/late/1.ans": "4 Twice\n",
    "submissions/wrong_answer/c.py": "n = int(input())\nprint(2 * n + (n == 13), 'Twice')",
}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.slow
def test_the_copy_gains_the_missing_test_in_a_group_that_admits_it(package, report, tmp_path):
    before = contents(package(LIMIT, GROUPED))
    report("export", "double", "--format", "package", "--out", "copy", exit=0)
    after = contents(tmp_path / "copy")
    assert contents(tmp_path / "double") == before
    assert before.items() <= after.items()
    (name,) = (name for name, text in after.items() if text == b"13\n")
    assert name.startswith("data/secret/big/stress-")
    assert after[name.replace(".in", ".ans")] == b"26 TWICE\n"


@pytest.mark.parametrize(
    ("problem", "out", "message"),
    [("double", "double/data/new", "inside the package"), ("fire", "copy", "fire is not one")],
)
def test_only_a_package_is_copied_and_never_into_itself(package, cli, problem, out, message):
    package(LIMIT)
    run = cli("export", problem, "--format", "package", "--out", out)
    assert run.returncode == 2
    assert message in run.stderr


def test_the_setter_is_told_to_list_the_new_tests(package):
    loaded = load_package(package("", {"generators/generators.yaml": "data: {}"}))
    (notice,) = additions(loaded, [NewTest(b"1\n", b"2\n", Group("secret", ()), "")]).notices
    assert "bt generate --add" in notice
