"""Whether programs are confined here, what each may reach, and what it was refused.

visible.py says what a program may read. The guard applies that before the server starts, so a
case pays nothing for it. A refusal is never a verdict. In the runs that give a verdict, the
guard on Linux sees each file that is opened, and so can name the one that was refused.
"""

import errno
import functools
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from stress.errors import StressError
from stress.limits import Limits
from stress.run import visible
from stress.run.build.entries import cached, key_of
from stress.run.hosts import landlock
from stress.run.languages import Language
from stress.run.launch import Access, Launch
from stress.run.outcome import KATTIS_ACCEPTS, Outcome
from stress.run.platform import system
from stress.run.program import Program
from stress.run.server import Request, Server
from stress.shell import join_command

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
#: Python keeps the locks between processes in /dev/shm, and cannot be told another place.
_USES_LOCKS = rb"multiprocessing|ProcessPool"
#: What runtimes try by themselves, and do as well without.
_HARMLESS = re.compile(
    r"(read|write) (/proc/|/dev/tty|/memfd:|[^/])|connect to /(var/)?(run|dev)/"
    r"|.*/(__pycache__|package\.json$|hsperfdata_)"
)
DENIED = re.compile(
    rf"^.*({os.strerror(errno.EACCES)}|{os.strerror(errno.EPERM)}|AccessDenied).*", re.I | re.M
)
_ON_WINDOWS = "on Windows, programs can read your files, and a description.py is not confined"
_TRIAL = "import sys\nopen('a', 'w')\ntry: open(sys.argv[1], 'w')\nexcept OSError: print('refused')"
#: By source: what a solution was refused in its latest fresh run, or a trusted program in any.
_refusals: dict[Path, tuple[bool, str]] = {}
_is_watching = ContextVar("is_watching", default=False)


class Refused(StressError):
    """A program may have failed only because it is confined."""


def is_on(language: Language) -> bool:
    if language.sandbox and (lack := shortcoming()):
        raise StressError(
            f"Nothing was run: {lack}. --sandbox needs a full sandbox, and so does a stress.toml "
            "that another user owns or may write to."
        )
    return language.sandbox is not False and not _fault()


def mechanism() -> str:
    if _fault():
        return ""
    if system.IS_LINUX:
        return f"Landlock {landlock.version()} and seccomp"
    return "low integrity" if system.IS_WINDOWS else "Seatbelt"


def shortcoming() -> str:
    """Why programs are not fully confined on this machine, if they are not."""
    if fault := _fault():
        return f"programs are not confined here, as {fault}"
    return _ON_WINDOWS if system.IS_WINDOWS else ""


def access_of(
    language: Language, tools: Iterable[str], files: Iterable[Path], shared: Iterable[object] = ()
) -> Access | None:
    """`files` are a program's sources, the main one first. `shared` are builds that it uses."""
    if not is_on(language):
        return None
    tools, files = list(tools), list(files)
    readable, listable = visible.toolchains(tools), list[str]()
    if files:
        homes = {files[0].parent.resolve(), files[0].resolve().parent}
        readable += (file for home in homes for file in visible.files_beside(home))
        # Python lists a folder to import from it.
        folders = {*homes, *(file.parent for file in files)}
        listable += map(
            str, folders if files[1:] else folders - {Path.home(), Path.home().resolve()}
        )
    if language.syntax == "python" and tools:
        packages, roots = visible.editable_packages(tools[0])
        readable, listable = readable + packages, listable + roots
    named = [*files, *filter(None, shared), *language.visible]
    return Access(
        (*dict.fromkeys(readable), *map(_real, named)),
        tuple(map(_real, listable)),
        (*_DEVICES, *map(_real, language.writable)),
    )


def access_to_run(program: Program, *shared: str) -> Access | None:
    tools = program.compiler, program.launcher
    access = access_of(program.language, tools, program.files, (program.folder, *shared))
    uses_locks = program.language.syntax == "python" and _mentions(program, _USES_LOCKS)
    return access and access.writing(program.shared, uses_locks and "/dev/shm")


def refusal_in(run: Outcome, program: Program) -> str:
    """The first thing that it was refused, or else its own words about one, as a whole message."""
    if not (run.refused or (run.exit_code and is_on(program.language))):
        return ""
    # A JVM opens a socket whenever it loads its library for files, to see if there is a network.
    is_probing = program.language.is_jvm and not _mentions(program, rb"java\.net")
    refused = [each for each in run.refused if not (is_probing and each == "use the network")]
    said = run.stderr.decode(errors="replace") if run.exit_code else ""
    return refusal(str(program.source), program.language, refused, said)


