"""Learn the ranges, rules and counts of one layout, by asking a validator about inputs."""

import string
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, permutations
from math import isqrt

from stress.describe import Format
from stress.draft.definitions import describe
from stress.draft.evidence import gather
from stress.draft.fitting import Fit
from stress.draft.formula import Formula, constant
from stress.draft.guesses import Reach, guess_structure, guess_values
from stress.draft.layout import (
    Cases,
    Table,
    all_values,
    count_names,
    flattened,
    length_of,
    rows_of,
    single_names,
    tables,
)
from stress.draft.observed import Kind, Observed, flat
from stress.draft.plan import make_plan
from stress.draft.problem_file import build_format, description_text
from stress.draft.reading import fits, read, split_lines
from stress.draft.rules import (
    Alphabet,
    Comparison,
    Decimals,
    Rule,
    Shape,
    Structure,
    Total,
    between,
)
from stress.draft.sample import Sample
from stress.errors import DescriptionError, InvalidInput, StressError
from stress.generate import (
    MAX,
    NO_FAMILY,
    SMALL_VALUES,
    Family,
    Recipe,
    Size,
    best_families,
    drawn_text,
)

Accepts = Callable[[str], bool]

#: A set of rules is judged by so many small inputs.
_TRIALS = 16
#: No count is tried above this, and few families are tried above the second number.
_MOST_ITEMS, _CHEAP_COUNT = 2_000_000, 500
MOST_TAGS = 4
#: Few validators or descriptions are so slow. The counts get twice as long again.
SECONDS = 12
#: A validator that accepts this does not check the bound.
_ENDLESS = 10**30
UNUSABLE = (StressError, DescriptionError, InvalidInput, ArithmeticError, LookupError, TypeError)


class _Token(str):
    """It knows its line and its column."""

    place: tuple[int, int]


