"""Make mutants: copies of a Python solver, each with one small fault like those that people make.

libcst does the rewriting, because it keeps every line that it does not touch. (mutmut and Cosmic
Ray, built on the same idea, each run a whole test suite and offer no call for one source.)
"""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst
import libcst.matchers as m

_OPERATORS: dict[type[cst.CSTNode], tuple[type[cst.CSTNode], ...]] = {
    cst.LessThan: (cst.LessThanEqual, cst.NotEqual),
    cst.LessThanEqual: (cst.LessThan, cst.Equal),
    cst.GreaterThan: (cst.GreaterThanEqual, cst.NotEqual),
    cst.GreaterThanEqual: (cst.GreaterThan, cst.Equal),
    cst.Equal: (cst.NotEqual, cst.GreaterThanEqual, cst.LessThanEqual),
    cst.NotEqual: (cst.Equal,),
    cst.In: (cst.NotIn,),
    cst.NotIn: (cst.In,),
    cst.And: (cst.Or,),
    cst.Or: (cst.And,),
    cst.Add: (cst.Subtract,),
    cst.Subtract: (cst.Add,),
    cst.Multiply: (cst.Add,),
    cst.FloorDivide: (cst.Modulo,),
    cst.Modulo: (cst.FloorDivide,),
    cst.BitAnd: (cst.BitOr,),
    cst.BitOr: (cst.BitAnd,),
    cst.AddAssign: (cst.SubtractAssign,),
    cst.SubtractAssign: (cst.AddAssign,),
}
_OPPOSITES = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "True": "False",
    "False": "True",
    "popleft": "pop",
}
_DROPPABLE = m.AugAssign() | m.Assign() | m.Expr(m.Call()) | m.Break() | m.Continue() | m.Return()
_MAIN_GUARD = m.Comparison(left=m.Name("__name__"))
#: Every loop's turn spends a step, so that an endless loop ends at the same point on any machine.
_SPEND_A_STEP = "_stress_step"


@dataclass(frozen=True)
class Mutant:
    line: int
    before: str
    after: str
    source: str


def mutants_of(source: str) -> list[Mutant]:
    """Return every distinct mutant, in the order of the source."""
    module = cst.parse_module(source)
    collector = _Collector()
    module.visit(collector)
    trees = (module.deep_replace(old, new) for old, new in collector.changes)
    changed = (module.code_for_node(tree) for tree in trees)
    return [_describe(source, text) for text in dict.fromkeys(changed) if text != source]


def with_step_budget(source: str, steps: int) -> str:
    """Return the program, changed to exit with an error after so many turns of its loops."""
    module = cst.parse_module(source).visit(_StepCounter())
    budget = cst.parse_statement(f"{_SPEND_A_STEP} = iter(range({steps})).__next__")
    # Python wants each `from __future__` line before any other code.
    future = m.SimpleStatementLine([m.ImportFrom(module=m.Name("__future__"))])
    start = max((i + 1 for i, line in enumerate(module.body) if m.matches(line, future)), default=0)
    return module.with_changes(body=[*module.body[:start], budget, *module.body[start:]]).code


class _StepCounter(cst.CSTTransformer):
    def leave_While(self, original_node: cst.While, updated_node: cst.While) -> cst.While:
        return updated_node.with_changes(body=_spending_a_step(updated_node.body))

    def leave_For(self, original_node: cst.For, updated_node: cst.For) -> cst.For:
        return updated_node.with_changes(body=_spending_a_step(updated_node.body))


def _spending_a_step(block: cst.BaseSuite) -> cst.BaseSuite:
    step = cst.Expr(cst.Call(cst.Name(_SPEND_A_STEP)))
    first = cst.SimpleStatementLine([step]) if isinstance(block, cst.IndentedBlock) else step
    return block.with_changes(body=[first, *block.body])


class _Collector(cst.CSTVisitor):
    def __init__(self) -> None:
        self.changes: list[tuple[cst.CSTNode, cst.CSTNode]] = []

    def on_visit(self, node: cst.CSTNode) -> bool:
        if m.matches(node, m.Annotation() | m.Import() | m.ImportFrom() | _MAIN_GUARD):
            return False
        self.changes += [(node, replacement) for replacement in _replacements(node)]
        return True


def _replacements(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for operator in _OPERATORS.get(type(node), ()):
        yield operator()
    if m.matches(node, _DROPPABLE):
        yield cst.Pass()
    match node:
        case cst.Integer():
            yield cst.Integer(str(node.evaluated_value + 1))
            yield cst.parse_expression(str(node.evaluated_value - 1))
        case cst.Name(value=name) if name in _OPPOSITES:
            yield cst.Name(_OPPOSITES[name])
        case cst.Break():
            yield cst.Continue()
        case cst.Continue():
            yield cst.Break()
        case cst.BooleanOperation():
            yield from (node.left, node.right)
        case cst.UnaryOperation(operator=cst.Not() | cst.Minus()):
            yield node.expression
        case cst.If() | cst.IfExp() | cst.CompIf() if not m.matches(node.test, _MAIN_GUARD):
            yield node.with_changes(test=cst.Name("True"))
            yield node.with_changes(test=cst.Name("False"))
        case cst.Comparison(comparisons=[first, second]):
            yield node.with_changes(comparisons=[first])
            yield node.with_changes(left=first.comparator, comparisons=[second])
        case cst.Call(func=cst.Name("sorted")):
            yield node.with_changes(func=cst.Name("list"), args=node.args[:1])


def _describe(original: str, source: str) -> Mutant:
    before, after = original.splitlines(), source.splitlines()
    edits = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    _, start, end, new_start, new_end = next(edit for edit in edits if edit[0] != "equal")
    return Mutant(
        line=start + 1,
        before=" ".join(line.strip() for line in before[start:end]),
        after=" ".join(line.strip() for line in after[new_start:new_end]),
        source=source,
    )
