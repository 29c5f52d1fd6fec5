"""Rules from the phrases that statements use, in English, Korean and Japanese.

`PHRASES` is tried in order. A reader gives the rules that its phrase states, or None if it cannot
tell what the phrase is about.
"""

import re
import string
from collections.abc import Callable
from functools import cache
from itertools import combinations

from stress.draft.formula import Formula, constant
from stress.draft.layout import count_names, length_of, list_length, tables
from stress.draft.rules import (
    Alphabet,
    Comparison,
    Decimals,
    Occurs,
    OneOf,
    Rule,
    Shape,
    Structure,
    Total,
    permutation,
)
from stress.draft.statement.sentence import LENGTH, TAKEN, Sentence

Match = re.Match[str]
Reader = Callable[[Sentence, Match], list[Rule] | None]

_POWER = r"(?:\^\{[^{}]*\})?"
_LETTER = r"[A-Za-z](?:_\{[^{}]*\})?(?![A-Za-z])"
_ATOM = (
    rf"(?:\d+(?:\.\d+)?(?:e\d+|{_LETTER})?|{_LETTER}|\|[^|]{{1,9}}\||\([^(),]{{1,20}}\)){_POWER}"
)
#: A formula, as it may stand among words.
FORMULA = rf"(?<![A-Za-z\d_{{^.])-?{_ATOM}(?: ?[-+*/] ?{_ATOM}){{0,4}}"
#: What follows a count.
UNIT = (
    r"(?:(?:(?!(?:and|is|are|of|the|or|over|all|in|for)\b)[a-z-]+ ){0,3}"
    r"(?:lines|rows|integers|numbers|strings|values|characters|letters|symbols|words"
    r"|(?:test ?)?cases)"
    r"|개|줄|個|行(?!目)|个|(?:[а-я]+ ){0,2}(?:строк|чис[ел]|символ))"
)
_TOKEN = (
    r"(?:`[^` ]+`|(?<![^ ,(は])(?:-?\d+|[A-Z]{2,}|[^\s,`぀-힣])(?![A-Za-z\d_^]))(?: \([a-z ]+\))?"
)
_TOKENS = (
    rf"{_TOKEN}(?:(?:,? (?:and|or) |, ?"
    rf"| ?(?:또는|혹은|과|와|이나|나|または|もしくは|と|か) ?){_TOKEN})"
)
NUMBER_WORDS = {
    word: number
    for words in ("one two three four five six seven eight nine", "한 두 세 네 다섯 여섯")
    for number, word in enumerate(words.split(), 1)
}
_LETTER_CLASSES = {
    r"lower[- ]?case|small|소문자|小文字": string.ascii_lowercase,
    r"upper[- ]?case|capital|대문자|대 ?소문자|大文字": string.ascii_uppercase,
    r"digits?\b(?! (from|between|`?\d))|numerals|숫자|数字": string.digits,
    r"binary": "01",
}


def _bound(sign: str, is_upper: bool, fixed: int | None = None) -> Reader:
    def read(sentence: Sentence, match: Match) -> list[Rule] | None:
        limits = (
            [constant(fixed)] if fixed is not None else sentence.symbols.formulas(_first(match))
        )
        names = sentence.numbers(match) or _formulas_before(sentence, match)
        if len(limits) != 1 or not names:
            return None
        if re.search(
            "(?i)sum of|total (length|number)|의 (총)?합|総和|合計", sentence.text[: match.start()]
        ):
            sizes = {*count_names(sentence.layout), *map(length_of, sentence.symbols.words)}
            if "length" in sentence.text and not sizes.issuperset(names):
                return None  # It is about the digits of the numbers.
            is_strict = sign == "<"
            totals = [
                Total(Formula(name), "<=" if is_strict else sign, limits[0].plus(-is_strict))
                for name in names
            ]
            return list(totals) if is_upper and len(totals) == 1 else None
        rules: list[Rule] = []
        for value in map(Formula, names):
            rules.append(
                Comparison(value, sign, limits[0])
                if is_upper
                else Comparison(limits[0], sign, value)
            )
            if is_upper and re.search("(?i)absolute value|절[댓대]값|絶対値", sentence.text):
                rules.append(Comparison(Formula(f"-{limits[0]}"), sign, value))
        return rules

    return read


def _formulas_before(sentence: Sentence, match: Match) -> list[str]:
    """The subject of "R + W is at most 12"."""
    found = re.search(rf"({FORMULA}) ?(is|does|[은는は]) ?$", sentence.rest[: match.start()])
    is_formula = found and re.search("[-+*]", found[1]) and "_" not in found[1]
    return (
        [each.text for each in sentence.symbols.formulas(found[1])] if found and is_formula else []
    )


