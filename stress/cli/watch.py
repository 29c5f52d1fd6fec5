"""`fuzz --watch`: a new run on each save."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from stress.api.commands import fuzz
from stress.api.files_read import drafted_from, included_files, trusted_sources
from stress.api.options import ProblemOptions, RunOptions, SearchOptions
from stress.cli.presenting import in_terminal, offer_to_editor, present
from stress.errors import StressError
from stress.explain.terminal import show_error
from stress.explain.terminal.status_line import TerminalProgress
from stress.outputs import check_page
from stress.progress import Progress
from stress.run import settings_places

POLL_SECONDS = 0.1


class Watcher:
    """Polls by path, since editors often save by replacing the file."""

    def __init__(self) -> None:
        self._stamps: dict[Path, tuple[int, int] | None] = {}

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._stamps.setdefault(path.absolute(), _stamp(path))

    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def wait(self) -> None:
        """Until something changes, and then until the editor has finished writing."""
        while not self.changed():
            time.sleep(POLL_SECONDS)
        while self.changed():
            self._stamps = {path: _stamp(path) for path in self._stamps}
            time.sleep(POLL_SECONDS)


def fuzz_on_each_save(
    words: Sequence[str], problem: ProblemOptions, search: SearchOptions, run: RunOptions
) -> NoReturn:
    if run.json:
        raise StressError("--json gives one object for one run, so it cannot go with --watch")
    with in_terminal(words, problem, run) as call:
        _, solutions = replace(call, progress=Progress()).completed().resolved()
    for missing in (path for path in solutions if not path.exists()):
        raise StressError(f"{missing}: no such file")
    if run.html is not None:
        check_page(run.html)
    watcher, terminal = Watcher(), TerminalProgress()
    watcher.add([*map(Path, words), *settings_places(Path())])
    while True:
        try:
            _run_once(words, problem, search, run, watcher)
        except StressError as error:
            show_error(error)
        if not watcher.changed():
            terminal.show_notice("Waiting for the next save. Ctrl-C stops.")
        watcher.wait()
        terminal.show_notice(f"Saved at {time.strftime('%H:%M:%S')}: starting again.")


def _run_once(
    words: Sequence[str],
    problem: ProblemOptions,
    search: SearchOptions,
    run: RunOptions,
    watcher: Watcher,
) -> None:
    with in_terminal(words, problem, run) as call:
        call = call.completed()
        assignment, solutions = call.resolved()
        watcher.add([*trusted_sources(assignment), *drafted_from(assignment)])
        call.progress.status("building")
        watcher.add(included_files(assignment, solutions, call.toolchain(assignment)))
        report = fuzz(replace(call, abandon=watcher.changed), search)
    if report.interrupted and watcher.changed():
        return
    present(report, run)
    offer_to_editor(report, run, may_ask=False)
    if report.interrupted:
        raise KeyboardInterrupt


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if path.is_file() else None
