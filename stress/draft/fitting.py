"""The layouts that a draft may have: a picture's, or those of the samples that suit the words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import islice, product

from stress.draft.formula import Formula
from stress.draft.inference import infer_layouts, is_recognised
from stress.draft.joining import join
from stress.draft.layout import (
    Cases,
    Layout,
    OneLine,
    Part,
    Table,
    Value,
    all_values,
    count_names,
    counts_in,
    flattened,
    in_words,
    length_of,
    renamed,
    rows_of,
    values_in,
    with_values,
)
from stress.draft.naming import named
from stress.draft.observed import Kind, Observed, observe, rows_of_digits
from stress.draft.reading import Lines, Mismatch, fits, read, split_lines
from stress.draft.rules import Comparison
from stress.draft.sample import Sample
from stress.draft.statement.block import has_placeholder, layout_from_blocks, variants
from stress.draft.statement.mentions import Mention, Mentions, Unit, read_mentions
from stress.draft.statement.prose import layout_from_prose
from stress.draft.statement.remarks import read_remarks
from stress.draft.statement.sections import Statement
from stress.errors import StressError

_MOST_LAYOUTS, _MOST_WIDTHS, _MOST_RIVALS = 10, 4, 4
#: A layout that the samples make so much less likely than the best is not tried on the statement.
_MARGIN = 7
#: How much a layout's cost counts beside the score of its join.
_WEIGHT_OF_COST = 0.5
#: A layout that scores so much less than the best is no rival, unless the reference misreads that.
_CLEAR_LEAD = 1.0
#: What a layout gains if its first line counts tests, where the statement says that it does.
_TESTS_COUNTED = 5.0
_TESTS = (
    r"(?i)number of (the )?(test|data ?set|case|scenario)|테스트 ?케이스의 (개수|수)"
    r"|(テストケース|データセット)の(個)?数"
)
#: A line of text may have any number of words, whatever the samples show.
_SPACES = r"\b(and|or) spaces|공백(으로 이루|[을도까지]* 포함(?!하지|되지|되어 있지))"
#: A picture may then show only one of them.
_DATASETS = r"(?i)data ?sets|データセット"


class Origin(Enum):
    PICTURE = auto()
    #: The statement's symbols are joined to it.
    PROSE = auto()
    SAMPLES = auto()
    NONE = auto()


@dataclass(frozen=True)
class Fit:
    layout: Layout
    origin: Origin
    #: The mention that brings in each value, where the layout is joined to prose.
    mentions: dict[str, Mention] = field(default_factory=dict)
    #: The sentence that counts the lines or the items of each value, where one does.
    counted: dict[str, int] = field(default_factory=dict)
    #: Whether the statement or the answers show that the first line counts tests.
    has_tests: bool = False
    #: How well it suits the evidence, beside the other layouts of the same samples.
    score: float = 0

    def is_close_to(self, rival: "Fit") -> bool:
        """Two layouts with no counts differ only in what they call their tokens."""
        has_counts = count_names(self.layout) or count_names(rival.layout)
        return bool(has_counts) and rival.score > self.score - _CLEAR_LEAD

    @property
    def counts_of_tests(self) -> set[str]:
        """A file of nothing but lines, with no count, has a test on each."""
        is_of_tests = self.has_tests or len(self.layout) == 1
        return {
            part.count.text
            for part in self.layout
            if isinstance(part, Cases) or (isinstance(part, Table) and is_of_tests)
        }

    @property
    def in_words(self) -> str:
        """It tells apart layouts that differ only in a word's length."""
        lengths = (f"{v.name} of length {v.length}" for v in all_values(self.layout) if v.length)
        return ", ".join([in_words(self.layout), *lengths])


