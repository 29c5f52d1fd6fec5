"""Grids, graphs and points as a report draws them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Union


@dataclass(frozen=True)
class GridPicture:
    name: str
    rows: Sequence[Sequence[str | int]]
    background: str | int
    walls: tuple[str | int, ...]
    #: The symbols whose number is limited, such as a start.
    specials: tuple[str | int, ...]


@dataclass(frozen=True)
class GraphPicture:
    name: str
    vertices: range
    edges: Sequence[tuple[int, int]]
    weights: Sequence[float] | None
    directed: bool
    is_tree: bool
    #: The vertices that other fields name, by field.
    marked: Mapping[str, Sequence[int]]
    #: The lists that have an item for each vertex, by field.
    values: Mapping[str, Sequence[object]] = field(default_factory=dict)
    #: Set where the input says which vertex of a tree is its root.
    root: int | None = None


@dataclass(frozen=True)
class PointSet:
    name: str
    points: Sequence[tuple[int, int]]
    is_polygon: bool


@dataclass(frozen=True)
class PlanePicture:
    #: All those of one test, as they lie in the same plane.
    sets: tuple[PointSet, ...]


Picture = Union[GridPicture, GraphPicture, PlanePicture]