def _first(match: Match) -> str:
    return next(group for group in match.groups() if group)


def _range(sentence: Sentence, match: Match) -> list[Rule] | None:
    ends = [group for group in match.groups() if group]
    lows, highs = (sentence.symbols.formulas(end) for end in ends)
    names = sentence.numbers(match)
    if len(lows) != 1 or len(highs) != 1 or not names:
        return None
    pairs = [pair for name in map(Formula, names) for pair in ((lows[0], name), (name, highs[0]))]
    return [Comparison(low, "<=", high) for low, high in pairs]


def _length(sentence: Sentence, match: Match) -> list[Rule] | None:
    text = _first(match)
    lengths = sentence.symbols.formulas(str(NUMBER_WORDS.get(text, text)))
    words = _words(sentence, match)
    is_of_numbers = sentence.topic and sentence.symbols.words.isdisjoint(sentence.topic)
    if len(lengths) != 1 or not words or is_of_numbers or not re.search(LENGTH, sentence.text):
        return None
    return [Comparison(Formula(length_of(word)), "==", lengths[0]) for word in words]


def _non_empty(sentence: Sentence, match: Match) -> list[Rule] | None:
    lengths = [Formula(length_of(word)) for word in _words(sentence, match)]
    return [Comparison(constant(1), "<=", length) for length in lengths] or None


def _equal_lengths(sentence: Sentence, match: Match) -> list[Rule] | None:
    lengths = [Formula(length_of(word)) for word in _words(sentence, match)]
    return [Comparison(length, "==", lengths[0]) for length in lengths[1:]] or None


def _words(sentence: Sentence, match: Match) -> list[str]:
    """Where a sentence names no word, it is about the only one, or gives an alphabet for all."""
    words = sentence.symbols.words
    named = [name for name in sentence.subjects(match, of_words=True) if name in words]
    is_clear = len(words) == 1 or re.search("만|only", match[0])
    return named or (
        sorted(words) if is_clear and (sentence.topic or not sentence.mentions()) else []
    )


def _tokens(text: str) -> tuple[str, ...]:
    found = re.findall(_TOKEN, re.sub(r" \([a-z ]+\)|\b(and|or)\b|[぀-힣]+", " ", text))
    return tuple(dict.fromkeys(token.strip("`") for token in found))


def _alphabet(sentence: Sentence, match: Match) -> list[Rule] | None:
    """Every class of letters, range and quoted symbol in the phrase."""
    text, symbols = match[0].replace(TAKEN, " "), ""
    span = (
        r"`?\b(\w)\b`?(?: ?[-~] ?| (?:to|through) |(?:,\W*\w\W*)?, ?\.\.\.,? ?|부터 | ?から ?)`?"
        r"(\w)\b`?|between `?(\w)`? and `?(\w)\b`?"
    )
    spans = [[end for end in ends if end] for ends in re.findall(span, text, re.ASCII)]
    for first, last in spans:
        symbols += "".join(map(chr, range(ord(first), ord(last) + 1)))
    for pattern, letters in _LETTER_CLASSES.items():
        if re.search(pattern, text, re.IGNORECASE) and not set(letters) & set(symbols):
            symbols += letters
    text = re.sub(span, " ", text, flags=re.ASCII)
    if not symbols and re.search("(?i)english|latin|alphabet|알파벳|英字", text):
        return None
    if "`" in text:
        symbols += "".join(re.findall(r"`(\S)`", text))
    elif listed := re.search(_TOKENS + "+", text):
        symbols += "".join(token for token in _tokens(listed[0]) if len(token) == 1)
    words = _words(sentence, match)
    if not words and symbols.isdigit():
        return [OneOf(name, tuple(symbols)) for name in sentence.numbers(match)] or None
    if not words or not symbols or not symbols.isprintable() or " " in symbols:
        return None
    rules: list[Rule] = [Alphabet(word, "".join(dict.fromkeys(symbols))) for word in words]
    is_one_letter = re.match(r"is an? [\w -]*(letter|character|digit)(?! seq| str)\b", match[0])
    if is_one_letter and not re.search(
        r"(?i)(each|every|all)\b.*(character|letter)", sentence.text[: match.start()]
    ):
        rules += _single_characters(sentence, words)
    return rules


def _single_characters(sentence: Sentence, words: list[str]) -> list[Rule]:
    """Unless the symbol is an item of the word, as in S_{i,j}."""
    if re.search(r"_\{", sentence.text):
        return []
    return [Comparison(Formula(length_of(word)), "==", constant(1)) for word in words]


