"""Passing a function the fields that its parameters name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from inspect import signature
from typing import Any

from stress.describe.node import Values
from stress.errors import DescriptionError


@lru_cache(maxsize=256)
def parameters(function: Callable[..., object], skip: int = 0) -> tuple[str, ...]:
    """The names of those that need a value, after the first `skip`."""
    every = list(signature(function).parameters.values())[skip:]
    return tuple(
        parameter.name
        for parameter in every
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    )


def no_such_field(function: Callable[..., object], name: str, names: Iterable[str]) -> Exception:
    title = getattr(function, "__name__", "a function")
    return DescriptionError(f"{title} asks for {name!r}, but the fields are: {', '.join(names)}")


def call(function: Callable[..., object], values: Values) -> list[object]:
    """One result, or one for each test if the parameters name fields inside Tests.

    The function gets its own copy of each list, so it may change them.
    """
    names = parameters(function)
    return [
        function(**{name: _copied(scope[name]) for name in names})
        for scope in _scopes(function, values)
    ]


def _scopes(function: Callable[..., object], values: Values) -> list[Values]:
    missing = [name for name in parameters(function) if name not in values]
    if not missing:
        return [values]
    known = list(values)
    for value in values.values():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            if all(name in value[0] for name in missing):
                return [{**values, **test} for test in value]
            known += value[0]
    if len(known) == len(values) and [] in values.values():
        return []  # A file of no tests.
    raise no_such_field(function, next((n for n in missing if n not in known), missing[0]), known)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copied(item) for name, item in value.items()}
    if isinstance(value, list):
        nested = value and isinstance(value[0], (list, dict))
        return list(map(_copied, value) if nested else value)
    return value
