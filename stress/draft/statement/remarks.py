"""What a statement says about judging: limits, tolerance, several answers and interaction."""

import re
from dataclasses import dataclass

from stress.draft.statement.sections import Statement

_AMOUNT = r"(\d{1,7}(?:\.\d+)?) ?"
_TIME = (
    r"(?i)(?:time limit|시간 ?제한|時間制限|时间限制|по времени)"
    rf".{{0,80}}?{_AMOUNT}(ms|milli|s\b|sec|초|秒|сек)"
)
_MEMORY = (
    r"(?i)(?:memory limit|메모리 ?제한|メモリ制限|内存限制)"
    rf".{{0,80}}?{_AMOUNT}([kmg])(?:i?b|ega|ilo|iga)"
)
_ERROR = r"(?i)error|precision|accura|tolerance|within|differ|오차|차이|誤差|误差|погрешн|точност"
#: In a story, an error may be anything, so one of these must stand beside it.
_OF_THE_ANSWER = r"(?i)absolute|relative|accepted|correct|절대|상대|허용|정답|絶対|相対|绝对|相对"
#: Outside the Output section, only a sentence with one of these is about the answer.
_OF_OUTPUT = r"(?i)print|output|answer|accept|special judge|출력|^스페셜 저지$|出力|输出|выве"
_NOT_OPTIMAL = (
    r"(?:not|n't) (?:have|need|required) to (?:be (?:a )?)?(?:minim|maxim|optim)|필요는 없"
)
_NO_ANSWER = r"(?i)\bno (\w+ )?(answer|solution|way)|exist|possible|otherwise|없|불가능|존재하지"
_REFUSAL = r"(?a)(?<![\w})])(-1(?!\d)|\b(?:NO|No(?=`)|IMPOSSIBLE|[Ii]mpossible(?=`))\b)"
_FIRST_LINE = r"(?i)first line|^(print|output)|첫"
_OPTIMUM = (
    r"(?i)(minim|maxim)(um|al) (\w+ )?(number|cost|sum|length|total|time)"
    r"|최[소대] ?(\w+ )?(개수|횟수|비용|길이)|최[솟댓]값"
)
_SEVERAL = (
    r"(?i)(print|output|accept\w*|choose|find) (any|an? (arbitrary|possible|valid))\b"
    r"(?! (extra|lead|space))|(print|output|accept\w*) (any|either|one) of the(m|se)"
    r"|\bany (\w+ ){0,4}(will be|is|are) (\w+ )?(accept|considered|fine|allowed)|\bany .* will do"
    r"|(print|output)\b.*in (any|arbitrary) order|order (\w+ ){0,4}(does not|doesn't) matter"
    rf"|{_NOT_OPTIMAL}"
    r"|아무 ?(거나|것(?!도)|순서|\w+나)|임의의 (순서(?!로 주어)|하나|것|한)|그 ?중에? (하나|한 )"
    r"|어[떤느] 것을|마음대로"
    r"|스페셜 저지|순서[는에가도와]? ?상관 ?없"
    r"|どれを出力|いずれを出力|どれでも|任意(一|の順)|special judge|(выведите|вывести) люб"
)
#: That there may be several answers, or that a way is asked for. A rule may pick among them.
_MANY = (
    r"(?i)(multiple|several|many|more than one) (\w+ ){0,2}(answers?|solutions?)\b"
    r"|at least one (of )?such|(which is|print|output) (a |the )?permutation\b"
    r"|(여러 ?(가지|개)|여럿|둘 이상|두 ?가지 이상)\w*( \w+)? ?(면|경우|때)"
    r"|(경로|명령어|조건을 만족하는 (수열|배열|순열|행렬))[을를] (\w+ ){0,3}출력"
)
_PICKED = (
    r"(?i)small|lexicograph|minim|maxim|large|least|first|earliest|lowest|highest|number of|all"
    r"|가장|제일|사전 ?순|최[소대댓솟]|먼저|앞[서선]|작은|큰|빠른|차순"
    r"|순으로|모두|유일|순서대로|순서로|\?"
)
_INTERACTIVE = (
    r"(?i)(is an?|this) interactive (problem|task)|(problem|task) is interactive|인터랙티브"
    r"|インタラクティブ|交互题|интерактивная задача"
)
_ANY_CASE = (
    r"(?i)(print|output|letter|answer|word)\b.*\b(any|arbitrary) (letter )?(case|register)"
    r"|(answer|output|checker).*case[- ]insensitive|`(?-i:yEs|yES|YeS)`|출력.*대소문자를 구분하지"
)


