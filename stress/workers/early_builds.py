"""Start the builds that a search will wait for, while this process still reads the problem.

They only fill the cache. The search then asks for each as usual, and meets any error itself.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from stress.errors import StressError
from stress.run import Channel, Child, Toolchain, build, can_fork, watched_c_build

_Build = Callable[[Path, Toolchain], object]


@contextmanager
def building_early(
    solutions: Sequence[Path], references: Sequence[Path], watches: bool, toolchain: Toolchain
) -> Iterator[None]:
    """With `watches`, the references are also built with the sanitizers."""
    wanted: list[tuple[_Build, Sequence[Path], bool]] = [
        (build, solutions, False),
        (partial(build, trusted=True), references, False),
        (watched_c_build, references if watches else (), True),
    ]
    children = [
        Child(partial(_build_each, make, compiled, toolchain), fork=True)
        for make, paths, sanitize in wanted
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


def _build_each(make: _Build, paths: list[Path], toolchain: Toolchain, _: Channel) -> None:
    for path in paths:
        make(path, toolchain)
