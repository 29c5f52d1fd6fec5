"""The other sources that a program is built with: a grader, or the rest of its source root."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES
from stress.run.build.sources.siblings import decode, find_siblings
from stress.run.languages import Language

GRADERS = ("grader", "sample_grader", "sample-grader", "stub")
_C_MAIN = re.compile(r"(?m)^[^/\n]*\bmain\s*\(")
_DECLARED = re.compile(r"\b(?:class|interface|enum|record|object)\s+(\w+)")
_KOTLIN_TOP_LEVEL = re.compile(
    r"(?m)^(?!private)(?:[a-z@]\w* +)*(?:class|interface|object|typealias|fun|val|var) +"
    r"(?:<.*?> *)?(?:[\w<>?, *]+\.)?(\w+)"
)


def companions_of(files: Sequence[Path], language: Language) -> list[Path]:
    """`files` are the source and the headers that it includes."""
    if language.syntax == "c":
        return _linked_with(files, language)
    return _in_source_root(files[0]) if language.is_jvm else []


def _linked_with(files: Sequence[Path], language: Language) -> list[Path]:
    suffixes = (*language.extensions, ".c")
    found, headers, implemented = [files[0]], list(files[1:]), set[Path]()
    if not any(map(_has_main, files)) and (grader := _grader_of(files, language)):
        # The solution implements what the grader calls. Any other file that does is a rival.
        called = find_siblings(grader, language, confined=True)
        implemented = {each for each in called if each in files} or set(called)
        found.append(grader)
        headers += called
    for header in headers:
        for own in () if header in implemented else map(header.with_suffix, suffixes):
            if own not in (*found, *headers) and _is_source(own) and not _has_main(own):
                found.append(own)
                headers += set(find_siblings(own, language, confined=True)) - set(headers)
                break
    return found[1:]


def _grader_of(files: Sequence[Path], language: Language) -> Path | None:
    beside = (files[0].with_name(stem + end) for stem in GRADERS for end in language.extensions)
    graders = [each for each in beside if _is_source(each) and _has_main(each)]
    for other in (each for each in graders if not each.samefile(graders[0])):
        raise StressError(f"{graders[0]} and {other} could each be the grader: keep one")
    return graders[0] if graders else None


def _in_source_root(source: Path) -> list[Path]:
    """Return the files that declare a name which the source, or one of those, mentions."""
    package = re.search(r"(?m)^\s*package\s+([\w.]+)", decode(source))
    parts = tuple(package[1].split(".")) if package else ()
    is_in_place = parts and source.parent.parts[-len(parts) :] == parts
    roots = [source.parents[len(parts)] if is_in_place else source.parent]
    roots += (each for each in source.parents[:4] if each.name in ("src", "java", "kotlin"))
    found = [source]
    for file in found:
        text = decode(file)
        names = set(re.findall(r"\w+", text)) - {*_DECLARED.findall(text), "Main", "main"}
        packages = {*re.findall(r"\b((?:[a-z]\w*\.)+)[A-Z*]", text)}
        packages |= {*re.findall(r"(?m)^import +((?:\w+\.)+)", text)}
        folders = (root.joinpath(*name.split(".")) for name in sorted(packages) for root in roots)
        for folder in dict.fromkeys((file.parent, *folders)):
            found += [
                each for each in _declaring(names, folder, source.suffix) if each not in found
            ]
    return found[1:]


def _declaring(names: set[str], folder: Path, suffix: str) -> Iterator[Path]:
    for path in sorted(folder.glob(f"*{suffix}")):
        if suffix != ".kt":
            is_wanted = path.stem in names and path.stem[0].isupper() and _is_source(path)
        else:
            declared = _KOTLIN_TOP_LEVEL.findall(decode(path)) if _is_source(path) else []
            is_wanted = "main" not in declared and not names.isdisjoint(declared)
        if is_wanted:
            yield path


def _is_source(path: Path) -> bool:
    return path.is_file() and path.stat().st_size <= MAX_SOURCE_BYTES


def _has_main(path: Path) -> bool:
    return bool(_C_MAIN.search(decode(path)))