def _one_of(sentence: Sentence, match: Match) -> list[Rule] | None:
    tokens, rules = _tokens(_first(match)), list[Rule]()
    for name in sentence.subjects(match) or _words(sentence, match):
        if name in sentence.symbols.words and all(len(token) == 1 for token in tokens):
            rules.append(Alphabet(name, "".join(tokens)))
        else:
            rules.append(OneOf(name, tokens))
    return rules or None


def _occurs(sentence: Sentence, match: Match) -> list[Rule] | None:
    words, symbols = (
        _words(sentence, match),
        list(re.finditer(r"`(\S)`|one ([A-Z])\b", sentence.text)),
    )
    if len(words) != 1 or not symbols:
        return None
    for symbol in symbols:
        sentence.take(*symbol.span())
    return [Occurs(words[0], _first(symbol), 1, "least" not in match[0]) for symbol in symbols]


def _distinct(sentence: Sentence, match: Match) -> list[Rule] | None:
    names, singles = sentence.subjects(match), sentence.symbols.singles
    rows = [columns for _, columns in tables(sentence.layout)]
    if not names and len(rows) == 1:
        names = tuple(rows[0])
    names = names or tuple(_lists(sentence, match))
    if names and singles.issuperset(names):
        pairs = combinations(map(Formula, names), 2)
        return [Comparison(a, "!=", b) for a, b in pairs] or None
    if len(names) == 2 and re.search(
        r"\} ?(and|과|와|と) ?\w+_\{\w\} ?(are different|는|은|は)", sentence.text
    ):
        return [Comparison(Formula(names[0]), "!=", Formula(names[1]))]
    names = tuple(name for name in names if name not in singles)
    is_of_rows = any(set(names) <= set(columns) for columns in rows)
    if len(names) == 1 or (names and is_of_rows):
        return [Structure(Shape.DISTINCT, names)]
    own = [Structure(Shape.DISTINCT, (name,)) for name in names]
    return [*own, Structure(Shape.DISJOINT, names)] if names else None


def _lists(sentence: Sentence, match: Match) -> list[str]:
    lists = [name for name in sentence.symbols.names if name not in sentence.symbols.singles]
    named = [name for name in sentence.subjects(match) if name in lists]
    return named or (lists if len(lists) == 1 else [])


def _permutation(sentence: Sentence, match: Match) -> list[Rule] | None:
    first = int(not re.search(r"(?<![\w{^])0(?!\d)", match[0]))
    lengths = {name: list_length(sentence.layout, name) for name in _lists(sentence, match)}
    return [
        rule
        for name, length in lengths.items()
        if length
        for rule in permutation(name, length, first)
    ] or None


def _order(*shapes: Shape) -> Reader:
    def read(sentence: Sentence, match: Match) -> list[Rule] | None:
        return [
            Structure(shape, (name,)) for name in _lists(sentence, match)[:1] for shape in shapes
        ] or None

    return read


def _each(shape: Shape, of_words: bool) -> Reader:
    def read(sentence: Sentence, match: Match) -> list[Rule] | None:
        names = [
            name
            for name in sentence.subjects(match)
            if (name in sentence.symbols.words) == of_words
        ]
        if of_words and not names and sentence.subjects(match):
            return []  # An integer never has a leading zero.
        return [Structure(shape, (name,)) for name in names] or None

    return read


def _graph(*shapes: Shape, no_loops: bool = False) -> Reader:
    def read(sentence: Sentence, match: Match) -> list[Rule] | None:
        edges = [tuple(columns[:2]) for _, columns in tables(sentence.layout) if len(columns) > 1]
        ends = next(
            (each for each in edges if each[0] in sentence.topic), edges[0] if edges else ()
        )
        if not ends or sentence.symbols.words.intersection(ends):
            return None
        loops = [Comparison(Formula(ends[0]), "!=", Formula(ends[1]))] * no_loops
        return [*(Structure(shape, ends) for shape in shapes), *loops]

    return read


def _remainder(remainder: int, divisor: str | None = None) -> Reader:
    def read(sentence: Sentence, match: Match) -> list[Rule] | None:
        divisors = sentence.symbols.formulas(divisor or _first(match))
        values = map(Formula, sentence.numbers(match))
        return [
            Comparison(value.combined("%", each), "==", constant(remainder))
            for value in values
            for each in divisors
        ] or None

    return read


def _decimals(sentence: Sentence, match: Match) -> list[Rule] | None:
    places = NUMBER_WORDS.get(_first(match)) or int(_first(match))
    return [Decimals(name, places) for name in sentence.numbers(match) if 0 < places < 10] or None


