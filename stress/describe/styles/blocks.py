"""Drawing a block: its integers first, within all demands, and then the other fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from stress.describe.block import Block
from stress.describe.bounds import clamp
from stress.describe.calling import parameters
from stress.describe.demands import Solver
from stress.describe.drawing import Drawing, Rejected, ResolvedFamily, refuse_if_huge
from stress.describe.fields.graph.vertex import Vertex
from stress.describe.fields.integer import Int
from stress.describe.node import Values
from stress.describe.reader import Broken
from stress.describe.size import SMALL_SCALE
from stress.describe.styles.numbers import draw_count, draw_number
from stress.errors import DescriptionError

_FEWEST_ATTEMPTS, _MOST_ATTEMPTS = 20, 2000
_MOST_WASTED_WEIGHT = 3_000_000
_HURRIED = 0.02


def draw_input(block: Block, drawing: Drawing, own: Sequence[ResolvedFamily] = ()) -> Values:
    """Where a `where` function soon refuses many draws, the problem's `own` families stand in."""
    if own and drawing.family.function is None:
        random, size = drawing.random, drawing.size
        with suppress(DescriptionError):
            hurried = replace(drawing.family, patience=_HURRIED)
            return draw_block(block, Drawing(random, size, hurried), {}, block.solver)
        # A family may need more room than a small size gives.
        roomier = [replace(size, scale=8 * size.scale)] if size.scale and size.spread else []
        for each, family in product([size, *roomier] * 4, random.sample(own, len(own))):
            with suppress(DescriptionError):
                hurried = replace(family, patience=_HURRIED)
                return draw_block(block, Drawing(random, each, hurried), {}, block.solver)
    return draw_block(block, drawing, {}, block.solver)


def draw_block(block: Block, drawing: Drawing, outer: Values, solver: Solver) -> Values:
    """Only a `where` function, or a family that does not suit the size, takes several attempts."""
    wasted = attempts = 0
    while True:
        scope = dict(outer)
        try:
            _attempt(block, drawing, scope, solver)
            return {name: scope[name] for name in block.names}
        except Rejected as rejected:
            attempts += 1
            wasted += block.least_weight(scope)
            spent = max(
                attempts / _MOST_ATTEMPTS,
                min(attempts / _FEWEST_ATTEMPTS, wasted / _MOST_WASTED_WEIGHT),
            )
            if spent >= drawing.family.patience:
                raise DescriptionError(f"{rejected} (in each of {attempts} attempts)") from None
            # The options themselves may be what a `where` function refuses.
            drawing = drawing.afresh(
                drawing.size, keep_options=spent < 0.2 * drawing.family.patience
            )


def _attempt(block: Block, drawing: Drawing, scope: Values, solver: Solver) -> None:
    pins, function = drawing.size.pins, drawing.family.function
    if drawing.family.block != block.name:
        function = None
    fixed = {name: pins[name] for name in block.names if name in pins} if pins else {}
    scope.update(fixed)
    _draw_integers(block, drawing, scope, solver)
    if function:
        fixed = _apply(function, block, drawing, scope, solver) or fixed
    _insist(scope, solver)
    if drawing.size.scale is None or drawing.size.scale > SMALL_SCALE:
        refuse_if_huge(block.fields[-1].name, block.least_weight(scope))
    loose = block.loose.difference(fixed)
    if drawing.options:
        loose -= {name for name in loose if f"{name}.size" in drawing.options}
    for field in block.order:
        if field.name not in scope:
            drawing.loose = loose
            scope[field.name] = field.draw(drawing, scope)
            if field.has_function:
                scope.update(block.own(field.measure(scope[field.name])))
    try:
        if function or block.has_functions:
            block.check(scope, {})
        else:
            block.check_rules(scope)
    except Broken as broken:
        source = f"the family {function.__name__} gives an invalid input: " if function else ""
        raise Rejected(f"{source}{broken.field}: {broken.rule}") from None
    except (TypeError, ValueError, LookupError) as error:
        if function is None:
            raise
        raise DescriptionError(
            f"the family {function.__name__} gives a malformed value: {error}"
        ) from error


def _draw_integers(block: Block, drawing: Drawing, scope: Values, solver: Solver) -> None:
    scale, pins, options = drawing.size.scale, drawing.size.pins, drawing.options
    caps = block.count_caps(scale)
    implied: dict[str, str] = {}
    for field in block.fields if options else ():
        implied.update(field.count_options(drawing))
    for integer in block.integers:
        name = integer.name
        if name in scope:
            continue
        low, high = _span(integer, {**pins, **scope} if pins else scope, solver)
        if name in caps:
            high = high if scale is None else clamp(caps[name], low, high)
            option = options.get(f"{name}.size") or implied.get(name)
            scope[name] = draw_count(drawing, low, high, option, name in block.main_counts)
        elif isinstance(integer, Vertex):
            scope[name] = clamp(integer.draw(drawing, scope), low, high)
        else:
            if name in block.limits and not pins:
                low, high = _span_of_a_limit(drawing, low, high, f"{name}.value" in options)
            scope[name] = draw_number(drawing, low, high, f"{name}.value")
        scope[name] = solver.nearest(name, {**pins, **scope} if pins else scope)


def _span_of_a_limit(drawing: Drawing, low: int, high: int, has_option: bool) -> tuple[int, int]:
    """One that bounds other numbers. Items crowd one another only where it is like their count."""
    scale, nearest = drawing.size.scale, clamp(0, low, high)
    if scale is None:
        return (high if not has_option and drawing.chance(0.5) else low), high
    if drawing.size.spread or (not has_option and drawing.chance(0.5)):
        return max(low, nearest - scale), min(high, nearest + scale - (nearest > 0))
    return low, high


def _span(integer: Int, scope: Values, solver: Solver) -> tuple[int, int]:
    try:
        return solver.span(integer.name, scope)
    except DescriptionError as error:
        raise Rejected(str(error)) from None


def _apply(
    function: Callable[..., Mapping[str, Any]],
    block: Block,
    drawing: Drawing,
    scope: Values,
    solver: Solver,
) -> Values:
    """Put what a problem's own family gives into the scope, and fit the other integers to it."""
    try:
        named = {name: scope[name] for name in parameters(function, skip=1)}
        given = dict(function(drawing.random, **named))
        for field in block.fields:
            if field.name in given:
                given = {**field.measure(given[field.name]), **given}
    except Exception as error:
        # It may well work at another size.
        raise Rejected(f"the family {function.__name__} raised {error!r}") from error
    if unknown := [name for name in given if name not in block.names]:
        raise DescriptionError(
            f"the family {function.__name__} gives {unknown[0]!r}, which is no field"
        )
    if not all(isinstance(given.get(integer.name, 0), int) for integer in block.integers):
        raise DescriptionError(f"the family {function.__name__} must give an integer for an Int")
    earlier = {integer.name: scope.pop(integer.name) for integer in block.integers}
    scope.update(given)
    for integer in block.integers:
        if integer.name not in given:
            scope[integer.name] = clamp(earlier[integer.name], *_span(integer, scope, solver))
    return {**drawing.size.pins, **named, **given}


def _insist(scope: Values, solver: Solver) -> None:
    try:
        solver.spans(scope)
    except DescriptionError as error:
        raise Rejected(str(error)) from None
