"""Which folder of the store, and which of its cases, belong to this problem."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from stress.assignment import Assignment
from stress.errors import StressError
from stress.inputs import Answer, Source, version_of
from stress.judge import Judge
from stress.save import Metadata, SavedCase, Store, read_metadata, tidy


def owner_mark(root: Path, assignment: Assignment) -> str:
    """Name the problem by a relative path, which holds if it is moved with its store."""
    home = assignment.home
    return Path(os.path.relpath(home.resolve(), root.resolve())).as_posix() if home else ""


def is_foreign(source: Source, saved: Metadata) -> bool:
    """Tell whether another generator made the case. With no generator given, that is False."""
    if not saved.generator or (version := version_of(source.generator)) is None:
        return False
    if saved.generator_arguments not in (None, version.arguments):
        return True
    if saved.generator_files:
        return saved.generator_files != version.files
    return saved.generator != version.digest


def has_this_answer(judge: Judge, case: SavedCase, answer: Answer | None) -> bool:
    if answer is None or case.answer is None:
        return False
    return judge.checker.check(case.input, tidy(case.answer), answer.text) is None


def store_of(root: Path, assignment: Assignment, source: Source, judge: Judge) -> Store:
    """Open the problem's store, even if the folder that gave it its name was renamed."""
    store, generator = open_store(root, assignment), assignment.generator
    if generator is None or assignment.words or "--name" in assignment.flags or store.paths():
        return store
    is_beside = root.resolve().parent == generator.source.resolve().parent

    def is_ours(saved: Metadata) -> bool:
        is_same = bool(saved.generator) and not is_foreign(source, saved)
        return is_same and (is_beside or saved.reference == judge.fingerprint)

    others = map(Store, sorted(root.glob(f"*-{glob.escape(generator.source.stem)}")))
    return next((old for old in others if any(map(is_ours, _records(old)))), store)


def open_store(root: Path, assignment: Assignment) -> Store:
    """NAME goes to the first problem that saves a case, and PARENT-NAME to the next.

    A folder stays open to any problem of its name while one of its cases names no owner.
    """
    name, home = assignment.problem.name, assignment.home
    if home is None:
        return Store(root / name)
    mark = owner_mark(root, assignment)
    free = []
    for parent in home.resolve().parents:
        store = Store(root / name)
        owners = {saved.owner for saved in _records(store)}
        if mark in owners:
            return store
        if "" in owners or not any((root / owner).exists() for owner in owners):
            free.append(store)
        name = f"{parent.name}-{name}"
    return max(free, key=lambda store: bool(store.paths())) if free else Store(root / name)


def _records(store: Store) -> Iterator[Metadata]:
    for path in store.paths():
        with suppress(StressError):  # It is named as damaged when it is run.
            if saved := read_metadata(path):
                yield saved
