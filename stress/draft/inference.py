"""The simplest layout that fits all samples, where no statement gives one.

A layout is built a part at a time, walking all samples together. Each choice has a cost, lower for
what statements commonly do, and the cheapest layout that ends with every sample wins.
"""

import heapq
import re
from bisect import insort
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, count, islice

from stress.draft.formula import Formula, constant
from stress.draft.layout import (
    Cases,
    Items,
    Layout,
    OneLine,
    Table,
    Value,
    flattened,
    rows_of,
    single_names,
    values_in,
)
from stress.draft.reading import Lines, fits

#: Any text fits this, so it says nothing about what is legal.
_ANY_TEXT: Layout = (Table(Formula("lines"), ((Value("word", Formula("words")),),)),)

_MOST_STEPS, _MOST_VISITS, _HIGHEST_COST = 300, 6, 40
_MOST_PARTS, _MOST_PARTS_IN_A_TEST = 12, 6
_MOST_COLUMNS, _MOST_KINDS, _MOST_COUNTS = 8, 10, 8
#: Of a long table, only so many lines are studied. The finished layout is tried on all.
_STUDIED_LINES = 200
_is_number = re.compile(r"[-+]?[0-9.]*[0-9]").fullmatch
_is_count = re.compile("0|[1-9][0-9]{0,7}").fullmatch
_is_end_mark = re.compile(r"(?i)(0|-1|0\.0+)( \1)*|[#*.$]|end\w*|e|eoi").fullmatch

Scope = dict[str, int]
#: Lines that should have one form, each with the counts known where it stands.
Group = list[tuple[Sequence[str], Scope]]
#: Each step has the least that any later layout can cost, and its own layouts with their costs.
_Candidates = Iterator[tuple[float, Sequence[tuple[float, Layout]]]]


@dataclass(frozen=True)
class _Progress:
    cost: float
    parts: tuple[OneLine | Table, ...]
    #: For each sample, the next line and the counts read so far.
    places: tuple[int, ...]
    scopes: tuple[Scope, ...]
    #: How many lines are lists. Cheaper readings must not crowd out a list of one item.
    lists: int = 0


def infer_layouts(
    samples: Sequence[Lines], most: int, margin: float, only_tests: bool = False
) -> list[tuple[float, Layout]]:
    """The cheapest first, down to `margin` above its cost. Their values have provisional names."""
    start = _Progress(0, (), (0,) * len(samples), ({},) * len(samples))
    found = _Cheapest(samples, most, margin)
    searches = [] if only_tests else [_without_tests(start, samples)]
    searches += [_with_tests(head, samples) for head in [*islice(_lines(start, samples), 1), start]]
    for least, candidates in heapq.merge(*searches, key=lambda step: step[0]):
        if least >= found.cost_to_beat:
            break
        for cost, layout in candidates:
            found.offer(cost, layout)
    return found.layouts or [(_HIGHEST_COST, _ANY_TEXT)]


@dataclass
class _Cheapest:
    """Of the layouts that fit."""

    samples: Sequence[Lines]
    most: int
    margin: float
    layouts: list[tuple[float, Layout]] = field(default_factory=list)

    @property
    def cost_to_beat(self) -> float:
        if len(self.layouts) == self.most:
            return self.layouts[-1][0]
        return self.layouts[0][0] + self.margin if self.layouts else _HIGHEST_COST

    def offer(self, cost: float, layout: Layout) -> None:
        if cost < self.cost_to_beat and fits(layout, self.samples):
            insort(self.layouts, (cost, layout), key=lambda each: each[0])
            del self.layouts[self.most :]


def _is_at_end(progress: _Progress, samples: Sequence[Lines]) -> bool:
    return all(at >= len(lines) for at, lines in zip(progress.places, samples, strict=True))


def is_recognised(layout: Layout) -> bool:
    """False if nothing tells how many lines there are, nor how long each is."""
    printed = set(single_names(layout))
    return not any(
        isinstance(part, Table)
        and not part.end
        and not part.count.names <= printed
        and len(kind) == 1
        and isinstance(kind[0], Value)
        and kind[0].count
        and not kind[0].count.names <= printed
        for part in flattened(layout)
        for kind in rows_of(part)
    )


