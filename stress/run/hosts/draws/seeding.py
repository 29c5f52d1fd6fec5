"""Make every usual source of a generator's randomness a function of its seed.

What the script seeds explicitly is left alone, so `random.seed(42)` stays constant and
`random.seed(sys.argv[1])` prints what it would in a shell.
"""

from __future__ import annotations

import _random
import datetime
import os
import random
import sys
import time
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

EPOCH = 1_000_000_000
NANOSECONDS = 10**9
#: The clock, as __init__.py describes it. Times are in nanoseconds.
TICK, EARLY_LOOKS, GRACE = 1009, 4096, 200_000_000
#: Reading the real clock at every look would slow a tight loop.
LOOKS_PER_READING = 256


class Seeder:
    def __init__(self, on_importing_numpy: Callable[[Any], object]) -> None:
        self._on_importing_numpy = on_importing_numpy
        self.seed = self.requests = self.looks = self.started = self.elapsed = 0
        self._replace_default_seeds()
        self._replace_clock()
        vars(os)["urandom"] = vars(random)["_urandom"] = self.random_bytes
        sys.meta_path.insert(0, self)

    def start(self, seed: int) -> None:
        self.seed, self.requests, self.looks, self.elapsed = seed, 0, 0, 0
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)

    def entropy(self, bits: int = 64) -> int:
        """Never the same twice in a run: two unseeded `Random()` must differ."""
        self.requests += 1
        return self.requests << 32 | self.seed

    def random_bytes(self, size: int) -> bytes:
        return _random.Random(self.entropy()).getrandbits(8 * size).to_bytes(size, "little")

    def nanoseconds(self) -> int:
        """Both the whole seconds and their fraction vary with the seed."""
        if not self.looks:
            self.started = time.process_time_ns()
        self.looks += 1
        self.elapsed += TICK if self.looks < EARLY_LOOKS else 1
        if self.looks < LOOKS_PER_READING or not self.looks % LOOKS_PER_READING:
            self.elapsed = max(self.elapsed, (time.process_time_ns() - self.started - GRACE) // 2)
        # It starts early in its second, for a guard that counts whole seconds.
        fraction = self.seed * 2_654_435_761 % (NANOSECONDS // 2)
        return (EPOCH + self.seed) * NANOSECONDS + fraction + self.elapsed

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        """Seed numpy the moment that it is imported, since importing it here would be slow."""
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_seed(module: Any) -> None:
                requests = self.requests
                execute(module)
                self.requests = requests  # A later run finds it imported, and must draw alike.
                module.bit_generator.randbits = self.entropy
                module.seed(self.seed)
                self._on_importing_numpy(module)

            loader.exec_module = execute_and_seed
        return spec

    def _replace_default_seeds(self) -> None:
        seed_with = random.Random.seed

        def seed(source: random.Random, a: Any = None, version: int = 2) -> None:
            seed_with(source, self.entropy() if a is None else a, version)

        random.Random.seed = seed  # type: ignore[assignment, method-assign]
        random.seed = vars(random)["_inst"].seed

    def _replace_clock(self) -> None:
        def seconds() -> float:
            return self.nanoseconds() / NANOSECONDS

        def now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
            return cls.fromtimestamp(seconds(), tz)

        vars(time).update(time=seconds, time_ns=self.nanoseconds)
        methods = {"now": classmethod(now), "__slots__": (), "__module__": "datetime"}
        vars(datetime)["datetime"] = type("datetime", (datetime.datetime,), methods)
