"""A description with narrower bounds, narrower fields and one more rule, for a subtask."""

from __future__ import annotations

from collections.abc import Mapping
from inspect import Parameter, Signature
from typing import Any

from stress.describe.block import Rule
from stress.describe.bounds import Constant, Expression, Max, Min
from stress.describe.calling import call_with, parameters
from stress.describe.field import Field
from stress.describe.fields.graph.vertex import Vertex
from stress.describe.fields.integer import Int
from stress.describe.fields.tokens.decimal import Float
from stress.describe.format import Format
from stress.describe.node import Node, rebuild
from stress.errors import DescriptionError


def tighten(description: Format, bounds: Mapping[str, Any], where: Rule | None = None) -> Format:
    """`bounds` gives a number its greatest value or (least, greatest), or any field a new one."""
    fields = {field.name: field for block in description.blocks for field in block.fields}
    swaps: dict[int, Node] = {}
    for name, new in bounds.items():
        if isinstance(new, Field):
            if name not in fields or new.name != name:
                raise DescriptionError(f"{name}: a narrower field needs the name of one to replace")
            swaps[id(fields[name])] = new
    bounds = {name: bound for name, bound in bounds.items() if not isinstance(bound, Field)}
    found = set()

    def narrow(node: Node) -> Node:
        if not isinstance(node, (Int, Float)) or node.name not in bounds:
            return node
        found.add(node.name)
        bound = bounds[node.name]
        least, most = bound if isinstance(bound, (tuple, list)) else (None, bound)
        if isinstance(node, Float):
            return _narrow_float(node, least, most)
        low = node.low if least is None else _tighter(node.low, least, upper=False)
        high = _tighter(node.high, most, upper=True)
        if isinstance(node, Vertex):
            return Vertex(node.graph, low, high, node.name)
        return Int(node.name, low, high)

    tightened = rebuild(description, narrow, swaps)
    for name in bounds:
        if name not in found:
            raise DescriptionError(f"{name}: there is no Int or Float of this name to bound")
    tightened.families = dict(description.families)
    tightened.leading = () if swaps else description.leading  # A new field may lack their options.
    if where is not None:
        block = tightened.block_for(where)
        block.rule = _both(block.rule, where) if block.rule else where
        tightened.where = tightened.where or where
    return tightened


def _both(first: Rule, second: Rule) -> Rule:
    def rule(**fields: Any) -> object:
        return call_with(first, fields) and call_with(second, fields)

    names = dict.fromkeys(parameters(first) + parameters(second))
    signature = Signature([Parameter(name, Parameter.KEYWORD_ONLY) for name in names])
    rule.__signature__ = signature  # type: ignore[attr-defined]
    return rule


def _tighter(bound: Expression, limit: int, upper: bool) -> Expression | int:
    if isinstance(bound, Constant):
        return (min if upper else max)(bound.value, limit)
    return (Min if upper else Max)(bound, limit)


def _narrow_float(field: Float, least: int | None, most: int) -> Float:
    low, high = field.low, field.high
    if least is not None:
        low = Max(low, least) if isinstance(low, Expression) else max(low, least)
    high = Min(high, most) if isinstance(high, Expression) else min(high, most)
    return Float(field.name, low, high, field.decimals)
