"""The symbols that a statement mentions, in order, and the comparisons that it makes of them.

This reads only maths, which looks alike in every language.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stress.draft.formula import Formula
from stress.draft.naming import identifier
from stress.draft.rules import Comparison
from stress.draft.statement.chains import chain_rules, find_chains
from stress.draft.statement.constraints import prepared
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.phrases import FORMULA, UNIT
from stress.draft.statement.sentence import LONGEST_SENTENCE, variables
from stress.draft.statement.symbols import Symbols, formula_from, split_symbol

_MOST_MENTIONS = 150
_NEXT_LINE = r"(?:second|third|next) line|[둘셋]째 줄|번째 줄에|다음 줄"
_RANGE = rf"\( ?-?\d[^<()]{{0,9}}<=? ?{SYMBOL}(, ?{SYMBOL})* ?<=? ?\d\d"
#: A whole word is a symbol where it stands between two comparisons, as in 1 <= avg <= 9.
_BOUNDED_WORD = r"(?:<=?|\d <=? \w+,) ?([A-Za-z]{2,12}) ?(?=<|, ?\w+ ?<)"


@dataclass(frozen=True)
class Mention:
    name: str
    #: The number of its sentence.
    sentence: int
    #: Whether it stands for each item of a list, as a_i does.
    is_item: bool
    is_compared: bool
    #: The formula around it, if a unit follows, as in "n - 1 lines" or a_1, ..., a_{2n}.
    count: Formula | None = None
    #: How many lines its sentence has spoken of before it.
    lines: int = 0


@dataclass(frozen=True)
class Mentions:
    in_order: list[Mention]
    #: Each with the number of its sentence.
    comparisons: list[tuple[int, Comparison]]
    #: The symbols that stand between bars, as a word does in |s|.
    barred: frozenset[str]


def read_mentions(sentences: Sequence[str], story: Sequence[str]) -> Mentions:
    """The story may compare the symbols of `sentences`. It brings in only those that it bounds."""
    late = [text for text in story if re.search(_RANGE, text)]
    texts = [prepared(text[:LONGEST_SENTENCE]) for text in (*sentences, *late, *story)]
    words = set(re.findall(_BOUNDED_WORD, " ".join(texts)))
    found = [list(_symbols(text, words)) for text in texts[: len(sentences) + len(late)]]
    names = tuple(dict.fromkeys(mention.name for each in found for _, mention in each))
    items = {mention.name for each in found for _, mention in each if mention.is_item}
    symbols = Symbols(names, frozenset(names).difference(items))
    mentions, comparisons = [], []
    for text, number in {text: number for number, text in reversed([*enumerate(texts)])}.items():
        spans = list(find_chains(text, symbols)) if "<" in text or ">" in text else []
        rules = (rule for start, end in spans for rule in chain_rules(text[start:end], symbols)[0])
        comparisons += [(number, rule) for rule in rules if isinstance(rule, Comparison)]
        for at, mention in found[number] if number < len(found) else ():
            is_compared = any(start <= at < end for start, end in spans) and not mention.count
            mentions.append(replace(mention, sentence=number, is_compared=is_compared))
    barred = re.findall(rf"\| ?({SYMBOL}) ?\|", " ".join(texts))
    return Mentions(
        sorted(mentions, key=lambda mention: mention.sentence)[:_MOST_MENTIONS],
        sorted(comparisons, key=lambda each: each[0]),
        frozenset(name for each in barred for name in symbols.resolve(each)),
    )


def _symbols(text: str, words: set[str]) -> Iterator[tuple[int, Mention]]:
    """Each with its place in the text."""
    ends = dict(map(split_symbol, re.findall(rf"\.\.\.[ ,+<=]*({SYMBOL})", text)))
    counts = list(re.finditer(rf"({FORMULA})(?: ?\([^()]*\))? ?{UNIT}", text))
    listed = set()
    for match in variables(text):
        (base, indexes), at = split_symbol(match[0]), match.start()
        is_short = re.fullmatch(r"[A-Za-z]\d?'?|[A-Z]{2}", base)
        # The letters i and j are indexes, unless they are listed with other values.
        is_index = match[0] in ("i", "j") and not re.match(
            r"(?a),? [a-hl-z]\b(?![ ,]*<)", text[at + 1 :]
        )
        if is_index or not (is_short or indexes or base in words):
            continue
        if indexes and ends.get(base) and base not in listed:
            listed.add(base)  # In a_1, ..., a_n, the count n comes first.
            count = _formula(ends[base][-1])
            for name in sorted(count.names) if count else ():
                yield at, Mention(name, 0, False, False, count)
        is_running = any(re.fullmatch(r"[ijk]{1,3}([-+]\d)?", index) for index in indexes)
        is_item = bool(indexes) and (base in ends or is_running)
        if is_item and base not in ends and indexes[-1].isdigit():
            base = f"{base}_{indexes[-1]}"  # As x_{i,1} and x_{i,2} are two columns.
        count = next(
            (_formula(each[1]) for each in counts if each.start() <= at < each.end(1)), None
        )
        lines = len(re.findall(_NEXT_LINE, text[:at]))
        yield (
            at,
            Mention(identifier(base if is_item else match[0]), 0, is_item, False, count, lines),
        )


def _formula(text: str) -> Formula | None:
    return next(iter(formula_from(text, lambda symbol: [identifier(symbol)])), None)