def fit_layouts(statement: Statement | None, samples: Sequence[Sample]) -> list[Fit]:
    """The likeliest first, and then its rivals."""
    texts = [split_lines(sample.input) for sample in samples]
    if statement is None:
        return _likeliest(_from_samples(samples, texts))
    block = layout_from_blocks(statement.blocks)
    if block and not has_placeholder(block):
        for layout in variants(block):
            if fits(layout, texts):
                return [Fit(layout, Origin.PICTURE)]
        is_one_of_many = re.search(_DATASETS, " ".join(statement.story + statement.input))
        # Several blocks of which only one line was understood show the kinds of a query.
        is_a_part = len(block) == 1 and len(statement.blocks) > 1
        if not (is_one_of_many or is_a_part or _leaves_lines_open(block, texts)):
            own = [split_lines(sample.input) for sample in statement.samples]
            _insist_on(next((each for each in variants(block) if fits(each, own)), block), samples)
    said = read_mentions(sentences_of(statement), statement.story)
    counts_tests = bool(re.search(_TESTS, " ".join(statement.input[:3])))
    if samples:
        candidates = _candidates(texts, _MOST_LAYOUTS, _MARGIN, said)
        candidates += _candidates(texts, _MOST_RIVALS, _MARGIN, said, True) if counts_tests else []
    else:
        candidates = [*_with_widths(_layout_in_words(statement, said, counts_tests), texts)]
    is_of_words = re.search(_SPACES, " ".join(statement.input))
    counts = (each.count for each in said.in_order if each.unit is Unit.LINES and each.count)
    heights = {name for count in counts for name in count.names}
    scored = []
    for cost, seen in candidates:
        joined = join(seen, said)
        has_tests = counts_tests and _repeats(joined.layout)
        score = joined.score - _WEIGHT_OF_COST * cost + _TESTS_COUNTED * has_tests
        # A value that counts lines in the statement must count something.
        is_short = heights.intersection(joined.mentions) - count_names(joined.layout)
        origin = Origin.SAMPLES if is_short or is_of_words or not statement.input else Origin.PROSE
        scored.append(Fit(joined.layout, origin, joined.mentions, joined.counted, has_tests, score))
    return _likeliest(scored)


def _layout_in_words(statement: Statement, said: Mentions, counts_tests: bool) -> Layout:
    if not statement.blocks and (found := layout_from_prose(said, counts_tests)):
        return found
    if not read_remarks(statement).is_interactive:
        lines = [*(line for block in statement.blocks for line in block), *statement.input]
        reason = "no Input section that can be found"
        if lines:
            reason = f"its words do not show the layout. The nearest line is {lines[0][:120]!r}"
        raise StressError(f"the statement has no samples, and {reason}: add --samples")
    # What the statement bounds is a start on the hidden data.
    if not (bounded := [name for _, rule in said.comparisons for name in rule.names]):
        raise StressError(
            "the problem is interactive: add --interactor, and its hidden data with --samples"
        )
    return (OneLine(tuple(map(Value, dict.fromkeys(bounded)))),)


def sentences_of(statement: Statement) -> list[str]:
    """The text that names the values. A `Mention` counts its sentences."""
    # In a picture that is too odd to give a layout, each subscript still marks a list.
    lines = (
        re.sub(r"_\{([^{}]|\{[^{}]*\})*\}", "_{i}", line)
        for block in statement.blocks
        for line in block
    )
    return [*lines, *statement.input, *statement.constraints]


def _repeats(layout: Layout) -> bool:
    """Whether its first line counts all that follows."""
    body = layout[-1]
    return len(layout) == 2 and not isinstance(body, OneLine) and body.count.text.isidentifier()


def _from_samples(samples: Sequence[Sample], texts: Sequence[Lines]) -> Iterator[Fit]:
    """A first line that has only the number of the answer's lines most likely counts tests."""
    pairs = [(each.input.split("\n")[0], len(split_lines(each.answer or ""))) for each in samples]
    counts_tests = all(first == str(lines) for first, lines in pairs)
    counts_tests &= any(lines > 1 for _, lines in pairs)
    candidates = _candidates(texts, _MOST_RIVALS, _MARGIN / 2)
    candidates += _candidates(texts, _MOST_RIVALS, _MARGIN, None, True) if counts_tests else []
    for cost, seen in candidates:
        has_tests = counts_tests and _repeats(seen.layout)
        score = _TESTS_COUNTED * has_tests - cost
        yield Fit(named(seen.layout), Origin.SAMPLES, has_tests=has_tests, score=score)


def _likeliest(scored: Iterable[Fit]) -> list[Fit]:
    by_form: dict[Layout, Fit] = {}
    for fit in sorted(scored, key=lambda fit: -fit.score):
        by_form.setdefault(_form(fit.layout), fit)
    best, *others = by_form.values()
    found = [best, *(fit for fit in others[:_MOST_RIVALS] if fit.score > best.score - _MARGIN / 2)]
    return [fit if is_recognised(fit.layout) else replace(fit, origin=Origin.NONE) for fit in found]


