"""Edits that keep every line number, and the reading of languages with braces."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

#: File names that stand for the judge's streams, in a program that otherwise leaves those alone.
INPUT_NAME = re.compile(r"(?i)(\b|_)(in|inp|input|sample|test|data)[^/\\]*\.txt$|\.inp?$")
OUTPUT_NAME = re.compile(r"(?i)(\b|_)out[^/\\]*\.txt$|\.out$")
#: Arguments that name no local file: a checker, for one, is told its files on the command line.
NOT_LOCAL = re.compile(r"/dev/|\barg[sv]\b|devnull|fileno|FileDescriptor|^\s*(\d|NULL|nullptr)\s*$")

_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*.*?(?:\*/|\Z)
      | (?<=R)"(?P<fence>[^\s()\\"]{0,16})\(.*?\)(?P=fence)" | "{3}\n.*?"{3}
      | "(?:\\.|[^"\\\n])*" | '(?:\\[^\n][^'\n]{0,8}|[^'\\\n])'""",
    re.DOTALL | re.VERBOSE,
)


@dataclass(frozen=True)
class Mended:
    text: str
    rejections: tuple[str, ...] = ()
    main_class: str = ""
    #: It changes state that a warm server cannot restore.
    must_run_cold: bool = False


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    replacement: str
    #: Why a judge would reject the original, or "" if it would not.
    rejection: str = ""


def redirect_rejection(stream: str) -> str:
    if stream == "stdin":
        return "reads its input from a local file, which the judge does not have"
    return "writes its output to a local file, which the judge does not read"


def apply(text: str, edits: Iterable[Edit]) -> Mended:
    """An edit that starts inside an earlier one is dropped."""
    parts, rejections, at = [], [], 0
    for edit in sorted(edits):
        if edit.start < at:
            continue
        lost_lines = text.count("\n", edit.start, edit.end) - edit.replacement.count("\n")
        parts += [text[at : edit.start], edit.replacement, "\n" * lost_lines]
        at = edit.end
        if edit.rejection:
            line = text.count("\n", 0, edit.start) + 1
            rejections.append(f"line {line}: {edit.rejection}")
    return Mended("".join([*parts, text[at:]]), tuple(rejections))


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def mask(text: str) -> str:
    """The same length, with comments and the insides of literals turned to spaces."""

    def hide(match: re.Match[str]) -> str:
        found = match[0]
        return blank(found) if found[0] == "/" else found[0] + blank(found[1:-1]) + found[-1]

    return _COMMENT_OR_LITERAL.sub(hide, text)


def calls(pattern: str, code: str) -> Iterator[tuple[re.Match[str], list[slice]]]:
    """Each match of `pattern`, which ends in "(", with the spans of its arguments."""
    for match in re.finditer(pattern, code):
        depth, start, arguments = 0, match.end(), []
        for mark in re.compile(r"[(),;]").finditer(code, start):
            if mark[0] == ";":
                break
            if not depth and mark[0] != "(":
                arguments.append(slice(start, mark.start()))
                start = mark.end()
            depth += (mark[0] == "(") - (mark[0] == ")")
            if depth < 0:
                yield match, arguments
                break


def literal(argument: str) -> str:
    """What a plain string literal holds, or "" for any other expression."""
    match = re.fullmatch(r'\s*"([^"]*)"\s*', argument)
    return match[1] if match else ""


def is_conditional(code: str, at: int) -> bool:
    """Whether an `if` decides that the code at `at` runs. Authors use one to spare the judge."""
    opened = []
    for brace in re.finditer(r"[{}]", code[:at]):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            opened.pop()
    heads = [
        code[max(code.rfind(mark, 0, end) for mark in ";{}") + 1 : end] for end in (*opened, at)
    ]
    return any(_is_condition(head) for head in heads)


def _is_condition(head: str) -> bool:
    """False inside the condition itself, as in `if (!freopen(...))`."""
    return bool(re.match(r"\s*else\b", head)) or any(calls(r"\A\s*if\s*\(", head))