def _without_tests(start: _Progress, samples: Sequence[Lines]) -> _Candidates:
    for now in _cheapest_first(start, samples, _MOST_PARTS):
        yield now.cost, [(now.cost, now.parts)] if _is_at_end(now, samples) else []


def _with_tests(header: _Progress, samples: Sequence[Lines]) -> _Candidates:
    """Tries each start of the first test as the whole of every test."""
    names = [name for name in header.scopes[0] if all(name in each for each in header.scopes)]
    counts = [(2 + len(header.scopes[0]) / 2, Formula(name), "") for name in names]
    if not header.parts:
        counts = [(cost + 1.5, Formula("tests_count"), end) for cost, end in _endings(samples)]
    elif len(names) == 1:
        yield from _tests_of_one_height(header, samples, names[0])
        header = replace(header, scopes=({},) * len(samples))  # It counts nothing within a test.
    for body in _cheapest_first(header, samples, _MOST_PARTS_IN_A_TEST) if counts else ():
        parts = body.parts[len(header.parts) :]
        candidates = [
            (body.cost + cost, (*header.parts, Cases(tests, parts, end)))
            for cost, tests, end in counts
            if len(parts) > 1 and (header.parts or not _is_at_end(body, samples))
        ]
        yield body.cost + min(cost for cost, _, _ in counts), candidates


def _tests_of_one_height(header: _Progress, samples: Sequence[Lines], name: str) -> _Candidates:
    """Such as boards of nine lines each."""
    tests = [scope[name] for scope in header.scopes]
    height = (len(samples[0]) - 1) // max(1, tests[0])
    if height > 2 and max(tests) > 1:
        start = replace(header, cost=header.cost + 5, scopes=({},) * len(samples))
        for step in _tables(start, samples, Table(constant(height), ()), [height] * len(samples)):
            yield header.cost, [(step.cost, (*header.parts, Cases(Formula(name), step.parts[1:])))]


def _cheapest_first(
    start: _Progress, samples: Sequence[Lines], most_parts: int
) -> Iterator[_Progress]:
    """Steps wait unstudied in the heap, under the least that they can cost."""
    order = count(1)
    heap: list[tuple[float, int, _Progress | Iterator[_Progress]]] = [(start.cost, 0, start)]
    visits: Counter[tuple[tuple[int, ...], int]] = Counter()
    while heap and visits.total() < _MOST_STEPS:
        now = heapq.heappop(heap)[2]
        if not isinstance(now, _Progress):
            for step in now:
                heapq.heappush(heap, (step.cost, next(order), step))
        elif visits[now.places, now.lists] < _MOST_VISITS or _is_at_end(now, samples):
            visits[now.places, now.lists] += 1
            yield now
            if len(now.parts) - len(start.parts) < most_parts:
                for least, steps in _steps(now, samples):
                    heapq.heappush(heap, (least, next(order), steps))


def _steps(now: _Progress, samples: Sequence[Lines]) -> Iterator[tuple[float, Iterator[_Progress]]]:
    left = [len(lines) - at for lines, at in zip(samples, now.places, strict=True)]
    if max(left) <= 0 or min(left) < 0:
        return
    yield now.cost + 1, _lines(now, samples)
    heights = [(cost, height, sizes, "") for cost, height, sizes in _heights(now.scopes)]
    if len(set(left)) == 1 and left[0] > 2:
        is_sure = len(samples) > 1 and left[0] > 4
        heights.append((4 if is_sure else 6.5, constant(left[0]), left, ""))
    for cost, end in _endings(samples):
        height = Formula(f"v{len(now.parts)}_count")
        # The more lines there are, the less likely it is that counts explain them by chance.
        cost += 3 * bool(now.parts) + min(6, 0.4 * sum(left))
        heights.append((cost, height, [n - bool(end) for n in left], end))
    for cost, height, sizes, end in heights:
        if max(sizes) > (cost > 0) and all(
            0 <= n <= most for n, most in zip(sizes, left, strict=True)
        ):
            # Two lines in every sample are likelier just two lines than some count less one.
            least = now.cost + 1 + cost + 1.5 * (set(sizes) == {2} and cost > 0)
            least += 2 * (max(sizes) == 1)
            yield least, _tables(replace(now, cost=least), samples, Table(height, (), end), sizes)


