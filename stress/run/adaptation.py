"""What a program needs beyond a judge's way of running it. Most need nothing."""

from dataclasses import dataclass
from pathlib import Path

from stress.run.hosts import draws, files, stacks, trace
from stress.run.languages import Language


@dataclass(frozen=True)
class Adaptation:
    #: Files' names, as hosts/files.py describes them.
    input: str | None = None
    output: str | None = None
    hidden: tuple[str, ...] = ()
    diverts: bool = False
    #: For a generator that writes files: which hold inputs, as written.py names them. With none,
    #: what it prints is the input.
    input_files: tuple[str, ...] | None = None
    #: For a generator: the user's file that it gets as its `input`.
    table: Path | None = None
    #: For a generator: a link to its build, by which it is started.
    link: Path | None = None
    skips_pause: bool = False
    #: Gives each run of a trusted program another hash seed, and of a JVM other hash codes.
    varies: bool = False
    #: For a generator, as hosts/draws describes it.
    draws: str | None = None
    #: For Python, as hosts/trace describes it.
    is_traced: bool = False
    #: As hosts/stacks describes it.
    stack_interval: int | None = None
    #: Set only for a probe.
    is_watched: bool = False
    #: Another Python than ours or another standard, which has the program's modules or syntax.
    language: Language | None = None
    #: The user's modules and data that it was seen to read.
    reads: tuple[Path, ...] = ()

    @property
    def variables(self) -> dict[str, str]:
        traced = {trace.TRACE: "1"} if self.is_traced else {}
        if self.stack_interval is not None:
            traced[stacks.INTERVAL] = str(self.stack_interval)
        return self.file_variables | ({draws.DRAWS: self.draws} if self.draws else {}) | traced

    @property
    def file_variables(self) -> dict[str, str]:
        """Empty where the program's files are left alone."""
        values = {
            files.INPUT: self.input,
            files.OUTPUT: self.output,
            files.HIDDEN: "\n".join(("", *self.hidden, "")) if self.hidden else None,
            files.DIVERT: "1" if self.diverts or self.is_watched else None,
            files.SKIP_PAUSE: "1" if self.skips_pause else None,
            files.VARY: "1" if self.varies else None,
            files.WATCH: "1" if self.is_watched else None,
        }
        return {name: value for name, value in values.items() if value is not None}


AS_SAVED = Adaptation()
