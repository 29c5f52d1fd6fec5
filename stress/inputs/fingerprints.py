"""What tells one version of a program from another in the store, wherever its folder lies."""

import hashlib
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from stress.limits import MAX_SOURCE_BYTES
from stress.run import Generator, Program


@dataclass(frozen=True)
class GeneratorVersion:
    """What the store keeps, to know a generator again."""

    #: Of its source, and of every file that it uses.
    digest: str
    files: str
    arguments: list[str]


@lru_cache(1)
def version_of(generator: Generator | None) -> GeneratorVersion | None:
    if generator is None:
        return None
    program, arguments = generator.program, list(generator.arguments)
    return GeneratorVersion(program.digest[:16], _fingerprint_of_all(program), arguments)


def _fingerprint_of_all(program: Program) -> str:
    """Of every file that it was seen to use. Git on Windows may have changed their line ends."""
    files = {*program.files, *program.adaptation.reads, *_named_neighbours(program)}
    digests = sorted(
        hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest()
        for path in files
        if path.is_file()
    )
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def _named_neighbours(program: Program) -> list[Path]:
    """Nothing reports what a shell script reads."""
    script = program.files[0]
    if program.language.name != "executable" or script.stat().st_size > MAX_SOURCE_BYTES:
        return []
    text = script.read_bytes()
    beside = script.parent.glob("*.*") if text.startswith(b"#!") else ()
    return [path for path in beside if os.fsencode(path.name) in text]
