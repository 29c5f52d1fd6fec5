"""Rules from chains of comparisons, such as 1 <= k <= n <= 2*10^{5}."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from stress.draft.formula import FUNCTIONS, Formula
from stress.draft.rules import Comparison, Rule, Shape, Structure, Total
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.symbols import Symbols, split_symbol

_SIGN = "<=|>=|!=|==?|<|>"
_FLIPPED = {">": "<", ">=": "<="}
_BARE = rf"\|? ?{SYMBOL} ?\|?|\.\.\."
_MOST_SIDES = 12


def find_chains(sentence: str, symbols: Symbols) -> Iterator[tuple[int, int]]:
    """The spans of the sentence that are maths with a comparison in it."""

    # Mask the words, and the brackets that hold whole comparisons.
    def mask(match: re.Match[str]) -> str:
        word = match[0]
        is_maths = (
            len(word) == 1 or "_" in word or word in (*FUNCTIONS, "mod") or symbols.formulas(word)
        )
        is_word = word in ("a", "A") and re.match(" [a-z]{2}", sentence[match.end() :])
        return "x" * len(word) if is_maths and not is_word and word[0] != "`" else ";" * len(word)

    masked = re.sub(rf"`[^`]*`|{SYMBOL}", mask, sentence)
    opened: list[int] = []
    marks = list(masked)
    for at, character in enumerate(masked):
        if character == "(":
            opened.append(at)
        elif character == ")":
            start = opened.pop() if opened else at
            if start == at or re.search(f"{_SIGN}|;", masked[start:at]):
                marks[start] = marks[at] = ";"
    for at in opened:
        marks[at] = ";"
    for match in re.finditer(r"[-x\d(|∑](?:[-+*/^{}()|,<>=! x\d∑]|\.\.\.|\.\d)*", "".join(marks)):
        if re.search(_SIGN, match[0]):
            # In "an integer m, 1 <= m <= 99, m is prime", the first and last m are among the words.
            maths = re.sub(r"(?<=[\d}])( ?, ?x+)+$", "", match[0].rstrip(", "))
            end = match.start() + len(maths)
            yield end - len(re.sub(r"^(x+ ?, ?)+(?=[-\d])", "", maths)), end


def chain_rules(text: str, symbols: Symbols) -> tuple[list[Rule], bool]:
    """The rules, and whether they are all that the text says."""
    rules: list[Rule] = []
    is_whole = True
    for sides, signs in _separate_chains(text):
        if len(sides) > _MOST_SIDES:
            return [], False
        if signs[0] in _FLIPPED:
            sides, signs = sides[::-1], [_FLIPPED.get(sign, "?") for sign in signs[::-1]]
        found, is_read = _rules(sides, signs, symbols)
        rules += found
        is_whole &= is_read
    return rules, is_whole


def _totals(left: Formula, sign: str, right: Formula, is_sum_first: bool) -> list[Rule]:
    gap = sign == "<"
    if is_sum_first:
        return [Total(left, "<=" if gap else sign, right.plus(-gap))]
    return [Total(right, "==" if sign == "==" else ">=", left.plus(gap))]


def _separate_chains(text: str) -> Iterator[tuple[list[list[str]], list[str]]]:
    """A comma may list values, as in 1 <= a, b <= 9, or start another chain."""
    pieces = re.split(f"({_SIGN})", text)
    sides, signs = [_listed(pieces[0])], list[str]()
    for at in range(1, len(pieces), 2):
        side = _listed(pieces[at + 1])
        signs.append("==" if pieces[at] == "=" else pieces[at])
        is_bare = [bool(re.fullmatch(_BARE, each)) for each in side]
        is_list = all(is_bare) and len(signs) == 1 and not re.fullmatch(SYMBOL, sides[-1][-1])
        if len(side) > 1 and at + 2 < len(pieces) and not is_list:
            cut = 1 if is_bare[-1] else len(side) - 1
            yield [*sides, side[:cut]], signs
            sides, signs = [side[cut:]], []
        else:
            sides.append(side)
    yield sides, signs


def _listed(text: str) -> list[str]:
    items, depth = [""], 0
    for character in text:
        depth += (character in "({") - (character in ")}")
        if character == "," and depth == 0:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items if item.strip()] or [""]


def _rules(sides: list[list[str]], signs: list[str], symbols: Symbols) -> tuple[list[Rule], bool]:
    texts = [text for side in sides for text in side]
    if any(re.fullmatch("[a-z]", text) and not symbols.resolve(text) for text in texts):
        mentioned = re.findall(SYMBOL, " ".join(texts))
        if not any("_" in symbol and symbol in texts[:-1] for symbol in mentioned):
            # Only the range of an index, as in 1 <= i <= N, unless it bounds a missed value.
            return [], bool(set(texts) & set("ij") or not re.match(r"\d", texts[-1]))
    if signs == ["!="] and (repeats := _no_repeats(texts, symbols)):
        return [repeats], True
    if "?" in signs or any(sign in _FLIPPED for sign in signs):
        return [], False
    rules, sides, signs = _orders(sides, signs, symbols)
    is_sum = [side[0].startswith("∑") for side in sides]
    formulas = [_formulas([text.removeprefix("∑") for text in side], symbols) for side in sides]
    for low, high in combinations(range(len(sides)), 2):
        between = signs[low:high]
        if "!=" in between and len(between) > 1:
            continue
        sign = next(each for each in ("!=", "<", "<=", "==") if each in between)
        for left, right in product(formulas[low], formulas[high]):
            if (
                is_sum[low] != is_sum[high]
                and sign != "!="
                and (left if is_sum[low] else right).names
            ):
                rules += _totals(left, sign, right, is_sum[low])
            elif left != right and (left.names or right.names) and not is_sum[low]:
                rules += _comparisons(left, sign, right)
    return rules, all(formulas) and bool(rules) and sum(is_sum) < 2


def _formulas(side: list[str], symbols: Symbols) -> list[Formula]:
    if "..." in side:
        side = [re.sub(r"_\{.*\}", "_{i}", text) for text in side if text != "..."]
    found = []
    for text in side:
        formulas = symbols.formulas(text)
        mentioned = {symbol for symbol in re.findall(SYMBOL, text) if "_" in symbol}
        lists = [base for symbol in mentioned if (base := _list_of(symbol, symbols))]
        if not formulas or any(map(symbols.is_one_item, mentioned)) or len({*lists}) < len(lists):
            return []
        found += formulas
    return list(dict.fromkeys(found))


def _comparisons(left: Formula, sign: str, right: Formula) -> list[Rule]:
    """|x| <= 9 is two bounds."""
    if (inner := re.fullmatch(r"abs\((\w+)\)", left.text)) and sign in ("<", "<="):
        lowest = Formula.parse(f"-({right})")
        assert lowest
        return [
            Comparison(lowest, sign, Formula(inner[1])),
            Comparison(Formula(inner[1]), sign, right),
        ]
    if left.text == "0" and sign == "<=" and right.text.startswith("abs("):
        return []
    return [Comparison(left, sign, right)]


def _no_repeats(texts: list[str], symbols: Symbols) -> Rule | None:
    """From A_{i} != A_{j}, or from (x_{i}, y_{i}) != (x_{j}, y_{j})."""
    if len(texts) != 2 or any(re.search(r"[-+*]", text) for text in texts):
        return None
    left, right = (
        [name for symbol in re.findall(SYMBOL, text) for name in symbols.resolve(symbol)]
        for text in texts
    )
    if not left or not symbols.singles.isdisjoint(left):
        return None
    if left == right:
        return Structure(Shape.DISTINCT, tuple(left))
    return Structure(Shape.NO_REPEATED_EDGE, tuple(left)) if left == right[::-1] else None


def _list_of(text: str, symbols: Symbols) -> str:
    """Name the list that this is an item of, if any. Two columns x_1 and x_2 are no list."""
    if not re.fullmatch(SYMBOL, text) or "_" not in text:
        return ""
    base, names = split_symbol(text)[0], symbols.resolve(text)
    is_item = names == symbols.resolve(f"{base}_{{i}}") and not symbols.singles.issuperset(names)
    return base if is_item else ""


def _orders(
    sides: list[list[str]], signs: list[str], symbols: Symbols
) -> tuple[list[Rule], list[list[str]], list[str]]:
    """Takes A_{1} < A_{2} < ... < A_{N} or A_{i} < A_{i+1} out of a chain, leaving A_{i}."""
    bases = [_list_of(side[0], symbols) for side in sides]
    base = next((each for each in bases if each and bases.count(each) > 1), "")
    places = [at for at, each in enumerate(bases) if each == base]
    if not base or any(
        bases[at] != base and sides[at] != ["..."] for at in range(places[0], places[-1])
    ):
        return [], sides, signs
    first, last = places[0], places[-1]
    start, end = (split_symbol(sides[at][0])[1][-1] for at in (first, last))
    falls = "+" in start or end == f"{start}-1" or (end.isdigit() and not start.isdigit())
    names = tuple(symbols.resolve(f"{base}_{{i}}")[:1])
    if not set(signs[first:last]) <= {"<", "<="}:
        return [], sides, signs
    rules: list[Rule] = [Structure(Shape.DESCENDING if falls else Shape.ASCENDING, names)]
    if signs[first] == "<":
        rules.append(Structure(Shape.DISTINCT, names))
    return (
        rules,
        [*sides[:first], [f"{base}_{{i}}"], *sides[last + 1 :]],
        signs[:first] + signs[last:],
    )