def _lines(now: _Progress, samples: Sequence[Lines]) -> Iterator[_Progress]:
    cursors = zip(samples, now.places, now.scopes, strict=True)
    group = [(lines[at] if at < len(lines) else (), scope) for lines, at, scope in cursors]
    for cost, items in _forms(group, f"v{len(now.parts)}", 1):
        scopes = tuple({**scope, **_integers(items, tokens)} for tokens, scope in group)
        places = tuple(at + 1 for at in now.places)
        lists = now.lists + any(value.count for value in values_in(items))
        yield _Progress(now.cost + 1 + cost, (*now.parts, OneLine(items)), places, scopes, lists)


def _tables(
    now: _Progress, samples: Sequence[Lines], table: Table, sizes: Sequence[int]
) -> Iterator[_Progress]:
    """With each form that the table's lines may have."""
    prefix = f"v{len(now.parts)}"
    cursors = zip(samples, now.places, now.scopes, sizes, strict=True)
    group = [(row, scope) for lines, at, scope, n in cursors for row in _studied(lines, at, n)]
    places = tuple(at + n + bool(table.end) for at, n in zip(now.places, sizes, strict=True))
    forms = [(cost, (items,)) for cost, items in _forms(group, prefix, 0.6) if values_in(items)]
    for cost, kinds in [*forms, *_queries(group, prefix)]:
        parts = (*now.parts, replace(table, kinds=kinds))
        yield _Progress(now.cost + cost, parts, places, now.scopes, now.lists)


