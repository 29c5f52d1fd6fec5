import os

import pytest

from stress.errors import StressError
from stress.outputs import check_page

FIRST_RELEASE_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>fire · stress fuzz</title>
"""
FUZZ = "fuzz total.py right.py --count 2"


@pytest.fixture
def belongings(sums, write, tmp_path):
    write("mine.html", '<!doctype html>\n<html lang="en">\n<head>\n<title>stress fuzz</title>')
    write("empty.py", "")
    write("helper.py", "add = sum")
    write("uses_helper.py", "import helper\n" + (tmp_path / "right.py").read_text())
    write("samples/1.in", "1\n5\n")
    write("samples/1.ans", "5\n")
    total = (tmp_path / "total.py").read_text()
    write("sampled.py", total.replace("sum(a))", "sum(a), samples='samples')"))
    write("earlier/manifest.json", '{"tests": [{"input_sha256": ""}]}')
    write("earlier/kept.py", (tmp_path / "right.py").read_text())
    (tmp_path / "soft.html").symlink_to("wrong.py")
    (tmp_path / "hard.zip").hardlink_to(tmp_path / "right.py")
    (tmp_path / "shortcut.py").symlink_to("earlier/kept.py")
    (tmp_path / "alias").symlink_to("samples")
    (tmp_path / "links").mkdir()
    (tmp_path / "links/1.in").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe")
    return lambda: {
        path: (path.lstat().st_ino, path.is_file() and path.read_bytes())
        for path in tmp_path.rglob("*")
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fuzz fire --html right.py", "stress did not write"),
        ("fuzz fire --watch --html right.py", "stress did not write"),
        ("hunt total.py right.py --html mine.html", "stress did not write"),
        ("replay total.py right.py --html soft.html", "stress did not write"),
        ("score total.py --cases samples --html new/../wrong.py", "stress did not write"),
        ("export total.py --out new --force --html wrong.py", "stress did not write"),
        (f"{FUZZ} --html pipe", "stress did not write"),
        (f"{FUZZ} --html links", "is a folder"),
        (f"{FUZZ} --html wrong.py/page.html", "wrong.py is a file"),
        (f"{FUZZ} --store wrong.py", "wrong.py is a file"),
        ("fuzz total.py empty.py --html empty.py", "empty.py is an input"),
        ("score total.py --cases samples --out wrong.py", "wrong.py is a file"),
        ("gen total.py --out wrong.py --force", "wrong.py is a file"),
        ("gen total.py --out links", "already exists"),
        ("gen total.py --out new/../samples", "already exists"),
        ("gen sampled.py --out alias --force", "samples is an input"),
        ("export total.py --out new/../wrong.py", "already exists"),
        ("export total.py --out a.zip --html a.zip", "both name"),
        ("export total --out total.py --force", "total.py is an input"),
        ("export total.py right.py --out hard.zip --force", "right.py is an input"),
        ("export total.py shortcut.py --out earlier --force", "shortcut.py is an input"),
        ("export total.py uses_helper.py --out helper.py --force", "helper.py is an input"),
        ("export total.py --out pipe --force", "neither a file nor a folder"),
    ],
)
def test_an_output_that_would_cost_a_file_is_refused(cli, belongings, arguments, message):
    before = belongings()
    done = cli(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert belongings() == before


@pytest.mark.slow
def test_a_page_replaces_an_empty_file_and_then_itself_through_a_link(cli, sums, write, tmp_path):
    page, link = write("page.html", ""), tmp_path / "latest.html"
    link.symlink_to(page)
    assert cli(*FUZZ.split(), "--html", page).returncode == 0
    assert cli("fuzz", "total.py", "wrong.py", "--html", link).returncode == 1
    assert link.is_symlink()
    assert "wrong.py" in page.read_text()


def test_a_page_of_the_first_release_may_be_replaced_but_not_a_file_that_quotes_one(write):
    page = write("old.html", FIRST_RELEASE_PAGE)
    assert check_page(page) == page
    with pytest.raises(StressError, match="did not write"):
        check_page(write("notes.md", f"It starts:\n{FIRST_RELEASE_PAGE}"))


def test_force_overwrites_cases_that_the_run_does_not_read(cli, belongings, tmp_path):
    assert cli("gen", "total.py", "--out", "samples", "--force", "--seed", 1).returncode == 0
    assert (tmp_path / "samples/1.in").read_text() == cli("gen", "total.py", "--seed", 1).stdout


def test_a_page_may_lie_among_the_tests_but_not_in_an_empty_answer(cli, belongings, write):
    page = write("samples/report.html", FIRST_RELEASE_PAGE)
    replay = ("replay", "right.py", "--cases", "samples", "-j", 1, "--html")
    assert cli(*replay, page).returncode == 0
    assert "right.py" in page.read_text("utf-8")
    assert "is an input" in cli(*replay, write("samples/2.ans", "")).stderr
