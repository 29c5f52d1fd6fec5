"""Which of a program's files stand for its input and its output, judged by what it does."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from stress.limits import Limits
from stress.run.adapt.probe import Example, Observation, Use, probe
from stress.run.adapt.pythons import MissingModule
from stress.run.build import rebuilt
from stress.run.build.compiling import CompileError
from stress.run.hosts.files import short_name
from stress.run.program import Program

MOST_NAMES = 6
#: An answer may be empty, so one silent run does not show that a file holds the answer. It takes
#: fewer where the input comes from a file too.
SILENT_RUNS, SILENT_RUNS_WITH_INPUT_FILE = 8, 3

_READS, _WRITES = ("read", "either"), ("write", "either")
_INPUT_NAME = re.compile(r"(?i)(^|[^a-z])(in|inp|input|stdin|test|sample|case)s?([^a-z]|$)")
_OUTPUT_NAME = "(?i)out|ans|res"
#: Only a Python program's commands are told where its files were diverted to.
_STARTS_PROGRAMS = re.compile(
    rb'system\s*\((?!\s*"(?i:pause|cls))|popen\s*\(|ProcessBuilder|\.exec\(|child_process'
)
_JUDGE = "a judge that uses standard input"


def with_files_served(
    program: Program,
    seen: Observation,
    first: Example,
    others: Iterator[Example],
    limits: Limits,
    judges_files: Sequence[str],
) -> tuple[Program, Observation]:
    """Return the adapted program and its run on `first`. `seen` is its run before adapting."""
    before = program.adaptation
    program, seen = _without_neighbours(program, seen, first, limits)
    if first.text and not seen.read_its_input:
        program, seen = _with_input(program, seen, first, limits)
        program, seen = _without_neighbours(program, seen, first, limits)
    if not (seen.uses or seen.read_its_input):
        _refuse_unserved_files(program, judges_files)
    if names := _possible_outputs(program, seen):
        most = SILENT_RUNS if program.adaptation.input is None else SILENT_RUNS_WITH_INPUT_FILE
        program = _with_output(program, seen, names, first, islice(others, most - 1), limits)
    if seen.names("pause"):
        program = replace(program, adaptation=replace(program.adaptation, skips_pause=True))
    if _changes_the_users_files(program, seen):
        program = replace(program, adaptation=replace(program.adaptation, diverts=True))
    if replace(program.adaptation, hidden=before.hidden, diverts=before.diverts) == before:
        return program, seen
    uses = _with_lines(program, seen, first, limits)
    foreign = [
        use
        for use in uses
        if not any(re.fullmatch(name, use.name.removeprefix("./")) for name in judges_files)
    ]
    rejections = _rejections(program, foreign)
    return replace(program, rejections=tuple(dict.fromkeys(rejections))), seen


def _refuse_unserved_files(program: Program, judges_files: Sequence[str]) -> None:
    for pattern in judges_files:
        if name := re.search(os.fsencode(pattern), _text_of(program)):
            raise MissingModule(
                f"{program.source} cannot run here: it uses the judge's file "
                f"{os.fsdecode(name[0][:80])}, and {program.language.name} programs cannot be "
                "given that file. Let it read standard input while you test it."
            )


def _without_neighbours(
    program: Program, seen: Observation, example: Example, limits: Limits
) -> tuple[Program, Observation]:
    """A judge has none of the user's files and modules, so hide each that it can do without."""
    looked_at = seen.names(*_READS, "look")
    names = [name for name in looked_at if os.path.isabs(name) and os.path.exists(name)]
    if not program.source.is_dir():
        names += [name for name in seen.names("module") if name != "__main__"]
    for name in [name for name in names if name not in program.adaptation.hidden][:MOST_NAMES]:
        adaptation = replace(program.adaptation, hidden=(*program.adaptation.hidden, name))
        run = probe(hidden := replace(program, adaptation=adaptation), example, limits)
        if _is_no_worse(run, seen, example, program.trusted):
            program, seen = hidden, run
    return program, seen


def _is_no_worse(run: Observation, before: Observation, example: Example, trusted: bool) -> bool:
    if run.read_its_input != before.read_its_input:
        return run.read_its_input
    if not run.ended_well or not run.read_its_input:
        return False
    if before.refused:  # So far it has never had the file, and may be wrong for that reason.
        return example.accepts(run.stdout)
    if trusted:  # It may need a table on other inputs, so it must be seen to lose its debugging.
        return set() < set(run.stdout.splitlines()) < set(before.stdout.splitlines())
    return (
        run.stdout == before.stdout
        or example.accepts(run.stdout)
        or not example.accepts(before.stdout)
    )


def _changes_the_users_files(program: Program, seen: Observation) -> bool:
    names, text = seen.names(*_WRITES, "change"), _text_of(program)
    others = [name for name in names if short_name(name) != program.adaptation.output]
    is_outside = any(os.path.isabs(name) or ".." in name or b"chdir" in text for name in others)
    return is_outside and not _hands_files_on(program)


