"""A description as C++ statements that read it with testlib, as a jury would write them.

They leave out the `where` rules. The helper functions that they call are in the export's templates.
"""

import json
import keyword
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from stress.describe.block import Block
from stress.describe.bounds import Constant, Expression, Operation
from stress.describe.field import Field
from stress.describe.fields.geometry.points import Points
from stress.describe.fields.graph.graph import Graph
from stress.describe.fields.graph.tree import OrderedTree, ParentTree, RootedTree
from stress.describe.fields.grid.board import Board
from stress.describe.fields.grid.matrix import Matrix
from stress.describe.fields.integer import Int
from stress.describe.fields.list import List
from stress.describe.fields.rows.queries import Queries
from stress.describe.fields.rows.rows import Rows
from stress.describe.fields.rows.tag import Tag
from stress.describe.fields.string import String
from stress.describe.fields.tests import Tests
from stress.describe.fields.tokens.choice import Choice
from stress.describe.fields.tokens.decimal import Float
from stress.describe.fields.tokens.pattern import Pattern
from stress.describe.format import Format
from stress.describe.line import Line

#: C++ has other syntax for these parts of a pattern.
_PYTHON_ONLY = re.compile(r"\(\?[^:]|\{,|\[\^?\]|\\[AZNU]|[*+?}]\+")
#: Besides Python's keywords, these cannot name a variable. Longer names in capitals may be macros.
_RESERVED = re.compile(
    r"alignas|alignof|asm|auto|bit(and|or)|bool|case|catch|char|compl|concept|const|default|delete"
    r"|do|double|enum|errno|explicit|export|extern|false|float|friend|goto|inline|int|linux|long"
    r"|module|mutable|namespace|new|operator|private|protected|public|register|requires|short"
    r"|signed|sizeof|static|std.*|struct|switch|template|this|throw|true|typedef|typeid|typename"
    r"|union|unix|unsigned|using|virtual|void|volatile|xor|LF|CR|[A-Z_0-9]{3,}"
    r"|inf|group|min|max|string|vector|tuple|pair|regex|count|sum|power|joins|comes"
)

#: The sums over tests that are being taken, each with its variable.
Totals = list[tuple[Expression, str]]


class NeedsPython(Exception):
    """It names what the C++ cannot check."""


