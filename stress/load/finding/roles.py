"""The programs and statements near a solution, by the names that people give them."""

import ast
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES
from stress.load.finding.names import Owner, Tie, shown, telling_words, words_of
from stress.load.problem_file import is_problem_file
from stress.shell import join_command

_CASES = r"(?:test ?cases?|test ?data|tests?|cases?|data|inputs?|tc|random|rand)"
#: By option: the names that mean only this role, and those that are also common words.
_NAMES = {
    "gen": (
        rf"(?:{_CASES} ?)*(?:gen(?:erator|erate|erador)?|gerador)(?: ?{_CASES})*"
        rf"|(?:mk|make|create) ?{_CASES}|{_CASES} ?maker",
        rf"(?:{_CASES} ?)+|rng|rnd|maker?|mk|sinh|gera",
    ),
    "ref": (
        r"brut(?:e|o|al|a)?(?: ?force)?|na[iï]ve|stupid|baoli",
        r"slow|bf|ref(?:erence)?|correct|accepted|ac|std|good|right|ans|model|dumb|trau|force",
    ),
    "validator": (r"(?:input ?)?validat(?:or|e)", r"val|verif(?:y|ier)"),
    "checker": (r"checker", r"check|chk|spj"),
    "interactor": (r"interactor", r"interact"),
    "statement": (r"statement", r"problem|task|readme|"),
}
_STATEMENTS = (".html", ".htm", ".md", ".txt", ".tex", ".pdf")
_HEADINGS = [
    re.compile(rf"(?im)(^|>)[^\w\n]*({words})( ?(format|specification|格式))?[^\w\n]*($|<)")
    for words in ("input|입력|入力|输入|входные данные", "output|출력|出力|输出|выходные данные")
]
#: A script that runs the others is often called `check` or `test`.
_STARTS_PROGRAMS = re.compile(
    r"""\bsystem\s*\((?!\s*["'](?i:pause|cls))|\bsubprocess\b|\bpopen\s*\(|ProcessBuilder"""
)
_READS_INPUT = re.compile(r"\bcin\s*>>|\bscanf\b|\binput\s*\(|stdin\s*[.(]|System\.in\b|\binf\.")
_DRAWS = re.compile(r"(?i)rand|mt19937|\brnd\.")
_TAKES_FILES = re.compile(r"argv\s*\[|args\s*\[|\bf?open\s*\(|ifstream|registerTestlibCmd")


@dataclass(frozen=True)
class Candidate:
    path: Path
    tie: Tie


@dataclass
class Neighbours:
    owner: Owner
    #: The files that the command names, which have their role already.
    taken: Collection[Path]
    extensions: Collection[str]

    def closest(self, role: str, ties: Collection[Tie] = tuple(Tie)) -> list[Candidate]:
        """Return the candidates that are equally good: one, unless the user has to choose."""
        for place in self.owner.places:
            found = [
                Candidate(path, tie)
                for path in self._files
                if path.parent == place and (tie := self._tie(path, role)) in ties
                if tie is not None and not self._may_be_anothers(role, path, tie)
                if _can_be(role, path)
            ]
            if found:
                ranks = [(e.tie is not Tie.OWN, _is_vague(role, e.path), e.tie) for e in found]
                return [each for each, rank in zip(found, ranks, strict=True) if rank == min(ranks)]
        return []

    def _may_be_anothers(self, role: str, path: Path, tie: Tie) -> bool:
        is_vague = role == "gen" and tie is Tie.PLAIN and _is_vague(role, path)
        return bool((tie is Tie.LOOSE or is_vague) and self.other_solutions)

    @cached_property
    def other_solutions(self) -> list[Path]:
        """Return the sources that seem to be for other problems, as in a contest's folder."""
        return [
            path
            for path in self._files
            if path.suffix in self.extensions and (words := telling_words(path.stem))
            if words[:1] != self.owner.title[:1] and not is_problem_file(path)
            if all(self._tie(path, role) is None for role in _NAMES)
            if not _STARTS_PROGRAMS.search(_text(path))
        ]

    @cached_property
    def _files(self) -> list[Path]:
        taken = {path.resolve() for path in self.taken}
        return [
            path
            for place in self.owner.places
            for path in sorted(place.glob("[!.]*"))
            if path.suffix in self.extensions or path.suffix in _STATEMENTS
            if path.is_file() and path.stat().st_size and path.resolve() not in taken
        ]

    def _tie(self, path: Path, role: str) -> Tie | None:
        if (path.suffix in _STATEMENTS) != (role == "statement"):
            return None
        if role == "problem":
            return self.owner.tie_of(re.sub("problem|description", "", path.stem))
        name, (clear, common) = " ".join(words_of(path.stem)), _NAMES[role]
        ties = []
        for pattern in (clear, common):
            # The solution's name may be glued on, as in `gena` and `Fnaive`.
            for start in range(len(name) + 1):
                if match := re.compile(pattern).match(name, start):
                    before, after = name[:start], name[match.end() :]
                    tie = self.owner.tie_of(f"{before} {after}")
                    is_word = not (before[-1:].isalpha() or after[:1].isalpha())
                    is_lone = path.suffix.startswith(".htm") and not match[0]
                    if tie is not Tie.LOOSE or (is_word and pattern is clear) or is_lone:
                        ties.append(tie)
        return min(ties, default=None)


