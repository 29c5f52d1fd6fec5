"""A statement's parts, found by their headings in English, Korean, Japanese, Chinese or Russian."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile, zip_longest

from stress.draft.sample import Sample
from stress.draft.statement.markup import Passage, passages
from stress.draft.statement.maths import SYMBOL, has_doubled_formulas, plain_maths, undoubled

#: Past these, text is no statement's, and reading it would only take time.
_LONGEST_LINE, _MOST_LINES = 3000, 400


class _Heading(Enum):
    STORY = auto()
    INPUT = auto()
    CONSTRAINTS = auto()
    OUTPUT = auto()
    INTERACTION = auto()
    EXAMPLES = auto()
    SAMPLE_INPUT = auto()
    SAMPLE_OUTPUT = auto()
    NOTES = auto()
    OTHER = auto()


_HEADINGS = {
    _Heading.STORY: "(problem|task)( statement| description)?|statement|description|문제( 설명)?"
    "|問題文?|[题问][目题](描述|背景)|условие",
    _Heading.INPUT: "(the )?inputs?( format| specification| data)?|입력( 형식)?|入力(形式)?"
    "|输入(格式|描述)?|входные данные|(формат )?(ввода?|входных данных|входного файла)",
    _Heading.CONSTRAINTS: "(input )?(constraints?|limits)|제한( ?(사항|조건))?|制約(条件)?"
    "|ограничения",
    _Heading.OUTPUT: "(the )?outputs?( format| specification| data)?|출력( 형식)?|出力(形式)?"
    "|输出(格式|描述)?|выходные данные|(формат )?(вывода?|выходных данных|выходного файла)",
    _Heading.INTERACTION: "interaction( protocol)?|input (and|/) output|인터랙션|入出力"
    "|交互(格式|方式)|протокол взаимодействия",
    _Heading.EXAMPLES: "(examples?|samples?)( tests?)?|예제|入出力例|(输入输出)?样例|примеры?",
    _Heading.SAMPLE_INPUT: "(sample|example) input|input example|예제 입력|입력 예시?|入力例"
    "|样例输入|输入样例",
    _Heading.SAMPLE_OUTPUT: "output for (the )?sample input|(sample|example) output"
    "|output example|예제 출력|출력 예시?|出力例|样例输出|输出样例",
    _Heading.NOTES: "notes?|hints?|힌트|노트|注意|(说明/)?提示|说明|数据(范围|规模)(与约定)?"
    "|(при|за)мечани[ея]",
    _Heading.OTHER: "explanation|scoring|subtasks?|subscores?|source|problem credits.*"
    "|partial (scores?|points?)|출처|서브태스크|(알고리즘 )?분류|部分点|小課題|配点",
}
#: Luogu gives the bounds among its notes, after those of the smaller tests.
_ALL_TESTS = r"^.{0,6}(100 ?%|所有|全部) ?的?(测试)?(数据|点),? ?"
#: USACO names its files in the headings.
_FILE = r"\((?:file ([\w.-]+)|[^()]*(?:std|terminal)[^()]*)\)"
_COPY = "copy|복사|复制|скопировать"
#: Codeforces lists these under "input" and "output", before the statement begins.
_STREAM = r"standard (in|out)put|std(in|out)|(in|out)put\.txt|стандартный в[вы]+од"
#: In pasted text, only a sentence shows where an answer ends and its explanation starts.
_AFTER_AN_ANSWER = r"\n\s*\n|\n(?=.*[^\W\d]{2} .* .*[.:]\s*(?:\n|$)|.*。)"


@dataclass(frozen=True)
class Statement:
    """All but the samples is in plain maths. `story`, `input` and so on are sentences."""

    title: str
    story: list[str]
    input: list[str]
    #: The Input section's pictures of the format, each as its lines.
    blocks: list[list[str]]
    constraints: list[str]
    output: list[str]
    notes: list[str]
    #: Every line of it, since a page may give its limits anywhere.
    text: str
    #: The files that the judge gives for input and takes for output, if any.
    files: tuple[str, ...]
    samples: list[Sample]
    has_interaction: bool
    #: Whether exponents and subscripts may have been flattened.
    is_pasted: bool


def read_statement(source: str) -> Statement:
    found = passages(source)
    sections = list(_sections(found))
    is_doubled = has_doubled_formulas(each.text[:_LONGEST_LINE] for each in found[:_MOST_LINES])

    def under(heading: _Heading) -> list[Passage]:
        return [each for own, body in sections if own is heading for each in body]

    def sentences(body: list[Passage], rejoin: bool = True) -> list[str]:
        return _sentences(body, rejoin, is_doubled)

    blocks, prose = _blocks_and_prose(under(_Heading.INPUT))
    inputs, answers = _sample_texts(sections)
    story, notes = sentences(under(_Heading.STORY)), sentences(under(_Heading.NOTES))
    story += sentences(under(_Heading.INTERACTION))
    constraints = sentences(under(_Heading.CONSTRAINTS), rejoin=False)
    constraints += [re.sub(_ALL_TESTS, "", each) for each in notes if re.match(_ALL_TESTS, each)]
    first = next((each.text.strip() for each in under(_Heading.STORY) if each.text.strip()), "")
    is_title = len(first) < 60 and not re.search(r"[.。]$|:|\d (points|点)", first)
    headings = " ".join(each.text for each in found if _headings(each))
    return Statement(
        title=plain_maths(first) if is_title else "",
        story=story,
        # Under headings of another language, the formulas still show where the input is.
        input=sentences(prose) if prose or blocks else [each for each in story if "<" in each],
        blocks=blocks,
        constraints=constraints,
        output=sentences(under(_Heading.OUTPUT)),
        notes=notes,
        text=" ".join(" ".join(each.text for each in found).split()),
        files=tuple(filter(None, re.findall(_FILE, headings))),
        samples=[
            Sample(f"the statement's sample {number}", text, answer)
            for number, (text, answer) in enumerate(zip_longest(inputs, answers), 1)
            if text and text.strip()
        ],
        has_interaction=any(heading is _Heading.INTERACTION for heading, _ in sections),
        is_pasted=not re.search(r"\^|<sup|<var|<math|\$|[⁰¹²³⁴-⁹]| \n\d+\n ", source),
    )


def _headings(passage: Passage) -> list[_Heading]:
    """Kattis sets two side by side."""
    if passage.is_verbatim or len(passage.text) > 80:
        return []
    text = re.sub(rf"(?i){_FILE}|[#*:：\[\]【】\d０-９]|{_COPY}", " ", passage.text).lower()
    text = " ".join(text.split())
    if text == "sample input sample output":
        return [_Heading.SAMPLE_INPUT, _Heading.SAMPLE_OUTPUT]
    return [heading for heading, names in _HEADINGS.items() if re.fullmatch(names, text)][:1]


def _sections(all_passages: list[Passage]) -> Iterator[tuple[_Heading, list[Passage]]]:
    heading, body = _Heading.STORY, list[Passage]()
    in_examples = False
    as_sample = {_Heading.INPUT: _Heading.SAMPLE_INPUT, _Heading.OUTPUT: _Heading.SAMPLE_OUTPUT}
    for passage, after in zip_longest(all_passages, all_passages[1:], fillvalue=Passage("")):
        if re.fullmatch(_STREAM, after.text) or re.fullmatch(f"(?i){_COPY}", passage.text.strip()):
            continue
        for found in (headings := _headings(passage)):
            yield heading, body
            in_examples |= found is _Heading.EXAMPLES or (found, heading) == (
                _Heading.INPUT,
                _Heading.OUTPUT,
            )
            heading, body = as_sample.get(found, found) if in_examples else found, []
        if not headings:
            body.append(passage)
    yield heading, body


def _sample_texts(sections: list[tuple[_Heading, list[Passage]]]) -> tuple[list[str], list[str]]:
    inputs: list[str] = []
    answers: list[str] = []
    is_input_due = False
    for heading, body in sections:
        texts = [each.text for each in body if each.is_verbatim]
        pasted = "\n".join(each.text for each in body).strip("\n")
        texts = texts or re.findall(r"\A`([^`]*)`", pasted)  # CSES once set them as code.
        if heading is _Heading.SAMPLE_INPUT:
            is_input_due = not body
            inputs += texts[:1] or [pasted] * bool(body)
        elif heading is _Heading.SAMPLE_OUTPUT:
            if is_input_due and not texts:
                is_input_due = False
                continue  # As text, an input and an answer that stood side by side run together.
            texts = texts or re.split(_AFTER_AN_ANSWER, pasted)
            if is_input_due:
                inputs.append(texts.pop(0))
            answers += texts[:1] or [""]
            is_input_due = False
    return inputs, answers


def _blocks_and_prose(body: list[Passage]) -> tuple[list[list[str]], list[Passage]]:
    blocks = [each.text.split("\n") for each in body if each.is_verbatim]
    prose = [each for each in body if not each.is_verbatim and each.text.strip()]
    if not blocks:
        # In pasted text, a block is the lines of bare symbols after the words that announce it.
        for at, each in enumerate(prose):
            if re.search("(?i)format|as follows|形式|형식", each.text):
                lines = [line.text for line in takewhile(_is_symbols, prose[at + 1 : at + 60])]
                blocks += [lines] if lines else []
        prose = [each for each in prose if not any(each.text in block for block in blocks)]
    plain = ([plain_maths(line[:_LONGEST_LINE]) for line in block[:60]] for block in blocks)
    return [[line for line in block if line] for block in plain], prose


def _is_symbols(passage: Passage) -> bool:
    text = plain_maths(passage.text[:_LONGEST_LINE])
    words = re.findall(r"\b[a-z]{2,}\b(?!_)", text)
    return len(words) < 3 and not re.sub(rf"{SYMBOL}|\.\.\.|^\.$|[\d :]", "", text)


def _sentences(body: list[Passage], rejoin: bool, is_doubled: bool) -> list[str]:
    """`rejoin` mends lines that were broken in the middle of a sentence."""
    lines: list[str] = []
    for text in [line for each in body for line in each.text.split("\n")][:_MOST_LINES]:
        line = plain_maths(re.sub(r"^\s*([-*•・]|\d\.) +(?=\S)", "", text[:_LONGEST_LINE]))
        line = undoubled(line) if is_doubled else line
        goes_on = re.match(r"[a-z(),.—]", line) or (
            lines and re.search("[a-z,] ?$", lines[-1]) and len(lines[-1]) > 60
        )
        if rejoin and lines and goes_on and not lines[-1].endswith((".", "。")):
            lines[-1] += " " + line
        elif line:
            lines.append(line)
    ends = (
        r"(?<=[^.]\.)(?<! \.(?= \()) (?=[^a-z`]|[a-z]_)(?![^(]*\))"
        r"|(?<=。)|(?<=다\.)(?! ?\)) ?(?!\()"
    )
    return [part.strip() for line in lines for part in re.split(ends, line) if part.strip()][
        :_MOST_LINES
    ]
