"""Start the builds that a search will wait for, while this process still reads the problem.

They only fill the cache. The search then asks for each as usual, and meets any error itself.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from stress.errors import StressError
from stress.run import Channel, Child, Toolchain, build, can_fork


@contextmanager
def building_early(
    solutions: Sequence[Path], sanitized: Sequence[Path], toolchain: Toolchain
) -> Iterator[None]:
    children = [
        Child(partial(_build_each, compiled, toolchain, sanitize), fork=True)
        for sanitize, paths in ((False, solutions), (True, sanitized))
        if can_fork() and (compiled := [p for p in paths if _has_build(p, toolchain, sanitize)])
    ]
    try:
        yield
    finally:
        for child in children:
            child.ask_to_stop()
        for child in children:
            child.wait()


def _has_build(path: Path, toolchain: Toolchain, sanitize: bool) -> bool:
    with suppress(StressError):
        language = path.is_file() and toolchain.language_of(path)
        if language and language.build and language.syntax != "python":
            return language.sanitizable or not sanitize
    return False


def _build_each(paths: list[Path], toolchain: Toolchain, sanitize: bool, _: Channel) -> None:
    for path in paths:
        build(path, toolchain, sanitize=sanitize)
