"""Windows fixes the stack of Python's main thread at a few megabytes, far less than a judge's."""

from __future__ import annotations

import threading
from collections.abc import Callable

#: The most that Python allows a thread there.
MOST_BYTES = (1 << 28) - (1 << 16)


def run_with_deep_stack(main: Callable[[], None]) -> None:
    exits: list[SystemExit] = []
    set_size = threading.stack_size
    threading.stack_size = lambda size=0: set_size(min(size, MOST_BYTES))

    def run() -> None:
        set_size(0)
        try:
            main()
        except SystemExit as request:
            exits.append(request)

    set_size(MOST_BYTES)
    thread = threading.Thread(target=run, name="MainThread")
    thread.start()
    thread.join()
    raise exits[0] if exits else SystemExit(1)
