import subprocess
import sys
from importlib.metadata import entry_points

import pytest

from tests.reference.catalogue import FOLDERS, PROBLEMS


def test_every_problem_is_installed_under_its_own_name():
    installed = entry_points(group="stress.problems")
    assert len(PROBLEMS) == 10
    for name, problem in PROBLEMS.items():
        assert problem.name == name
        assert installed[name].load() is problem


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_statement_has_the_title_and_both_sections(name):
    problem = PROBLEMS[name]
    lines = (FOLDERS[name] / problem.statement).read_text(encoding="utf-8").splitlines()
    headings = [line for line in lines if line.startswith("#")]
    assert headings == [f"# {problem.title}", "## Input", "## Output"]


def test_loading_the_problems_imports_no_slow_library():
    modules = ", ".join(f"stress.built_in.reference.{folder.name}" for folder in FOLDERS.values())
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"networkx", "numpy", "hypothesis"} & set(loaded)


@pytest.mark.parametrize("package", ["generators", "reference"])
def test_a_users_folder_with_no_init_file_is_not_hidden(tmp_path, package):
    (tmp_path / package).mkdir()
    for name in ("tree", "fire"):
        (tmp_path / package / f"{name}.py").write_text(f"print('my {name}')")
    (tmp_path / "script.py").write_text(f"import {package}.tree, {package}.fire")
    printed = subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True)
    assert printed.splitlines() == ["my tree", "my fire"]