def _form(layout: Layout) -> Layout:
    """Two layouts have the same form if they make the same texts, under whatever names."""
    layout = tuple(line for part in layout for line in _unrolled(part))
    printed = [value.name for value in all_values(layout)]
    layout = with_values(
        layout,
        lambda v: v if v.length and v.length.names <= set(printed) else replace(v, length=None),
    )
    counts = count_names(layout)
    names = [*filter(counts.__contains__, printed), *sorted(counts.difference(printed))]
    numbered = {name: f"v{at}" for at, name in enumerate(names)}
    return renamed(layout, dict.fromkeys(printed, "v") | numbered)


def _unrolled(part: Part) -> list[Part]:
    """A table of three lines is the same as three lines."""
    if isinstance(part, Table) and re.fullmatch(r"\d", part.count.text) and len(part.kinds) == 1:
        return [OneLine(part.kinds[0])] * int(part.count.text)
    return [part]


def _candidates(
    texts: Sequence[Lines],
    most: int,
    margin: float,
    said: Mentions | None = None,
    only_tests: bool = False,
) -> list[tuple[float, Observed]]:
    """Those that count in the statement's ways come first, even in a rare one such as 3n."""
    stated = {each.count for each in said.in_order if each.count} if said else set()
    ways = Counter(map(_shape, stated))

    def gain(layout: Layout) -> float:
        shared = ways & Counter(map(_shape, set(counts_in(layout))))
        return 2 * shared.total() - shared["n"]

    found = infer_layouts(texts, most * (4 if stated else 1), margin, only_tests)
    return [
        (cost - gain(layout) + more, seen)
        for cost, layout in sorted(found, key=lambda each: each[0] - gain(each[1]))[:most]
        for more, seen in _with_widths(layout, texts)
    ]


def _shape(count: Formula) -> str:
    return count.renamed(dict.fromkeys(count.names, "n")).text


def _with_widths(layout: Layout, texts: Sequence[Lines]) -> Iterator[tuple[float, Observed]]:
    """Each way in which printed numbers may give the words' lengths, with its cost."""
    tokens = [record for lines in texts for record in read(layout, lines)]
    seen = observe(layout, tokens, rows_of_digits(layout, tokens))
    widths: dict[str, list[tuple[float, Formula | None]]] = {}
    numbers: list[str] = []
    for value in all_values(layout):
        length = Formula(length_of(value.name))
        if seen.is_integer(value.name) and not value.count:
            numbers.insert(0, value.name)
        elif seen.kinds[value.name] is Kind.WORD and not value.length:
            equal = [
                Formula(name)
                for name in numbers
                if max(seen.values(length.text), default=0) > 1
                and Comparison(length, "==", Formula(name)).holds(seen)
            ]
            # Of a grid's two sides, the width comes last.
            widths[value.name] = [(at - 1.0, each) for at, each in enumerate(equal)] or [(0, None)]
    for chosen in islice(product(*widths.values()), _MOST_WIDTHS):
        lengths = {name: width for name, (_, width) in zip(widths, chosen, strict=True)}
        widened = with_values(layout, lambda v: replace(v, length=lengths.get(v.name, v.length)))  # noqa: B023
        yield sum(cost for cost, _ in chosen), replace(seen, layout=widened)


def _leaves_lines_open(block: Layout, texts: Sequence[Lines]) -> bool:
    """Whether it fits if a symbol that is alone on its line may stand for several tokens."""
    rows = [row for part in flattened(block) for row in rows_of(part) if len(row) == 1]
    alone = {value.name for value in values_in(*rows) if not value.count} - count_names(block)
    open_lines = with_values(
        block, lambda v: Value(v.name, Formula(f"{v.name}_count")) if v.name in alone else v
    )
    return fits(open_lines, texts)


def _insist_on(layout: Layout, samples: Sequence[Sample]) -> None:
    for sample in samples:
        try:
            read(layout, split_lines(sample.input))
        except Mismatch as mismatch:
            line = sample.input.split("\n")[mismatch.line - 1]
            raise StressError(
                f"{sample.name} contradicts the statement, whose format was read as: "
                f"{in_words(layout)}\n"
                f"line {mismatch.line}, {line[:60]!r}: {mismatch.reason}"
            ) from None
