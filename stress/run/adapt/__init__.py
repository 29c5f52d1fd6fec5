"""Find out, by running a program as it was saved, whether it needs more than a judge gives it.

A program that reads standard input and prints is never changed. One that does not may be served
its files, and a Python program may be moved to an interpreter that has its modules.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from stress.limits import Limits
from stress.run.adapt.files import with_files_served
from stress.run.adapt.generators import with_inputs_found, with_table_served
from stress.run.adapt.probe import Example, probe
from stress.run.adapt.pythons import MissingModule, build_anywhere, lacks_module, with_its_modules
from stress.run.languages import Toolchain
from stress.run.program import Program
from stress.run.sandbox import check_run
from stress.run.variation import uses_identity_hashes

__all__ = ["Example", "MissingModule", "adapt", "build_anywhere", "lacks_module", "with_modules"]


def adapt(
    program: Program,
    examples: Iterable[Example],
    limits: Limits,
    toolchain: Toolchain,
    *,
    judges_files: Sequence[str] = (),
    is_generator: bool = False,
) -> Program:
    """Return the program with the files and the interpreter that it needs. Raises MissingModule.

    `judges_files` are patterns for the names of the files that the judge itself uses.
    """
    rest = iter(examples)
    if (first := next(rest, None)) is None:
        return program
    seen = probe(program, first, limits)
    # Reading its input may take a program as far as another import.
    for _ in range(2):
        program, seen = with_its_modules(program, seen, first, limits, toolchain)
        if is_generator:
            program, seen = with_table_served(program, seen, first, limits)
            program = with_inputs_found(program, seen, rest, limits)
            break
        program, seen = with_files_served(program, seen, first, rest, limits, judges_files)
        if not lacks_module(seen.stderr):
            break
    if seen.refused:
        check_run(program, True, seen.refused)
    reads = dict.fromkeys(chain(program.adaptation.reads, seen.files_read))
    program = replace(program, adaptation=replace(program.adaptation, reads=tuple(reads)))
    if not program.trusted and uses_identity_hashes(program):
        return replace(program, adaptation=replace(program.adaptation, varies=True))
    return program


def with_modules(
    program: Program, example: Example, limits: Limits, toolchain: Toolchain
) -> Program:
    """Choose only an interpreter, as for a checker, which opens its own files."""
    return with_its_modules(program, probe(program, example, limits), example, limits, toolchain)[0]
