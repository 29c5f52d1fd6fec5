"""How large an input is, which bounds it reaches, and what it looks like."""

from __future__ import annotations

from dataclasses import replace

from stress.describe.field import Field
from stress.describe.fields.graph.network import Network
from stress.describe.format import Format
from stress.describe.node import Values
from stress.describe.picture import GraphPicture, Picture, PlanePicture, PointSet


def weight(description: Format, values: Values) -> int:
    """Its tokens and cells."""
    return description.block.weight(values)


def counts(description: Format, values: Values) -> dict[str, int]:
    """The fields that give its size. For a field inside Tests, the greatest of its values."""
    found: dict[str, int] = {}
    for block, scope in description.scopes(values):
        for name in block.counts:
            found[name] = max(scope[name], found.get(name, 0))
    return found


def all_bounds(description: Format) -> list[str]:
    return list(dict.fromkeys(description.block.bound_names()))


def bounds_touched(description: Format, values: Values) -> set[str]:
    return description.block.touched(values, {})


def pictures(description: Format, values: Values) -> list[Picture]:
    """One for each grid, graph and tree, and one for all the points, test after test."""
    found: list[Picture] = []
    for block, scope in description.scopes(values):
        point_sets: tuple[PointSet, ...] = ()
        for field in block.fields:
            picture = field.picture(scope[field.name], scope)
            if isinstance(picture, GraphPicture):
                marks = (
                    (other.name, other.marks(scope[other.name], field.name))
                    for other in block.fields
                )
                marked = {name: named for name, named in marks if named}
                lists = {
                    other.name: scope[other.name]
                    for other in block.fields
                    if other.name not in marked and _is_by_vertex(other, field)
                }
                picture = replace(picture, marked=marked, values=lists)
            if isinstance(picture, PlanePicture):
                point_sets += picture.sets
            elif picture:
                found.append(picture)
        found += [PlanePicture(point_sets)] if point_sets else []
    return found


def _is_by_vertex(field: Field, graph: Field) -> bool:
    field, graph = (getattr(each, "layout", each) for each in (field, graph))
    if isinstance(field, Network) or not isinstance(graph, Network):
        return False
    return [str(count) for count in field.counts] == [str(graph.vertices)]