def _hands_files_on(program: Program) -> bool:
    is_python = program.language.syntax == "python"
    return not is_python and bool(_STARTS_PROGRAMS.search(_text_of(program)))


def _text_of(program: Program) -> bytes:
    """Return its source, or the file itself if it is an executable."""
    return (program.copy if program.copy.exists() else program.files[0]).read_bytes()


def _with_input(
    program: Program, seen: Observation, example: Example, limits: Limits
) -> tuple[Program, Observation]:
    names = seen.names(*_READS, "look")[:MOST_NAMES]
    for name in map(short_name, names):
        served = replace(program, adaptation=replace(program.adaptation, input=name))
        run = probe(served, example, limits)
        # A file that the sandbox refused may be a table, which it reads before its input.
        is_likely = not seen.refused or _INPUT_NAME.search(name) or example.accepts(run.stdout)
        if is_likely and run.read_its_input and name in map(short_name, run.names(*_READS)):
            return served, run
    return program, seen


def _possible_outputs(program: Program, seen: Observation) -> list[str]:
    """Name the files that may hold its answer. One that it reads back is only a scratch file."""
    read = {*seen.names("read")}
    written = (name for name in seen.names(*_WRITES) if name not in read)
    either = {short_name(name) for name in seen.names("either")} & {program.adaptation.input}
    names = dict.fromkeys(name for name in map(short_name, written) if name not in either)
    if _hands_files_on(program):
        names = dict.fromkeys(name for name in names if re.search(_OUTPUT_NAME, name))
    return [] if program.adaptation.output in names else list(names)[:MOST_NAMES]


def _with_output(
    program: Program,
    seen: Observation,
    names: list[str],
    first: Example,
    others: Iterator[Example],
    limits: Limits,
) -> Program:
    """Choose between what it prints and what it writes. It may print only for debugging."""
    has_input_file = program.adaptation.input is not None
    printed = {first: seen.stdout}
    while not any(
        text.strip() and (not has_input_file or example.accepts(text))
        for example, text in printed.items()
    ):
        if (example := next(others, None)) is None:
            return _with_best_output(program, names, printed, limits)
        printed[example] = probe(program, example, limits).stdout
    for name in (name for name in names if has_input_file and re.search(_OUTPUT_NAME, name)):
        served = replace(program, adaptation=replace(program.adaptation, output=name))
        if (written := probe(served, first, limits).stdout).strip() and first.accepts(written):
            return served
    return program


def _with_best_output(
    program: Program, names: list[str], printed: dict[Example, bytes], limits: Limits
) -> Program:
    names = sorted(names, key=lambda name: not re.search(_OUTPUT_NAME, name))
    served = {
        name: replace(program, adaptation=replace(program.adaptation, output=name))
        for name in names
    }
    # A file with something in it where the right answer is empty is a log.
    for example in [example for example, text in printed.items() if example.accepts(text)][:1]:
        names = [name for name in names if not probe(served[name], example, limits).stdout.strip()]
    has_content = set()
    unanswered = [example for example, text in printed.items() if not example.accepts(text)]
    for example in unanswered[:SILENT_RUNS_WITH_INPUT_FILE]:
        for name in names:
            written = probe(served[name], example, limits).stdout
            if written.strip() and example.accepts(written):
                return served[name]
            has_content |= {name} if written.strip() else set()
    # It is wrong, or it is the reference, or every answer was empty: only the names can tell.
    is_silent = not any(text.strip() for text in printed.values())
    for name in names:
        if re.search(_OUTPUT_NAME, name) and (is_silent or name in has_content):
            return served[name]
    return next((served[name] for name in names if is_silent and name in has_content), program)


def _with_lines(
    program: Program, seen: Observation, example: Example, limits: Limits
) -> tuple[Use, ...]:
    """Return its uses of files, with source lines where a sanitized build can give them."""
    if program.language.sanitizable and not program.trusted:
        with suppress(CompileError):
            sanitized = rebuilt(program, sanitize=True)
            return probe(sanitized, example, Limits(10, 2048)).uses + seen.uses
    return seen.uses


def _rejections(program: Program, uses: Sequence[Use]) -> Iterator[str]:
    served = program.adaptation
    yield from program.rejections
    for kinds, name, reason in (
        (_READS, served.input, "reads its input from a local file ({}), which {} does not have"),
        (_WRITES, served.output, "writes its output to a local file ({}), which {} does not read"),
        (("pause",), "", 'calls system("pause"), which works only on Windows'),
    ):
        for use in [use for use in uses if use.kind in kinds and short_name(use.name) == name][:1]:
            line = use.line or _line_that_names(program, os.path.basename(use.name) or "pause")
            yield (f"line {line}: " if line else "") + reason.format(use.name, _JUDGE)


def _line_that_names(program: Program, name: str) -> int | None:
    text = _text_of(program)
    at = text.find(os.fsencode(name))
    return None if at < 0 else text.count(b"\n", 0, at) + 1
