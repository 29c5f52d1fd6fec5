"""Call a function of ours in a confined process, since it will load code that nobody vouches for.

Nothing that comes back is unpickled: the result is JSON, and each file is sent by name.
"""

import json
import os
import pickle
import shutil
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from stress import cache
from stress.errors import StressError
from stress.limits import Limits
from stress.run import sandbox, visible
from stress.run.build.entries import kept_folder, key_of
from stress.run.hosts.protocol import ENCLOSED
from stress.run.languages import Language, Toolchain
from stress.run.launch import Access, Launch
from stress.run.platform import processes, system
from stress.run.server import Request, Server

#: The starts of the names of the user's variables that `stress` itself heeds.
_HEEDED = ("PATH", "HOME", "XDG_", "LD_LIBRARY_PATH", "LANG", "LC_", "PYTHON", "STRESS_")
_OF_TERMINALS = ("TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")
_NO_LIMITS = Limits(1e9, 1 << 30, output_bytes=1 << 40)
_POLL_SECONDS = 0.05


def must_enclose(wish: bool | None) -> bool:
    return (
        ENCLOSED not in os.environ
        and sandbox.is_on(Language("", sandbox=wish))
        and not system.IS_WINDOWS
    )


def call_enclosed(
    function: Callable[[], object],
    code: Path,
    toolchain: Toolchain,
    readable: Iterable[Path],
    deliver: Callable[[Path, Path], None],
    in_terminal: bool,
    limits: Limits | None = None,
) -> Any:
    """Its process has a cache of its own, for this `code` alone, and writes nowhere else.

    For any other path, `deliver` is given that path and what the process has made for it.
    """
    from multiprocessing.connection import Pipe

    own_cache = kept_folder("enclosed", key_of(code.resolve()))
    heeded = (*_HEEDED, *_OF_TERMINALS, *(n for row in toolchain.languages for n in row.inherit))
    variables = {name: value for name, value in os.environ.items() if name.startswith(heeded)}
    variables |= {ENCLOSED: "1", "STRESS_CACHE": str(own_cache), "PYTHONDONTWRITEBYTECODE": "1"}
    ours, theirs = Pipe()
    streams = [os.dup(stream) for stream in (0, 1, 2)] if in_terminal else []
    passed = (theirs.fileno(), *streams)
    access = _access(toolchain, readable).writing(own_cache)
    launch = Launch(tuple(system.python_calling(_inside, *passed)), variables, access=access)
    with ours, theirs, Server(launch, passed) as server:
        for stream in streams:
            os.close(stream)
        is_started = server.start([Request(pickle.dumps((Path.cwd(), function)))], _NO_LIMITS)
        watch = None
        while is_started and not server.process.has_answered(0):
            if limits and (pid := server.running()[1]) > 0:
                watch = watch or server.watch(pid, limits)
                if watch.check() or server.flood(limits):
                    raise StressError(f"The confined process for {code} broke its limits.")
            try:
                if ours.poll(_POLL_SECONDS):
                    path, made = map(Path, json.loads(ours.recv_bytes()))
                    ours.send_bytes(_delivered(deliver, path, made, Path(server.process.scratch)))
            except KeyboardInterrupt:
                processes.interrupt(server.running()[1])
        run = next(server.collect(_NO_LIMITS, {}), None)
        if not run or run.exit_code or not run.stdout:
            raise StressError(f"The confined process for {code} ended: {server.last_words()}")
    result, error = json.loads(run.stdout)
    if error:
        raise StressError(str(error))
    return result


def _access(toolchain: Toolchain, readable: Iterable[Path]) -> Access:
    """It holds what each of the programs that it starts may reach."""
    packages = [each for each in sys.path if each.endswith("-packages")]
    named = [*readable, *packages, *visible.editable_packages(sys.executable)[0]]
    accesses = [
        sandbox.access_of(row, [shutil.which(row.command) or ""], (), named if not at else ())
        for at, row in enumerate(toolchain.languages)
    ]
    return Access(
        tuple(dict.fromkeys(path for each in filter(None, accesses) for path in each.readable)),
        ("/",),
        tuple(dict.fromkeys(path for each in filter(None, accesses) for path in each.writable)),
    )


def _delivered(
    deliver: Callable[[Path, Path], None], path: Path, made: Path, scratch: Path
) -> bytes:
    """The error, if there was one."""
    try:
        if not made.resolve().is_relative_to(scratch.resolve()):
            raise StressError(f"{made} was not made in the sandbox")
        deliver(path, made)
    except (StressError, OSError) as error:
        return json.dumps(str(error)).encode()
    return b"null"


def _inside() -> None:
    from multiprocessing.connection import Connection

    channel, *streams = map(int, sys.argv[1:])
    folder, function = pickle.load(sys.stdin.buffer)
    os.chdir(folder)
    with open(os.dup(1), "w") as reply:
        for number, stream in enumerate(streams or (0, 2)):
            os.dup2(stream, number)
        if streams:  # Python has already seen that the first ones were no terminal.
            sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", 1, closefd=False)  # noqa: SIM115
        for descriptor in (channel, *streams):
            os.set_inheritable(descriptor, False)
        cache.hand_over = partial(_hand_over, Connection(channel))
        try:
            json.dump([function(), None], reply)
        except StressError as error:
            json.dump([None, str(error)], reply)


def _hand_over(channel: Any, path: Path, made: Path) -> None:
    channel.send_bytes(json.dumps([str(path), str(made)]).encode())
    if error := json.loads(channel.recv_bytes()):
        raise StressError(error)
