"""From the symbols and formulas in a statement to the values of a layout."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product

from stress.draft.formula import FUNCTIONS, Formula
from stress.draft.layout import Layout, all_values, count_names, length_of, single_names
from stress.draft.naming import identifier
from stress.draft.statement.maths import SYMBOL

NUMBER = r"\d+(?:\.\d+)?(?:e\d+)?"
_MOST_TOKENS = 60


def split_symbol(symbol: str) -> tuple[str, tuple[str, ...]]:
    """A_{i,j} is A, with i and j."""
    base, _, subscript = symbol.partition("_")
    subscript = subscript[1:-1].replace(" ", "")
    if re.fullmatch(r"\(.*,.*\)", subscript):
        subscript = subscript[1:-1]
    return base, tuple(re.split(r",(?![^{]*\})", subscript)) if subscript else ()


def formula_from(text: str, resolve: Callable[[str], list[str]]) -> list[Formula]:
    """One for each value that its symbols may stand for, and none if it cannot be read."""
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text).replace(" mod ", "%")
    choices: list[list[str]] = []
    for token in re.findall(rf"{NUMBER}|min|max|abs|{SYMBOL}|\S", text):
        if token in FUNCTIONS:
            spellings = [token]
        elif token[0].isdigit():
            spellings = [re.sub(r"^1\*", "", re.sub(r"e(\d+)", r"*10**\1", token))]
        elif token[0].isalpha():
            # Letters side by side may be a product, as in NM.
            factors = [resolve(letter) for letter in token] if len(token) <= 3 else [[]]
            spellings = resolve(token) or ["*".join(each) for each in product(*factors)]
        else:
            spellings = [{"^": "**", "{": "(", "}": ")", "/": "//"}.get(token, token)]
        is_after_operand = (
            choices and re.search(r"[\w)]$", choices[-1][0]) and choices[-1][0] not in FUNCTIONS
        )
        # Nobody writes a product as "x 2".
        if not spellings or len(choices) > _MOST_TOKENS or (is_after_operand and token.isdigit()):
            return []
        if is_after_operand and re.match(r"[\w(]", spellings[0]):
            choices.append(["*"])
        choices.append(spellings)
    if sum(len(each) > 1 for each in choices) > 1:
        return []
    formulas = [Formula.parse("".join(tokens)) for tokens in product(*choices)]
    return [formula for formula in formulas if formula and _has_a_value(formula)]


def _has_a_value(formula: Formula) -> bool:
    try:
        return isinstance(formula.evaluate(dict.fromkeys(formula.names, 3)), int | float)
    except ArithmeticError:
        return False


@dataclass(frozen=True)
class Symbols:
    """The names of a layout, as a statement refers to them."""

    names: tuple[str, ...]
    singles: frozenset[str]
    words: frozenset[str] = frozenset()
    #: The symbols that are never printed, and stand for a word's length.
    lengths: Mapping[str, str] = field(default_factory=dict)
    #: The values that the statement has no symbol for. Their names are ours.
    unnamed: frozenset[str] = frozenset()

    @staticmethod
    def of(layout: Layout, words: frozenset[str] = frozenset()) -> "Symbols":
        names = tuple(value.name for value in all_values(layout))
        unprinted = tuple(sorted(count_names(layout).difference(names)))
        lengths = {
            value.length.text: length_of(value.name)
            for value in all_values(layout)
            if value.length and value.length.names.isdisjoint(names) and value.length.names
        }
        return Symbols(
            names + unprinted, frozenset((*single_names(layout), *unprinted)), words, lengths
        )

    def resolve(self, symbol: str) -> list[str]:
        """A_{i} is the list A, or else each of A_1, A_2 and so on."""
        if symbol in self.lengths:
            return [self.lengths[symbol]]
        base, indexes = split_symbol(symbol)
        if indexes and identifier(symbol) in self.names:
            return [identifier(symbol)]
        base = identifier(base)
        if indexes and indexes[-1].isdigit() and f"{base}_{indexes[-1]}" in self.names:
            return [f"{base}_{indexes[-1]}"]
        found = [name for name in self.names if re.fullmatch(rf"{base}(_\w+)?", name)]
        if not found and indexes:
            found = [name for name in self.names if re.fullmatch(rf"(?i){base}\d?", name)]
        return found

    def is_one_item(self, symbol: str) -> bool:
        """Whether it picks one item of a list or a word, as A_{1} and A_{N} do."""
        indexes = split_symbol(symbol)[1]
        is_whole = all(name != identifier(split_symbol(symbol)[0]) for name in self.resolve(symbol))
        is_running = any(
            re.search("[a-z]", index)
            and index not in self.singles
            and not set(re.findall("[a-z]", index)) <= self.singles
            for index in indexes
        )
        is_diagonal = len(set(indexes)) < len(indexes)
        return bool(indexes) and not is_whole and (is_diagonal or not is_running)

    def formulas(self, text: str) -> list[Formula]:
        """The bars of |S| give a word's length, and a number's absolute value."""

        def resolve(symbol: str) -> list[str]:
            if symbol.startswith("lengthof"):
                return [length_of(name) for name in self.resolve(symbol.removeprefix("lengthof"))]
            return self.resolve(symbol)

        def bars(match: re.Match[str]) -> str:
            is_word = self.words.issuperset(self.resolve(match[1]) or [""])
            return f" lengthof{match[1]} " if is_word else match[0]

        return formula_from(re.sub(rf"\| ?({SYMBOL}) ?\|", bars, text), resolve)
