"""The base of everything in a description."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

#: Plain Python data, by field name.
Values = dict[str, Any]

_N = TypeVar("_N", bound="Node")


class Node:
    """Remembers its constructor call, so that a description can be rebuilt or written as code."""

    arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls: type[_N], *args: Any, **kwargs: Any) -> _N:
        node = super().__new__(cls)
        node.arguments = (args, kwargs)
        return node

    def __repr__(self) -> str:
        first = self.arguments[0][:1]
        return f"{type(self).__name__}({''.join(map(repr, first))}, ...)"


def rebuild(
    root: _N, change: Callable[[Node], Node], swaps: Mapping[int, Node] | None = None
) -> _N:
    """Copy a description, passing each new node through `change`. Shared nodes stay shared.

    `swaps` gives, by the id of a node, another that takes its place.
    """
    copies: dict[int, Node] = {}

    def copy(item: Any) -> Any:
        if isinstance(item, Node):
            item = (swaps or {}).get(id(item), item)
            if id(item) not in copies:
                args, kwargs = copy(item.arguments)
                copies[id(item)] = change(type(item)(*args, **kwargs))
            return copies[id(item)]
        if isinstance(item, (list, tuple)):
            return type(item)(map(copy, item))
        if isinstance(item, dict):
            return {copy(key): copy(value) for key, value in item.items()}
        return item

    rebuilt: _N = copy(root)
    return rebuilt