def as_testlib(description: Format, groups: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """`groups` gives the narrower bounds that hold when `group` has each value."""
    writer = _Writer(groups)
    writer.block(description.block, [])
    return writer.lines


class _Writer:
    def __init__(self, groups: Mapping[str, Mapping[str, Any]]) -> None:
        self.lines: list[str] = []
        self._groups, self._indent = groups, "    "
        #: The variable of each field that a bound may name, and all the variables in sight.
        self._scope: dict[str, str] = {}
        self._taken: set[str] = set()
        #: The conditions under which the current line has a token already. "true" is certain.
        self._begun: list[str] = []

    def block(self, block: Block, totals: Totals) -> None:
        for part in block.layout:
            if isinstance(part, Line):
                for item in part.items:
                    field = Tag("text", item) if isinstance(item, str) else item
                    self._row([field], is_counted_once=True)
                self._end_line()
            elif isinstance(part, Tests):
                self._tests(part, [each for each in totals if part.has(each[0])])
            else:
                self._lines(part)

    def _lines(self, field: Field) -> None:
        if isinstance(field, Graph):
            self._graph(field)
        elif isinstance(field, Board | Matrix):
            self._grid(field)
        elif isinstance(field, Queries):
            with self._repeat(field, field.count, True):
                kinds: Sequence[Any] = field.element.elements
                tags = Choice(field.name, [kind.columns[0].text for kind in kinds])
                tag = self._inline(tags, name="kind")
                for kind in (each for each in kinds if each.columns[1:]):
                    with self._inside(f"if ({tag} == {_quoted(kind.columns[0].text)})"):
                        self._row(kind.columns[1:])
                self._end_line()
        elif isinstance(field, Rows):
            self._rows(field)
        elif isinstance(field, Points) and field.collinear:
            rows = Rows(field.name, field.count, *field.coordinates, distinct=field.distinct)
            self._rows(rows.ended_by(field.terminator) if field.terminator is not None else rows)
        else:
            raise NeedsPython(field.name)

    def _tests(self, tests: Tests, outer: Totals) -> None:
        own = [(part, self._declare("__int128", f"total_{part}", "0")) for part, _ in tests.totals]
        totals = outer + own
        with self._repeat(tests, tests.count, True):
            self.block(tests.block, totals)
            for term, total in totals:
                if not tests.inner_for(term):
                    self._add(f"{total} += {self._value(term)};")
            for (term, total), (_, most) in zip(own, tests.totals, strict=True):
                self._ensure(f"{total} <= {self._value(most)}", f"the total of {term} is too great")

    def _rows(self, rows: Rows) -> None:
        columns, everything = rows.row.columns, tuple(range(len(rows.row.columns)))
        # Each rule needs some of the columns kept, and checks them after the last row.
        rules: list[tuple[tuple[int, ...], str, str]] = []
        if rows.distinct or rows.distinct_column is not None:
            key = everything if rows.distinct_column is None else (rows.distinct_column,)
            rules.append((key, "isDistinct({0})", "has a repeat"))
        if rows.sorted:
            key = everything if rows.sorted_column is None else (rows.sorted_column,)
            rules.append((key, "isSorted({0})", "is not sorted"))
        if ranges := rows.ranges:
            rule = f"areApart({{0}}, {ranges.gap}, {str(ranges.rule == 'nested').lower()})"
            rules.append((ranges.places, rule, f"has ranges that are not {ranges.rule}"))
        for part, ends in rows.totals.items():
            key = (rows.place(part, "a total"),)
            total = "sum({0})" if isinstance(columns[key[0]], Int) else "sumOfLengths({0})"
            rules.append((key, self._between(total, *ends), f"has a wrong total of {part}"))
        kept = {}
        for key in dict.fromkeys(key for key, _, _ in rules):
            kinds = ", ".join(_type(columns[at]) for at in key)
            kept[key] = self._declare(
                f"vector<{f'tuple<{kinds}>' if key[1:] else kinds}>", rows.name
            )
        with self._repeat(rows, rows.count, True):
            items = self._row(columns, {at for key in kept for at in key})
            self._end_line()
            for key, vector in kept.items():
                self._add(f"{vector}.emplace_back({', '.join(items[at] for at in key)});")
        for key, rule, fault in rules:
            self._ensure(rule.format(kept[key]), f"{rows.name} {fault}")

    def _graph(self, graph: Graph) -> None:
        edges, first = self._declare("Edges", graph.name), Constant(graph.first)
        with self._repeat(graph, graph.edges, True):
            ends = [self._number(name, first, graph.last) for name in "uv"]
            self._row(graph.elements)
            self._end_line()
            self._add(f"{edges}.emplace_back({', '.join(ends)});")
            if not (graph.loops or graph.is_tree):
                self._ensure(" != ".join(ends), f"{graph.name} has a loop")
            if isinstance(graph, OrderedTree):
                parent, child = ends[1 - graph.child_end], ends[graph.child_end]
                self._ensure(f"{parent} < {child}", "a parent is greater than its child")
        arcs = edges if graph.directed else f"undirected({edges})"
        for is_asked, rule, fault in (
            (not (graph.repeats or graph.is_tree), f"isDistinct({arcs})", "repeats an edge"),
            (graph.is_forest, f"joins({edges}) == (long long){edges}.size()", "has a cycle"),
            (graph.acyclic and graph.directed, f"isAcyclic({edges})", "has a cycle"),
            (graph.bipartite, f"isBipartite({edges})", "is not bipartite"),
            (graph.connected, f"joins({edges}) + 1 >= {{}}", "is not connected"),
        ):
            if is_asked:
                self._ensure(rule.format(self._value(graph.vertices)), f"{graph.name} {fault}")
        if isinstance(graph, RootedTree) and not isinstance(graph, OrderedTree):
            root = self._value(graph.root) if graph.root else "-1"
            if graph.root:
                self._ensure(self._between(root, first, graph.last), "the root is no vertex")
            rule = f"hasOneParentEach({edges}, {graph.child_end}, {root})"
            self._ensure(rule, "an edge points the wrong way")

    def _grid(self, grid: Board | Matrix) -> None:
        counted = grid.counted if isinstance(grid, Board) else {}
        symbols = [str(each) for each in grid.symbols] if isinstance(grid, Board) else []
        cell = grid.element if isinstance(grid, Matrix) else Choice("cell", symbols)
        is_word = isinstance(grid, Board) and not grid.spaced
        row = String(grid.name, grid.columns, "".join(symbols)) if is_word else None
        counters = {rank: self._declare("long long", "found", "0") for rank in counted}
        with self._repeat(grid, grid.rows, True):
            cells = self._inline(row or List(grid.name, grid.columns, cell), is_kept=bool(counted))
            self._end_line()
            for rank, counter in counters.items():
                symbol = (_character if is_word else _quoted)(symbols[rank])
                self._add(f"{counter} += count({cells}.begin(), {cells}.end(), {symbol});")
        for rank, counter in counters.items():
            fault = f"{grid.name} has a wrong number of {symbols[rank]}"
            self._ensure(self._between(counter, *counted[rank]), fault)

    def _row(
        self, columns: Sequence[Field], kept: Container[int] = (), is_counted_once: bool = False
    ) -> list[str]:
        items = []
        for at, column in enumerate(columns):
            items.append(self._inline(column, is_counted_once, at in kept))
            if isinstance(column, Int):
                self._scope[column.name] = items[-1]
        return items

    def _inline(
        self, field: Field, is_counted_once: bool = False, is_kept: bool = False, name: str = ""
    ) -> str:
        """Return its variable. With `is_counted_once`, later fields may name an unprinted count."""
        name, label = name or field.name, _quoted(field.name)
        if isinstance(field, Int):
            return self._narrowed(name, self._number(name, field.low, field.high))
        if isinstance(field, List):
            return self._list(field, is_counted_once, is_kept)
        if isinstance(field, String):
            return self._string(field, is_counted_once)
        if isinstance(field, ParentTree):
            with self._repeat(field, field.counts[0], False) as index:
                self._space()
                child = f"{index} + {field.first}" if field.first else index
                self._add(f"inf.readInt({field.first}, {child}, {label});")
            return ""
        self._space()
        if isinstance(field, Float):
            ends = (
                e if isinstance(e, int | float) else self._value(e) for e in (field.low, field.high)
            )
            digits = f"{field.decimals}, {field.decimals}"
            read = "inf.readStrictDouble({}, {}, {}, {})".format(*ends, digits, label)
            return self._narrowed(name, self._declare("double", name, read))
        if isinstance(field, Pattern) and not _PYTHON_ONLY.search(field.pattern):
            form = self._declare("static const regex", "form", f"regex({_quoted(field.pattern)})")
            return self._declare("string", name, f"readMatch({form}, {label})")
        if isinstance(field, Choice | Tag):
            options = (
                [field.value] if isinstance(field, Tag) else field.tokens(range(field.variety({})))
            )
            read = f"readOneOf({{{', '.join(_quoted(str(each)) for each in options)}}}, {label})"
            if isinstance(field, Tag) and not is_kept:
                self._add(f"{read};")
                return ""
            return self._declare(
                _type(field), name, read if _type(field) == "string" else f"stoll({read})"
            )
        raise NeedsPython(field.name)

    def _list(self, field: List, is_counted_once: bool, is_kept: bool) -> str:
        if isinstance(field.element, String) and field.element.length.span({})[0] <= 0:
            raise NeedsPython(field.name)
        is_kept = is_kept or field.distinct or field.sorted or bool(field.bounds)
        vector = self._declare(_type(field), field.name) if is_kept else ""
        with self._repeat(field, field.count, False, is_counted_once):
            item = self._inline(field.element, is_kept=is_kept)
            if is_kept:
                self._add(f"{vector}.push_back({item});")
        if field.distinct:
            self._ensure(f"isDistinct({vector})", f"{field.name} has a repeat")
        if field.sorted:
            self._ensure(f"isSorted({vector})", f"{field.name} is not sorted")
        if field.bounds:
            rule = self._between(f"sum({vector})", field.min_sum, field.max_sum)
            self._ensure(rule, f"{field.name} has a wrong sum")
        return vector

    def _string(self, field: String, is_counted_once: bool) -> str:
        length = field.length
        ends = length.bounds if isinstance(length, Int) and length.name not in self._scope else ()
        is_unprinted, (least, most) = bool(ends), map(self._value, ends or (length, length))
        read = f"readWord({least}, {most}, {_quoted(field.alphabet)}, {_quoted(field.name)})"
        if length.span({})[0] > 0:
            self._space()
            word = self._declare("string", field.name, read)
        else:
            word = self._declare("string", field.name)
            has_text = f"{least} > 0 || ({most} > 0 && inf.curChar() != '\\n')"
            with self._inside(f"if ({has_text if is_unprinted else f'{most} != 0'})"):
                self._space()
                self._add(f"{word} = {read};")
            self._begun.append(f"!{word}.empty()")
        if is_unprinted:
            size = self._narrowed(str(length), f"(long long){word}.size()")
            self._scope.update({str(length): size} if is_counted_once else {})
        return word

    def _number(self, name: str, low: Expression, high: Expression) -> str:
        self._space()
        ends = [self._value(low), self._value(high)]
        if is_long := max(map(abs, (*low.span({}), *high.span({})))) >= 2**31:
            ends = [end + "LL" * isinstance(e, Constant) for end, e in zip(ends, (low, high))]
        read = f"inf.read{'Long' if is_long else 'Int'}({', '.join(ends)}, {_quoted(name)})"
        return self._declare("long long", name, read)

    def _narrowed(self, name: str, variable: str) -> str:
        for group, bounds in self._groups.items():
            if (bound := bounds.get(name)) is not None:
                least, most = bound if isinstance(bound, tuple | list) else (None, bound)
                rule = f"{variable} <= {most}"
                rule = rule if least is None else f"{least} <= {variable} && {rule}"
                self._ensure(rule, f"{name} is out of range", f"if (group == {_quoted(group)}) ")
        return variable

    @contextmanager
    def _repeat(
        self, field: Field, count: Expression, has_lines: bool, is_counted_once: bool = True
    ) -> Iterator[str]:
        """Yield the index of a loop over lines, or over the tokens of one line."""
        if isinstance(count, Int) and count.name not in self._scope:
            index = total = self._declare("long long", count.name, "0")
            goes_on = "!inf.eof()" if has_lines else "inf.curChar() != '\\n'"
            if field.terminator is not None:
                goes_on = f"!comes({_quoted(field.terminator)}, {str(has_lines).lower()})"
            head = f"for (; {goes_on} && {index} <= {self._value(count.high)}; {index}++)"
        else:
            total = self._value(count)
            if count.span({})[0] < 0:
                self._ensure(f"{total} >= 0", f"{field.name} has a negative length")
            index = next((each for each in "ijk" if each not in self._taken), self._free("i"))
            head = f"for (long long {index} = 0; {index} < {total}; {index}++)"
        with self._inside(head):
            self._taken.add(index)
            self._begun += [] if has_lines else [f"{index} > 0"]
            yield index
        if not has_lines:
            self._begun.append("true" if count.span({})[0] > 0 else f"{total} > 0")
        if isinstance(count, Int) and index == total:
            self._ensure(self._between(index, count.low, count.high), f"{count} is out of range")
            self._narrowed(count.name, index)
            self._scope.update({count.name: index} if is_counted_once else {})

    @contextmanager
    def _inside(self, head: str) -> Iterator[None]:
        self._add(f"{head} {{")
        outside = self._indent, dict(self._scope), set(self._taken), list(self._begun)
        self._indent += "    "
        yield
        self._indent, self._scope, self._taken, self._begun = outside
        self._add("}")

    def _space(self) -> None:
        if "true" in self._begun:
            self._add("inf.readSpace();")
        elif self._begun:
            self._add(f"if ({' || '.join(self._begun)}) inf.readSpace();")
        self._begun = ["true"]

    def _end_line(self) -> None:
        self._add("inf.readEoln();")
        self._begun = []

    def _value(self, bound: Expression, is_operand: bool = False) -> str:
        if max(map(abs, bound.span({}))) >= 2**63:
            raise NeedsPython(f"a number as great as {bound}"[:60])
        if isinstance(bound, Constant):
            return str(bound.value)
        if not isinstance(bound, Operation):
            if str(bound) not in self._scope:
                raise NeedsPython(str(bound))
            return self._scope[str(bound)]
        function = {"min": "min<long long>", "max": "max<long long>", "**": "power"}.get(
            bound.symbol
        )
        if bound.symbol == "//" and bound.left.span({})[0] < 0:
            function = "roundedDown"
        left, right = (self._value(side, not function) for side in (bound.left, bound.right))
        if function:
            return f"{function}({left}, {right})"
        return ("({} {} {})" if is_operand else "{} {} {}").format(left, bound.symbol[0], right)

    def _between(self, value: str, least: Expression | None, most: Expression | None) -> str:
        low, high = (end and self._value(end) for end in (least, most))
        if low == high:
            return f"{value} == {low}"
        return " && ".join([f"{low} <= {value}"] * bool(low) + [f"{value} <= {high}"] * bool(high))

    def _ensure(self, rule: str, fault: str, condition: str = "") -> None:
        self._add(f"{condition}ensuref({rule}, {_quoted(fault.replace('%', '%%'))});")

    def _declare(self, kind: str, name: str, value: str = "") -> str:
        self._taken.add(variable := self._free(name))
        self._add(f"{kind} {variable} = {value};" if value else f"{kind} {variable};")
        return variable

    def _free(self, name: str) -> str:
        name = re.sub(r"^(?![A-Za-z])", "v", re.sub(r"\W+", "_", name, flags=re.ASCII))
        name += "_" * (keyword.iskeyword(name) or bool(_RESERVED.fullmatch(name)))
        names = (name, *(f"{name}{number}" for number in range(2, len(self._taken) + 3)))
        return next(each for each in names if each not in self._taken)

    def _add(self, statement: str) -> None:
        self.lines.append(self._indent + statement)


def _type(field: Field) -> str:
    if isinstance(field, List):
        return f"vector<{_type(field.element)}>"
    is_number = isinstance(field, Choice) and isinstance(field.tokens([0])[0], int)
    if isinstance(field, Int) or is_number:
        return "long long"
    if isinstance(field, ParentTree):
        raise NeedsPython(field.name)
    return "double" if isinstance(field, Float) else "string"


def _quoted(text: str) -> str:
    """Two question marks could start a trigraph."""
    if not text.isascii():
        raise NeedsPython(text)
    return json.dumps(text).replace("??", "?\\?")


def _character(symbol: str) -> str:
    return "'" + _quoted(symbol)[1:-1].replace("'", "\\'") + "'"
