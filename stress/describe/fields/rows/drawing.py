"""Drawing rows column by column, and the ranges that two columns such as l <= r make."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from stress.describe.bounds import clamp
from stress.describe.drawing import Drawing, Rejected, refuse_if_huge
from stress.describe.field import Inline
from stress.describe.fields.integer import Int
from stress.describe.fields.rows.columns import Columns, Items
from stress.describe.node import Values
from stress.describe.shapes.bulk import integers
from stress.describe.styles.numbers import draw_count

RANGES = ("widest", "wide", "uniform", "points", "short", "prefixes", "suffixes", "nested")


def draw_rows(
    row: Columns, drawing: Drawing, count: int, scope: Values, given: Mapping[Any, list[Any]] = {}
) -> list[Items]:
    """`given` holds columns that are drawn already, and lengths that are never printed."""
    ranges = drawing.option(f"{row.name}.ranges", RANGES, 0.4) if row.has_ranges else None
    ranges = None if drawing.has_borders else ranges
    leaders: dict[str, list[int]] = {}
    columns = []
    for column in row.columns:
        if column in given:
            items = given[column]
        elif column.counts and column.counts[0] in given and not _has_other_leaders(row, column):
            column.take_option(drawing, row.column_axis(column))
            items = column.draw_sized(drawing, given[column.counts[0]], scope)
        elif row.follows(column):
            if not isinstance(column, Int):
                column.take_option(drawing, row.column_axis(column))
            items = _followers(row, column, drawing, leaders, scope, ranges)
        else:
            items = draw_column(row, column, drawing, count, scope, ranges)
        if column in row.leaders:
            leaders[column.name] = items
        columns.append(items)
    return list(zip(*columns))


def draw_column(
    row: Columns,
    column: Inline,
    drawing: Drawing,
    count: int,
    scope: Values,
    ranges: str | None = None,
) -> list[Any]:
    """One that follows no other."""
    if column in row.leaders and isinstance(column, Int):
        return _leaders(row, column, drawing, count, scope, ranges)
    return column.draw_many(drawing, count, scope, row.column_axis(column))


def _has_other_leaders(row: Columns, column: Inline) -> bool:
    """Whether a leader gives it more than its length."""
    others = [variable for variable in column.references if variable is not column.counts[0]]
    return any(variable in row.leaders for variable in others)


def _leaders(
    row: Columns, column: Int, drawing: Drawing, count: int, scope: Values, ranges: str | None
) -> list[int]:
    if count == 0:
        return []
    low, high = row.solver.span(column.name, scope)
    axis = row.column_axis(column)
    if any(column in size.variables for size in row.all_counts) and axis not in drawing.options:
        high = high if drawing.size.scale is None else clamp(drawing.size.scale, low, high)
        return [draw_count(drawing, low, high, None, main=True) for _ in range(count)]
    if ranges in ("widest", "prefixes"):
        return [low] * count
    if ranges == "wide":
        return integers(drawing.random, count, low, low + (high - low) // 10)
    if ranges == "nested":
        return [low + index * (high - low) // (2 * count) for index in range(count)]
    return [clamp(item, low, high) for item in column.draw_many(drawing, count, scope, axis)]


def _followers(
    row: Columns,
    column: Inline,
    drawing: Drawing,
    leaders: dict[str, list[int]],
    scope: Values,
    ranges: str | None,
) -> list[Any]:
    scopes = ({**scope, **dict(zip(leaders, known))} for known in zip(*leaders.values()))
    if not isinstance(column, Int):
        length = column.counts[0] if column.measures_itself else None
        if (
            isinstance(length, Int)
            and length.name in leaders
            and not _has_other_leaders(row, column)
        ):
            return column.draw_sized(drawing, leaders[length.name], scope)
        refuse_if_huge(
            row.name,
            sum(sum(leaders.get(v.name, ())) for c in column.all_counts for v in c.variables),
        )
        return [column.draw(drawing, inner) for inner in scopes]
    if drawing.has_borders:
        return [drawing.border(*column.drawable(inner)) for inner in scopes]
    least, most = column.limits(scope)
    # Ranges that start within a narrow window should mostly end there too.
    ceiling = most if ranges else drawing.window(least, most)[1]
    ends = []
    for _, low, high in zip(
        next(iter(leaders.values())), *row.limits_by_row(column, leaders, scope)
    ):
        if low > high:
            raise Rejected(f"{column.name}: it must be at least {low} but at most {high}")
        ends.append(_end(drawing.random, low, clamp(ceiling, low, high), low - least, ranges))
    return ends


def _end(random: Random, low: int, high: int, indent: int, ranges: str | None) -> int:
    if ranges in ("widest", "suffixes"):
        return high
    if ranges == "points":
        return low
    if ranges == "nested":
        return max(low, high - indent)
    if ranges == "short":
        high = min(high, low + 3)
    return random.randint(high - (high - low) // 10 if ranges == "wide" else low, high)
