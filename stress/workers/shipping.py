"""Pickles that carry the user's own functions whole, so that no worker imports the user's files."""

import functools
import io
import marshal
import sys
import sysconfig
import threading
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from stress.errors import StressError

_CACHED_FUNCTION = type(functools.cache(len))
_registering = threading.Lock()


def dumps_by_value(value: object, name_of: Callable[[object], object] = lambda _: None) -> bytes:
    """Whatever `name_of` names is left out, for the unpickler's `persistent_load` to supply."""
    import cloudpickle  # type: ignore[import-untyped]

    registered: list[ModuleType] = []

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, each: object) -> object:
            return name_of(each)

        def reducer_override(self, each: Any) -> Any:
            if isinstance(each, CodeType):  # cloudpickle drops its file, which errors must name.
                return marshal.loads, (marshal.dumps(each),)
            name = each.__name__ if isinstance(each, ModuleType) else None
            if isinstance(each, FunctionType | type | _CACHED_FUNCTION):
                name = each.__module__
            module = sys.modules.get(name or "")
            if module is None or _is_installed(module):
                return super().reducer_override(each)
            if isinstance(each, _CACHED_FUNCTION):
                return _cached, (each.__wrapped__, each.cache_parameters())
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                registered.append(module)
            return super().reducer_override(each)

    file = io.BytesIO()
    with _registering:
        try:
            Pickler(file).dump(value)
        except Exception as error:
            raise StressError(f"the problem cannot be sent to a worker: {error}") from None
        finally:
            for module in registered:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def _is_installed(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    if module.__name__ == "__main__" or file is None:
        return module.__name__ != "__main__"
    is_ours = module.__name__.partition(".")[0] == "stress"
    return is_ours or "-packages" in file or Path(file).is_relative_to(sysconfig.get_path("stdlib"))


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
