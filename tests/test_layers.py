"""Imports run one way, along the flow."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ROOMS = """errors shell verdict limits progress best cache garbage outputs describe problem
    __init__ built_in generate draft assignment run job workers compare save inputs judge explore
    shrink load cluster search ask export explain api cli __main__ pytest_checks pytest_plugin"""
ORDER = {room: place for place, room in enumerate(ROOMS.split())}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "stress":
            yield from (
                f"stress.{each.name}" if each.name in ORDER else "stress" for each in node.names
            )
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def all_imports(package):
    paths = sorted((ROOT / package).rglob("*.py"))
    return [
        (path.relative_to(ROOT), name.split(".")) for path in paths for name in imports_of(path)
    ]


def test_each_room_imports_only_earlier_rooms():
    backwards = [
        f"{path} imports {'.'.join(name)}"
        for path, name in all_imports("stress")
        if name[0] == "stress"
        and ORDER[[*name, "__init__"][1]] > ORDER[path.parts[1].removesuffix(".py")]
    ]
    assert backwards == []


def public_names(room):
    """What its __init__ lists, or imports under its own name."""
    names = set()
    for node in ast.parse((ROOT / "stress" / room / "__init__.py").read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            names |= {each.name for each in node.names if each.asname == each.name}
        elif ast.unparse(node).startswith(("__all__ = ", "PUBLIC_MODULES = ")):
            names |= set(ast.literal_eval(node.value))
    return names


@pytest.mark.slow
def test_a_room_is_entered_only_through_its_public_names():
    rooms = {path.parent.name for path in ROOT.glob("stress/*/__init__.py")}
    trespasses = []
    for path in sorted(ROOT.glob("stress/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            package, room, *inner = [*(getattr(node, "module", None) or "").split("."), "", ""]
            if package == "stress" and room in rooms - {path.relative_to(ROOT).parts[1]}:
                used = (
                    {".".join(filter(None, inner))}
                    if inner[0]
                    else {each.name for each in node.names}
                )
                trespasses += [f"{path}: {room}.{name}" for name in used - public_names(room)]
    assert trespasses == []


def test_calls_that_only_some_systems_have_sit_in_one_folder():
    """The hosts, which run on the user's own Python, cannot import it and have their own."""
    calls = r"import (fcntl|resource)|os\.(fork|killpg|setpgid|pread|memfd)|setitimer|SIG(HUP|ALRM)"
    paths = [path for path in ROOT.glob("stress/**/*.py") if "hosts" not in path.parts]
    folders = {
        path.relative_to(ROOT).parts[2]
        for path in paths
        if re.search(calls, path.read_text("utf-8"))
    }
    assert folders == {"platform"}


@pytest.mark.parametrize("package", ["stress", "generators"])
def test_the_engine_and_the_descriptions_import_no_problem(package):
    assert [path for path, name in all_imports(package) if name[1:2] == ["built_in"]] == []


@pytest.mark.parametrize("package", ["generators", "reference"])
def test_problems_use_only_the_public_api(package):
    rooms = {name[1] for _, name in all_imports(package) if name[0] == "stress" and name[1:]}
    assert rooms <= {"built_in"}
