import shutil
import zipfile
from pathlib import Path

import pytest

from stress.load.installed import catalogue

PROBLEMS = [problem.name for problem, _ in catalogue()]
REGRESSIONS = Path(__file__).parents[2] / "regressions"
UNTIDY = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "byte order mark": lambda text: b"\xef\xbb\xbf" + text,
    "trailing spaces": lambda text: text.replace(b"\n", b" \n"),
    "blank last lines": lambda text: text + b"\n\n",
    "no final newline": lambda text: text.rstrip(),
}


@pytest.fixture
def saved(report, sums, tmp_path):
    return (
        tmp_path
        / report("fuzz", "total.py", "wrong.py", "--count", 999, exit=1)["results"][0]["case"]
    )


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.slow
def test_the_public_cases_pass_with_the_solver(report, shared, problem):
    folder = shared / "cases" / problem
    if problem == "rotated-shelf":
        pytest.skip("it is our own problem, and has no public cases")
    found = report("replay", problem, "--cases", folder, exit=0)
    assert found["cases"] == len(list(folder.glob("*.in")))


@pytest.mark.parametrize("problem", sorted(path.name for path in REGRESSIONS.glob("*/")))
def test_our_own_regressions_pass_with_the_solver(report, tmp_path, problem):
    shutil.copytree(REGRESSIONS, tmp_path / "regressions")
    found = report("replay", problem, exit=0)
    assert found["cases"] == len(list(REGRESSIONS.glob(f"{problem}/*.in")))
    assert [notice for notice in found["notices"] if "has changed" not in notice] == []


@pytest.mark.slow
def test_a_changed_reference_recomputes_saved_answers(report, saved, tmp_path):
    problem = tmp_path / "total.py"
    problem.write_text(problem.read_text().replace("sum(a)", "sum(set(a))"))
    assert "recomputed" in report("replay", "total.py", "wrong.py", exit=0)["notices"][0]
    assert saved.with_suffix(".ans").read_text() == "1\n"
    assert report("replay", "total.py", "wrong.py", exit=0)["notices"] == []


def test_a_stale_answer_is_no_wa_when_the_case_is_named(report, saved):
    saved.with_suffix(".ans").write_text("999\n")
    found = report("replay", "total.py", "right.py", "--cases", saved, exit=0)
    assert saved.name in found["notices"][0]
    assert saved.with_suffix(".ans").read_text() == "999\n"


@pytest.mark.parametrize("suffix", [".in", ".json"])
def test_a_damaged_saved_case_is_no_pass_and_is_left_alone(report, saved, suffix):
    saved.with_suffix(suffix).write_bytes(b"2\n\0")
    found = report("fuzz", "total.py", "right.py", "--count", 5, exit=3)
    assert f"{saved.name} is damaged" in found["notices"][0]
    assert saved.name in str(found["results"][0]["question"])
    assert saved.with_suffix(suffix).read_bytes() == b"2\n\0"


@pytest.mark.parametrize("is_named", [False, True])
def test_a_replay_that_skips_a_damaged_case_is_no_pass(report, saved, is_named):
    saved.write_bytes(b"2\n\0")
    saved.with_name("mine.in").write_text("1\n4\n")
    cases = ["--cases", saved.parent] if is_named else []
    found = report("replay", "total.py", "wrong.py", *cases, exit=3)
    assert saved.name in str(found["results"][0]["question"])


@pytest.mark.parametrize("habit", UNTIDY)
@pytest.mark.slow
def test_untidy_files_are_judged_like_clean_ones_and_fail_validation(
    cli, report, sums, write, habit
):
    write("cases/a.in", UNTIDY[habit](b"3\n4 4 5\n"))
    write("cases/a.out", UNTIDY[habit](b"13\n"))
    report("replay", "total.py", "right.py", "--cases", "cases", "--checker", "lines", exit=0)
    shrunk = report("shrink", "total.py", "wrong.py", "--input", "cases/a.in", exit=1)
    assert shrunk["results"][0]["input"] == "2\n1 1\n"
    assert cli("validate", "total.py", "cases/a.in").returncode == 1


def test_failing_only_on_the_original_bytes_is_a_warning_that_names_them(report, sums, write):
    write("a.in", b"2 \n1 2 \n")
    write("fussy.py", "input()\nprint(sum(map(int, input().split(' '))))")
    (result,) = report("replay", "total.py", "fussy.py", "--cases", "a.in", exit=0)["results"]
    assert "trailing spaces" in result["warnings"][0]


def test_a_blank_last_line_that_is_data_is_not_tidied_into_a_crash(report, sums, write):
    write("cases/a.in", b"0\n\n")
    write("cases/a.ans", b"0\n")
    report("replay", "brute.py", "--cases", "cases", exit=0)


def test_a_wrapped_zip_of_waterloo_files_is_replayed_case_by_case(report, sums, tmp_path):
    with zipfile.ZipFile(tmp_path / "tests.zip", "w") as archive:
        for name, text, answer in [("B.10", "2\n3 3\n", "6\n"), ("B.2", "1\n3\n", "3\n")]:
            archive.writestr(f"data/{name}.dat", text)
            archive.writestr(f"data/{name}.diff", answer)
            archive.writestr(f"__MACOSX/data/._{name}.dat", "junk")
    (result,) = report("replay", "total.py", "wrong.py", "--cases", "tests.zip", exit=1)["results"]
    assert [(run["name"], run["verdict"]) for run in result["runs"]] == [
        ("B.2", "AC"),
        ("B.10", "WA"),
    ]


def test_an_illegal_case_is_named_and_never_judged(report, sums, write):
    write("cases/a.in", "3\n1 1\n")
    write("cases/a.ans", "2\n")
    assert (
        "none of the cases"
        in report("replay", "total.py", "wrong.py", "--cases", "cases", exit=2)["error"]
    )
