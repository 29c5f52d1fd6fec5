"""A command that must load a problem file which the user did not name, run whole in the sandbox.

A description's functions are called all through a search, so they cannot have a process of their
own. The confined command reads what it was given. It writes through this process, which takes only
new cases for the store, and what --out, --html and --plan ask for.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from stress.api.editor import HANDED_OVER, add_handed_over
from stress.cache import DEFAULT_STORE, write_atomically
from stress.errors import FoundCode, StressError
from stress.load import finding, header_folders
from stress.outputs import location, write_page
from stress.run import (
    Toolchain,
    call_enclosed,
    load_toolchain,
    read_sources,
    settings_files,
    with_companions,
)
from stress.run import visible as rules
from stress.save import input_files
from stress.shell import split_command


def enclosed(
    function: Callable[[], object],
    found: FoundCode,
    options: Mapping[str, Any],
    in_terminal: bool = False,
    folder: Path = Path(),
) -> Any:
    """`function` carries the command out again. `options` are its flags and words, by name."""
    if options.get("cluster"):
        raise StressError(
            f"{found.file} is loaded only in the sandbox, which has no network for --cluster. "
            "Run with --no-sandbox if you trust it."
        )
    options = {"store": DEFAULT_STORE, **options}
    toolchain = load_toolchain(folder.absolute(), options.get("set") or (), None)
    values = list(options.values())
    if isinstance(completion := found.found, finding.Found):
        values += [completion.problem, *completion.options.values()]
        function = partial(_knowing, completion, function)
    named = {found.file, *settings_files(folder), *_paths_in(values)}
    if options.get("watch"):  # An editor saves a new file, which only its folder's rule covers.
        named |= {path.absolute().parent for path in named if path.is_file()}
    readable = {file for path in named for file in _needed_with(path.absolute(), toolchain)}
    headers = (file for each in header_folders(found.file.parent) for file in each.glob("*.h"))
    readable |= {file for file in headers if not file.is_symlink()}
    # The store may be made only during the command.
    store = Path(options["store"])
    is_new = store.parent.is_dir() and not store.exists() and "out" not in options
    try:
        if is_new:
            store.mkdir()
        deliver = partial(_deliver, options)
        readable.add(store)
        return call_enclosed(function, found.file, toolchain, readable, deliver, in_terminal)
    finally:
        if is_new:
            with suppress(OSError):
                store.rmdir()


def _knowing(completion: finding.Found, function: Callable[[], object]) -> object:
    finding.handed_down = completion
    return function()


def _paths_in(value: object) -> Iterator[Path]:
    """Such as those in `gen.py 10` and `testlib:check.cpp`."""
    if isinstance(value, list | tuple):
        yield from (path for each in value for path in _paths_in(each))
    elif isinstance(value, str | Path):
        words = [str(value), *str(value).split(":")]
        with suppress(ValueError):
            words += split_command(str(value))[:1]
        yield from (Path(word) for word in words if os.path.exists(word))
        if "*" in str(value):
            yield from input_files(Path(value))


def _needed_with(path: Path, toolchain: Toolchain) -> Iterator[Path]:
    if rules.holds_home(path):
        return
    yield path
    if not path.is_dir():
        yield from map(Path, rules.files_beside(path.parent, with_answers=True))
    for file in path.rglob("*") if path.is_dir() else [path]:
        # A source may lie outside the folder, behind a link or an #include.
        if rules.CODE.search(file.name) and (file == path or rules.may_use(file, path)):
            yield file
            with suppress(StressError):
                language = toolchain.language_of(file)
                sources = read_sources(file, language, confined=True)
                yield from (with_companions(sources, language, confined=True) or sources).files


def _deliver(options: Mapping[str, Any], path: Path, made: Path) -> None:
    place, force = location(path), bool(options.get("force"))
    out, page, store = options.get("out"), options.get("html"), options["store"]
    if path == HANDED_OVER and options.get("add_test"):
        add_handed_over(made, options["words"], options.get("samples"))
    elif page and place == page.resolve():
        write_page(page, made.read_text("utf-8"))
    elif out and place == location(out) and "format" in options:
        from stress.export import write_again

        write_again(out, made, force)
    else:
        is_case = place.suffix in (".in", ".ans")
        in_store = place.parent.parent == store.resolve()
        in_out = out and place.parent == out.resolve()
        is_new = not place.exists() or place.read_bytes() == made.read_bytes()
        plan = options.get("plan")
        is_plan = plan and place == location(plan)
        in_plan = plan and place.parent == location(plan.with_name(f"{plan.stem}-inputs"))
        if not (
            (in_store and (place.suffix in (".ans", ".json", ".txt") or (is_case and is_new)))
            or (in_out and is_case and (is_new or force))
            or ((is_plan or (in_plan and is_case)) and is_new)
        ):
            raise StressError(f"The sandbox refuses to write {path}.")
        write_atomically(place, made.read_bytes())
