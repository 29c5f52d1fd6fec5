"""A folder that `stress listen` wrote: a problem's samples and limits, as the browser sent them."""

import re
from itertools import count
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import StressError
from stress.limits import Limits
from stress.problem import Problem
from stress.save import CompanionProblem, parse_companion, read_companion

RECORD, SAMPLES = "companion.json", "samples"
LONGEST_NAME = 50
_DEVICES_OF_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def is_received(path: Path) -> bool:
    return (path / RECORD).is_file()


def sent_with(tests: Path) -> CompanionProblem | None:
    """Return what the browser sent with these tests: their own JSON, or that of their folder."""
    holders = [
        at.parent for at in (tests.absolute(), tests.absolute().parent) if at.name == SAMPLES
    ]
    folder = next(filter(is_received, (tests, *holders)), None)
    return read_companion(folder / RECORD if folder else tests)


def load_received(folder: Path) -> Assignment:
    sent = read_companion(folder / RECORD)
    assert sent is not None
    samples = (folder / SAMPLES).absolute()
    tests = samples if any(samples.glob("*")) and not sent.is_interactive else None
    problem = Problem(None, name=folder.resolve().name, title=sent.title, samples=tests)
    limits = Limits(sent.seconds or problem.time_limit, sent.megabytes or problem.memory_limit)
    return Assignment(
        problem,
        limits,
        (str(folder),),
        tests=tests,
        home=folder.absolute(),
        judges_files=sent.files,
    )


def write_received(out: Path, data: bytes) -> tuple[Path, CompanionProblem]:
    """In a new folder, unless one holds this very problem. No file is ever replaced."""
    sent = parse_companion(data, Path("the request"))
    name = "-".join(re.findall(r"[^\W_]+", sent.title.lower()))[:LONGEST_NAME].strip("-")
    if not name or _DEVICES_OF_WINDOWS.fullmatch(name):
        name = f"problem-{name}".strip("-")
    out.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        folder = out / (name if number == 1 else f"{name}-{number}")
        try:
            folder.mkdir()
            break
        except FileExistsError:
            if _holds(folder, sent):
                return folder, sent
    (folder / SAMPLES).mkdir()
    for number, (input, answer) in enumerate(sent.tests, 1):
        (folder / SAMPLES / f"{number}.in").write_bytes(input)
        if answer is not None:
            (folder / SAMPLES / f"{number}.ans").write_bytes(answer)
    (folder / RECORD).write_bytes(data)
    return folder, sent


def _holds(folder: Path, sent: CompanionProblem) -> bool:
    try:
        return is_received(folder) and read_companion(folder / RECORD) == sent
    except StressError:
        return False
