"""A built program."""

from dataclasses import dataclass, replace
from pathlib import Path

from stress.limits import Limits
from stress.run.adaptation import AS_SAVED, Adaptation
from stress.run.languages import Language


@dataclass(frozen=True)
class Program:
    #: As the user named it.
    source: Path
    language: Language
    #: Of the language, the source and the local files that it names, wherever they are.
    digest: str
    #: The source first, then the local headers or sibling modules that it uses. Absolute.
    files: tuple[Path, ...]
    #: What a judge would reject in the source as saved, each naming its line.
    rejections: tuple[str, ...]
    sanitized: bool
    trusted: bool
    #: The cache entry, and the copy of the source in it.
    folder: Path
    copy: Path
    #: The absolute path of the language's command, and of the first word of its `run`.
    compiler: str
    launcher: str
    #: Java's main class.
    main_class: str = ""
    #: The kind of warm server that can run it, if any.
    warm: str = ""
    adaptation: Adaptation = AS_SAVED
    #: The folder of the files that a checker or an interactor is called with.
    shared: Path | None = None

    def allowed(self, limits: Limits) -> Limits:
        """The limits with this language's allowance added to those that are not yet final."""
        language, seconds, megabytes = self.language, limits.seconds, limits.megabytes
        if not limits.time_is_final:
            seconds = seconds * language.time_factor + language.time_extra
        if not limits.memory_is_final:
            megabytes = round(megabytes * language.memory_factor + language.memory_extra)
        return replace(
            limits, seconds=seconds, megabytes=megabytes, time_is_final=True, memory_is_final=True
        )


def table_of(generator: Program) -> bytes:
    """Return what a generator gets on its standard input."""
    return generator.adaptation.table.read_bytes() if generator.adaptation.table else b""
