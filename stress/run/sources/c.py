"""C and C++ as people save them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from stress.run.sources.mending import (
    INPUT_NAME,
    NOT_LOCAL,
    OUTPUT_NAME,
    Edit,
    Mended,
    apply,
    blank,
    calls,
    is_conditional,
    literal,
    mask,
    redirect_rejection,
)

_JUDGE_MACROS = ("ONLINE_JUDGE", "BOJ", "__GNUC__", "__linux__", "__unix__", "__cplusplus")
_STD = r"(?<![\w.>])(?:(?:std)?::)?"
_USES = {
    "stdin": r"\b(stdin|cin|scanf|getchar\w*|gets)\b",
    "stdout": r"\b(stdout|cout|printf|putchar\w*|puts)\b",
}


def mend(text: str) -> Mended:
    code = mask(text)
    compiled = _as_the_judge_compiles(code)
    edits = [*_reopenings(text, code), *_pauses(text, code), *_file_streams(text, compiled)]
    return apply(text, (_excused(edit, compiled) for edit in edits))


def includes(text: str) -> list[str]:
    names = re.findall(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', text)
    if re.search(r"(?m)^[ \t]*#[ \t]*include[ \t]+\w", text):
        names += re.findall(r'(?m)^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+["<]([^">\n]+)', text)
    return names


def starts_with_all_headers(text: str) -> bool:
    """A pragma or macro before the include could make a precompiled header mean something else."""
    return bool(re.match(r"\s*#\s*include\s*<bits/stdc\+\+\.h>", mask(text)))


def _excused(edit: Edit, compiled: str) -> Edit:
    skipped = compiled[edit.start].isspace() or is_conditional(compiled, edit.start)
    return replace(edit, rejection="") if skipped else edit


def _reopenings(text: str, code: str) -> Iterator[Edit]:
    for match, arguments in calls(_STD + r"freopen(_s)?\s*\(", code):
        stream = code[arguments[-1]].strip()
        if len(arguments) >= 3 and stream in _USES and not NOT_LOCAL.search(text[arguments[-3]]):
            result = "0" if match[1] else stream
            yield Edit(match.start(), arguments[-1].stop + 1, result, redirect_rejection(stream))


def _pauses(text: str, code: str) -> Iterator[Edit]:
    for match, arguments in calls(_STD + r"system\s*\(", code):
        if re.match(r"(?i)pause\b", literal(text[arguments[0]])):
            rejection = 'calls system("pause"), which works only on Windows'
            yield Edit(match.start(), arguments[-1].stop + 1, "0", rejection)


def _file_streams(text: str, code: str) -> Iterator[Edit]:
    """`ifstream fin("input.txt")` or `fopen`, where that file is the only input or output."""
    for match, arguments in calls(r"(?:\b[io]?fstream\s+(\w+)|\.open|\bfopen)\s*\(", code):
        name = literal(text[arguments[0]])
        for stream, pattern in (("stdin", INPUT_NAME), ("stdout", OUTPUT_NAME)):
            alias = stream.replace("std", "c")
            replaces = match[1] == alias or re.search(rf"\b{alias}\.rdbuf\s*\(\s*\w", code)
            if pattern.search(name) and (replaces or not re.search(_USES[stream], code)):
                start = code.index('"', arguments[0].start)
                yield Edit(start, arguments[0].stop, f'"/dev/{stream}"', redirect_rejection(stream))


def _as_the_judge_compiles(code: str) -> str:
    """The code with directives, and the branches that the judge's macros disable, blanked."""
    defined = set(_JUDGE_MACROS)
    # For each open #if, whether each of its branches so far was taken.
    branches: list[list[bool]] = []
    lines = []
    for line in code.split("\n"):
        directive = re.match(r"\s*#\s*(\w+)\s*(.*)", line)
        word, rest = directive.groups() if directive else ("", "")
        if word in ("if", "ifdef", "ifndef"):
            branches.append([_holds(rest, defined) != (word == "ifndef")])
        elif word in ("elif", "else") and branches:
            branches[-1].append(not any(branches[-1]) and (word == "else" or _holds(rest, defined)))
        elif word == "endif" and branches:
            branches.pop()
        active = all(taken[-1] for taken in branches)
        if word == "define" and active and not re.fullmatch(r"\w+\s+0\s*", rest):
            defined.update(re.findall(r"^\w+", rest))
        lines.append(line if active and word in ("", "define") else blank(line))
    return "\n".join(lines)


def _holds(condition: str, defined: set[str]) -> bool:
    """Reads names joined by !, && and ||. It decides only whether to warn."""

    def term_holds(term: str) -> bool:
        names = re.findall(r"\w+", term.replace("defined", ""))
        value = any(name in defined or (name.isdigit() and name != "0") for name in names)
        return value != term.lstrip(" \t(").startswith("!")

    return any(all(map(term_holds, option.split("&&"))) for option in condition.split("||"))
