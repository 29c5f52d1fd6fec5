"""A sentence as it is being read: what is left of it, and which values it speaks of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stress.draft.layout import Layout, length_of
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.symbols import Symbols

LONGEST_SENTENCE = 600
#: Stands in for each character that has been understood.
TAKEN = "\x02"
_JOINER = rf"(?:[ ,|(){TAKEN}]|\.\.\.|and|each|or|과|와|그리고|및|と|および)*"
LENGTH = r"(?i)length|characters|letters|digits|\||길이|글자|\d ?자|자릿수|長さ|文字"
EVERY_VALUE = (
    r"(?i)(all|every|each) (of the |the )?(input |given )?(values?|numbers?|integers?)"
    r"|모든 (수|정수|값|입력)|入力(される値)?は(すべて|全て)"
)
#: A phrase that follows one of these is about something that the input does not print.
_NO_VALUE = (
    r"(?i)\b(answer|result|product|difference)\b|답[은이]|결과|수의 길이|[곱차][은는이가]|答え"
)
#: In Korean, a noun with this ending is what the rest of the clause is about.
_NEW_SUBJECT = r"(?<!길이)(?<=[가-힣])(?<![하되내있없지])[은는] "


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    names: tuple[str, ...]
    #: Whether it picks single items of a list, as "A_1 is 0" does.
    is_of_items: bool


@dataclass
class Sentence:
    rest: str
    symbols: Symbols
    layout: Layout
    #: The values on the line that the prose has last described.
    topic: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.text = self.rest

    def take(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]

    def mentions(self) -> list[Mention]:
        """A run such as "A, B and C" is one mention."""
        found: list[Mention] = []
        for match in variables(self.rest):
            if names := tuple(self.symbols.resolve(match[0])):
                start, is_of_items = match.start(), self.symbols.is_one_item(match[0])
                if found and re.fullmatch(_JOINER, self.rest[found[-1].end : start]):
                    before = found.pop()
                    start, names = before.start, tuple(dict.fromkeys(before.names + names))
                is_of_items &= "..." not in self.rest[start : match.end()]
                found.append(Mention(start, match.end(), names, is_of_items))
        return found

    def subjects(self, match: re.Match[str], of_words: bool = False) -> tuple[str, ...]:
        """What a phrase is about: what directly follows it, or else the last thing before it."""
        mentions = [m for m in self.mentions() if m.end <= match.start() or m.start >= match.end()]
        if of_words:
            mentions = [each for each in mentions if self.symbols.words.intersection(each.names)]
        before = [each for each in mentions if each.end <= match.start()]
        after = mentions[len(before) :]
        follows = after and re.fullmatch(
            rf"(?:[ {TAKEN}]|integers?|numbers?|strings?|정수|자연수|문자열|인|의|整数|文字列|の)*",
            self.rest[match.end() : after[0].start],
        )
        between = self.rest[before[-1].end if before else 0 : match.start()]
        if not follows and re.search(_NO_VALUE, between):
            return ()
        if self.topic and not of_words and re.search(_NEW_SUBJECT, between):
            before = []
        if chosen := after[:1] if follows else before[-1:] or ([] if self.topic else after[:1]):
            around = self.rest[: chosen[0].start][-2:] + self.rest[chosen[0].end :][:2]
            is_operand = not follows and re.search("[+*/^]", around)
            return () if chosen[0].is_of_items or is_operand else chosen[0].names
        if not self.topic and re.search(EVERY_VALUE, self.text):
            return tuple(name for name in self.symbols.names if name not in self.symbols.words)
        return tuple(name for name in self.topic if name in self.symbols.unnamed) or self.topic

    def numbers(self, match: re.Match[str]) -> list[str]:
        """The subjects as quantities. Words count by their length, where the sentence says so."""
        words = self.symbols.words
        measured = [name for name in self.subjects(match, of_words=True) if name in words]
        if measured and re.search(LENGTH, self.text):
            return list(map(length_of, measured))
        return [name for name in self.subjects(match) if name not in words]


def variables(text: str) -> Iterator[re.Match[str]]:
    """The symbols that are neither quoted nor English words of one letter."""
    for match in re.finditer(rf"`[^`]*`|{SYMBOL}", text):
        after = text[match.end() :]
        is_word = match[0] in ("a", "A", "I") and re.match(
            r" (?!(and|or|is|are|has|have|does|in|of|which|where|consists?|contains?"
            r"|denot\w+|represent\w+|indicating|separated)\b)[a-z]{2}",
            after,
        )
        if match[0][0] != "`" and not is_word and not re.match("-?th\\b|번째|番目|行目", after):
            yield match