class Prober:
    """Learns the ranges and the rules at once, and the counts on request, as they are costly."""

    def __init__(
        self,
        fit: Fit,
        stated: list[Rule],
        examples: Iterable[str],
        numbers: Sequence[int],
        accepts: Accepts,
        deadline: float,
    ) -> None:
        self._deadline = deadline
        self._fit, self._layout, self._accepts, self._stated = fit, fit.layout, accepts, stated
        named = max((each for each in numbers if each <= 5 * _MOST_ITEMS), default=0)
        #: A bound is a number that the validator names, or at most about its square.
        self._unlikely_count = min(max(2 * named**2, 10_000), max(_MOST_ITEMS, named + 1))
        self._numbers = {*numbers, *(-each for each in numbers)}
        self.examples = [text for text in examples if fits(fit.layout, [split_lines(text)])]
        #: The values that the validator does not bound on some side.
        self.unchecked: set[str] = set()
        self._families = [NO_FAMILY, SMALL_VALUES, Family.named("uniform")]
        seen = self._observed()
        self._counts = [
            name
            for name in seen.kinds
            if name in count_names(self._layout) or name in map(length_of, seen.kinds)
        ]
        values = [name for name in seen.kinds if name not in self._counts]
        # The second round is for a value that a later one bounds.
        for name in [*values, *values[-2::-1]]:
            if time.monotonic() > deadline:  # No input then counts as accepted.
                break
            for sign in (1, -1) if seen.kinds[name] is not Kind.WORD else ():
                self._find_extreme(name, sign, self._places(seen, name))
        #: The values that stay far below what seems to limit them, such as an operation's tag.
        self._capped: set[str] = set()
        seen, singles = self._observed(), single_names(fit.layout)
        guesses = [*guess_structure(seen, Reach.NARROW)]
        for name in values if len(seen.records) == len(self.examples) else ():
            ends = filter(None, (_limit_of(name, rule) for rule in guesses))
            if limits := [end.text for end in ends if end.text in singles]:
                self._try_limits(seen, name, limits)
        self._seen = seen = self._observed()
        self._bounds = {
            name: (min(seen.values(name) or [1]), max(seen.values(name) or [1]))
            for name, kind in seen.kinds.items()
            if kind is not Kind.WORD
        }
        self._forms = [*self._token_forms()]
        self._rules: list[Rule] = []
        self.tags: Sequence[str] = ()
        # A lax validator may let a value pass the count that the statement holds it to.
        kept = [r for r in stated if any((e := _limit_of(n, r)) and e.names for n in values)]
        self._choose_rules([rule for rule in stated if rule in kept or rule.holds(seen)])

    @property
    def is_mostly_accepted(self) -> bool:
        return self.accepted > 0.75 * _TRIALS

    def text(self, **changed: tuple[int, int]) -> str:
        bounds = self._bounds | changed
        ends = {name: between(constant(a), name, constant(b)) for name, (a, b) in bounds.items()}
        # Any other value keeps its range only where no rule bounds it.
        firm = [rule for name in {*self._counts, *changed} for rule in ends[name]]
        fallbacks = [*self._forms, *(rule for each in ends.values() for rule in each)]
        rules = [*map(self._drawable, self._rules), *sorted(firm, key=str)]
        plan = make_plan(self._seen, rules, [], fallbacks)
        return description_text(describe(self._seen, plan), set())

    def _drawable(self, rule: Rule) -> Rule:
        """Among many queries, two ends would often be equal by chance. Variations swap them."""
        if not (isinstance(rule, Comparison) and rule.sign == "!="):
            return rule
        queries = (part for part in flattened(self._layout) if len(rows_of(part)) > 1)
        in_queries = {value.name for value in all_values(tuple(queries))}
        return replace(rule, sign="<") if {rule.left.text, rule.right.text} <= in_queries else rule

    def raise_counts(self) -> list[str]:
        """Find each count's real bounds. Return those that remain guesses."""
        self._deadline = time.monotonic() + 2 * SECONDS
        # A number of vertices counts no line, but changes with the edges all the same.
        limits = (rule.right.text for rule in self._rules if isinstance(rule, Comparison))
        self._counts += [
            name
            for name in dict.fromkeys(limits)
            if name in single_names(self._layout) and name not in self._counts
            if self._seen.is_integer(name) and self._bounds[name][1] <= _MOST_ITEMS
        ]
        self._families += best_families(build_format(self.text()))[:12]
        equal = (r.left.text for r in self._rules if isinstance(r, Comparison) and r.sign == "==")
        tied = set(equal)
        shown = {name: self._bounds[name] for name in self._counts if name not in tied}
        self._bounds |= {name: (self._bounds[name][0], _MOST_ITEMS) for name in self._counts}
        for name, (low, high) in shown.items():
            low = next((n for n in range(min(low, 5)) if self._is_allowed({name: n})), low)
            found = self._highest(high, lambda n: {name: n})  # noqa: B023
            if found >= self._unlikely_count:  # The validator does not check it.
                ends = filter(None, (_limit_of(name, rule) for rule in self._stated))
                found = min((int(end.evaluate({})) for end in ends if not end.names), default=high)
                self.unchecked.add(name)
            self._bounds[name] = low, min(found, _MOST_ITEMS)
        for name in [
            name for name in shown if not (self._is_named(name) or name in self.unchecked)
        ]:
            # It may need room in another count, as distinct vertices do.
            highs = {other: self._bounds[other][1] for other in shown}
            found = self._highest(highs[name], partial(_alike, name, highs))
            self._bounds[name] = self._bounds[name][0], min(found, self._unlikely_count)
        for outer, inner, is_single in self._nested_counts():
            self._limit_product(outer, inner, is_single)
        guessed = [
            f"{name} <= {high}"
            for name, (_, high) in self._bounds.items()
            if not self._is_stated(name)
            if name in self.unchecked or (name in shown and not self._is_named(name))
        ]
        if guessed or self._is_allowed({}, MAX):
            return guessed
        return ["the counts cannot all be at their bounds in one input"]

    def _is_named(self, name: str) -> bool:
        """Tell whether the validator or the statement has its upper bound among their numbers.

        Where many inputs are refused for another reason, a higher count may be so by chance.
        """
        high, highest = self._bounds[name][1], max(self._bounds[each][1] for each in self._counts)
        is_sure = self.is_mostly_accepted or high == highest
        return is_sure and not self._numbers.isdisjoint((high - 1, high, high + 1))

    def _is_stated(self, name: str) -> bool:
        """Where the validator is silent, the statement's bound is the real one."""
        return name in self.unchecked and any(_limit_of(name, rule) for rule in self._stated)

    def _observed(self) -> Observed:
        return gather(None, [Sample("", text) for text in self.examples], self._fit).seen

    def _tokens(self, text: str, name: str) -> list[_Token]:
        lines = [list(map(_Token, line)) for line in split_lines(text)]
        for row, line in enumerate(lines):
            for column, token in enumerate(line):
                token.place = row, column
        return flat(record.get(name, []) for record in read(self._layout, lines))

    @staticmethod
    def _places(seen: Observed, name: str) -> int:
        return max((len(text.partition(".")[2]) for text in seen.texts(name)), default=0)

    def _with(self, text: str, token: _Token, new: str) -> str | None:
        """Return the text with one token replaced, if that is accepted."""
        lines = [[*line] for line in split_lines(text)]
        lines[token.place[0]][token.place[1]] = new
        changed = "".join(" ".join(line) + "\n" for line in lines)
        return changed if self._accepts(changed) else None

    def _find_extreme(self, name: str, sign: int, places: int) -> None:
        """Add an example in which the value is as high as it may be, or with -1 as low."""
        own = ((text, self._tokens(text, name)) for text in self.examples[-40:])
        tops = [(text, max(each, key=lambda t: sign * float(t))) for text, each in own if each]
        if not tops:
            return
        top = max(tops, key=lambda pair: sign * float(pair[1]))
        spots = dict([top, *tops[-2:]]).items()

        def example(*wanted: int) -> str | None:
            news = (f"{sign * each}.{'0' * places}".rstrip(".") for each in wanted)
            return next(filter(None, (self._with(*spot, n) for n in news for spot in spots)), None)

        if example(_ENDLESS):
            self.unchecked.add(name)
            return
        rounds = (sign * each * 10**power for each in (1, 2, 5, -1) for power in range(19))
        ends = {0, *self._numbers, *rounds}
        left, best = sorted(each for each in ends if each > sign * float(top[1])), None
        while left:
            middle = len(left) // 2 if best else 0
            # The bound itself may be left out, or have the wrong parity.
            found = example(left[middle], left[middle] - 1)
            best, left = (found, left[middle + 1 :]) if found else (best, left[:middle])
        self.examples += [best] if best and best not in self.examples else []

    def _try_limits(self, seen: Observed, name: str, limits: Sequence[str]) -> None:
        """Put a value just beyond each of the earlier ones that seem to limit it."""
        spots = [
            (*min((record[limit], limit) for limit in limits), text, token)
            for text, record in zip(self.examples, seen.records, strict=False)
            for token in self._tokens(text, name)[:1]
        ]
        spots.sort()
        for limit in limits:
            own = [(end, text, token) for end, least, text, token in spots if least == limit]
            beyond = (self._with(text, token, str(end + 1)) for end, text, token in own[:3])
            self.examples += islice(filter(None, beyond), 1)
        most = max(seen.values(name))
        roomy = [(text, token) for end, _, text, token in spots[-3:] if end > 2 * most]
        if roomy and not any(self._with(*each, str(most + 1)) for each in roomy):
            self._capped.add(name)

    def _token_forms(self) -> Iterator[Rule]:
        for rule in guess_values(self._seen, Reach.LOWER):
            name = rule.names[0]
            if isinstance(rule, Comparison):
                continue
            if self._seen.kinds[name] is Kind.DECIMAL:
                yield Decimals(name, self._places(self._seen, name))
            elif isinstance(rule, Alphabet):
                yield replace(rule, symbols="".join(sorted({*rule.symbols, *self._letters(rule)})))
            else:
                yield rule

    def _letters(self, rule: Alphabet) -> Iterator[str]:
        """Yield the accepted ones of each kind that the examples have."""
        words = ((text, each) for text in self.examples for each in self._tokens(text, rule.name))
        kinds = string.ascii_lowercase, string.ascii_uppercase, string.digits
        for text, word in islice(words, 1):
            for kind in (each for each in kinds if set(each) & set(rule.symbols)):
                yield from (each for each in kind if self._with(text, word, word[:-1] + each))

    def _choose_rules(self, stated: list[Rule]) -> None:
        """Start from all that the examples keep, and drop each rule that the validator lacks."""
        seen = self._seen
        is_bound = {rule for rule in stated if isinstance(rule, Comparison) and _is_range(rule)}
        # Where the validator is silent, the statement gives the range.
        firm: list[Rule] = [
            rule for rule in stated if rule in is_bound and self.unchecked & {*rule.names}
        ]
        guesses = [*(rule for rule in stated if rule not in is_bound)]
        guesses += guess_structure(seen, Reach.NARROW)
        guesses = [rule for rule in guesses if self._capped.isdisjoint(rule.names)]
        for _, columns in tables(self._layout):
            # Pairs of numbers below one limit get the shapes of graphs, which have no loops.
            ends = tuple(columns[:2])
            limits = [{_limit_of(name, rule) for rule in guesses} - {None} for name in ends]
            if len(ends) == 2 and limits[0] and limits[0] == limits[1]:
                shapes = (Structure(each, ends) for each in (Shape.NO_REPEATED_EDGE, Shape.ACYCLIC))
                guesses += [rule for rule in shapes if rule.holds(seen)]
                firm.append(Comparison(Formula(ends[0]), "!=", Formula(ends[1])))
        # The search for a value's extreme has already tried to break its limits.
        values = seen.kinds.keys() - {*self._counts}
        firm += [rule for rule in guesses if any(_limit_of(name, rule) for name in values)]
        self._rules = [*dict.fromkeys(firm)]
        self.accepted = self._count_accepted()
        if self.accepted == _TRIALS:
            return
        best = self._rules, self.tags
        self._rules = [*dict.fromkeys([*firm, *guesses])]
        for tags in ((), *self._operation_tags()):
            self.tags = tags
            if (accepted := self._count_accepted(self.accepted + 1)) > self.accepted:
                self.accepted, best = accepted, (self._rules, self.tags)
        self._rules, self.tags = best
        for rule in [rule for rule in self._rules if rule not in firm]:
            before, self._rules = self._rules, [each for each in self._rules if each != rule]
            if (accepted := self._count_accepted(self.accepted)) >= self.accepted:
                self.accepted = accepted
            else:
                self._rules = before

    def _operation_tags(self) -> Iterator[tuple[str, ...]]:
        """If the input ends in a list of operations, yield each of their tags, then each pair."""
        last = self._layout[-1]
        if isinstance(last, Table) and not last.end and 2 <= len(last.kinds) <= MOST_TAGS:
            tags = [str(kind[0]) for kind in last.kinds]
            yield from (*permutations(tags, 1), *permutations(tags, 2))

    def _count_accepted(self, least: int = 0) -> int:
        """It stops early once the count must stay below `least`."""
        most = _TRIALS
        with suppress(*UNUSABLE):
            built = build_format(self.text())
            for seed in range(_TRIALS):
                if most < least:
                    break
                recipe = Recipe(seed, Size.up_to(4 + seed // 2), self._families[seed % 2])
                most -= not self._is_accepted(built, recipe)
            return most if time.monotonic() < self._deadline else 0
        return 0

    def _is_accepted(self, built: Format, recipe: Recipe, at_once: bool = False) -> bool:
        """A `where` that refuses a large input would refuse the next attempts too."""
        with suppress(DescriptionError):
            if time.monotonic() < self._deadline:
                return self._accepts(drawn_text(built, recipe, self.tags, at_once))
        return False

    def _is_allowed(self, counts: dict[str, int], size: Size | None = None) -> bool:
        """Tell whether some family is accepted with these counts. It is then tried first."""
        is_cheap = size is None and max(counts.values()) <= _CHEAP_COUNT
        with suppress(*UNUSABLE):
            built = build_format(self.text(**{name: (n, n) for name, n in counts.items()}))
            for seed, family in enumerate(self._families[: None if is_cheap else 3]):
                if self._is_accepted(
                    built, Recipe(seed, size or Size.up_to(3), family), not is_cheap
                ):
                    self._families.insert(0, self._families.pop(seed))
                    return True
        return False

    def _highest(self, start: int, counts: Callable[[int], dict[str, int]]) -> int:
        """Climb through the likely bounds. The one just above a bound is the cheapest refusal."""
        rounds = (each * 10**power for each in (1, 2, 5) for power in range(7))
        named = {each for each in self._numbers if each <= _MOST_ITEMS}
        for count in sorted(each for each in {*named, *rounds} if start < each <= _MOST_ITEMS):
            if count not in named and count < 4 * start and any(n > count for n in named):
                continue
            is_on_a_bound = start in named and start > _CHEAP_COUNT
            if start >= self._unlikely_count:
                break
            if is_on_a_bound and not self._is_allowed(counts(start + 2)):
                break
            wanted = (count, count - 1) if count < 10_000 else (count,)
            if not (found := next((n for n in wanted if self._is_allowed(counts(n))), 0)):
                break
            start = max(start, found)
        return start

    def _nested_counts(self) -> Iterator[tuple[str, str, bool]]:
        """Yield each count, one that it repeats, and whether that one stands only once."""
        for part in dict.fromkeys((*self._layout, *flattened(self._layout))):
            if isinstance(part, Cases | Table):
                values = all_values((part,))
                own = {name for value in values for name in (value.name, length_of(value.name))}
                sizes = (size for value in values for size in (value.count, value.length) if size)
                inner = own.union(*(size.names for size in sizes if isinstance(part, Table)))
                for outer in sorted(part.count.names):
                    names = (name for name in self._counts if name in inner and name != outer)
                    yield from ((outer, name, name not in own) for name in names)

    def _limit_product(self, outer: str, inner: str, is_single: bool) -> None:
        """Both counts are often allowed to be large, but not at once."""
        rows, width = self._bounds[outer][1], self._bounds[inner][1]

        def counts(product: int) -> dict[str, int]:
            across = min(width, max(isqrt(product), product // rows))
            return {outer: min(rows, product // across), inner: across}

        if rows * width <= _MOST_ITEMS and self._is_allowed({outer: rows, inner: width}):
            return
        least = max(rows * self._bounds[inner][0], width * self._bounds[outer][0], 1)
        most = constant(self._highest(least, counts))
        product = Comparison(Formula(f"{outer} * {inner}"), "<=", most)
        self._rules.append(product if is_single else Total(Formula(inner), "<=", most))


def _alike(name: str, highs: dict[str, int], count: int) -> dict[str, int]:
    return {other: min(high, count) for other, high in highs.items()} | {name: count}


def _is_range(rule: Comparison) -> bool:
    return rule.sign != "!=" and len(rule.names) == 1 and "%" not in str(rule)


def _limit_of(name: str, rule: Rule) -> Formula | None:
    if isinstance(rule, Comparison) and "<" in rule.sign and rule.left.text == name:
        return rule.right
    return None
