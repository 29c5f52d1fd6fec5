"""What a confined program may read: the system, the toolchains, and the files beside it."""

import functools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from stress.cache import cache_dir

#: Not all of /usr, as /usr/src often holds projects.
_SYSTEM = "/bin /sbin /lib /lib32 /lib64 /etc /proc /sys /nix/store /gnu/store /snap /usr/local/bin"
#: What a tool in PREFIX/bin may need from PREFIX.
_PREFIX_PART = re.compile(
    r"s?bin|lib(32|64|exec|_pypy|-python)?|include|share|etc|conf|.*-linux-.*|.*-mingw32"
    r"|pyvenv\.cfg|release|build\.txt"
)
#: A prefix with one of these holds only tools: conda's, Homebrew's, Go's, or a version manager's.
_WHOLE_PREFIX = ("conda-meta", "Cellar", "pkg/tool", "shims")
CODE = re.compile(r"\.(h|hh|hpp|hxx|inc|inl|ipp|tcc|c|cc|cpp|cxx|py|rs|[cm]?js|java|kt|cs|go)$")
_HEADER_TEXT = re.compile(rb"^\s*#\s*(include|pragma|define|ifn?def)\b", re.MULTILINE)
#: Names of answers, of archives that may hold them, and of the store's cases.
_ANSWER = re.compile(
    r"(?i)(^|[^a-z])(ans(wers?)?|out(puts?)?|expected)([^a-z]|$)|\.(a|ok|sol|zip)$"
    r"|^[0-9a-f]{8,}\.(in|json)$|^unjudged-|^stress-[\w-]{8,}$"
)
#: Each file costs a rule at every start. No subfolder is opened after the second number.
MOST_BESIDE, MOST_FOR_SUBFOLDERS = 5000, 300


def toolchains(tools: Iterable[str]) -> list[str]:
    """Those on PATH too, as a compiler or a script starts other tools by name."""
    folders = [*os.get_exec_path(), *(os.path.dirname(sys.executable), f"{sys.base_prefix}/bin")]
    found = [*_system(), *(part for folder in folders for part in _installation(folder))]
    for tool in filter(None, (sys.executable, *tools)):
        real = os.path.realpath(tool)
        found += (real, *_installation(os.path.dirname(tool)))
        found += _installation(os.path.dirname(real))
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    return [*found, *(os.path.realpath(each) for each in libraries if os.path.isabs(each))]


@functools.cache
def editable_packages(python: str) -> tuple[list[str], list[str]]:
    """What `pip install -e` has added to a Python, and the folders in which that is looked for."""
    lists = Path(python).parent.parent.glob("lib/*/site-packages/*.pth")
    lines = (line for file in lists for line in os.fsdecode(file.read_bytes()).splitlines())
    roots = [Path(line).resolve() for line in lines if os.path.isabs(line)]
    found = [file.parent for root in roots for file in root.glob("*/__init__.py")]
    found += [file for root in roots for file in root.glob("*.py")]
    return list(map(str, found)), list(map(str, roots))


def files_beside(folder: Path, with_answers: bool = False) -> list[str]:
    """The nearest first. A link is left out, as it may lead anywhere."""
    found: list[str] = []
    folders = [] if holds_home(folder) else [os.path.realpath(folder)]
    private = (os.path.realpath(Path.home()), os.path.realpath(cache_dir()))
    for each in folders:
        with suppress(OSError), os.scandir(each) as entries:
            for entry in entries:
                is_hidden = entry.name.startswith(".") if with_answers else _is_hidden(entry.name)
                if is_hidden or entry.path in private:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif entry.is_file(follow_symlinks=False):
                    found.append(entry.path)
        if len(found) + len(folders) > MOST_FOR_SUBFOLDERS:
            break
    return found[:MOST_BESIDE]


def may_use(path: Path, folder: Path) -> bool:
    """Whether a source in `folder` gets a file that it names: any code, or a file beside it."""
    real, folder = path.resolve(), folder.resolve()
    if CODE.search(real.name):
        return True
    if real.is_relative_to(folder) and not holds_home(folder):
        return not any(map(_is_hidden, real.relative_to(folder).parts))
    # A library's headers, such as <atcoder/all>, often have no suffix.
    return "." not in real.name and real.is_file() and bool(_HEADER_TEXT.search(real.read_bytes()))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or bool(_ANSWER.search(name) and not CODE.search(name))


def holds_home(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder.resolve())


@functools.cache
def _system() -> tuple[str, ...]:
    ours = Path(__file__).parents[1]
    # In a checkout, the built-in problems lie beside our package.
    built_in = (str(ours.with_name(name)) for name in ("generators", "reference"))
    paths = (*_SYSTEM.split(), str(ours), *built_in, *_installation("/usr/bin"))
    return tuple(os.path.realpath(path) for path in paths if os.path.exists(path))


@functools.cache
def _installation(folder: str) -> tuple[str, ...]:
    """What the tools in a folder need. ~/bin and ~/.local/bin are among a user's own files."""
    prefix = Path(folder).parent
    is_private = holds_home(prefix) or prefix == Path.home() / ".local"
    if is_private or not os.path.isabs(folder) or Path(folder).name not in ("bin", "shims"):
        return ()
    # Homebrew's tools use each other's libraries.
    prefix = next((each.parent for each in prefix.parents if each.name == "Cellar"), prefix)
    return tuple(_parts_of(prefix.resolve()))


def _parts_of(prefix: Path) -> Iterator[str]:
    with suppress(OSError):
        if any((prefix / mark).exists() for mark in _WHOLE_PREFIX):
            yield str(prefix)
        else:
            names = filter(_PREFIX_PART.fullmatch, os.listdir(prefix))
            yield from (str(prefix / name) for name in names if not (prefix / name).is_symlink())
