"""A layout from an Input section in words, as Codeforces, Kattis, CSES and Baekjoon write it.

Each sentence that speaks of a line gives a part. Values that it leaves unnamed get a name here
if it says how many there are, and otherwise leave the part empty, for the samples to fill.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from stress.draft.formula import Formula
from stress.draft.layout import Cases, Items, Layout, OneLine, Table, Value, rows_of, values_in
from stress.draft.naming import identifier, unused
from stress.draft.statement.block import with_own_names
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.phrases import FORMULA, NUMBER_WORDS
from stress.draft.statement.sentence import variables
from stress.draft.statement.symbols import formula_from, split_symbol

OF_A_LINE = r"(?i)\b(lines?|rows)\b|input (consists|contains|is|starts|begins)|줄|行"
ANOTHER_LINE = (
    r"(?i)\b(first|second|third|fourth|next|last|final|following|then|follows?|only|single)\b"
    r"|^(one|an?) line\b"
    r"|[첫둘셋넷]째|번째 줄|다음|마지막|첫 줄|行目|続く|次の"
)
SAME_LINES = (
    r"(?i)^(each|every|the \w-?th) (of (them|these|those)|(such )?(line|row))|^각 ?줄|^各行"
    r"|^(그|이) ?중|\b[ij] ?(行目|번째 줄)"
)
_LINES = rf"({FORMULA}) ?(?:(?:\w+ )?(?:lines|rows)\b|개의? ?줄|줄에|行(?!目))"
_VALUES = r"(?:integers?|numbers?|values|elements|strings?|words?)"
_LIST = rf"({FORMULA}) ?(?:(?:[\w-]+ ){{0,3}}?{_VALUES}|개의|개가|個の)"
_LETTERS = (
    rf"({FORMULA}) (?:[\w-]+ ){{0,2}}?(?:characters|letters|symbols)"
    rf"|(?:of length|길이가?|長さ) ?({FORMULA})|({FORMULA}) ?(?:개의 문자(?!열)|文字(?!列))"
)
TESTS = (
    r"(?i)number of (the )?(test|data ?set|case|scenario)|테스트 ?케이스의 (개수|수)"
    r"|(テストケース|データセット)の(個)?数"
)
_ANNOUNCEMENT = r"(?i)^(?!.*contain).*(format|as follows|description of)|(consists? of|contains):$"
_TAG = r"\d|[-+?!]|[A-Za-z]{3,8}(?=[ `\"])"
_LETTER = r"[A-Za-z](?:_\{\w+\})?(?![\w-])"
_KIND = rf"[`\"]?((?:\d|[-+?!])(?: {_LETTER})*)[`\"]? *(?:[—:(-]|$)"
_QUOTED_KIND = rf"[`\"]((?:{_TAG})(?: {_LETTER})+)[`\"]"
#: What follows these explains the values, and may name others.
_EXPLANATION = (
    r" ?[—:] | -+ |,? (?:denoting|indicating|representing|meaning|where|which|describing"
    r"|such that)\b"
)


@dataclass
class _LayoutBuilder:
    parts: list[OneLine | Table] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    #: The count of tests, and the first part that belongs to a test.
    tests: tuple[Formula, int] | None = None

    def read(self, sentence: str) -> None:
        text = re.sub(r"\((?:[^()]|\([^()]*\))*[<>=](?:[^()]|\([^()]*\))*\)", " ", sentence)
        if re.search(OF_A_LINE, text) and not re.match(_KIND, text):
            self._read_line(text)
        self._read_kinds(text)

    def _read_kinds(self, text: str) -> None:
        """Kinds of query, such as `1 l r`, after the sentence that counts their lines."""
        found = [(re.match(_KIND, text) or ["", ""])[1], *re.findall(_QUOTED_KIND, text)]
        kinds = [_kind(each) for each in dict.fromkeys(found) if each]
        if kinds and self.parts and isinstance(last := self.parts[-1], Table):
            known = [kind for kind in last.kinds if kind and isinstance(kind[0], str)]
            kinds = [kind for kind in kinds if all(kind[0] != each[0] for each in known)]
            before = (*self.parts[:-1], Table(last.count, tuple(known)))
            self.parts[-1] = Table(last.count, (*known, *with_own_names(kinds, before)))

    def _read_line(self, text: str) -> None:
        height, text = self._count(_LINES, text)
        if not height and re.search(_ANNOUNCEMENT, text):
            return
        is_about_tests = re.search(TESTS, text)
        text = re.split(_EXPLANATION, text)[0]
        last = self.parts[-1] if self.parts else None
        is_open = isinstance(last, Table) and not last.kinds[0]
        if (
            isinstance(last, Table)
            and not height
            and (re.search(SAME_LINES, text) or (is_open and not re.search(ANOTHER_LINE, text)))
        ):
            if is_open:
                self.parts[-1] = Table(last.count, (self._items(text),))
        elif height:
            self.parts.append(Table(height, (self._items(text),)))
        elif (
            not self.parts
            or re.search(ANOTHER_LINE, text)
            or re.search("(?i)each test|각 테스트", text)
        ):
            items = self._items(text)
            self.parts.append(OneLine(items))
            if is_about_tests and len(self.parts) == 1 and (values := values_in(items)):
                self.tests = Formula(values[0].name), 1

    def _count(self, pattern: str, text: str) -> tuple[Formula | None, str]:
        """A count made of values already read, and the text without it."""

        def resolve(symbol: str) -> list[str]:
            return [name for name in self.names if name == identifier(split_symbol(symbol)[0])]

        for match in re.finditer(pattern, text):
            group = next(at for at, each in enumerate(match.groups(), 1) if each)
            counts = [] if "|" in match[group] else formula_from(match[group], resolve)
            if counts and (counts[0].names or counts[0].evaluate({}) > 4) and match[group] != "a":
                return counts[0], f"{text[: match.start(group)]} {text[match.end(group) :]}"
        return None, text

    def _items(self, text: str) -> Items:
        before = len(self.names)
        symbols = [match[0] for match in variables(text) if self._is_variable(match[0], text)]
        names = list(dict.fromkeys(self._name(symbol, text, symbols) for symbol in symbols))
        names = [name for name in names if name not in self.names]
        self.names += names
        length, text = self._count(_LETTERS, text)
        if length and length.text in names and symbols.count(length.text) == 1:
            names.remove(length.text)  # It is named only as the length, and is not printed.
        count, text = self._count(_LIST, text)
        if dots := re.search(rf"_\{{([01])\}}[^.]*\.\.\.[, ]*({SYMBOL})", text):
            last, _ = self._count("(.+)", "".join(split_symbol(dots[2])[1][-1:]))
            count = count or (last and last.plus(1 - int(dots[1])))
        size = length or count
        if size and (not names or names[-1] in size.names):
            names.append(unused("st" if length else "abcd", self.names))
        elif not names:
            names = self._unnamed(text)
        self.names[before:] = names
        values = [Value(name) for name in names]
        if size:
            values[-1] = Value(names[-1], length=length) if length else Value(names[-1], count)
        return tuple(values)

    def _unnamed(self, text: str) -> list[str]:
        amount = re.search(
            rf"\b({'|'.join(NUMBER_WORDS)}|an?) (?:[\w-]+ ){{0,3}}?(?:{_VALUES}|정수|자연수|수)",
            text,
        )
        names: list[str] = []
        for _ in range(NUMBER_WORDS.get(amount[1], 1) if amount else 0):
            names.append(unused("xyzwuv", [*self.names, *names]))
        return names

    @staticmethod
    def _is_variable(symbol: str, text: str) -> bool:
        is_short = re.fullmatch(r"[A-Za-z]\d?'?|[A-Z]{2}" if text.isascii() else r"\w{1,4}", symbol)
        return bool("_" in symbol or is_short) and symbol not in ("i", "j")

    @staticmethod
    def _name(symbol: str, text: str, symbols: list[str]) -> str:
        """x_{1} and x_{2} are two values, unless dots make a list of them."""
        base, indexes = split_symbol(symbol)
        is_list = "..." in text or (indexes and indexes[-1] in ("i", "j"))
        return identifier(base if is_list else symbol)


def _kind(text: str) -> Items:
    tag, *symbols = text.split()
    return (tag, *(Value(identifier(re.sub(r"_\{[ij]\}", "", each))) for each in symbols))


def layout_from_prose(sentences: Sequence[str]) -> Layout:
    reader = _LayoutBuilder()
    for sentence in sentences:
        reader.read(sentence[:600])
    layout: Layout = tuple(reader.parts)
    if reader.tests and (body := tuple(reader.parts[reader.tests[1] :])):
        count, start = reader.tests
        if len(body) == 1 and isinstance(body[0], OneLine):
            layout = (*layout[:start], Table(count, rows_of(body[0])))
        elif not (isinstance(body[0], Table) and body[0].count == count):
            layout = (*layout[:start], Cases(count, body))
    return layout
