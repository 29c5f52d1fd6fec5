"""What differs between a judge's runs must differ between ours.

A hash seed and the addresses of memory are fixed when a process starts, and its forks share them.
So a warm server is replaced now and then, if the program's text shows that they may matter.
"""

import ast
import re
import warnings
from random import SystemRandom

from stress.limits import MAX_SOURCE_BYTES
from stress.run.program import Program

#: A server runs this many cases at first. Later it runs a multiple of all those before it.
SHORT_LIFE, SHORT_LIVED_RUNS, GROWTH = 16, 272, 2
_JVM_SALT = rb"\b(Set|Map)\.(of|copyOf)|toUnmodifiable(Set|Map)"
_FIXED_AT_START = {
    "python": rb"set\b|hash|\bid\(|getpid|(keys|items)\(\)\s*[-&|^]|[-&|^]\s*\w+\.(keys|items)",
    "c": rb"getpid|intptr_t|reinterpret_cast|%p|unordered_\w+\s*<[^,>]*\*"
    rb"|(int|long|ll|_t)\s*\)\s*\(?\s*(new\b|&\w|malloc|(std::)?make_unique)",
    "java": _JVM_SALT,
    "kotlin": _JVM_SALT,
}
_IDENTITY_HASHES = re.compile(
    rb"[iI]dentityHash|\.hashCode\(|(Map|Set)(Of)?<(?!Int|Long|String|Char|Double|List|>)"
)


def uses_identity_hashes(program: Program) -> bool:
    return program.language.is_jvm and any(map(_IDENTITY_HASHES.search, _texts_of(program)))


def _depends_on_its_start(program: Program) -> bool:
    syntax, texts = program.language.syntax, _texts_of(program)
    if syntax == "python" and any(map(_has_set_in_braces, texts)):
        return True
    return syntax in _FIXED_AT_START and any(re.search(_FIXED_AT_START[syntax], t) for t in texts)


def _has_set_in_braces(text: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True  # It is for another Python.
    return any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(tree))


def _texts_of(program: Program) -> list[bytes]:
    sources = program.copy, *program.files[1:]
    small = (path for path in sources if path.is_file() and path.stat().st_size <= MAX_SOURCE_BYTES)
    return [path.read_bytes() for path in small]


class Variation:
    """Says when a program's warm servers are due to be replaced, and with which hash seed."""

    def __init__(self, program: Program) -> None:
        self._is_examined = program.trusted and program.adaptation.varies
        self._is_jvm = program.language.is_jvm
        is_judged = not (program.trusted or program.adaptation.is_traced)
        self.matters = (is_judged or self._is_examined) and _depends_on_its_start(program)
        #: By all the runners that share this.
        self.runs = 0

    def next_server(self) -> tuple[int, int]:
        """Return its hash seed, and how many cases it is to run."""
        seed = SystemRandom().randrange(1, 2**32)
        if self._is_jvm:  # Starting one costs as much as a thousand cases.
            return seed, max(GROWTH * self.runs, SHORT_LIFE)
        if self._is_examined:
            return seed, 1
        return seed, SHORT_LIFE if self.runs < SHORT_LIVED_RUNS else GROWTH * self.runs