def refusal(who: str, language: Language, refused: Iterable[str], said: str) -> str:
    listing_home = f"read {_real(Path.home())}"
    needed = [each for each in refused if not _HARMLESS.match(each) and each != listing_home]
    anyway = "run with --no-sandbox if you trust it."
    if not needed:
        if not (line := DENIED.search(said)):
            return ""
        named = re.search(r"""['"](/[^'"]+)|(?<!\S)(/[^\s:]+)""", line[0])
        setting = _setting(language, "visible", named[named.lastindex or 0] if named else "PATH")
        return (
            f"{who} is confined, and says: {line[0][:300]}\n"
            f"To allow it, add {setting} (or `writable`, to write there), or {anyway}"
        )
    what = next((each for each in needed if each.rpartition("/")[2] in said), needed[0])
    verb, _, path = what.partition(" ")
    if key := {"read": "visible", "write": "writable"}.get(verb):
        place = path if os.path.isfile(path) or verb == "read" else os.path.dirname(path)
        anyway = f"add {_setting(language, key, place)}, or {anyway}"
    return f"{who} tried to {what}, which the sandbox refuses. To allow it, {anyway}"


@contextmanager
def watching(is_wanted: bool = True) -> Iterator[None]:
    """Meanwhile, refused files are named. That slows each open, so a search goes without."""
    token = _is_watching.set(is_wanted)
    try:
        yield
    finally:
        _is_watching.reset(token)


def is_watching(program: Program) -> bool:
    return _is_watching.get() and is_on(program.language)


def check_run(program: Program, is_fresh: bool, run: Outcome) -> None:
    """Raises Refused if a run that was refused something has failed. Else it is only noted."""
    if not (is_fresh or program.trusted):  # A solution's failure is run again, and watched then.
        return
    message = refusal_in(run, program)
    # A checker's or an interactor's exit code is its verdict, which `confirm` then looks into.
    is_verdict = program.shared and not DENIED.search(run.stderr.decode(errors="replace"))
    if message and not is_verdict and (run.failure or run.exit_code not in (0, KATTIS_ACCEPTS)):
        raise Refused(message)
    if message:
        _refusals[program.source] = program.trusted, message
    elif _refusals and not program.trusted:
        _refusals.pop(program.source, None)


def require_nothing_refused(solution: Program) -> None:
    """Before a failure is final: a program may go on without a file, and print something wrong."""
    for source, (is_trusted, message) in _refusals.items():
        if is_trusted or source == solution.source:
            raise Refused(message)


def forget_refusals() -> None:
    _refusals.clear()


def _setting(language: Language, key: str, path: str) -> str:
    return join_command(["--set", f"{language.name}.{key}={join_command([path])}"])


def _mentions(program: Program, pattern: bytes) -> bool:
    return program.copy.is_file() and bool(re.search(pattern, program.copy.read_bytes()))


def _real(path: object) -> str:
    return os.path.realpath(os.path.expandvars(os.path.expanduser(str(path))))


@functools.cache
def _fault() -> str:
    """Why the sandbox fails its trial. That takes two processes, so a clear result is kept."""
    try:
        folder = cached(key_of(_TRIAL, sys.executable, system.kernel_identity()), _try_it)
    except StressError as error:
        return str(error)
    is_enforced = (folder / "said").read_bytes().strip() == b"refused"
    return "" if is_enforced else "this system does not enforce the sandbox"


def _try_it(folder: Path) -> None:
    access = Access(tuple(visible.toolchains(())), (), _DEVICES)
    variables = {name: os.environ[name] for name in system.SYSTEM_VARIABLES if name in os.environ}
    with tempfile.TemporaryDirectory() as outside:
        command = (sys.executable, "-I", "-S", "-c", _TRIAL, os.path.join(outside, "marker"))
        with Server(Launch(command, variables, access=access)) as server:
            runs = server.run([Request()], Limits(30))
            if not runs or runs[0].exit_code:
                raise StressError(f"the sandbox does not start ({server.last_words()})")
    (folder / "said").write_bytes(runs[0].stdout)
