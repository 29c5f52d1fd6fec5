"""A Python program, compiled so that it counts its statements and notes what it compares."""

from __future__ import annotations

import ast
import atexit
import builtins
from array import array

from ..protocol import case_blob, read_from, write_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

_LARGEST = 2**63 - 1
_ORDERINGS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_REPEATING = (ast.For, ast.While, ast.FunctionDef)


class Sites(ast.NodeTransformer):
    """Numbers the sites of a module, and adds the code that reports them."""

    def __init__(self, source: bytes) -> None:
        #: The line of each, and whether it is a comparison.
        self.found: list[tuple[int, bool]] = []
        self.module = ast.fix_missing_locations(self.visit(ast.parse(source)))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for name in ("body", "orelse", "finalbody"):
            if isinstance(body := getattr(node, name, None), list):
                counted = [each for statement in body for each in self._counted(statement)]
                if name == "body" and isinstance(node, _REPEATING):
                    counted[:0] = ast.parse("_stress_step()").body
                setattr(node, name, counted)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Only the operands are wrapped, so a chain still stops at its first false link."""
        self.generic_visit(node)
        if all(isinstance(operator, _ORDERINGS) for operator in node.ops):
            node.left = _call("_stress_left", len(self.found), node.left)
            for place, operand in enumerate(node.comparators):
                node.comparators[place] = _call("_stress_right", len(self.found), operand)
                self.found.append((node.lineno, True))
        return node

    def _counted(self, statement: ast.stmt) -> list[ast.stmt]:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if is_text or getattr(statement, "module", "") == "__future__":
            return [statement]
        site = len(self.found)
        self.found.append((statement.lineno, False))
        return [*ast.parse(f"_stress_counts[{site}] += 1").body, statement]


def _call(function: str, site: int, operand: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), [ast.Constant(site), operand], [])


class Tracer:
    def __init__(self, source: bytes, name: str) -> None:
        sites = Sites(source)
        self.code: CodeType = compile(sites.module, name, "exec", dont_inherit=True)
        self._counts = [0] * len(sites.found)
        self._lefts: list[object] = [None] * (len(sites.found) + 1)
        self._nearest: dict[int, tuple[int, int, int]] = {}
        self._steps = 0
        vars(builtins).update(
            _stress_counts=self._counts,
            _stress_step=self._step,
            _stress_left=self._left,
            _stress_right=self._right,
        )

    def start(self, blob: bytes) -> None:
        (self._steps,) = array("q", blob)
        self._counts[:] = [0] * len(self._counts)
        self._nearest.clear()

    def finish(self) -> bytes:
        report = array("q", [self._steps < 0])
        for site, count in enumerate(self._counts):
            report.extend((count, *self._nearest.get(site, (0, 0, 0))[1:]))
        return report.tobytes()

    def follow_this_process(self) -> None:
        file = case_blob()
        blob = read_from(file, 0)
        self.start(blob)
        atexit.register(lambda: write_at(file, self.finish(), len(blob)))

    def _step(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise SystemExit

    def _left(self, site: int, value: object) -> object:
        self._lefts[site] = value
        return value

    def _right(self, site: int, value: object) -> object:
        left, right = self._lefts[site], value
        self._lefts[site + 1] = value
        if type(left) is str and type(right) is str and len(left) == len(right) == 1:
            left, right = ord(left), ord(right)
        if type(left) is int and type(right) is int:
            gap, nearest = abs(left - right), self._nearest.get(site)
            if (nearest is None or gap < nearest[0]) and max(abs(left), abs(right)) <= _LARGEST:
                self._nearest[site] = gap, left, right
            self._counts[site] += site in self._nearest
        return value