@dataclass(frozen=True)
class Remarks:
    seconds: float | None = None
    megabytes: int | None = None
    #: A built-in checker, as for `--checker`.
    checker: str | None = None
    #: The sentence that allows several answers.
    several_answers: str | None = None
    is_interactive: bool = False
    #: The files that the judge gives for input and takes for output.
    files: tuple[str, ...] = ()
    #: The lines that say that no answer exists, in small letters.
    refusals: tuple[str, ...] = ()
    #: Whether the first line is the best value, and the other lines show a way to reach it.
    leads_with_optimum: bool = False

    def may_both_be_right(self, answer: bytes, output: bytes) -> bool:
        """Of several right answers, all agree on whether there is one, and on the optimum."""
        if not self.several_answers:
            return False
        ours, theirs = (
            [line.strip() for line in text.decode(errors="replace").lower().strip().splitlines()]
            for text in (answer, output)
        )
        if any(ours.count(line) != theirs.count(line) for line in self.refusals):
            return False
        has_optimum = self.leads_with_optimum and all(
            lines[1:] and re.fullmatch(r"-?\d+", lines[0]) for lines in (ours, theirs)
        )
        return not has_optimum or ours[0] == theirs[0]


def read_remarks(statement: Statement) -> Remarks:
    head = statement.text
    seconds = megabytes = None
    if time := re.search(_TIME, head):
        seconds = float(time[1]) / (1000 if time[2].lower().startswith("m") else 1)
    if memory := re.search(_MEMORY, head):
        megabytes = round(float(memory[1]) * 1024 ** "kmg".index(memory[2].lower()) / 1024)
    sentences = statement.output + statement.notes + statement.story
    return Remarks(
        seconds if seconds and seconds < 250 else None,
        megabytes if megabytes and megabytes < 65_536 else None,
        _checker(statement.output, sentences),
        _several_answers(statement.output, sentences),
        statement.has_interaction or bool(re.search(_INTERACTIVE, " ".join(statement.story))),
        statement.files,
        _refusals(statement.output),
        _leads_with_optimum(statement.output),
    )


def _several_answers(output: list[str], sentences: list[str]) -> str | None:
    for at, text in enumerate(sentences):
        if (text in output or re.search(_OF_OUTPUT, text)) and not re.search(_ANY_CASE, text):
            many = re.search(_MANY, text)
            rest = " ".join(sentences[at : max(at + 2, len(output))])[many.end() :] if many else ""
            if re.search(_SEVERAL, text) or (many and not re.search(_PICKED, rest)):
                return text
    return None


def _refusals(output: list[str]) -> tuple[str, ...]:
    sentences = (text for text in output if re.search(_NO_ANSWER, text))
    return tuple(
        sorted({each.lower() for text in sentences for each in re.findall(_REFUSAL, text)})
    )


def _leads_with_optimum(output: list[str]) -> bool:
    first = (text for text in output[:3] if re.search(_FIRST_LINE, text))
    is_free = re.search(_NOT_OPTIMAL, " ".join(output))
    return bool(re.search(_OPTIMUM, next(first, "")) and not is_free)


def _checker(output: list[str], sentences: list[str]) -> str | None:
    for at, text in enumerate(sentences):
        if (text in output or re.search(_OF_THE_ANSWER, text)) and re.search(_ERROR, text):
            nearby = " ".join(sentences[at : at + 2])
            if power := re.search(r"(?<![\d+])(?:10(?:\^\{ ?)?|1[eE]) ?- ?([1-9]\d?)\b", nearby):
                return f"float:1e-{power[1]}"
            if decimal := re.search(r"(?<!\d)0\.(0{1,15}[1-9]|1)(?!\d)", nearby):
                return f"float:{decimal[0]}"
    return "any-case" if any(re.search(_ANY_CASE, text) for text in sentences) else None
