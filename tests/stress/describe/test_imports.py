import ast
from graphlib import TopologicalSorter

import pytest


def imports(path):
    """Those inside functions and for type checking too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("room", ["describe", "generate"])
def test_no_modules_import_one_another_in_a_circle(pytestconfig, room):
    root = pytestconfig.rootpath
    needs = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): set(
            imports(path)
        )
        for path in (root / "stress" / room).rglob("*.py")
    }
    assert len(needs) > 5
    TopologicalSorter(needs).prepare()  # Raises CycleError, which names the circle.
