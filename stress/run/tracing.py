"""Runs that show what a program does inside. They guide a search, and never give a verdict."""

import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stress.errors import StressError
from stress.run.build import rebuilt, support
from stress.run.build.compiling import read_executable
from stress.run.build.entries import cached, key_of
from stress.run.hosts.trace import NUMBERS_PER_SITE
from stress.run.hosts.trace.tracer import Sites
from stress.run.platform.system import EXECUTABLE, IS_LINUX
from stress.run.program import Program
from stress.run.runner import Runner
from stress.run.server import Request
from stress.run.trusted.blame import generous_limits

if TYPE_CHECKING:
    from numpy import bool_, int64
    from numpy.typing import NDArray

#: About a tenth of a second each, and as many again for every `BYTES_PER_ALLOWANCE` of input.
NATIVE_STEPS, PYTHON_STEPS = 20_000_000, 100_000
BYTES_PER_ALLOWANCE = 30_000
#: For work that takes no steps, such as a library's.
SECONDS = 2.0
#: A program that is cut short this often is left alone for the rest of the inputs.
MOST_CUT_SHORT = 2
MOST_SITES = 1 << 13
_FLAGS = ("-O0", "-gdwarf-4", "-g1", "-no-pie", "-w", "-fsanitize-coverage=trace-pc,trace-cmp")
_LISTING = re.compile(
    r"^(?:[0-9a-f]+ <.*>:|(?P<file>\S.*):(?P<line>\d+)(?: \(discriminator \d+\))?"
    r"| +(?P<address>[0-9a-f]+):\t(?:.*<__sanitizer_cov_trace_(?P<call>\w+)>|.*))$",
    re.MULTILINE,
)


class Site(NamedTuple):
    #: The lines of the source that run whenever it is reached.
    lines: tuple[int, ...]
    is_comparison: bool


class Tables(NamedTuple):
    """A row for each run, and a column for each site."""

    counts: "NDArray[int64]"
    lefts: "NDArray[int64]"
    rights: "NDArray[int64]"
    #: For each run, whether it was not cut short.
    is_whole: "NDArray[bool_]"


@dataclass(frozen=True)
class Traces:
    sites: tuple[Site, ...]
    #: For the leading inputs, the blob that hosts/trace describes.
    blobs: list[bytes]

    def tables(self) -> Tables:
        import numpy

        width = 1 + NUMBERS_PER_SITE * len(self.sites)
        rows = numpy.frombuffer(b"".join(self.blobs), "i8").reshape(-1, width)
        counts, lefts, rights = (rows[:, at::NUMBERS_PER_SITE] for at in (1, 2, 3))
        return Tables(counts, lefts, rights, rows[:, 0] == 0)


class Tracer:
    def __init__(self, program: Program, sites: dict[int, Site], steps: int) -> None:
        self._runner, self._steps = Runner(program, reruns=True), steps
        self._sites = tuple(sites.values())
        self._addresses = list(sites) if program.language.syntax == "c" else []

    def trace(self, inputs: Sequence[bytes]) -> Traces:
        blobs: list[bytes] = []
        size, cut_short, step = 8 * (1 + NUMBERS_PER_SITE * len(self._sites)), 0, MOST_CUT_SHORT
        while cut_short < MOST_CUT_SHORT and (some := inputs[len(blobs) :][:step]):
            requests = [self._request(each) for each in some]
            for run in self._runner.run_many(requests, generous_limits(SECONDS), True):
                if len(run.blob) != size:
                    return Traces(self._sites, blobs)
                blobs.append(run.blob)
                cut_short += any(run.blob[:8])
            step *= 4
        return Traces(self._sites, blobs)

    def close(self) -> None:
        self._runner.close()

    def _request(self, input: bytes) -> Request:
        steps = self._steps + self._steps * len(input) // BYTES_PER_ALLOWANCE
        return Request(input, (), array("q", [steps, *self._addresses]).tobytes())


def tracer_for(program: Program) -> Tracer | None:
    """None for other languages than C, C++ and Python, and wherever it cannot be built."""
    with suppress(StressError, SyntaxError, RecursionError, OSError):
        if program.warm == "python":
            found = Sites(program.copy.read_bytes()).found
            sites = {at: Site((line,), compares) for at, (line, compares) in enumerate(found)}
            adaptation = replace(program.adaptation, is_traced=True)
            return Tracer(replace(program, adaptation=adaptation), sites, PYTHON_STEPS)
        if program.warm == "native" and program.language.syntax == "c" and IS_LINUX:
            traced = _traced_build(program)
            if 0 < len(sites := _native_sites(traced)) <= MOST_SITES:
                return Tracer(traced, sites, NATIVE_STEPS)
    return None


def _traced_build(program: Program) -> Program:
    usual = program.language
    if not (tracer := support.native_object(support.TRACER, usual, program.compiler)):
        raise StressError(f"{support.TRACER.name} does not compile here.")
    # Linked dynamically, so that the listing holds no library.
    command = tuple(word for word in usual.build if word != "{mode}")
    dynamic = replace(program, language=replace(usual, build=command))
    return rebuilt(dynamic, *_FLAGS, "-Xlinker", str(tracer))


def _native_sites(program: Program) -> dict[int, Site]:
    """By the address that each call returns to. A block lasts until the next one's call."""
    lines_at: dict[int, set[int]] = {}
    comparisons: set[int] = set()
    line, call, block = 0, "", set[int]()
    for row in _LISTING.finditer(_listing(program)):
        if row["file"]:
            line = int(row["line"]) if Path(row["file"]).name == program.copy.name else 0
        elif not row["address"]:
            line, call, block = 0, "", set()
        else:
            address = int(row["address"], 16)
            if call == "pc":
                block = lines_at[address] = set()
            elif call[-1:].isdigit() and line:
                lines_at[address] = {line}
                comparisons.add(address)
            # The call that opens the next block belongs to that block.
            if not (call := row["call"] or "") and line:
                block.add(line)
    return {
        address: Site(tuple(sorted(lines)), address in comparisons)
        for address, lines in lines_at.items()
        if lines
    }


def _listing(program: Program) -> str:
    def disassemble(folder: Path) -> None:
        listing = read_executable(("objdump", "-dl", "--no-show-raw-insn"), program)
        (folder / "listing").write_bytes(listing)

    binary = program.folder / EXECUTABLE
    folder = cached(key_of("listing", binary, binary.stat().st_mtime_ns), disassemble)
    return (folder / "listing").read_text("utf-8", "surrogateescape")
