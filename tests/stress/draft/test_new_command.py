import json
from pathlib import Path

import pytest

from stress.limits import MAX_STATEMENT_BYTES

LANTERNS = Path(__file__).with_name("statements") / "lanterns.html"
SOLUTION = """
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    l, r = map(int, input().split())
    print({})
"""


@pytest.mark.slow
def test_a_drafted_file_finds_a_fault(cli, tmp_path):
    (tmp_path / "right.py").write_text(SOLUTION.format("max(a[l - 1 : r])"))
    (tmp_path / "wrong.py").write_text(SOLUTION.format("a[r - 1]"))
    (tmp_path / "sub").mkdir()
    assert cli("new", "sub/mine", "--statement", LANTERNS, "--ref", "right.py").returncode == 0
    done = cli("fuzz", "sub/mine.py", "wrong.py", "--seed", 1, "--count", 200, "--json")
    assert json.loads(done.stdout)["results"][0]["input"] == "2 1\n1 0\n1 2\n"


def test_samples_as_windows_saves_them_give_the_same_file(cli, tmp_path):
    for name, text in {"a": b"3\n5 9 5\n", "b": b"\xef\xbb\xbf3 \r\n5 9 5\r\n\r\n"}.items():
        (tmp_path / f"{name}.in").write_bytes(text)
        assert "Guess: " in cli("new", name, "--samples", f"{name}.in").stdout
    assert (tmp_path / "a.py").read_text() == (tmp_path / "b.py").read_text().replace(
        "b.in", "a.in"
    )


def test_the_browser_extensions_json_gives_samples_and_limits(cli, tmp_path):
    sent = {"timeLimit": 2500, "memoryLimit": 64, "tests": [{"input": "2\n7 1", "output": ""}]}
    (tmp_path / "task.prob").write_text(json.dumps(sent), encoding="utf-8-sig")
    assert "N; a[N]" in cli("new", "mine", "--samples", "task.prob").stdout
    assert "time_limit=2.5, memory_limit=64" in (tmp_path / "mine.py").read_text()


def test_a_statements_text_stays_text(cli, tmp_path):
    text = '"""); print("ran") #'
    page = f"<h1>{text}</h1><h3>Constraints</h3><p>{text}&#13;{text}</p><h3>Input</h3><pre>N</pre>"
    (tmp_path / "page.html").write_text(page)
    assert cli("new", "mine", "--statement", "page.html").returncode == 0
    done = cli("gen", "mine.py")
    assert (done.returncode, "ran" in done.stdout + done.stderr) == (0, False)


@pytest.mark.slow
def test_a_statement_that_cannot_be_used_writes_nothing(cli, tmp_path):
    files = {
        "limit of 2 MB": b"x" * (MAX_STATEMENT_BYTES + 1),
        "UTF-8": b"caf\xe9",
        "Input": b"Hi",
    }
    for cause, data in files.items():
        (tmp_path / "statement").write_bytes(data)
        done = cli("new", "mine", "--statement", "statement")
        assert (done.returncode, cause in done.stderr) == (2, True)
    assert not (tmp_path / "mine.py").exists()
