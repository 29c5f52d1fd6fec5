"""A problem of testcase.ac, whose files say by their names what they are."""

from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from stress.assignment import Command
from stress.errors import StressError
from stress.limits import Limits
from stress.load.archives.copies import copy_of, own_files, shared_headers
from stress.load.package.model import ListedTest, Package
from stress.load.package.programs import problem_with
from stress.load.package.requirements import AC, FAILURES, Requirement
from stress.load.package.settings import read_yaml

METADATA = "metadata.yaml"
SOURCES = (".cpp", ".c", ".py", ".java", ".js", ".go", ".kt", ".rs", ".cs")


def is_problem(path: Path) -> bool:
    has_programs = (path / "validator.cpp").is_file() and any(path.glob("correct*"))
    return has_programs or (path / METADATA).is_file()


def load_testcase_ac(home: Path, word: str) -> Package:
    metadata = read_yaml(home / METADATA) if (home / METADATA).is_file() else {}
    files = own_files(home, "*")
    fixed = _fixed_tests(files) | ({"empty.in": b""} if metadata.get("outputOnly") else {})
    files = shared_headers(home) | files
    folder = copy_of(_name(home), files | {f"tests/{name}": fixed[name] for name in fixed})

    def programs(pattern: str) -> list[Path]:
        paths = (folder / name for name in files if fnmatchcase(name, pattern))
        return [path for path in paths if path.suffix in SOURCES]

    filed = {path: (Requirement(AC),) for path in programs("correct*")}
    filed |= {path: (Requirement(required=FAILURES),) for path in programs("rejected*")}
    tests = [
        ListedTest(path, path.with_suffix(".ans"), None, path.name.startswith("sample"))
        for path in sorted(folder.glob("tests/*.in"))
    ]
    tests += [
        ListedTest(folder / "tests" / path.name, Path(f"{path}.out"), Command(path), False)
        for path in programs("singlegen*")
    ]
    milliseconds, megabytes = (_limit(home, metadata, k) for k in ("timeLimitMs", "memoryLimitMb"))
    limits = Limits(milliseconds / 1000 or Limits.seconds, megabytes or Limits.megabytes)
    # The site trims outputs, and some of its checkers refuse even a final newline.
    checker = next((f"trimmed:{path}" for path in programs("checker.cpp")), "tokens")
    package = Package(
        replace(
            problem_with(filed, limits),
            time_allowance=True,
            checker=checker,
            name=folder.name,
            title=str(metadata.get("title", "")),
        ),
        limits,
        (word,),
        generators=tuple(Command(path, ("{seed}",)) for path in programs("generator*")),
        validators=tuple(map(Command, programs("validator.cpp"))),
        tests=folder / "tests" if tests else None,
        statement=folder / "description.md" if "description.md" in files else None,
        is_jurys=False,
        is_time_guessed=not milliseconds,
        folder=folder,
        filed=filed,
        listed_tests=tuple(tests),
    )
    if metadata.get("isSpecialJudge") and checker == "tokens":
        from stress.draft import Remarks

        sentence = f"{METADATA} says isSpecialJudge, and the folder has no checker.cpp."
        return replace(package, remarks=Remarks(several_answers=sentence))
    return package


def _name(home: Path) -> str:
    """The folder testcase/boj/1753 is `boj-1753`."""
    root = next((each for each in home.parents[:6] if each.name == "testcase"), home.parent)
    return "-".join(home.relative_to(root).parts)


def _fixed_tests(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return them as NAME.in and NAME.ans. There, the answer of a.in.txt is a.out.txt."""
    tests = {}
    for name in files:
        is_input = ".in" in name or (name.startswith("testcase") and ".out" not in name)
        if is_input and not name.endswith(SOURCES) and not name.startswith("."):
            stem = name.removesuffix(".txt").removesuffix(".in")
            tests[f"{stem}.in"] = files[name]
            if ".in" in name and (answer := name.replace(".in", ".out", 1)) in files:
                tests[f"{stem}.ans"] = files[answer]
    return tests


def _limit(home: Path, metadata: dict[str, object], key: str) -> int:
    """Return 0 where it is not known."""
    number = metadata.get(key) or 0
    if not isinstance(number, int) or number < 0:
        raise StressError(f"{key} in {home / METADATA} must be a whole number, not {number!r:.30}")
    return number
