"""Stores as commits 7f82f9f (released) and 480b731 (released-again) wrote them."""

import json
import shutil
from pathlib import Path

import pytest

GENERATED = "--gen gen.py --ref brute.py"


@pytest.mark.parametrize(
    ("store", "problem", "cases"),
    [
        ("released", "total.py", 1),
        ("released", GENERATED, 1),
        ("released", "B/problem.py", 2),  # It shared one folder between A and B.
        ("released-again", GENERATED, 1),
        ("released-again", "A/problem.py", 1),
        ("released-again", "B/problem.py", 1),
    ],
)
def test_a_released_store_opens_whole_in_a_renamed_folder(tmp_path, cli, store, problem, cases):
    def files():
        return {path: path.read_bytes() for path in folder.glob(f"{store}/*/*.[ia]n*")}

    def run(*command):
        arguments = [*problem.split(), "wrong.py", "--store", store, "--json", "-j", 1]
        report = json.loads(cli(*command, *arguments, cwd=folder).stdout)
        (result,) = report["results"]
        assert (result["verdict"], result["warnings"], report["notices"]) == ("WA", [], [])
        assert folder / result["case"] in before
        return report

    folder = shutil.copytree(Path(__file__).parent / "programs/sums", tmp_path / "renamed")
    before = files()
    assert run("replay")["cases"] == cases
    run("fuzz", "--count", 1)
    assert files() == before


def test_no_problem_rewrites_the_answers_in_a_shared_folder(tmp_path, cli):
    folder = shutil.copytree(Path(__file__).parent / "programs/sums", tmp_path / "sums")
    before = {path: path.read_bytes() for path in folder.glob("released/problem/*")}
    assert (
        cli("replay", "A/problem.py", "brute.py", "--store", "released", cwd=folder).returncode == 0
    )
    assert before == {path: path.read_bytes() for path in before}
