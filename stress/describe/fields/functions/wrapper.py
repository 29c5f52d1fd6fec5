"""What Custom, Computed and Shuffled share: another field gives their text and their bounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

from stress.describe.bounds import Expression, Variable
from stress.describe.calling import call_with, parameters
from stress.describe.drawing import Rejected
from stress.describe.field import Field, Inline
from stress.describe.node import Values
from stress.describe.reader import Broken, Reader
from stress.errors import DescriptionError, InvalidInput

_W = TypeVar("_W", bound="Wrapper")

_FROM_THE_LAYOUT = """name counts bounds elements is_inline measures_itself runs_on terminator
    demands read write openings lengths measure count_options count_caps is_secondary
    weight least_weight bound_names touched picture marks adjusted"""
_FROM_AN_INLINE_LAYOUT = " read_many write_many"


class Wrapper(Inline):
    def __init__(self, layout: Field) -> None:
        if not isinstance(layout, Field) or layout.holds_tests or layout.has_function:
            kind = type(self).__name__
            raise DescriptionError(f"{kind}: its first argument is a plain field, not {layout!r}")
        self.has_function = True
        self._adopt(layout)

    def _adopt(self, layout: Field) -> None:
        self.layout = layout
        for name in (
            _FROM_THE_LAYOUT + _FROM_AN_INLINE_LAYOUT * isinstance(layout, Inline)
        ).split():
            setattr(self, name, getattr(layout, name))

    def ended_by(self: _W, terminator: str) -> _W:
        ended = copy(self)
        ended._adopt(self.layout.ended_by(terminator))
        return ended

    @property
    def references(self) -> list[Variable]:
        return self.layout.references

    @property
    def all_counts(self) -> list[Expression]:
        return self.layout.all_counts

    @property
    def upper_limits(self) -> list[str]:
        return [*self.needs, *self.layout.upper_limits]

    def check(self, value: Any, scope: Values) -> None:
        self.layout.check(value, scope)
        if not self.mentions:
            self.check_with_others(value, scope)

    def context(self, scope: Values) -> Values:
        """All that a value depends on."""
        names = (*self.needs, *(variable.name for variable in self.references))
        return {name: scope[name] for name in names if name in scope}

    def result(self, function: Callable[..., Any], scope: Values, *first: Any) -> Any:
        """What a function gives, exactly as its text would be read. Raises Rejected."""
        with self.failures_rejected():
            return self.as_read(call_with(function, scope, *first), scope)

    @contextmanager
    def failures_rejected(self) -> Iterator[None]:
        """A function that fails may well work at another size, or with other draws."""
        try:
            yield
        except (InvalidInput, Broken) as error:
            raise Rejected(
                f"{self.name}: its function gives an invalid value: {error.rule}"
            ) from None
        except Rejected as error:
            raise Rejected(f"{self.name}: {error}") from None
        except Exception as error:
            raise Rejected(f"{self.name}: its function failed with {error!r}") from error

    def as_read(self, value: Any, scope: Values) -> Any:
        scope, layout = {**scope, **self.layout.measure(value)}, self.layout
        reader = Reader(layout.write(value) + "\n" * self.is_inline)
        if self.is_inline:
            reader.start_line(self.name)
        value = layout.parse(reader, scope)
        reader.end_line(self.name)
        reader.end_input()
        return value


def names_for(owner: str, function: object, skip: int = 0) -> Sequence[str]:
    if not callable(function):
        raise DescriptionError(f"{owner}: expected a function, not {function!r}")
    if len(parameters(function)) < skip:
        raise DescriptionError(f"{owner}: its function needs a first parameter to draw with")
    return parameters(function, skip)
