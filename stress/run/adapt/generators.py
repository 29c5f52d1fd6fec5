"""Where a generator puts its inputs: in what it prints, or in some of the files that it writes."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from stress.errors import BrokenProgram
from stress.limits import Limits
from stress.run.adapt.probe import Example, Observation, probe
from stress.run.build.entries import cached, key_of
from stress.run.hosts.files import short_name
from stress.run.platform.system import EXECUTABLE, IS_WINDOWS
from stress.run.program import Program, table_of
from stress.run.visible import holds_home, may_use
from stress.run.written import Role, role_of, series_of

FURTHER_RUNS = 3
#: Words of a message to the user, or letters that an input hardly ever has.
_MESSAGE = re.compile(
    rb"(?i)\b(done|wrote|writ(ten|ing)|generat\w+|saved?|created|finish\w*|success\w*|complete\w*"
    rb"|seed|files?)\b|[\x80-\xff]"
)


@cache
def under_own_name(generator: Program) -> Program:
    """BAPCtools starts a build by a path with its name in it, which some read from `argv[0]`."""
    if generator.language.syntax != "c" or IS_WINDOWS:
        return generator
    name, build = Path("generators", generator.source.stem), generator.folder / EXECUTABLE

    def link(folder: Path) -> None:
        (folder / name).parent.mkdir()
        (folder / name).symlink_to(build)

    path = cached(key_of(build, name), link) / name
    return replace(generator, adaptation=replace(generator.adaptation, link=path))


def with_table_served(
    program: Program, seen: Observation, example: Example, limits: Limits
) -> tuple[Program, Observation]:
    """Serve a file that it opens by a relative name, such as a word list, as its standard input."""
    folder = program.source.parent
    for name in () if seen.ended_well else seen.names("read"):
        path = (folder / name).resolve()
        is_beside = path.is_relative_to(folder.resolve()) and not holds_home(folder)
        if is_beside and not os.path.isabs(name) and path.is_file() and may_use(path, folder):
            reads = *program.adaptation.reads, path
            adaptation = replace(
                program.adaptation, input=short_name(name), table=path, reads=reads
            )
            served = replace(program, adaptation=adaptation)
            run = probe(served, replace(example, text=table_of(served)), limits)
            if run.ended_well:
                return served, run
    return program, seen


def with_inputs_found(
    program: Program, seen: Observation, others: Iterator[Example], limits: Limits
) -> Program:
    """Learn from its first run where it puts its inputs. Raises BrokenProgram if unclear."""
    if not (seen.written or seen.names("write", "either", "change")):
        return program
    further = (replace(each, text=table_of(program)) for each in islice(others, FURTHER_RUNS))
    runs = [seen, *(probe(program, example, limits) for example in further)]
    names = list(dict.fromkeys(name for run in runs for name in run.written))
    if len(runs) > 1 and (state := _state_file(runs)):
        raise BrokenProgram(
            f"the generator {program.source} keeps its state in {state}, and so makes the same "
            "input each time: every run starts without the files of the last. Seed it from its "
            "last argument, or from the clock"
        )
    roles = {series_of(name): role_of(name) for name in names}
    if (series := _input_series(roles, runs)) is None:
        shown = ", ".join(dict.fromkeys(map(os.path.basename, names[:12])))
        also = " and prints too" if any(run.stdout.strip() for run in runs) else ""
        raise BrokenProgram(
            f"the generator {program.source} writes {shown}{also}, and it is unclear which is an "
            "input. End the name of each input file with .in, and of any other with .ans or .log"
        )
    adaptation = replace(program.adaptation, diverts=True, input_files=tuple(series))
    return replace(program, adaptation=adaptation)


def _state_file(runs: list[Observation]) -> str | None:
    """Name a file that it looks for and then writes, if only that could make its runs differ."""
    first = runs[0]
    if any((run.stdout, run.written) != (first.stdout, first.written) for run in runs):
        return None
    sought = {os.path.basename(name) for name in first.names("look", "read")}
    kept = (name for name in first.written if role_of(name) in (Role.STATE, Role.UNKNOWN))
    names = [name for name in map(os.path.basename, kept) if name in sought]
    return names[0] if len(names) == 1 else None


def _input_series(roles: dict[str, Role], runs: list[Observation]) -> list[str] | None:
    """Name the files of its inputs: none if it prints them, and None if that is unclear."""
    inputs, unknown, answers = (
        [name for name in roles if roles[name] is role]
        for role in (Role.INPUT, Role.UNKNOWN, Role.ANSWER)
    )
    if all(map(_only_keeps_a_copy, runs)):
        return []
    if inputs:
        return None if unknown else inputs
    printed = {run.stdout.strip() for run in runs}
    if not any(printed):
        # All that it makes is one series, so even output.txt is the input.
        only = unknown or answers or [name for name in roles if roles[name] is Role.STATE]
        return only if len(only) <= 1 else None
    files_vary = len({frozenset(_possible_inputs(run)) for run in runs}) > 1
    if len(printed) == 1 and files_vary:
        return only if len(only := unknown or answers) == 1 else None
    if all(map(_MESSAGE.search, printed)):
        return unknown if len(unknown) == 1 else None if unknown or answers else []
    return None if unknown else []


def _possible_inputs(run: Observation) -> list[bytes]:
    roles = Role.UNKNOWN, Role.ANSWER
    return [text for name, text in run.written.items() if role_of(name) in roles]


def _only_keeps_a_copy(run: Observation) -> bool:
    """Whether each file that could be an input holds just what it printed."""
    roles = Role.INPUT, Role.UNKNOWN
    copies = [text.split() for name, text in run.written.items() if role_of(name) in roles]
    return bool(copies) and all(words == run.stdout.split() for words in copies)