def _studied(lines: Lines, start: int, size: int) -> Lines:
    if size <= _STUDIED_LINES:
        return lines[start : start + size]
    return [*lines[start : start + size : size // _STUDIED_LINES], lines[start + size - 1]]


def _endings(samples: Sequence[Lines]) -> list[tuple[float, str]]:
    """How lines with no count may end: with the file, or with a mark."""
    last = {" ".join(lines[-1]) for lines in samples}
    marks = [(1.5, mark) for mark in last if len(last) == 1 and _is_end_mark(mark)]
    return [*marks, (7, "")]


def _integers(items: Items, tokens: Sequence[str]) -> Scope:
    """Those that stand before any list, and could be counts."""
    found = {}
    for item, token in zip(items, tokens, strict=False):
        if isinstance(item, Value) and item.count:
            break
        if isinstance(item, Value) and _is_count(token):
            found[item.name] = int(token)
    return found


@lru_cache(maxsize=4096)
def _counts(scope: tuple[tuple[str, int], ...]) -> dict[tuple[float, str], int]:
    """Each way to count with what has been read: from its cost and its formula to its value."""
    counts = scope if len(scope) <= _MOST_COUNTS else scope[:4] + scope[-4:]
    ways: dict[tuple[float, str], int] = {}
    for name, value in counts:
        ways |= {
            (0.0, name): value,
            (1.2, f"{name} - 1"): value - 1,
            (2.6, f"{name} + 1"): value + 1,
            (2.2, f"2 * {name}"): 2 * value,
            (4.2, f"{name} - 2"): value - 2,
            (4.2, f"{name} + 2"): value + 2,
            (4.2, f"3 * {name}"): 3 * value,
            (4.2, f"2 * {name} - 1"): 2 * value - 1,
            (4.2, f"2 * {name} + 1"): 2 * value + 1,
            (3.5, f"{name} * {name}"): value * value,
        }
        if value <= 20:
            ways |= {(3.5, f"2**{name}"): 2**value, (4.2, f"2**{name} - 1"): 2**value - 1}
    for (a, x), (b, y) in combinations(counts, 2):
        ways |= {(3.8, f"{a} + {b}"): x + y, (3.8, f"{a} * {b}"): x * y}
    return ways


def _heights(scopes: Sequence[Scope]) -> Iterator[tuple[float, Formula, list[int]]]:
    """The ways to count that all scopes have, each with its values."""
    each = [_counts(tuple(scope.items())) for scope in scopes]
    for way in each[0]:
        if all(way in ways for ways in each):
            yield way[0], Formula(way[1]), [ways[way] for ways in each]


def _widths(group: Group, leading: Items) -> list[tuple[float, str]]:
    """The ways to count that give the number of tokens after the leading ones, on every line."""
    found = None
    for tokens, scope in group:
        ways = _counts((*scope.items(), *_integers(leading, tokens).items()))
        rest = len(tokens) - len(leading)
        if not (found := [way for way in found or ways if ways.get(way) == rest]):
            break
    return found or []


def _forms(group: Group, prefix: str, column_cost: float) -> Iterator[tuple[float, Items]]:
    """The forms that all these lines have."""
    widths = [len(tokens) for tokens, _ in group]
    singles = tuple(Value(f"{prefix}_{place}") for place in range(_MOST_COLUMNS))
    run = f"{prefix}_run"
    if len(set(widths)) == 1:
        if widths[0] <= _MOST_COLUMNS:
            columns = zip(*(tokens for tokens, _ in group), strict=True)
            yield widths[0] * column_cost + sum(map(_mixture, columns)), singles[: widths[0]]
        else:
            yield 6, (Value(run, constant(widths[0])),)
    if max(widths) < 2:
        # The first of many tests often has a list of one item.
        ways = _widths(group, ()) if column_cost == 1 and min(widths) == 1 else []
        yield from ((3.5, (Value(run, Formula(size)),)) for cost, size in ways if not cost)
        return
    for lead in range(min(3, *widths, max(widths) - 2) + 1):
        for cost, size in _widths(group, singles[:lead]):
            # Three columns are commoner than a matrix that is three wide in every sample.
            cost += 0.5 * (set(widths) == {3} and column_cost < 1 and len(group[0][1]) + lead > 2)
            cost += _mixture([token for tokens, _ in group for token in tokens[lead : lead + 20]])
            cost += lead * column_cost + bool(lead) * (1.5 if len(set(widths)) > 1 else 4)
            yield 1.5 + cost, (*singles[:lead], Value(run, Formula(size)))
    if len(set(widths)) > 1:
        uncounted = Value(run, Formula(f"{run}_count"))
        last = {tokens[-1] if tokens else "" for tokens, _ in group}
        if last in ({"0"}, {"-1"}):
            yield 4, (uncounted, *last)
        yield 9, (uncounted,)


def _mixture(tokens: Sequence[str]) -> float:
    """The cost of taking numbers and words for one kind of value."""
    is_grid = len(set(map(len, tokens))) == 1 and len(tokens) > 2
    return 0 if is_grid or len({bool(_is_number(token)) for token in tokens}) < 2 else 4


def _queries(group: Group, prefix: str) -> Iterator[tuple[float, tuple[Items, ...]]]:
    by_tag: dict[str, Group] = {}
    for tokens, scope in group:
        by_tag.setdefault(tokens[0] if tokens else "", []).append((tokens[1:], scope))
    if "" in by_tag or not 2 <= len(by_tag) <= _MOST_KINDS:
        return
    if len(by_tag) > 2 and all(tokens[0] == str(len(tokens) - 1) for tokens, _ in group):
        return  # These are lists, each after its length.
    widths = {len(tokens) for tokens, _ in group}
    is_numbered = set(by_tag) <= set("0123456789"[: len(by_tag) + 1])
    is_worded = not any(map(_is_number, by_tag))
    if len(widths) > 1:
        cost = (1 if is_numbered or is_worded else 8) + 4 * len(by_tag) ** 2 / (len(group) + 4) / 2
    elif widths != {1} and len(by_tag) <= 3 and len(group) >= 2 * len(by_tag):
        # Lines of one width are queries only if the tag is plainly not like what follows it.
        others = {token for tokens, _ in group for token in tokens[1:2]}
        if not (is_worded or (is_numbered and len(by_tag) == 2 < len(others) and min(widths) > 2)):
            return
        cost = min(widths) * 0.6 - 0.1
    else:
        return
    kinds = []
    for place, tag in enumerate(sorted(by_tag)):
        more, items = min(
            _forms(by_tag[tag], f"{prefix}_{place}", 0), key=lambda form: form[0], default=(9, ())
        )
        kinds.append((tag, *items))
        cost += more
    yield cost, tuple(kinds)
