"""What a server is started with."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from stress.run.languages import Words
from stress.run.modes import FRESH
from stress.run.outcome import Outcome


class Access(NamedTuple):
    """What a confined program may reach beside its scratch folder. Each path is a real one."""

    readable: Words
    #: Folders whose names it may see.
    listable: Words
    writable: Words

    def writing(self, *folders: object) -> "Access":
        more = (os.path.realpath(str(folder)) for folder in folders if folder)
        return self._replace(writable=(*self.writable, *more))


@dataclass(frozen=True)
class Launch:
    command: Words
    environment: Mapping[str, str]
    #: The kind of server that `command` starts, or FRESH to run `command` itself for each case.
    mode: str = FRESH
    #: Resource limits in bytes, where 0 leaves one as it is.
    stack: int = 0
    data: int = 0
    #: False where the runtime limits its own heap, and resident memory says little.
    watch_memory: bool = True
    #: None for no sandbox.
    access: Access | None = None
    #: Whether the guard looks at each file that is opened, to name those that are refused.
    names_refusals: bool = False
    #: Is shown each outcome, and may raise.
    check: Callable[[Outcome], None] = lambda run: None
    #: The working folder, if not a scratch one.
    folder: Path | None = None
    #: Whether standard input and output are pipes, for a Speaker.
    piped: bool = False


def host_command(module: str) -> Words:
    """Interpreter arguments that run a module of hosts/ without importing `stress`."""
    find = "import sys; sys.path.insert(0, sys.argv.pop(1)); import hosts; del sys.path[0]"
    return "-c", f"{find}; from hosts.{module} import main; main()", str(Path(__file__).parent)
