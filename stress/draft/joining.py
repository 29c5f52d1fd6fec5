"""Which symbol of a statement is which value of a layout.

A statement mentions its values in the order of the input, and mentions a count again before what it
counts. So the layout's values and counts are matched, in order, to the mentions. The best match has
many bounded symbols on values whose samples keep those bounds. Its score also ranks the layout.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from stress.draft.formula import Formula
from stress.draft.layout import (
    Cases,
    Layout,
    OneLine,
    Table,
    all_values,
    count_names,
    counts_in,
    flattened,
    length_of,
    renamed,
    rows_of,
    single_names,
    values_in,
    with_values,
)
from stress.draft.naming import all_names, unused
from stress.draft.observed import Kind, Observed
from stress.draft.rules import Comparison
from stress.draft.statement.mentions import Mention, Mentions, Unit

#: So many matches go on from each mention, and from so many mentions.
_BEAM, _MOST_PLACES = 2, 12
#: What a match gains for a symbol with a bound, and for one without.
_BOUNDED, _UNBOUNDED = 2.0, 0.7
#: What it gains where a count is mentioned again: as the same formula, with a unit, or only so.
_SAME_COUNT, _OTHER_COUNT, _ANY_COUNT = 1.6, 0.8, 0.3
#: What it loses where one line's values are in two sentences, or two lines' in one.
_OUT_OF_STEP = 0.6
#: What it loses for a bounded symbol with no value, and for a bound that a sample breaks.
_LOST, _BROKEN = 2.0, 4.0
#: What a layout loses for a count or a line that only it or only the statement has,
#: and for each value with no symbol on a line of several.
_LOST_COUNT, _LOST_LINE, _NAMELESS = 1.2, 0.5, 0.4


@dataclass(frozen=True)
class Join:
    #: Its values have the statement's names, where it gives any.
    layout: Layout
    score: float
    #: The mention that brings in each value that has a symbol.
    mentions: dict[str, Mention]
    #: The sentence that counts the lines or the items of each value, where one does.
    counted: dict[str, int]


class _Role(Enum):
    VALUE = auto()
    #: A count or a word's length that is not printed, but may have a symbol.
    UNPRINTED = auto()
    #: A printed value, where it counts something.
    COUNTING = auto()


@dataclass(frozen=True)
class _Slot:
    role: _Role
    name: str
    #: Where it counts: the whole formula, and the first value that is counted.
    count: Formula | None = None
    counted: str = ""


@dataclass(frozen=True)
class _Match:
    score: float = 0
    #: The first mention that is still free.
    at: int = 0
    mentions: dict[str, Mention] = field(default_factory=dict)
    counted: dict[str, int] = field(default_factory=dict)


def join(seen: Observed, said: Mentions) -> Join:
    joiner, beam = _Joiner(seen, said), [_Match()]
    for slot in _slots(seen):
        by_place: dict[int, list[_Match]] = {}
        longer = (each for match in beam for each in joiner.extended(match, slot))
        for match in sorted(longer, key=lambda match: -joiner.worth(match, match.at)):
            by_place.setdefault(match.at, []).append(match)
        beam = [match for each in list(by_place.values())[:_MOST_PLACES] for match in each[:_BEAM]]
    best = max(beam, key=lambda match: joiner.worth(match, len(said.in_order)))
    names: dict[str, str] = {}
    for name, mention in best.mentions.items():
        again = (f"{mention.name}_{number}" for number in range(2, len(best.mentions) + 2))
        names[name] = unused([mention.name, *again], names.values())
    layout = with_values(
        seen.layout,
        lambda value: (
            replace(value, length=Formula(length_of(value.name)))
            if length_of(value.name) in names
            else value
        ),
    )
    names = all_names(layout, names, {mention.name for mention in said.in_order})
    joined = Join(
        renamed(layout, names),
        joiner.worth(best, len(said.in_order)),
        {names[name]: mention for name, mention in best.mentions.items()},
        {names[name]: sentence for name, sentence in best.counted.items() if name},
    )
    return replace(joined, score=joined.score - _unexplained(joined, said))


def _unexplained(joined: Join, said: Mentions) -> float:
    """Return what the whole layout loses, where it differs from the statement."""
    parts, values = list(flattened(joined.layout)), all_values(joined.layout)
    heights = {part.count for part in (*joined.layout, *parts) if not isinstance(part, OneLine)}
    sizes = {*heights, *(value.count or value.length for value in values)}
    counts = {
        each.count
        for each in said.in_order
        if each.count and each.count not in (heights if each.unit is Unit.LINES else sizes)
    }
    stated = {each.count for each in said.in_order}
    counts |= {c for c in counts_in(joined.layout) if c not in stated and " " in c.text}
    rows = [values_in(row) for part in parts for row in rows_of(part)]
    rows = [row for row in rows if len(row) > 2 or any(v.name in joined.mentions for v in row)]
    nameless = [value for row in rows for value in row if value.name not in joined.mentions]
    sentences = {name: each.sentence for name, each in joined.mentions.items()} | joined.counted
    # The statement announces the lines in step with the layout, so this stays the same.
    leads = [
        said.announced[sentences[value.name]] - at
        for at, part in enumerate(parts)
        for value in values_in(*rows_of(part))[:1]
        if sentences.get(value.name, len(said.announced)) < len(said.announced)
    ]
    slips = sum(a != b for a, b in pairwise([*leads, sum(said.announced[-1:]) - len(parts) + 1]))
    return _LOST_COUNT * len(counts) + _LOST_LINE * slips + _NAMELESS * len(nameless)


def _slots(seen: Observed) -> Iterator[_Slot]:
    printed = {value.name for value in all_values(seen.layout)}

    def counting(count: Formula | None, counted: str) -> Iterator[_Slot]:
        for name in sorted(count.names) if count else ():
            yield _Slot(
                _Role.COUNTING if name in printed else _Role.UNPRINTED, name, count, counted
            )

    def slots(part: OneLine | Table | Cases) -> Iterator[_Slot]:
        if isinstance(part, Cases):
            yield from counting(part.count, "")
            yield from (slot for each in part.parts for slot in slots(each))
            return
        values = values_in(*rows_of(part))
        if isinstance(part, Table):
            yield from counting(part.count, values[0].name if values else "")
        for value in values:
            yield from counting(value.count, value.name)
            width = value.length if value.length and value.length.names <= printed else None
            yield from counting(width, value.name)
            yield _Slot(_Role.VALUE, value.name)
            if width:
                yield from counting(width, value.name)
            elif seen.kinds[value.name] is Kind.WORD:
                yield _Slot(_Role.UNPRINTED, length_of(value.name))

    return (slot for part in seen.layout for slot in slots(part))


class _Joiner:
    def __init__(self, seen: Observed, said: Mentions) -> None:
        self.seen, self.mentions, self.barred = seen, said.in_order, said.barred
        self.lines = {
            value.name: at
            for at, part in enumerate(flattened(seen.layout))
            for value in values_in(*rows_of(part))
        }
        self.singles, self.counts = set(single_names(seen.layout)), count_names(seen.layout)
        self.lists = {value.name for value in all_values(seen.layout) if value.count}
        self.has_tests = any(isinstance(part, Cases) for part in seen.layout)
        #: The first sentence that bounds a symbol is the one about its first value.
        first: dict[str, int] = {}
        for number, rule in said.comparisons:
            first.update((name, first.get(name, number)) for name in rule.names)
        self.rules = [
            rule
            for number, rule in said.comparisons
            if any(first[name] == number for name in rule.names)
        ]
        pairs = {(rule.names[0], number) for number, rule in said.comparisons if not rule.names[1:]}
        pairs |= {each for each in first.items() if each[0] not in dict(pairs)}
        self.times_bounded = Counter(name for name, _ in pairs)
        self.last = {mention.name: at for at, mention in enumerate(self.mentions)}
        self.first = {mention.name: mention for mention in reversed(self.mentions)}
        self.order = {m.name: -at for at, m in enumerate(reversed(self.mentions))}
        self._holds: dict[tuple[Comparison, tuple[str, ...]], bool] = {}

    def worth(self, match: _Match, at: int) -> float:
        """Its score, less for each bounded symbol that has been passed for good."""
        taken = {mention.name for mention in match.mentions.values()}
        passed = (name for name in self.times_bounded if self.last.get(name, at) < at)
        return match.score - _LOST * sum(name not in taken for name in passed)

    def extended(self, match: _Match, slot: _Slot) -> Iterator[_Match]:
        role, name, tried = slot.role, slot.name, set()
        yield match
        own, best = match.mentions.get(name), 0.0
        for at, mention in enumerate(self.mentions[match.at :], match.at):
            if role is _Role.COUNTING:
                if own and own.name == mention.name and not mention.is_compared:
                    gain = self._counting_gain(match, slot, mention)
                    if gain > best:
                        own_count = {slot.counted: mention.sentence} if mention.count else {}
                        best, counted = gain, own_count | match.counted
                        yield _Match(match.score + gain, at + 1, match.mentions, counted)
            elif (mention.name, mention.sentence) not in tried:
                tried.add((mention.name, mention.sentence))
                # Of two equal matches, the one that skips fewer mentions is the likelier.
                gain = self._gain(match, role, name, mention) - 0.01 * (at - match.at)
                if gain > 0:
                    mentions = {**match.mentions, name: mention}
                    yield _Match(match.score + gain, at + 1, mentions, match.counted)

    def _counting_gain(self, match: _Match, slot: _Slot, mention: Mention) -> float:
        if not (mention.count and slot.count):
            return _ANY_COUNT
        symbols = {name: each.name for name, each in match.mentions.items()}
        return _SAME_COUNT if slot.count.renamed(symbols) == mention.count else _OTHER_COUNT

    def _gain(self, match: _Match, role: _Role, name: str, mention: Mention) -> float:
        earlier = [old for old, each in match.mentions.items() if each.name == mention.name]
        is_bounded = self.times_bounded[mention.name] > len(earlier)
        if earlier:
            # Two tables often use the same letters.
            is_free = role is _Role.VALUE and name not in self.singles and not mention.is_compared
            is_free &= self.counts.isdisjoint(earlier) and self.lists.isdisjoint(earlier)
            is_free &= match.mentions[earlier[-1]].sentence < mention.sentence
            return (1.5 if is_bounded else 0.2 * self.singles.isdisjoint(earlier)) * is_free
        gain = _BOUNDED if is_bounded else _UNBOUNDED
        is_first = mention is self.first[mention.name]
        gain -= (0.3 * is_first or 1.2) if mention.is_compared else 0.3 * (not is_first)
        gain -= bool(mention.count) * (role is _Role.VALUE) * (0.3 if name in self.counts else 1.5)
        if before := next((old for old in reversed(match.mentions) if old in self.lines), None):
            is_same_line = self.lines[before] == self.lines.get(name, self.lines[before])
            is_same_sentence = _clause(match.mentions[before]) == _clause(mention)
            gain -= _OUT_OF_STEP * (is_same_line != is_same_sentence and not mention.is_compared)
        # Values that are first named together keep that order.
        gain -= any(self._precedes(mention, each) for each in match.mentions.values())
        if role is _Role.UNPRINTED:
            gain -= 0.8 + _BOUNDED * (mention.is_item or mention.name in self.barred)
        elif name in self.singles:
            is_word = self.seen.kinds[name] is Kind.WORD
            gain -= mention.is_item * (0.5 if is_word or self.has_tests else 1.5)
        else:
            gain += 0.5 if mention.is_item else -0.5 if name in self.lists else -0.1
        values = {each.name: old for old, each in reversed(match.mentions.items())}
        values[mention.name] = name
        rules = (rule for rule in self.rules if mention.name in rule.names)
        known = [rule for rule in rules if values.keys() >= set(rule.names)]
        return gain - _BROKEN * (not all(self._keeps(rule, values) for rule in known))

    def _precedes(self, a: Mention, b: Mention) -> bool:
        a, b = self.first[a.name], self.first[b.name]
        return a.sentence == b.sentence and self.order[a.name] < self.order[b.name]

    def _keeps(self, rule: Comparison, values: dict[str, str]) -> bool:
        key = rule, tuple(values[name] for name in rule.names)
        if key not in self._holds:
            words = [name for name in rule.names if self.seen.kinds[values[name]] is Kind.WORD]
            if words:
                # Its bars give a length, or it is a number too long for an integer.
                texts = (text for name in words for text in self.seen.texts(values[name]))
                self._holds[key] = self.barred.issuperset(words) or (
                    all(map(str.isdigit, texts)) and not _is_small(rule.right)
                )
            else:
                left, right = rule.left.renamed(values), rule.right.renamed(values)
                self._holds[key] = Comparison(left, rule.sign, right).holds(self.seen)
        return self._holds[key]


def _clause(mention: Mention) -> tuple[int, int]:
    return mention.sentence, mention.lines


def _is_small(bound: Formula) -> bool:
    return not bound.names and bound.evaluate({}) <= 2**64
