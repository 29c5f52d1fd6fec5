"""Let a user's Python file import its neighbours, which no other file then sees."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType


class OwnImports:
    """While entered, the folder's modules win. Outside, the rest of the process never sees them."""

    def __init__(self, folder: Path, keep: tuple[str, ...] = ()) -> None:
        self._folder = folder
        files = {path.stem for path in folder.glob("*.py")}
        packages = {path.parent.name for path in folder.glob("*/__init__.py")}
        # Python ranks a folder with no __init__.py below any installed module of that name.
        folders = {path.parent.name for path in folder.glob("*/*.py")} - files - packages
        bare = {name for name in folders if not getattr(PathFinder.find_spec(name), "origin", None)}
        self._shadows = not sys.stdlib_module_names.isdisjoint(files | packages)
        self._names = (files | packages | bare) - sys.stdlib_module_names - {"__main__", *keep}
        self._set_aside: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        # A user's queue.py must come after the standard library, or it breaks our own imports.
        packages = (n for n, entry in enumerate(sys.path) if entry.endswith("-packages"))
        sys.path.insert(next(packages, len(sys.path)) if self._shadows else 0, str(self._folder))
        self._wrote_bytecode, sys.dont_write_bytecode = not sys.dont_write_bytecode, True
        self._swap()

    def __exit__(self, *_: object) -> None:
        self._swap()
        sys.path.remove(str(self._folder))
        sys.dont_write_bytecode = not self._wrote_bytecode

    def _swap(self) -> None:
        loaded = [name for name in self._names if name in sys.modules]
        if prefixes := tuple(f"{n}." for n in loaded if hasattr(sys.modules[n], "__path__")):
            loaded += [name for name in sys.modules if name.startswith(prefixes)]
        incoming = self._set_aside
        self._set_aside = {name: sys.modules.pop(name) for name in loaded}
        sys.modules.update(incoming)
