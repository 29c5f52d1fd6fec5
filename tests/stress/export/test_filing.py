"""A solution is filed by what the package's copy of it does, built as the judge builds it."""

import json
import zipfile
from pathlib import Path

import pytest

from stress.export.measure.filing import beyond_derived_limit
from stress.export.write.contents import Submission
from stress.export.write.programs import program_files
from stress.judge import Judgement
from stress.verdict import Verdict

HALF = """
    #include <stdio.h>
    int main(void) {
        int n = 0;
    %s
        if (scanf("%%d", &n) == 1) printf("%%d\\n", n / 2);
    }
"""
LOCAL_FILE = """
    #ifndef ONLINE_JUDGE
        freopen("input.txt", "r", stdin);
    #endif
"""
QUICK = ("--effort", 0, "--max-tests", 3, "--seed", 1)


def rows(report):
    return {Path(row["solution"]).name: row for row in report["results"]}


@pytest.mark.slow
@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    ("format", "filed"), [("icpc", None), pytest.param("dmoj", "accepted", marks=pytest.mark.slow)]
)
def test_only_dmoj_defines_online_judge(report, halves, write, format, filed):
    halves()
    write("local.c", HALF % LOCAL_FILE)
    write("harmless.c", HALF % "#ifndef ONLINE_JUDGE\n    n = 1;\n    #endif")
    flags = ("--format", format, "--out", "halves", *QUICK)
    found = rows(report("export", "halves.py", "local.c", "harmless.c", *flags, exit=0))
    assert (found["local.c"]["filed"], found["harmless.c"]["filed"]) == (filed, "accepted")
    assert filed or "ONLINE_JUDGE" in found["local.c"]["note"]


@pytest.mark.slow
@pytest.mark.needs("gcc")
def test_domjudge_gets_only_what_it_can_build_and_start(report, halves, write, tmp_path):
    halves()
    write("stress.toml", '[c]\nflags = ["-DMINE=1"]\n')
    write("flagged.c", HALF % "n = MINE;")
    write("parts.py", "from Arithmetic import half\nprint(half(int(input())))\n")
    write("nested.py", "from lib.more import half\nprint(half(int(input())))\n")
    for module in ("Arithmetic.py", "lib/more.py"):
        write(module, "def half(n):\n    return n // 2\n")
    flags = ("--format", "domjudge", "--out", "halves.zip", *QUICK)
    solutions = ("flagged.c", "parts.py", "nested.py")
    found = rows(report("export", "halves.py", *solutions, *flags, exit=0))
    assert [found[name]["filed"] for name in solutions] == [None, "accepted", None]
    assert "does not build" in found["flagged.c"]["note"]
    assert "no folders" in found["nested.py"]["note"]
    with zipfile.ZipFile(tmp_path / "halves.zip") as archive:
        folder = "submissions/accepted/parts/"
        assert {folder, f"{folder}__init__.py", f"{folder}__main__.py"} < set(archive.namelist())
        assert json.loads(archive.read("submissions.json")) == {folder: {"entry_point": "main.py"}}


def test_a_wrong_answer_that_the_derived_limit_would_stop_is_left_out():
    slowest = {
        "right": (Verdict.AC, 1.0),
        "quick": (Verdict.WA, 1.0),
        "dawdles": (Verdict.WA, 3.0),
        "endless": (Verdict.TLE, 9.0),
    }
    submissions = {
        name: Submission(Path(name), (), frozenset({verdict} - {Verdict.AC}))
        for name, (verdict, _) in slowest.items()
    }
    runs = {name: {"test": Judgement(own, seconds=s)} for name, (own, s) in slowest.items()}
    assert beyond_derived_limit(submissions, runs) == {
        "dawdles": "it takes 3.00 s, and this judge will derive a limit of 2 s"
    }


@pytest.mark.parametrize(
    ("ours", "theirs"), [(".pypy", ".py"), (".mjs", ".js"), (".cjs", ".js"), (".CPP", ".cpp")]
)
def test_a_solution_takes_an_extension_that_judges_know(write, ours, theirs):
    assert list(program_files(write(f"a{ours}", ""), ())) == [f"main{theirs}"]
