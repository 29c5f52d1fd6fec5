"""Java as people save it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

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

MAIN = re.compile(r"\bvoid\s+main\s*\(\s*(?:final\s+)?(?:java\.lang\.)?String\b")
_TYPE = r"(?<![.\w])(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+(?P<name>[^\s{<(]+)"
_PACKAGE = re.compile(r"\bpackage\s+([^;]+);")
_FILE_OPENING = (
    r"\b(?:new\s+(?:java\.io\.)?(?:File(?:InputStream|OutputStream|Reader|Writer)?"
    r"|Print(?:Stream|Writer))|Paths\.get|Path\.of)\s*\("
)
#: State of the whole JVM, which a new class loader does not reset.
_JVM_WIDE = re.compile(
    r"\b(addShutdownHook|ProcessBuilder|setProperty|setDefault\w*|setSecurityManager)\b"
    r"|getRuntime\s*\(\s*\)\s*\.\s*(exit|halt|exec)\b"
)
#: Kattis and the ICPC judges find the main class themselves.
STRICT_JUDGE = "Baekjoon"


@dataclass(frozen=True)
class _Type:
    #: As the JVM names it within its package: Outer$Inner.
    name: str
    at: int


def mend(text: str) -> Mended:
    code = mask(text)
    outermost, runnable = _types(code)
    main = min(runnable or outermost or [_Type("Main", 0)], key=lambda t: t.name != "Main")
    edits = [*_redirects(text, code), *_publics(code, outermost, main)]
    if main.name != "Main":
        rejection = f"the class is named {main.name}, and {STRICT_JUDGE} wants Main"
        edits.append(Edit(main.at, main.at, "", rejection))
    prefix = ""
    if package := _PACKAGE.search(code):
        prefix = "".join(package[1].split()) + "."
        rejection = f"{STRICT_JUDGE} does not accept a package line"
        edits.append(Edit(package.start(), package.start(), "", rejection))
    return replace(
        apply(text, edits),
        main_class=prefix + main.name,
        must_run_cold=bool(_JVM_WIDE.search(code)),
    )


def _types(code: str) -> tuple[list[_Type], list[_Type]]:
    """The top-level types, and the types that have a main method."""
    outermost, runnable = [], []
    blocks: list[_Type | None] = []
    declared = None
    for match in re.finditer(rf"{_TYPE}|{MAIN.pattern}|[{{}}]", code):
        owner = blocks[-1] if blocks else None
        if match["name"]:
            declared = _Type((f"{owner.name}$" if owner else "") + match["name"], match.start())
            if not blocks:
                outermost.append(declared)
        elif match[0] == "{":
            blocks.append(declared)
            declared = None
        elif match[0] == "}":
            del blocks[-1:]
        elif owner:
            runnable.append(owner)
    return outermost, runnable


def _publics(code: str, outermost: list[_Type], main: _Type) -> Iterator[Edit]:
    """A class that is not public compiles in a file of any name."""
    modifiers = re.compile(r"\bpublic(?=(?:\s+(?:final|abstract|strictfp|sealed))*\s+\Z)")
    for declared in outermost:
        if public := modifiers.search(code, 0, declared.at):
            is_spare = declared.name != main.name.partition("$")[0]
            rejection = f"{declared.name} is public, and the judge allows that only for Main"
            yield Edit(*public.span(), blank(public[0]), rejection if is_spare else "")


def _redirects(text: str, code: str) -> Iterator[Edit]:
    """Only the file's name changes, so that the same exceptions are still declared."""
    settings = {
        "stdin": [spans[0] for _, spans in calls(r"\bsetIn\s*\(", code)],
        "stdout": [spans[0] for _, spans in calls(r"\bsetOut\s*\(", code)],
    }
    for match, arguments in calls(_FILE_OPENING, code):
        path = arguments[0]
        is_stream = re.search(r"\bnew\b|System\.(in|out|err)\b", code[path])
        if is_stream or NOT_LOCAL.search(text[path]):
            continue
        for stream, pattern in (("stdin", INPUT_NAME), ("stdout", OUTPUT_NAME)):
            is_set = any(span.start <= match.start() < span.stop for span in settings[stream])
            is_file = "Print" not in match[0] or '"' in code[path]
            unused = settings[stream] or not re.search(rf"System\s*\.\s*{stream[3:]}\b", code)
            if (is_set and is_file) or (unused and pattern.search(literal(text[path]))):
                rejection = "" if _is_guarded(code, match.start()) else redirect_rejection(stream)
                yield Edit(path.start, path.stop, f'"/dev/{stream}"', rejection)


def _is_guarded(code: str, at: int) -> bool:
    """Under a condition, or in a `try` that only redirects, input first: the judge skips it."""
    if is_conditional(code, at) or re.search(r"\.exists\s*\(", code):
        return True
    tries = re.finditer(r"\btry\s*\{\s*System\.setIn[^;]*;(\s*System\.setOut[^;]*;)?\s*\}", code)
    return any(block.start() < at < block.end() for block in tries)