def _nothing(sentence: Sentence, match: Match) -> list[Rule]:
    return []


_F, _COUNT = f"({FORMULA})", rf"({FORMULA}|{'|'.join(NUMBER_WORDS)})"
_NOT = r"(?:not? |n't |never )"
_NO = r"\b(?:no|not (?:\w+ ){1,2}|neither|without)\b[\w ,-]{0,40}?"
_REST_OF_CLAUSE = r"(?:(?! of length| (?:and|with) (?:has|is|are|its|(?:the )?length|exactly)).)*"
_LETTERS = r"(?:lower|upper)[- ]?case|capital|small (?:english|latin)|digit|binary string"

PHRASES: list[tuple[str, Reader]] = [
    (
        r"\([^()]*\b(denotes?|means|represents?|is the)\b.*\)|,? (where|here,?) \|.*"
        r"|^(That is|In other words|Here)\b.*|[,(] ?(that is|i\.e\.|which means).*",
        _nothing,
    ),
    (
        r"\bpermutations?\b(?: of [^;]*?(?:[)}]|(?:to|through|length|size) \S+|$))?|순열"
        r"|順列|並べ替え|並び替え",
        _permutation,
    ),
    (
        rf"(?:consist\w*(?: only| solely)? of|composed of|made up of|contain\w* only"
        rf"|only contain\w*)(?! {_COUNT} (?:integers|numbers|lines))"
        rf"{_REST_OF_CLAUSE}",
        _alphabet,
    ),
    (
        rf"(?:\b(?:is|are) (?:an? |all )?)?(?:{_LETTERS})"
        rf"{_REST_OF_CLAUSE}",
        _alphabet,
    ),
    (
        rf"(?:(?:알파벳|영어|영문|대문자|소문자|대소문자|숫자|英|半角|[大小]文字|数字"
        rf"|{_TOKENS}*)[ ,과와とやの]*)+(?:만?으?로만? ?(?:이루어|구성)"
        rf"|만[이을]? ?(?:포함|주어|사용)|のみ"
        rf"|(?:だけ)?から[な成])",
        _alphabet,
    ),
    (
        rf"between {_F} and {_F}|from {_F} (?:to|through) {_F}"
        rf"|(?:in (?:the )?range |(?<=구간 )|∈ ?)\[{_F}, ?{_F}\]|\({_F} ?~ ?{_F}\)"
        rf"|{_F} ?(?:부터|에서|から|~) ?{_F} ?(?:까지|사이|まで)"
        rf"|(?<=\() ?{_F} ?<= ?(?:[^\W\d]{{2,}}|[가-힣])[^<>=(),;]*<= ?{_F}(?= ?\))",
        _range,
    ),
    (
        rf"(?:at most|up to|(?:less|smaller) than or equal to"
        rf"|{_NOT}(?:be )?(?:exceed(?:ing)?|(?:more|greater|larger|longer|bigger) than)) {_F}"
        rf"|{_F} or (?:less|fewer)|{_F} ?"
        rf"(?:보다 (?:작거나 같|같거나 작|크지 않)|이하|[을를]? ?넘지 ?않|글?자 이하"
        rf"|以下|を超えない)"
        rf"|최대 {_F}|(?:(?<=[a-z]{{3}} )|(?<=[가-힣] ))<= ?{_F}",
        _bound("<=", True),
    ),
    (
        rf"(?:at least|(?:greater|larger) than or equal to|{_NOT}(?:less|smaller) tha[nt]) {_F}"
        rf"|{_F} or (?:more|greater)|{_F} ?(?:보다 (?:크거나 같|같거나 크|작지 않)|이상|以上)",
        _bound("<=", False),
    ),
    (rf"(?:less|smaller) than {_F}|{_F} ?(?:보다 작|미만|未満|より小さ)", _bound("<", True)),
    (rf"(?:greater|larger) than {_F}|{_F} ?(?:보다 [크큰]|초과|より大き)", _bound("<", False)),
    (r"non-?empty|not empty", _non_empty),
    (r"non-? ?negative|음이 아닌|자연수 또는 0|非負", _bound("<=", False, 0)),
    (r"\bpositive|natural|자연수|양수|양의|正の|正(?=整数)|自然数", _bound("<=", False, 1)),
    (r"(?:equal|the same) lengths?|길이[가는] 같", _equal_lengths),
    (
        rf"(?:of|has|have|with) (?:a )?length (?:of |exactly )?{_F}"
        rf"|(?:exactly )?{_COUNT}[ -](?:characters?|letters?|digits?)(?: long)?"
        rf"|길이가? {_F}|長さ ?{_F}|{_F} ?(?:글자|文字)",
        _length,
    ),
    (rf"(?<=[A-Za-z}}] )(?:is|are|equals)(?: both| exactly| equal to)? {_F}(?=\.?$)", _length),
    (
        rf"(?:is|are|be) (?:either |one of(?: the following \w+)?:? )?({_TOKENS}+)"
        rf"|({_TOKENS}+) ?(?:중 하나|のいずれか|のどちらか)",
        _one_of,
    ),
    (
        r"(?:exactly|at least) (?:once|one(?= `| [A-Z]\b))|하나만|한 개만|ちょうど ?1 ?[つ個回]",
        _occurs,
    ),
    (rf"(?:equals|is equal to|is exactly) {_F}", _bound("==", True)),
    (
        r"(?:forms?|is|are|describes?|represents?) a (?:valid )?tree|트리|木",
        _graph(Shape.TREE, no_loops=True),
    ),
    (
        r"\bsimple\b(?! (?:path|cycle|polygon))|단순 그래프|単純",
        _graph(Shape.NO_REPEATED_EDGE, no_loops=True),
    ),
    (
        rf"{_NO}loops[\w ,-]*(?:multi|parallel|double|duplicate)[\w-]* ?edges"
        rf"|{_NO}(?:multi|parallel|double|duplicate)[\w ,-]*loops|自己ループや多重辺",
        _graph(Shape.NO_REPEATED_EDGE, no_loops=True),
    ),
    (
        rf"{_NO}(?:multi|parallel|double|duplicate)[\w-]* ?edges"
        rf"|no two \w+ connect the same.*|at most one (?:edge|road).*|같은 간선은 한 번만"
        rf"|多重辺",
        _graph(Shape.NO_REPEATED_EDGE),
    ),
    (
        rf"{_NO}loops|自己ループ"
        r"|(?:always )?(?:connects?|joins?|between) two (?:different|distinct) \w+",
        _graph(no_loops=True),
    ),
    (
        r"(?:is|and|be) connected\b(?! (?:to|by|with))|connected (?:\w+ )?graph"
        r"|(?:reach\w*|travel|get) .*\b(?:any|every) .*"
        r"|(?:any|every) \w+ (?:can be reached|is reachable) from (?:any|every).*"
        r"|연결 그래프|連結",
        _graph(Shape.CONNECTED),
    ),
    (
        r"acyclic|no (?:directed )?cycles?|not contain (?:any |a )?(?:directed )?cycles?",
        _graph(Shape.ACYCLIC),
    ),
    (r"non-?decreasing(?: order)?|비내림차순|広義単調増加", _order(Shape.ASCENDING)),
    (r"non-?increasing(?: order)?|비오름차순|広義単調減少", _order(Shape.DESCENDING)),
    (r"strictly increasing(?: order)?|狭義単調増加", _order(Shape.ASCENDING, Shape.DISTINCT)),
    (r"(?:decreasing|descending)(?: order)?|내림차순|降順", _order(Shape.DESCENDING)),
    (r"(?:increasing|ascending)(?: order)?|sorted(?! in)|오름차순|昇順", _order(Shape.ASCENDING)),
    (
        r"(?<!number of )(?<!quantity of )(?:distinct|\bdifferent\b(?! from)|unique\b)"
        r"|no two .*(?:same|equal|coincide)\w*(?: position| coordinates| place)?"
        r"|서로 다[른르]|모두 다르|중복되지 않|중복되는 \w+ 없|相異な"
        r"|(?:互いに|すべて|全て)異な",
        _distinct,
    ),
    (rf"(?:multiples? of|divisible by) {_F}|{_F} ?(?:의 배수|の倍数)", _remainder(0)),
    (r"(?:(?<=is )|(?<=are )|(?<=an ))(?:always )?even|짝수|偶数", _remainder(0, "2")),
    (r"\bodd\b|홀수|奇数", _remainder(1, "2")),
    (r"\bprime\b|素数", _each(Shape.PRIME, of_words=False)),
    (rf"{_NO}leading zero(?:e?s)?|0으로 시작하지 않", _each(Shape.NO_LEADING_ZERO, of_words=True)),
    (
        rf"(\d|{'|'.join(NUMBER_WORDS)}) "
        rf"(?:decimal (?:places|digits)|digits after the decimal point)",
        _decimals,
    ),
]


@cache
def compiled_phrases() -> list[tuple[re.Pattern[str], Reader]]:
    """A phrase that opens a sentence has a capital, but a formula's letters keep their case."""
    return [(re.compile(pattern), reader) for pattern, reader in PHRASES]