def _is_vague(role: str, path: Path) -> bool:
    """A name such as `test.py` or `good.cpp` loses to a clear one."""
    name = " ".join(words_of(path.stem))
    if role == "ref":
        return bool(re.search(r"\b(good|right|ans|model)\b", name))
    return role == "gen" and not re.search(_NAMES[role][0], name)


def _can_be(role: str, path: Path) -> bool:
    """A name can mislead, so the text must fit the role too."""
    if role == "statement":
        return path.suffix == ".pdf" or all(each.search(_text(path)) for each in _HEADINGS)
    if role == "problem" or is_problem_file(path):
        return role == "problem" and is_problem_file(path) and _sets_problem(path)
    text = _text(path)
    if _STARTS_PROGRAMS.search(text):
        return False
    if role == "gen" and _is_vague(role, path):
        return bool(_DRAWS.search(text)) and not _READS_INPUT.search(text)
    return role != "validator" or "registerValidation" in text or not _TAKES_FILES.search(text)


def _sets_problem(path: Path) -> bool:
    is_test = path.stem.startswith("test_") or path.stem == "conftest"
    return not is_test and bool(re.search(r"(?m)^PROBLEM\b[^=\n]*=", _text(path)))


def lacks_judge(problem_file: Path) -> bool:
    """Say, without running the file, whether its Problem has nothing that gives answers."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(_text(problem_file))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Problem"):
                named = {keyword.arg for keyword in node.keywords}
                return len(node.args) < 2 and not named & {"reference", "solvers", "interactor"}
    return False


def as_option(role: str, path: Path) -> str:
    """Return the value of the role's option. A checker's text shows how it must be called."""
    file = str(shown(path))
    if role not in ("checker", "interactor"):
        return file
    if word := next(_conventions(_text(path), file), None):
        return word
    instead = ", or --checker tokens to leave it out" if role == "checker" else ""
    raise StressError(
        f"{file} may be the {role}, but it is not clear how to call it. Add "
        f"{join_command([f'--{role}', f'testlib:{file}'])} if it accepts with exit code 0, "
        f"or {join_command([f'--{role}', f'kattis:{file}'])} if it accepts with 42{instead}"
    )


def _conventions(text: str, file: str) -> Iterator[str]:
    if re.search(r"register(TestlibCmd|Interaction)", text):
        yield f"testlib:{file}"
    if re.search(r"(exit\s*\(|return |=)\s*43\b|validate\.h", text):
        yield f"kattis:{file}"
    if function := re.search(r"(?m)^def (\w+)\((input\w*\b.*, *output|solution\b)", text):
        yield f"{file}:{function[1]}"


def _text(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_SOURCE_BYTES)
