"""Pickles in which each built program is replaced by its name."""

import io
import pickle
from collections.abc import Callable
from typing import Any

from stress.cluster.messages import ProgramName
from stress.run import Program


def dumps(value: object, name_of: Callable[[Program], ProgramName]) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, each: object) -> ProgramName | None:
            return name_of(each) if isinstance(each, Program) else None

    file = io.BytesIO()
    Pickler(file).dump(value)
    return file.getvalue()


def loads(data: bytes, program_of: Callable[[ProgramName], Program]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: ProgramName) -> Program:
            return program_of(name)

    return Unpickler(io.BytesIO(data)).load()
