"""A Polygon package: problem.xml, and the files that it names."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from stress.assignment import Command
from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES, MEGABYTE, Limits
from stress.load.package.model import Group, ListedTest, Package
from stress.load.package.programs import problem_with
from stress.load.package.requirements import AC, FAILURES, MLE, TLE, WA, Requirement
from stress.load.package.scores import UNREAD, polygon_scores
from stress.load.package.settings import MAX_DEPTH, too_deep
from stress.save import read_limited

MANIFEST = "problem.xml"
TAGS = {
    "main": Requirement(AC),
    "accepted": Requirement(AC),
    "wrong-answer": Requirement(AC | WA, WA),
    "presentation-error": Requirement(AC | WA, WA),
    "time-limit-exceeded": Requirement(AC | TLE, TLE),
    "memory-limit-exceeded": Requirement(AC | MLE, MLE),
    "time-limit-exceeded-or-accepted": Requirement(AC | TLE),
    "time-limit-exceeded-or-memory-limit-exceeded": Requirement(AC | TLE | MLE, TLE | MLE),
    "rejected": Requirement(required=FAILURES),
}


def load_polygon(home: Path, word: str) -> Package:
    root = read_manifest(home)
    testset = main_testset(root)
    if reason := _unsupported(root):
        raise StressError(f"{word} {reason}, which is not supported")
    limits = Limits(
        _number(testset, "time-limit") / 1000,
        max(1, _number(testset, "memory-limit") // MEGABYTE),
        time_is_final=True,
        memory_is_final=True,
    )
    filed, notices = _solutions(home, root)
    checker = next(_sources(home, root, "assets/checker"), None)
    interactor = next(_sources(home, root, "assets/interactor"), None)
    title = _in_english(root.findall("names/name"))
    groups = _groups(home, root, testset)
    types = " ".join(each.get("type", "") for each in root.iter("source"))
    tests = tuple(_tests(home, root, testset))
    scores = polygon_scores(testset, tests)
    if not scores and testset.find("tests/test[@points]") is not None:
        notices.append(UNREAD)
    return Package(
        replace(
            problem_with(filed, limits),
            checker=f"testlib:{checker}" if checker else "tokens",
            interactor=f"testlib:{interactor}" if interactor else None,
            name=root.get("short-name", home.name),
            title=title.get("value", ""),
        ),
        limits,
        (word,),
        generators=tuple(dict.fromkeys(each.command for each in tests if each.command)),
        validators=_for_any(groups),
        tests=tests[0].input.parent if tests else home / "tests",
        judges_files=_judges_files(root),
        folder=home,
        filed=filed,
        language_settings=_language_settings(types),
        wants_pypy="pypy3" in types,
        notices=tuple(notices),
        groups=groups,
        scores=scores,
        listed_tests=tests,
    )


def read_manifest(home: Path) -> Element:
    """The parser itself limits what entities may expand to."""
    try:
        level = [root := ElementTree.fromstring(read_limited(home / MANIFEST, MAX_SOURCE_BYTES))]
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise StressError(f"{home / MANIFEST} is not valid XML: {error}") from None
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise too_deep(home / MANIFEST)
    return root


def main_testset(root: Element) -> Element:
    """Any others, such as pretests, repeat some of its tests."""
    testsets = root.findall("judging/testset")
    if not testsets:
        raise StressError(f"{MANIFEST} has no testset, so it is not Polygon's")
    return min(testsets, key=lambda each: each.get("name") != "tests")


def files_of_test(home: Path, testset: Element, number: int) -> tuple[Path, Path]:
    given = testset.findtext("input-path-pattern") or "tests/%02d"
    patterns = given, testset.findtext("answer-path-pattern") or f"{given}.a"
    if not all(re.fullmatch(r"[^%]*%\d{0,2}d[^%]*", each) for each in patterns):
        raise StressError(f"a path pattern in {MANIFEST} must be like tests/%02d")
    input, answer = (_inside(home, each.strip() % number) for each in patterns)
    return input, answer


def _judges_files(root: Element) -> tuple[str, ...]:
    judging = root.findall("judging")[0]
    names = (judging.get(key, "") for key in ("input-file", "output-file"))
    return tuple(re.escape(name) for name in names if name not in ("", "stdin", "stdout"))


def _unsupported(root: Element) -> str | None:
    if root.find("judging[@run-count='2']") is not None:
        return "runs each solution twice"
    if root.find("files/resources/file/assets/asset[@name='solution']") is not None:
        return "adds its own code to every solution"
    return None


def _solutions(home: Path, root: Element) -> tuple[dict[Path, tuple[Requirement, ...]], list[str]]:
    filed: dict[Path, tuple[Requirement, ...]] = {}
    notices = []
    solutions = root.findall("assets/solutions/solution")
    for solution in sorted(solutions, key=lambda each: each.get("tag") != "main"):
        tag = solution.get("tag", "")
        for path in _sources(home, solution, "."):
            if re.fullmatch(r"python\.(pypy)?2", solution.findall("source")[0].get("type", "")):
                notices.append(f"{path.name} was skipped: it is in Python 2")
            elif tag not in TAGS:
                notices.append(f"{path.name} was skipped, as its tag {tag} gives no verdict.")
            elif solution.find("extra-tags/*") is not None and TAGS[tag].permitted != AC:
                # Some groups have tags of their own, so only the failure itself is certain.
                filed[path] = (Requirement(required=TAGS[tag].required),)
            else:
                filed[path] = (TAGS[tag],)
    return filed, notices


def _tests(home: Path, root: Element, testset: Element) -> Iterator[ListedTest]:
    programs = {path.stem: path for path in _sources(home, root, "files/executables/executable")}
    for number, test in enumerate(testset.findall("tests/test"), 1):
        try:
            name, *arguments = shlex.split(test.get("cmd", "")) or [""]
        except ValueError as error:
            raise StressError(f"the command of test {number} in {MANIFEST}: {error}") from None
        # A generator of several tests writes files, and prints none of them.
        is_printed = name in programs and "from-file" not in test.attrib
        command = Command(programs[name], tuple(arguments)) if is_printed else None
        is_sample = test.get("sample") == "true"
        yield ListedTest(*files_of_test(home, testset, number), command, is_sample)


def _groups(home: Path, root: Element, testset: Element) -> tuple[Group, ...]:
    def group_named(name: str) -> Group:
        flags = ("--testset", testset.get("name", "tests"), "--group", name) if name else ()
        sources = _sources(home, root, "assets/validators/validator")
        return Group(name, tuple(Command(path, flags) for path in sources))

    names = dict.fromkeys(test.get("group", "") for test in testset.findall("tests/test[@group]"))
    return tuple(map(group_named, names or [""]))


def _for_any(groups: tuple[Group, ...]) -> tuple[Command, ...]:
    """Validators that accept what any group does. The last is commonly the widest."""
    *others, last = groups
    return tuple(
        replace(each, alternatives=tuple(one.validators[at].arguments for one in others[::-1]))
        for at, each in enumerate(last.validators)
    )


def _language_settings(types: str) -> tuple[str, ...]:
    """The newest C++ that any program is in."""
    newest = max(re.findall(r"\+\+(2\d)", types), default=None)
    return (f"cpp.std=gnu++{'20' if newest == '20' else '2b'}",) if newest else ()


def _sources(home: Path, parent: Element, where: str) -> Iterator[Path]:
    return (_inside(home, each.get("path", "")) for each in parent.findall(f"{where}/source"))


def _inside(home: Path, name: str) -> Path:
    if not name or Path(name).is_absolute() or ".." in Path(name).parts:
        raise StressError(f"{MANIFEST} names {name!r}, which is no file of the package")
    return home / name


def _in_english(elements: list[Element]) -> Element:
    return min(elements, key=lambda each: each.get("language") != "english", default=Element(""))


def _number(testset: Element, key: str) -> int:
    text = (testset.findtext(key) or "").strip()
    if not re.fullmatch(r"0*[1-9]\d{0,14}", text):
        raise StressError(f"{key} in {MANIFEST} must be a whole number above 0, not {text[:30]!r}")
    return int(text)
