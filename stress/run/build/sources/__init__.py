"""Read a program as it was saved, and say what goes into its build."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES, MEGABYTE
from stress.run.build.sources import cargo
from stress.run.build.sources.companions import GRADERS, companions_of
from stress.run.build.sources.java import changes_the_whole_jvm, read_java
from stress.run.build.sources.siblings import decode, find_siblings, without_dots
from stress.run.languages import Language
from stress.run.visible import may_use

#: Distinctive, so that it can be replaced by the user's name for the file in any message.
COPY_STEM = "stress_source"
MOST_FOLDER_BYTES = 16 * MAX_SOURCE_BYTES


@dataclass(frozen=True)
class Sources:
    #: The user's files, the main one first.
    files: tuple[Path, ...]
    digest: str
    #: What goes into the build's folder, by name; the main one; those handed to the compiler.
    copies: dict[str, bytes]
    main: str
    compiled: tuple[str, ...]
    #: The main file as it would be pasted into a judge's form.
    text: str = ""
    rejections: tuple[str, ...] = ()
    main_class: str = ""
    must_run_cold: bool = False
    project: cargo.Project | None = None


def read_sources(source: Path, language: Language, confined: bool) -> Sources:
    """A `confined` program gets no sibling that could be an answer or a private file."""
    path = without_dots(source)
    try:
        if language.name == "cargo":
            return _read_project(path, language, confined)
        if path.is_dir():
            return _read_folder(path, language, confined)
        if not path.is_file():
            raise StressError(f"{source} is not a regular file")
        if language.name == "executable":
            return Sources((path,), _digest([path]), {}, COPY_STEM, ())
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise StressError(
                f"{source} is over the {MAX_SOURCE_BYTES // MEGABYTE} MB source limit"
            )
        return _read_file(path, language, confined)
    except OSError as error:
        raise StressError(f"Cannot read {error.filename or source}: {error.strerror}") from None


def with_companions(sources: Sources, language: Language, confined: bool) -> Sources | None:
    """Only for a source that does not build alone, as a neighbour may hide a library's name."""
    others = companions_of(sources.files, language) if len(sources.copies) == 1 else []
    others = [file for file in others if not confined or may_use(file, sources.files[0].parent)]
    if not others:
        return None
    headers = (each for file in others for each in find_siblings(file, language, confined))
    files = tuple(dict.fromkeys((*sources.files, *others, *headers)))
    # C is compiled where it lies, so that it finds its own headers.
    names = [
        str(file) if language.syntax == "c" else f"stress_more/{number}/{file.name}"
        for number, file in enumerate(others)
    ]
    pairs = zip(names, others, strict=True) if language.is_jvm else ()
    needed = ", ".join(file.name for file in others if file.stem.lower() not in GRADERS)
    rejection = [f"it needs {needed}, and a judge takes one file"] if needed else []
    return replace(
        sources,
        files=files,
        digest=_digest(files),
        copies={name: decode(file).encode() for name, file in pairs} | sources.copies,
        compiled=(*sources.compiled, *names),
        rejections=(*sources.rejections, *rejection),
    )


def _read_file(path: Path, language: Language, confined: bool) -> Sources:
    siblings = find_siblings(path, language, confined)
    suffix = path.suffix if path.suffix in language.extensions else path.suffix.lower()
    main = COPY_STEM + suffix
    text, content = decode(path), path.read_bytes()
    if java := language.syntax == "java" and read_java(text):
        main, content = java.file_name, java.text.encode()
    copies = {main: content}
    # C and Python are told where the user's folder is. The others look beside the copy.
    if language.siblings:
        inside = [file for file in siblings if file.is_relative_to(path.parent)]
        copies |= {str(file.relative_to(path.parent)): file.read_bytes() for file in inside}
    files = (path, *siblings)
    if not java:
        cold = language.is_jvm and changes_the_whole_jvm(text)
        return Sources(files, _digest(files), copies, main, (main,), text, must_run_cold=cold)
    facts = java.text, java.rejections, java.main_class, java.must_run_cold
    return Sources(files, _digest(files), copies, main, (main,), *facts)


def _read_project(path: Path, language: Language, confined: bool) -> Sources:
    project = cargo.read_project(path, language, confined)
    main = str(project.files[0].relative_to(project.top))
    digest = _digest(project.files)
    return Sources(project.files, digest, project.copies, main, project.target, project=project)


def _read_folder(folder: Path, language: Language, confined: bool) -> Sources:
    """A program of several files, as in a problem package. It is built as it stands."""
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
        if not confined or file.resolve().is_relative_to(folder.resolve()) or may_use(file, folder)
    ]
    if sum(file.stat().st_size for file in files) > MOST_FOLDER_BYTES:
        raise StressError(f"{folder} is over the {MOST_FOLDER_BYTES // MEGABYTE} MB source limit")
    code = [file for file in files if file.suffix in language.extensions] or [folder / "run"]
    main = min(code, key=lambda file: _unlikeliness_as_main(file, language))
    files.sort(key=lambda file: file != main)
    compiled = code if language.syntax == "c" or language.is_jvm else [main]
    return Sources(
        tuple(files),
        _digest(files),
        {str(file.relative_to(folder)): file.read_bytes() for file in files},
        str(main.relative_to(folder)),
        tuple(f"./{file.relative_to(folder)}" for file in compiled),
        main_class=read_java(decode(main)).main_class if language.syntax == "java" else "",
        must_run_cold=language.is_jvm,
    )


def _unlikeliness_as_main(file: Path, language: Language) -> tuple[bool, bool, int]:
    lacks_main = language.syntax == "java" and not read_java(decode(file)).has_main
    return lacks_main, file.stem.lower().strip("_") != "main", len(file.parts)


def _digest(files: list[Path] | tuple[Path, ...]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
