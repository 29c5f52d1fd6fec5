"""Python as people save it."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from stress.run.sources.mending import (
    INPUT_NAME,
    NOT_LOCAL,
    OUTPUT_NAME,
    Edit,
    Mended,
    apply,
    redirect_rejection,
)

_OPEN = ("open", "io.open", "codecs.open")


def mend(text: str) -> Mended:
    if "open" not in text:
        return Mended(text)
    tree = _parse(text)
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    edits = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (stream := _stream_opened(node, tree, parents)):
            binary = ".buffer" if "b" in _mode(node) else ""
            start = _offset(text, node.lineno, node.col_offset)
            end = _offset(text, node.end_lineno or 0, node.end_col_offset or 0)
            inner_lines = "\n" * text.count("\n", start, end)
            replacement = f"__import__({inner_lines}'sys').__{stream}__{binary}"
            rejection = "" if _is_guarded(node, parents) else redirect_rejection(stream)
            edits.append(Edit(start, end, replacement, rejection))
    return apply(text, edits)


def imported_paths(text: str, folder: Path, root: Path) -> Iterator[Path]:
    """Where each import would be found if it were local. `root` holds the main script."""
    for node in ast.walk(_parse(text)):
        if isinstance(node, ast.Import):
            base, names = root, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = folder.joinpath(*[".."] * (node.level - 1)) if node.level else root
            names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            path = base
            for part in filter(None, name.split(".")):
                path /= part
                yield from (path.with_suffix(".py"), path / "__init__.py")


def _parse(text: str) -> ast.AST:
    """A source that does not parse is left to its own interpreter to report."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _stream_opened(call: ast.Call, tree: ast.AST, parents: dict[ast.AST, ast.AST]) -> str | None:
    """The standard stream for which this call opens a local file, if it does."""
    if not call.args or _dotted(call.func) not in _OPEN:
        return None
    path = call.args[0]
    if NOT_LOCAL.search(ast.unparse(path)):
        return None
    writes = re.search("[wax]", _mode(call))
    stream, pattern = ("stdout", OUTPUT_NAME) if writes else ("stdin", INPUT_NAME)
    statement = next(node for node in _ancestors(call, parents) if isinstance(node, ast.stmt))
    if isinstance(statement, ast.Assign) and stream in _names(statement, ast.Store):
        return stream
    if not isinstance(path, ast.Constant) or not pattern.search(str(path.value)):
        return None
    standard = {stream, "print" if writes else "input"}
    rebound = _names(tree, ast.Store)
    is_used = stream not in rebound and standard & _names(tree, ast.Load) - rebound
    return None if is_used else stream


def _dotted(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _names(tree: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, context)
    }


def _mode(call: ast.Call) -> str:
    modes = [*call.args[1:2], *(word.value for word in call.keywords if word.arg == "mode")]
    return "".join(str(mode.value) for mode in modes if isinstance(mode, ast.Constant))


def _is_guarded(call: ast.Call, parents: dict[ast.AST, ast.AST]) -> bool:
    """Under a condition, or a `try` that only redirects: the author has spared the judge."""
    for node in _ancestors(call, parents):
        if isinstance(node, ast.If | ast.IfExp) and "__name__" not in _names(node.test, ast.Load):
            return True
        if isinstance(node, ast.Try) and all("open" in _names(s, ast.Load) for s in node.body):
            return True
    return False


def _ancestors(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> Iterator[ast.AST]:
    while node in parents:
        node = parents[node]
        yield node


def _offset(text: str, line: int, utf8_column: int) -> int:
    *before, own = text.split("\n")[:line]
    return sum(len(earlier) + 1 for earlier in before) + len(own.encode()[:utf8_column].decode())
