"""The symbols that a statement mentions, in order, and the comparisons that it makes of them.

This reads only maths, which looks alike in every language.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import accumulate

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
_BOUNDED_WORDS = r"\d ?<=? ?(\w{1,12}(?:, ?\w{1,12})*) ?<"
_OF_A_LINE = r"(?i)\b(lines?|rows)\b|input (consists|contains|is|starts|begins)|줄|行"
_ANOTHER_LINE = (
    r"(?i)\b(first|second|third|fourth|next|last|final|following|then|follows?|only|single)\b"
    r"|^(one|an?) line\b"
    r"|[첫둘셋넷]째|번째 줄|다음|마지막|첫 줄|行目|続く|次の"
)
_SAME_LINES = (
    r"(?i)^(each|every|the \w-?th) (of (them|these|those)|(such )?(line|row))|^각 ?줄|^各行"
    r"|^(그|이) ?중|\b[ij] ?(行目|번째 줄)"
)


class Unit(Enum):
    """What a count is of, by the words that follow it."""

    LINES = r"(개의?)? ?줄|行|(\w+ )?(lines|rows|строк)"
    LETTERS = r"([\w-]+ ){0,3}(characters|letters|symbols|символ)|개의 (문자(?!열)|글자)"
    ITEMS = ""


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
    unit: Unit = Unit.ITEMS


@dataclass(frozen=True)
class Mentions:
    in_order: list[Mention]
    #: Each with the number of its sentence.
    comparisons: list[tuple[int, Comparison]]
    #: The symbols that stand between bars, as a word does in |s|.
    barred: frozenset[str]
    #: For each sentence, how many lines of the input have been announced by its end.
    announced: list[int]


def read_mentions(sentences: Sequence[str], story: Sequence[str]) -> Mentions:
    """The story may compare the symbols of `sentences`. It brings in only those that it bounds."""
    late = [text for text in story if re.search(_RANGE, text)]
    texts = [prepared(text[:LONGEST_SENTENCE]) for text in (*sentences, *late, *story)]
    words = set(re.findall(r"\w+", " ".join(re.findall(_BOUNDED_WORDS, " ".join(texts)))))
    whole = " ".join(texts[: len(sentences)])
    # A picture of the format may run from K_1 on one line to K_N on another.
    lists = set(re.findall(r"(\w+)_\{1\}", whole)) & set(re.findall(r"(\w+)_\{[A-Z]\}", whole))
    found = [list(_symbols(text, words, lists)) for text in texts[: len(sentences) + len(late)]]
    names = tuple(dict.fromkeys(mention.name for each in found for _, mention in each))
    items = {mention.name for each in found for _, mention in each if mention.is_item}
    symbols = Symbols(names, frozenset(names).difference(items))
    mentions, comparisons = [], []
    for text, number in {text: number for number, text in reversed([*enumerate(texts)])}.items():
        spans = list(find_chains(text, symbols)) if "<" in text or ">" in text else []
        rules = (rule for start, end in spans for rule in chain_rules(text[start:end], symbols)[0])
        # An equation more often explains a value than bounds it.
        comparisons += [(number, r) for r in rules if isinstance(r, Comparison) and r.sign != "=="]
        for at, mention in found[number] if number < len(found) else ():
            is_compared = any(start <= at < end for start, end in spans) and not mention.count
            mentions.append(replace(mention, sentence=number, is_compared=is_compared))
    barred = re.findall(rf"\| ?({SYMBOL}) ?\|", " ".join(texts))
    return Mentions(
        sorted(mentions, key=lambda mention: mention.sentence)[:_MOST_MENTIONS],
        sorted(comparisons, key=lambda each: each[0]),
        frozenset(name for each in barred for name in symbols.resolve(each)),
        list(accumulate(map(moves_on, sentences))),
    )


def moves_on(sentence: str) -> bool:
    """Tell whether it starts to describe another line of the input."""
    is_of_a_line = re.search(_OF_A_LINE, sentence) and not re.search(_SAME_LINES, sentence)
    return bool(is_of_a_line and re.search(_ANOTHER_LINE, sentence))


def _symbols(text: str, words: set[str], lists: set[str]) -> Iterator[tuple[int, Mention]]:
    """Each with its place in the text."""
    ends = dict(map(split_symbol, re.findall(rf"\.\.\.[ ,+<=]*({SYMBOL})", text)))
    counts = list(re.finditer(rf"({FORMULA})(?: ?\([^()]*\))? ?({UNIT})", text))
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
        lines = len(re.findall(_NEXT_LINE, text[:at]))
        if indexes and ends.get(base) and base not in listed:
            listed.add(base)  # In a_1, ..., a_n, the count n comes first.
            count = _formula(ends[base][-1])
            for name in sorted(count.names) if count else ():
                yield at, Mention(name, 0, False, False, count, lines)
        is_running = any(re.fullmatch(r"[ijk]{1,3}([-+]\d)?", index) for index in indexes)
        is_item = bool(indexes) and (base in ends or base in lists or is_running)
        if is_item and base not in {*ends, *lists} and indexes[-1].isdigit():
            base = f"{base}_{indexes[-1]}"  # As x_{i,1} and x_{i,2} are two columns.
        mention = Mention(identifier(base if is_item else match[0]), 0, is_item, False, None, lines)
        if counting := next((each for each in counts if each.start() <= at < each.end(1)), None):
            unit = next(each for each in Unit if re.match(each.value, text[counting.start(2) :]))
            mention = replace(mention, count=_formula(counting[1]), unit=unit)
        yield at, mention


def _formula(text: str) -> Formula | None:
    return next(iter(formula_from(text, lambda symbol: [identifier(symbol)])), None)
