"""A suite as a file to edit, with one line for each test. It is rebuilt with no search."""

import hashlib
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stress.cache import write_atomically
from stress.errors import BrokenProgram, StressError
from stress.export.choose.candidates import as_candidate, narrowed, origin_of
from stress.export.choose.existing import samples
from stress.export.tests import SAMPLE, Test
from stress.generate import Recipe
from stress.inputs import Case, Source
from stress.judge import Judge, Preference
from stress.outputs import check_not_inputs
from stress.search import Context, legal_form

_HEADING = """\
# One test on each line: its purpose, its subtask (or -), and where its input comes from.
#   sample NAME
#   gen --seed N [--size SIZE] [--family FAMILY]
#   file PATH    (from this file's folder)
"""
_NO_SUBTASK = "-"


def write_plan(path: Path, tests: Sequence[Test]) -> list[Test]:
    """Return the tests as the plan will give them. An input with no recipe is kept beside it."""
    planned, rows = [], []
    for test in tests:
        if test.is_sample:
            words = test.origin.split(" ", 1)
        elif test.origin.startswith("gen --seed "):
            words = test.origin.split(" ", 6)
        else:
            name = f"{path.stem}-inputs/{hashlib.sha256(test.input).hexdigest()[:8]}.in"
            write_atomically(path.parent / name, test.input)
            words, test = ["file", name], replace(test, case=replace(test.case, origin=name))
        planned.append(test)
        rows.append((shlex.quote(test.purpose), shlex.quote(test.subtask or _NO_SUBTASK), words))
    width = min(44, max(len(purpose) for purpose, _, _ in rows))
    lines = (f"{purpose:{width}}  {own:8}  {shlex.join(words)}\n" for purpose, own, words in rows)
    write_atomically(path, (_HEADING + "".join(lines)).encode())
    return planned


def read_plan(context: Context, path: Path, out: Path) -> list[Test]:
    """Raise an error that names every line which gives no legal test."""
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise StressError(f"Cannot read the plan {path}: {error}") from None
    lines = {
        f"{path}, line {number}": line
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip() and not line.lstrip().startswith("#")
    }
    given = {test.origin: replace(test, purpose=SAMPLE) for test in samples(context)}
    orders = [(line, path.parent, out, given) for line in lines.values()]
    made = dict(zip(lines, context.map("following the plan", _made, orders), strict=True))
    if faults := [f"\n  {place}: {each}" for place, each in made.items() if isinstance(each, str)]:
        raise StressError("These lines of the plan cannot be used:" + "".join(faults))
    tests: dict[bytes, Test] = {}
    for place, test in made.items():
        assert isinstance(test, Test)
        if tests.setdefault(test.input, test) is not test:
            context.progress.notice(f"{place} was left out, as it repeats an earlier input.")
        kind, _, bound = test.purpose.partition(" ")
        if kind == "boundary" and " = " in bound and bound not in test.bounds:
            context.progress.notice(f"{place} no longer reaches {bound}.")
    if not tests:
        raise StressError(f"The plan {path} has no test. Delete it to have a new one written.")
    order = ["", *(subtask.name for subtask in context.problem.subtasks)]
    return sorted(tests.values(), key=lambda test: (not test.is_sample, order.index(test.subtask)))


def _made(
    source: Source, judge: Judge, order: tuple[str, Path, Path, dict[str, Test]]
) -> Test | str:
    """Return the test of one line, or what is wrong with the line."""
    line, folder, out, given = order
    try:
        # A backslash is no escape, as a path may come from Windows.
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
        purpose, subtask, kind, *words = lexer
    except ValueError:
        return "expected a purpose, a subtask and an input. Put quotes round a purpose with spaces"
    if kind == SAMPLE:
        return given.get(" ".join([kind, *words])) or "the problem has no such sample"
    names = [each.name for each in judge.programs.job.assignment.problem.subtasks] or [_NO_SUBTASK]
    if subtask not in names:
        return f"its subtask must be {' or '.join(names)}, not {subtask}"
    if purpose == SAMPLE:
        return "only one of the problem's samples can have the purpose sample"
    subtask = "" if names == [_NO_SUBTASK] else subtask
    try:
        case = _case(source, narrowed(source, subtask), kind, words, folder, out)
    except BrokenProgram:
        raise
    except (StressError, OSError) as error:
        return str(error)
    return replace(
        as_candidate(source, judge, (case, subtask), Preference.QUICKEST_SOLVER), purpose=purpose
    )


def _case(
    whole: Source, source: Source, kind: str, words: list[str], folder: Path, out: Path
) -> Case:
    if kind == "file" and len(words) == 1:
        check_not_inputs("--out", [out], [folder / words[0]])
        text = legal_form(whole, (folder / words[0]).read_bytes())
        if source is not whole and source.description:
            source.description.parse(text.decode())
        return Case(text, origin=words[0])
    flags = dict(zip(words[::2], words[1::2], strict=False))
    is_known = kind == "gen" and flags.keys() <= {"--seed", "--size", "--family"}
    if not is_known or len(words) != 2 * len(flags) or not flags.get("--seed", "").isdecimal():
        raise StressError("expected `gen --seed N ...`, `file PATH` or `sample NAME`")
    size, family = flags.get("--size", "small"), flags.get("--family", "")
    (case,) = source.make([Recipe.parse(int(flags["--seed"]), size, family)])
    return replace(case, origin=origin_of(source, case))
