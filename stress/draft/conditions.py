"""Rules that no field expresses, as the Python of a `where` function."""

from dataclasses import dataclass

from stress.draft.layout import Table, Value, length_of, values_in
from stress.draft.ranges import Range
from stress.draft.rules import Comparison, Occurs, OneOf, Rule, Shape, Structure, Total


@dataclass(frozen=True)
class Place:
    """Where a value is found among a description's fields."""

    value: Value
    #: The field that holds it.
    field: str
    table: Table | None = None


@dataclass(frozen=True)
class Condition:
    code: str
    parameters: tuple[str, ...]


@dataclass(frozen=True)
class _Loop:
    """A `for` clause, if any, and what each name is called inside it."""

    clause: str
    spelled: dict[str, str]
    parameters: tuple[str, ...]

    def each(self, test: str) -> Condition:
        return Condition(f"all({test}{self.clause})" if self.clause else test, self.parameters)


#: A function that the condition of a connected graph calls.
REACHED = '''def reached(edges):
    """The vertices that the first edge is joined to."""
    neighbours = {}
    for a, b in edges:
        neighbours.setdefault(a, set()).add(b)
        neighbours.setdefault(b, set()).add(a)
    found, last = set(), {edges[0][0] if edges else 1}
    while last:
        found |= last
        last = {b for a in last for b in neighbours.get(a, ())} - found
    return found'''
#: A function that draws a matrix of distances, which random cells hardly ever are.
MATRIX = '''def matrix(random, size, low, high, diagonal, symmetric):
    """A square matrix. Its `diagonal` has that number, unless it is None."""
    high = random.choice([min(high, max(low, 0) + 9), high])
    rows = [[random.randint(low, high) for _ in range(size)] for _ in range(size)]
    for i in range(size):
        rows[i][i] = rows[i][i] if diagonal is None else diagonal
        for j in range(i if symmetric else 0):
            rows[i][j] = rows[j][i]
    return rows'''
MATRIX_TESTS = {
    Shape.ZERO_DIAGONAL: "all(row[i] == 0 for i, row in enumerate({0}))",
    Shape.SYMMETRIC: "{0} == [list(column) for column in zip(*{0})]",
}


def condition(rule: Rule, places: dict[str, Place], ranges: dict[str, Range]) -> Condition | None:
    if isinstance(rule, Structure) and rule.shape is Shape.DISJOINT:
        return _disjoint(rule.names, places)
    names = (*rule.names, *sorted(rule.bound.names)) if isinstance(rule, Total) else rule.names
    loop = _loop(names, places)
    if loop is None:
        return None
    first = loop.spelled[rule.names[0]]
    row = f"({', '.join(map(loop.spelled.__getitem__, rule.names))})" if rule.names[1:] else first
    items = (
        loop.parameters[0]
        if loop.clause == f" for {row} in {loop.parameters[0]}"
        else f"[{row}{loop.clause}]"
    )
    match rule:
        case Comparison(left, sign, right):
            return loop.each(f"{left.renamed(loop.spelled)} {sign} {right.renamed(loop.spelled)}")
        case OneOf(_, tokens):
            return loop.each(f"str({first}) in {tokens!r}")
        case Structure(Shape.PRIME):
            return loop.each(
                f"{first} > 1 and all({first} % d for d in range(2, int({first}**0.5) + 1))"
            )
        case Structure(Shape.NO_LEADING_ZERO):
            return loop.each(f'{first}[0] != "0"')
        case Structure(Shape.BALANCED):
            prefixes = f"(2 * {first}[:end].count('(') - end for end in range(len({first}) + 1))"
            return loop.each(f"min{prefixes} == 0 == 2 * {first}.count('(') - len({first})")
        case Occurs(_, symbol, times, exactly):
            test = (
                f'"".join({items}).count({symbol!r})'
                if loop.clause
                else f"{first}.count({symbol!r})"
            )
            return Condition(f"{test} {'==' if exactly else '>='} {times}", loop.parameters)
        case _ if not loop.clause:
            return None
        case Total(part, sign, bound):
            test = (
                f"sum({part.renamed(loop.spelled)}{loop.clause}) {sign} "
                f"{bound.renamed(loop.spelled)}"
            )
        case Structure(Shape.DISTINCT):
            test = f"len(set({items})) == len({items})"
        case Structure(Shape.NO_REPEATED_EDGE):
            test = f"len({{frozenset({row}){loop.clause}}}) == len({items})"
        case Structure(Shape.ASCENDING):
            test = f"sorted({items}) == {items}"
        case Structure(Shape.DESCENDING):
            test = f"sorted({items}, reverse=True) == {items}"
        case Structure(Shape.TREE):
            test = f"len(reached({items})) == len({loop.parameters[0]}) + 1"
        case Structure(Shape.CONNECTED, (u, v)) if ranges[v].high.names:
            vertices = ranges[v].high.plus(1 - ranges[u].span[0])
            test = f"len(reached({items})) == {vertices}"
            return Condition(test, (*loop.parameters, *sorted(vertices.names)))
        case _:
            return None
    return Condition(test, loop.parameters)


def _disjoint(names: tuple[str, ...], places: dict[str, Place]) -> Condition | None:
    """Of lists that are each a field of their own."""
    if not all(name in places and places[name].field == name for name in names):
        return None
    union = ", ".join(f"*{name}" for name in names)
    return Condition(f"len({{{union}}}) == len([{union}])", names)


def _loop(names: tuple[str, ...], places: dict[str, Place]) -> _Loop | None:
    """None where the names cannot be walked in step."""
    lengths = {length_of(name): name for name in places}
    if not all(lengths.get(name, name) in places for name in names):
        return None
    found = list(dict.fromkeys(places[lengths.get(name, name)] for name in names))
    lists = [place for place in found if place.value.count]
    in_tables = [place for place in found if place.table]
    spelled = {place.value.name: place.value.name for place in found}
    spelled.update((place.value.name, f"{place.value.name}_i") for place in lists)
    clause = ""
    if in_tables:
        table, field = in_tables[0].table, in_tables[0].field
        assert table
        if any(place.field != field for place in in_tables) or not set(lists) <= set(in_tables):
            return None
        kind = next(each for each in table.kinds if in_tables[0].value in each)
        if not all(place.value in kind for place in in_tables):
            return None
        if len(kind) == 1 and not lists:
            spelled[field] = f"{field}_i"
        targets = [
            (item.name if item.count else spelled[item.name])
            if isinstance(item, Value) and item.name in spelled
            else "_"
            for item in kind
        ]
        if len(table.kinds) > 1:
            field = f"(row for row in {field} if str(row[0]) == {kind[0]!r})"
        clause = f" for {'row' if len(kind) == 1 and lists else ', '.join(targets)} in {field}"
    if len({place.value.count for place in lists}) > 1:
        return None
    if lists:
        sources = [
            "row" if place.table and len(values_in(*place.table.kinds)) == 1 else place.value.name
            for place in lists
        ]
        source = f"zip({', '.join(sources)})" if lists[1:] else sources[0]
        clause += f" for {', '.join(spelled[place.value.name] for place in lists)} in {source}"
    spelled.update((name, f"len({spelled[lengths[name]]})") for name in names if name in lengths)
    return _Loop(clause, spelled, tuple(dict.fromkeys(place.field for place in found)))
