"""Add a test to those of an editor or a downloader, in their own layout. Nothing is replaced."""

import json
import re
from itertools import count
from pathlib import Path

from stress.cache import write_atomically
from stress.errors import StressError
from stress.save.case_files import read_cases, read_companion
from stress.save.companion import COMPANION_SUFFIXES
from stress.save.whitespace import tidy


def has_test(tests: Path, input: bytes) -> bool:
    if sent := read_companion(tests):
        return any(tidy(each) == tidy(input) for each, _ in sent.tests)
    return any(tidy(each.read_input()) == tidy(input) for each in read_cases(tests))


def add_test(tests: Path, input: bytes, answer: bytes | None) -> Path:
    """Return the file that holds it."""
    if tests.suffix.lower() in COMPANION_SUFFIXES:
        return _add_to_json(tests, input, answer)
    if tests.is_file():
        raise StressError(f"{tests} is a single file, and no folder of tests")
    last = max(reversed(read_cases(tests)), key=lambda case: case.answer_name is not None)
    names = last.input_name, last.answer_name or str(Path(last.input_name).with_suffix(".out"))
    free = ([last.home / _numbered(name, step) for name in names] for step in count(1))
    paths = next(pair for pair in free if not any(each.exists() for each in pair))
    for path, text in zip(paths, (input, answer), strict=True):
        if text is not None:
            with path.open("xb") as file:
                file.write(text)
    return paths[0]


def _numbered(name: str, step: int) -> str:
    if match := re.search(r"\d+(?=[^\d/]*$)", name):
        number = str(int(match[0]) + step).zfill(len(match[0]))
        return name[: match.start()] + number + name[match.end() :]
    return str(Path(name).with_stem(f"{Path(name).stem}-{step}"))


def _add_to_json(path: Path, input: bytes, answer: bytes | None) -> Path:
    problem = json.loads(path.read_bytes())
    try:
        test: dict[str, object] = {"input": input.decode(), "output": (answer or b"").decode()}
    except UnicodeDecodeError:
        raise StressError(f"{path} holds only text in UTF-8") from None
    if path.suffix == ".prob":  # CPH tells its tests apart by a number.
        taken = (each.get("id") for each in problem["tests"])
        test["id"] = 1 + max((each for each in taken if isinstance(each, int)), default=0)
    problem["tests"].append(test)
    write_atomically(path.resolve(), json.dumps(problem).encode())
    return path
