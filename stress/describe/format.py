"""The description of a whole input."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from stress.describe.block import Block, Rule
from stress.describe.calling import no_such_field, parameters
from stress.describe.drawing import ResolvedFamily
from stress.describe.field import Field
from stress.describe.fields.tests import Tests, tests_in
from stress.describe.line import Line
from stress.describe.node import Node, Values
from stress.describe.reader import Reader
from stress.errors import DescriptionError

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_F = TypeVar("_F", bound=Callable[..., Mapping[str, Any]])


class Format(Node):
    """The lines of an input, in order. A bare field is a line of its own.

    `where` says whether an input meets any remaining rules, from the fields that it names.
    """

    def __init__(self, *parts: Field | Line, where: Rule | None = None) -> None:
        self.where = where
        #: The problem's own families, by name.
        self.families: dict[str, Callable[..., Mapping[str, Any]]] = {}
        #: Generic families, such as "path+greatest", that suit this problem and so come next.
        self.leading: Sequence[str] = ()
        self._assemble(parts, None)
        if where is not None:
            self._assemble(parts, self.block_for(where).name)
        _check_names(self.block, [])
        for block in self.blocks:
            block.check_endings(is_last=block is self.block)
        self.block.solver.spans({})

    def _assemble(self, parts: tuple[Field | Line, ...], ruled: str | None) -> None:
        """`ruled` names the block that gets the `where` function."""

        def assembled(parts: Sequence[Field | Line], outer: list[str], name: str) -> Block:
            known = outer + Block(parts, outer).names
            parts = [
                part.with_block(assembled(part.block.parts, known, part.name))
                if isinstance(part, Tests)
                else part
                for part in parts
            ]
            return Block(parts, outer, self.where if name == ruled else None, name)

        self.block = assembled(parts, [], "")
        #: The whole input's block, and that of each Tests, outer ones first.
        self.blocks = [self.block]
        for block in self.blocks:
            self.blocks += [tests.block for tests in tests_in(block)]

    def block_for(self, function: Callable[..., object], skip: int = 0) -> Block:
        """The outermost block in which all of a function's parameters are known."""
        if not callable(function):
            raise DescriptionError(f"expected a function, not {function!r}")
        names = parameters(function, skip)
        for block in self.blocks:
            if all(name in block.names or name in block.outer for name in names):
                return block
        known = [name for block in self.blocks for name in block.names]
        raise no_such_field(function, next((n for n in names if n not in known), names[0]), known)

    def family(self, function: _F) -> _F:
        """Add a family, named after the function with hyphens for underscores.

        It gets a seeded `random.Random` and the integers that it names, and returns some of the
        fields by name. The rest are drawn.
        """
        self.block_for(function, skip=1)
        integers = [integer.name for each in self.blocks for integer in each.integers]
        for name in parameters(function, 1):
            if name not in integers:
                raise DescriptionError(f"{function.__name__}: a family gets only Ints, not {name}")
        self.families[function.__name__.replace("_", "-")] = function
        return function

    def own_family(self, name: str) -> ResolvedFamily:
        function = self.families[name]
        return ResolvedFamily(block=self.block_for(function, skip=1).name, function=function)

    def stand_ins(self) -> list[ResolvedFamily]:
        """The families that are drawn in place of inputs which `where` refuses."""
        return list(map(self.own_family, self.families)) if self.where else []

    def parse(self, text: str) -> Values:
        """The value of each field. Raises InvalidInput for whatever a strict judge would refuse."""
        reader = Reader(text)
        values = self.block.parse(reader, {})
        reader.end_input()
        return values

    def write(self, values: Values) -> str:
        return self.block.write(values)

    def strategy(self, largest: int = 8) -> SearchStrategy[Values]:
        """A Hypothesis strategy of valid values, with sides and lengths up to `largest`."""
        from stress.describe.strategy import inputs

        return inputs(self.block, largest, self.stand_ins())

    def scopes(self, values: Values) -> Iterator[tuple[Block, Values]]:
        """The input's block and then each test's, with all that its fields can refer to."""
        return _scopes(self.block, values)


def _scopes(block: Block, scope: Values) -> Iterator[tuple[Block, Values]]:
    yield block, scope
    for tests in tests_in(block):
        for test in scope[tests.name]:
            yield from _scopes(tests.block, {**scope, **test})


def _check_names(block: Block, outer: list[str]) -> list[str]:
    """Every name stands once, and before whatever refers to it. Returns all of them."""
    known, taken = list(outer), list(outer)
    for field in block.fields:
        counts = [variable for count in field.all_counts for variable in count.variables]
        needed = field.references + [count for count in counts if count.name in block.names]
        for variable in needed:
            if variable.name not in known:
                raise DescriptionError(f"{field.name}: {variable.name} must be printed before it")
        _check_functions(field, block, known)
        inner = _check_names(field.block, known)[len(known) :] if isinstance(field, Tests) else []
        for name in (*inner, field.name):
            if name in taken:
                raise DescriptionError(f"{name}: two fields have this name")
            taken.append(name)
        known.append(field.name)
    return taken


def _check_functions(field: Field, block: Block, earlier: list[str]) -> None:
    known = [*block.outer, *block.names]
    for name in field.mentions:
        if name not in known:
            raise DescriptionError(
                f"{field.name}: its function asks for {name!r}, "
                f"but the fields are: {', '.join(known)}"
            )
        is_read_first = field.needs_earlier_fields or name in block.outer
        if is_read_first and name not in earlier:
            raise DescriptionError(f"{field.name}: {name} must be printed before it")
    for other in block.fields if field.has_function else ():
        if any(variable.name == field.name for variable in other.references):
            raise DescriptionError(
                f"{other.name}: a function gives {field.name}, so it is no bound"
            )
    items = list(field.elements)
    for item in items:
        items += item.elements
        if item.mentions:
            raise DescriptionError(
                f"{item.name}: the function of an item cannot ask for {item.mentions[0]}; "
                f"give all of {field.name} the function instead"
            )
