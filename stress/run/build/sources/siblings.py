"""The local headers and modules that a source names, found without running anything.

They are what a sandbox shows and a cluster is sent, and the store's fingerprints cover them in this
order. What was really read is learnt later, from the compiler or the interpreter.
"""

import ast
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from stress.limits import MAX_SOURCE_BYTES
from stress.run.languages import Language
from stress.run.visible import may_use


def decode(path: Path) -> str:
    """Replacement is enough for comments in another encoding. Line ends become "\\n"."""
    return path.read_text("utf-8-sig", errors="replace")


def without_dots(path: Path) -> Path:
    """An absolute path to the same file. After a link, `..` is the parent of the link's target."""
    plain = os.path.abspath(path)
    if ".." in path.parts and os.path.realpath(plain) != (real := os.path.realpath(path)):
        return Path(real)
    return Path(plain)


def find_siblings(source: Path, language: Language, confined: bool) -> list[Path]:
    """It may name a file that a disabled branch includes: that costs only a needless rebuild."""
    found = [source]
    # Python looks for modules beside the target of a linked script.
    root = (
        source.resolve() if language.syntax == "python" and source.is_symlink() else source
    ).parent
    for file in found:
        if file.stat().st_size > MAX_SOURCE_BYTES:
            continue
        for candidate in _candidates(file, root, language):
            path = without_dots(candidate)
            if path in found or not os.path.isfile(path):
                continue
            if not confined or may_use(path, root):
                found.append(path)
    return found[1:]


def _candidates(file: Path, root: Path, language: Language) -> Iterator[Path]:
    if language.syntax == "c":
        folders = [file.parent, root, *_include_folders(language)]
        yield from (folder / name for name in _includes(decode(file)) for folder in folders)
    elif language.syntax == "python":
        yield from _imported_paths(decode(file), file.parent, root)
    elif language.siblings:
        for name in re.findall(language.siblings, decode(file)):
            for ending in ("", file.suffix, f"/mod{file.suffix}", f"/index{file.suffix}"):
                yield from (file.parent / (name + ending), file.with_suffix("") / (name + ending))


def _includes(text: str) -> list[str]:
    names = re.findall(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', text)
    if re.search(r"(?m)^[ \t]*#[ \t]*include[ \t]+\w", text):
        names += re.findall(r'(?m)^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+["<]([^">\n]+)', text)
    return names


def _imported_paths(text: str, folder: Path, root: Path) -> Iterator[Path]:
    """Where each import would be found if it were local. `root` holds the main script."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Its own interpreter reports that.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            base, names = root, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = folder.joinpath(*[".."] * (node.level - 1)) if node.level else root
            names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            path = base
            for part in filter(None, name.split(".")):
                path /= part
                yield from (path.with_suffix(".py"), path / "__init__.py")


def _include_folders(language: Language) -> list[Path]:
    flagged = re.findall(r"(?:^|\0)-(?:I|isystem|iquote)\0?([^\0]+)", "\0".join(language.flags))
    return [Path(folder) for folder in (*language.include, *flagged)]
