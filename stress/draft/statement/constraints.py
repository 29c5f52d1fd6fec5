"""What each sentence about the input says, and whether that was all of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from stress.draft.formula import Formula
from stress.draft.layout import Layout, all_values, length_of
from stress.draft.rules import Comparison, Rule
from stress.draft.statement.chains import chain_rules, find_chains
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.phrases import FORMULA, UNIT, compiled_phrases
from stress.draft.statement.sentence import LONGEST_SENTENCE, TAKEN, Sentence, variables
from stress.draft.statement.symbols import Symbols

#: Words that add no rule to a constraint.
_FILLER = re.compile(
    r"(?i)\b(all|an?|and|are|is|be|been|both|each|every|any|the|of|in|for|it|its|that|such|with|as"
    r"|has|have|there|where|which|also|will|always|must|to|from|given|input|inputs|values?|numbers?"
    r"|integers?|integral|real|decimal|strings?|sequences?|characters?|letters?|lengths?|elements?"
    r"|inclusive|respectively|satisf\w+|holds?|guaranteed|pairwise|mutually|pairs?|only"
    r"|either|other|then"
    r"|graph|undirected|edges|sum|total|over|test|cases?|file|absolute|points|coordinates|among"
    r"|english|latin|alphabet|does|contains?|occurs?|appears?|order|sorted|th|[a-z]"
    r"|you|can|may|assume|exceed|testcases|tests|sets?|array|spaces?|extra|data|vertices)\b"
    r"|보장\w*|정수|입력|모든|모두|각각?|주어[지진]\w*|길이|문자열|절[댓대]값|있다|(입니|이)?다|이?[고며]"
    r"|[은는이가의인을를수값과와]|[으로져]"
    r"|入力|される|与えられる|すべて|全て|整数|文字列|長さ|である|です|グラフ|存在しない"
    r"|[値はのでがをるりなに各と]"
    rf"|[\W_{TAKEN}]"
)
#: Words that show a sentence of the Input section to state a rule, and not only to describe.
_CUE = re.compile(
    r"(?i)always|never|exactly|at (most|least)|no two|distinct|unique"
    r"|exceed|cannot|\bmust\b|such that|(?<!the )\bonly\b(?! (line|one|integer))"
    r"|\bnot?\b|[<>!]=|[<>]|항상|아니[다고며]|없[다고으습]|않[는고으습]"
    r"|이하|이상|보다|하나만|반드시|만 주어"
    r"|以下の[^形]|以上|ない"
)
#: These promise a rule, wherever they stand.
_PROMISE = re.compile(
    r"(?i)^(?!print|output).*((?<!be )guaranteed|guarantees that)"
    r"|(can|may|safe to) (\w+ )?assume|\bno two\b.*\b(same|equal|coincide)"
    r"|always (exists?|be (a|an|at least)\b)|input (is|will be) (\w+ )?such"
    r"|보장|주어지지 않|만 (입력으로 )?주어|경우는 없|항상 (존재|가능)|保証|仮定|保证|гарантир"
)
#: A sentence of the Input section that gives no rule is harmless if it has one of these.
_DESCRIBING = re.compile(
    r"(?i)\b(lines?|rows?|denot|mean|repres|descri|indicat|stands? for|correspond|follow|format"
    r"|separated|numbered|indexed|test ?cases?|standard input|is the|are the|note that|may|can be)"
    r"|:$|^`?[!-~]{1,8}[은는] |표준"
    r"|줄|의미|나타[내낸냅]|뜻|공백|구분|케이스|수도? 있|번호|정수"
    r"|다음과|아래와|行|形式|表|意味|标准|表示"
    r"|строк|означа"
)
_COUNTED = rf"(?:first |next |following |exactly )?{FORMULA}(?= ?{UNIT})"
#: What a sentence supposes is no rule.
_IF, _THEN = (
    r"(?i)\b(if|when|whether|unless) \(?$",
    r"\)? ?(이?면|이?라면|[인일] ?(경우|때)|なら|の(とき|場合))",
)
_MEANS = r" (means|denotes|indicates|if)\b"
_CONDITION = r"(?i)\b(if|when|unless|except|or|otherwise|subtask)\b|[^<>!]=|경우|때|또는|場合|とき"
_INDEX_RANGE = r"\( ?\d ?<=? ?[ijk](, ?[ijk])? ?<=?[^()]*\)"
_OTHER_ITEM = (
    r"(?:if|when|for(?: all| any)?) \(?(?:1 <= )?[ij] ?(?:!=|<) ?[ij](?: <= \w)?\)?(?=\W)"
    r"|[ij] ?!= ?[ij] ?(?:ならば|のとき|이면)"
)


@dataclass(frozen=True)
class Constraint:
    sentence: str
    rules: tuple[Rule, ...]
    is_understood: bool
    #: The rules that cannot have been misread: bare maths, or bounds in brackets of their own.
    plain: tuple[Rule, ...]
    #: The values that it mentions, or else those that the prose was describing.
    names: frozenset[str]
    #: The numbers in it that no rule has taken.
    spare: tuple[Formula, ...]


def read_constraint(
    text: str, symbols: Symbols, layout: Layout, topic: tuple[str, ...] | None = None
) -> Constraint:
    """A sentence with a `topic` is from the Input section, which also just describes."""
    sentence = Sentence(prepared(text[:LONGEST_SENTENCE]), symbols, layout, topic or ())
    about = Sentence(re.sub(_INDEX_RANGE, "", sentence.text), symbols, layout)
    names = {name for mention in about.mentions() for name in mention.names}.union(topic or ())
    rules: list[Rule] = []
    bracketed: list[Rule] = []
    for start, end in list(find_chains(sentence.rest, symbols)):
        if re.search(_IF, sentence.rest[:start]) or re.match(_THEN, sentence.rest[end:]):
            continue
        if "<" not in sentence.rest[start:end] and re.match(_MEANS, sentence.rest[end:]):
            continue
        found, is_whole = chain_rules(sentence.rest[start:end], symbols)
        rules += found
        if is_whole and re.search(rf"\([ ,;{TAKEN}]*$", sentence.rest[:start]):
            bracketed += [rule for rule in found if isinstance(rule, Comparison)]
        if is_whole:
            sentence.take(start, end)
    is_plain = not re.search(r"\w", sentence.rest) and not re.search("[^<>]=", text)
    for match in re.finditer(_COUNTED, sentence.rest) if topic is not None else ():
        if not re.search(
            r"(most|least|than|exceed|최대|\d (and|to)) $", sentence.rest[: match.start()]
        ):
            sentence.take(*match.span())
    for pattern, reader in compiled_phrases():
        for match in pattern.finditer(sentence.rest):
            if (stated := reader(sentence, match)) is not None:
                rules += stated
                sentence.take(*match.span())
    # Words that share their brackets with a bound state a rule too.
    beside = " ".join(re.findall(rf"\({TAKEN}[^()]*\)", sentence.rest))
    is_strict = topic is None or is_promise(text)
    rest = sentence.rest if is_strict else beside
    words = re.sub(SYMBOL, lambda m: "" if _is_symbol(m[0], symbols) else m[0], rest)
    is_understood = not (_FILLER.sub("", words) or re.search("[<>=]", rest))
    is_understood &= is_strict or not _CUE.search(sentence.rest)
    names |= {length_of(name) for name in names}
    plain = rules if is_plain and is_understood else bracketed * (not re.search(_CONDITION, text))
    spare = [
        each for found in re.findall(FORMULA, sentence.rest) for each in symbols.formulas(found)
    ]
    return Constraint(
        text,
        tuple(dict.fromkeys(rules)),
        is_understood,
        tuple(plain),
        frozenset(names),
        tuple(each for each in spare if not each.names),
    )


def is_promise(text: str) -> bool:
    return bool(_PROMISE.search(text))


def only_describes(text: str) -> bool:
    return bool(_DESCRIBING.search(text)) or not _FILLER.sub("", text)


def _is_symbol(word: str, symbols: Symbols) -> bool:
    return "_" in word or word in symbols.names


def prepared(text: str) -> str:
    text = re.sub(r"^[A-Z](?=[a-z]+ )", lambda first: first[0].lower(), text)
    text = re.sub(
        rf"(consist(?:s|ing)? of) "
        rf"((?:between {FORMULA} and |at (?:most|least) |up to |not? more than )?{FORMULA}) "
        r"(?=(?:[\w-]+ ){0,2}(?:letters|characters|digits))",
        r"has length \2 and \1 ",
        text,
    )
    text = re.sub(r"\([^()]*\d\d:\d\d[^()]*\)", "", text)  # When a statement was corrected.
    text = re.sub(rf"(?i)(?:{_OTHER_ITEM}),?( then)?", "", text)
    # Two edges differ as sets of their ends.
    ends = rf"\{{ ?({SYMBOL}), ?({SYMBOL}) ?\}}"
    text = re.sub(rf"{ends} ?!= ?{ends}", r"(\1, \2) != (\4, \3)", text)
    # Two points differ if either coordinate does.
    either = rf"({SYMBOL}) ?!= ?({SYMBOL}) ?(?:or|または|또는) ?({SYMBOL}) ?!= ?({SYMBOL})"
    text = re.sub(either, r"(\1, \3) != (\2, \4)", text)
    text = re.sub(r"(\|?\w+)_\{[01]\}(\|?) ?\+[^<=]*\.\.\. ?\+ ?\1_\{[^}]*\}\2", r"∑\1_{i}\2", text)
    text = re.sub(rf"sum of ?(?:[_^]\{{[^}}]*\}} ?)*(\|?{SYMBOL}\|?)(?= ?[<=])", r"∑\1", text)
    text = re.sub(
        rf"(?:(?:the )?length of )({SYMBOL})(?= ?<)|({SYMBOL})의 길이(?= ?<)", r"|\1\2|", text
    )
    # x = 1 or x = 2, and x = 1, 2, 3
    text = re.sub(rf"^({SYMBOL})( ?= ?\S+ or )\1 ?= ?", r"\1\2", text)
    return re.sub(rf"^({SYMBOL}) ?= ?(?=`?-?\w+`?(,| or )[^=]*?(\(|$))", r"\1 is ", text)


def word_names(sentences: Iterable[str], layout: Layout) -> set[str]:
    """The values that the statement treats as strings."""
    symbols = Symbols.of(layout)
    listed = rf"(?:{SYMBOL}(?:, ?| and )){{0,4}}{SYMBOL}"
    patterns = (
        rf"(?:strings?|words?|문자열|文字列|lengths? of|(?:character|letter)s? (?:in|of)) "
        rf"({listed})",
        rf"({listed}) (?:(?:is|are) (?:an? )?(?:\w+ )?(?:string|digit seq)"
        rf"|consists? (?:only )?of (?!.*(integers|numbers)))",
        rf"[1-9] ?<= ?\|({SYMBOL})\||\|({SYMBOL})\| ?=|\|([sSTt](?:_\{{\w\}})?)\|(?= ?[<,+])",
        rf"({SYMBOL}) ?(?:의 길이|の長さ)",
    )
    found = (
        match
        for text in sentences
        for pattern in patterns
        for match in re.finditer(pattern, text[:LONGEST_SENTENCE])
    )
    texts = (next(group for group in match.groups() if group) for match in found)
    names = {
        name for text in texts for each in variables(text) for name in symbols.resolve(each[0])
    }
    return names - {
        value.name
        for value in all_values(layout)
        if value.count and value.name.lower() not in "stw"
    }
