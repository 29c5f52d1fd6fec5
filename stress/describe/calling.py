"""Passing a function the fields that its parameters name."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import cache, lru_cache, wraps
from inspect import signature
from typing import Any

from stress.describe.node import Values
from stress.describe.reader import Broken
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
    return [call_with(function, scope) for scope in _scopes(function, values)]


def call_with(function: Callable[..., Any], scope: Values, *first: Any) -> Any:
    return function(*first, **{n: _copied(scope[n]) for n in parameters(function, len(first))})


@cache
def as_text(function: Callable[..., object]) -> Callable[..., str]:
    """What a call prints beside the answer that it returns is debugging."""

    @wraps(function)
    def answer(**fields: object) -> str:
        with redirect_stdout(io.StringIO()) as printed:
            result = function(**fields)
            return printed.getvalue() if result is None else _lines(result)

    return answer


def run_as_program(pickled: bytes, recursion_limit: int) -> None:
    """Print what a function makes of standard input. `pickled` holds a Format and the function."""
    import pickle
    import traceback

    sys.setrecursionlimit(recursion_limit)
    description, function = pickle.loads(pickled)
    values = description.parse(sys.stdin.read())
    try:
        sys.stdout.writelines(map(str, call(as_text(function), values)))
    except Exception as error:
        # Python's own traceback would open the user's files, which the sandbox hides.
        frames = [
            f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}\n'
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is not globals()
        ]
        lines = (*frames[-10:], *traceback.format_exception_only(error))
        sys.exit(f"Traceback (most recent call last):\n{''.join(lines).rstrip()}")


def check_rule(rule: Callable[..., object], scope: Values, field: str = "") -> None:
    """Raises Broken unless a `where` function accepts the fields that it names."""
    try:
        holds = call_with(rule, scope)
    except Exception as error:
        raise DescriptionError(f"the `where` function raised {error!r}") from error
    if not holds:
        raise Broken(field or ", ".join(parameters(rule)), "the `where` function refuses it")


def _scopes(function: Callable[..., object], values: Values) -> list[Values]:
    missing = [name for name in parameters(function) if name not in values]
    scopes = list(_scopes_with(missing, values, values))
    if scopes or _may_have_no_tests(values):
        return scopes
    known = dict.fromkeys(_names_within(values))
    raise no_such_field(function, next((n for n in missing if n not in known), missing[0]), known)


def _lists_of_tests(own: Values) -> list[list[Values]]:
    return [v for v in own.values() if isinstance(v, list) and v and isinstance(v[0], dict)]


def _names_within(own: Values) -> Iterator[str]:
    yield from own
    for tests in _lists_of_tests(own):
        yield from _names_within(tests[0])


def _may_have_no_tests(own: Values) -> bool:
    lists = _lists_of_tests(own)
    if not lists:
        return [] in own.values()
    return all(_may_have_no_tests(test) for tests in lists for test in tests)


def _scopes_with(names: list[str], own: Values, scope: Values) -> Iterator[Values]:
    if all(name in scope for name in names):
        yield scope
        return
    for tests in _lists_of_tests(own):
        for test in tests:
            yield from _scopes_with(names, test, {**scope, **test})


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copied(item) for name, item in value.items()}
    if isinstance(value, list):
        nested = value and isinstance(value[0], (list, dict))
        return list(map(_copied, value) if nested else value)
    return value


def _lines(result: object) -> str:
    if isinstance(result, list | Iterator):
        return "".join(_line(item) for item in result)
    return _line(result)


def _line(item: object) -> str:
    text = " ".join(map(str, item)) if isinstance(item, tuple | list) else str(item)
    return text if text.endswith("\n") else text + "\n"
