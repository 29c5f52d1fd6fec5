"""Runs the copy of a Python program as if the user's own file had been started."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys
from functools import partial

from .files import serve_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import CodeType, FrameType, ModuleType

    from .draws.generator import GeneratorHooks
    from .trace.tracer import Tracer

#: Importing these reads and prints nothing, so a warm server may do it once for all cases.
SHARED_IMPORTS = """array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq itertools json math numpy operator pprint queue random re statistics string
    threading typing"""
#: Up to Python 3.11, the call of `exec` counts as a level of recursion.
EXEC_DEPTH = int(sys.version_info < (3, 12))
LARGEST_LIMIT = 2**31 - 1
DEFAULT_LIMIT, _set_limit = sys.getrecursionlimit(), sys.setrecursionlimit
IS_CPYTHON = sys.implementation.name == "cpython"


class SiblingFinder:
    """Mends two cases where the order of sys.path gives the wrong module."""

    def __init__(self, original: str) -> None:
        self._folder, name = os.path.split(os.path.realpath(original))
        self._own_name = os.path.splitext(name)[0]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        # A solution saved as queue.py has another name on the judge, and gets the real module.
        if name == self._own_name and name != "stress":
            folders = [folder for folder in sys.path if folder != self._folder]
        # A folder with no __init__.py would lose to our installed package of the same name.
        elif name == "stress":
            folders = [self._folder]
        else:
            return None
        from importlib.machinery import PathFinder

        return PathFinder.find_spec(name, folders)


def main() -> None:
    if sys.platform == "win32":
        from .deep_stack import run_with_deep_stack

        run_with_deep_stack(_run)
    _run()


def _run() -> None:
    mode, library, copy, original, *arguments = sys.argv[1:]
    with open(copy, "rb") as file:
        source = file.read()
    code = compile(source, original, "exec", dont_inherit=True)
    serve_files()
    hooks: GeneratorHooks | Tracer | None = _generator_hooks()
    if os.environ.pop("STRESS_TRACE", ""):
        from .trace import tracer

        hooks = tracer.Tracer(source, original)
        code = hooks.code
    if interval := os.environ.pop("STRESS_STACKS", ""):
        _print_stacks(int(interval) / 1e6)
    if not hooks and {"time", "seed"} <= _names_in(code):
        _shift_clock()
    if mode == "rerun":
        from .rerun import RerunServer
        from .script import RerunScript

        _become_main(original, arguments)
        RerunServer(RerunScript(code), hooks).serve()
    if mode == "cold":
        if hooks:
            hooks.follow_this_process()
        sys.exit(execute(code, _become_main(original, arguments)))

    serve = _server(library)
    module = _become_main(original, arguments)
    names = _names_in(code)
    _import_early(names, original)
    # Finalizers and PyPy's files need the interpreter's whole shutdown.
    quick = IS_CPYTHON and "__del__" not in names
    if quick:
        gc.freeze()
    sys.argv += serve()
    if hooks:
        hooks.follow_this_process()
    else:  # Every fork would otherwise draw the same numbers.
        for name in sys.modules.keys() & {"random", "numpy.random"}:
            sys.modules[name].seed()
    status = execute(code, module)
    if quick:
        _exit_quickly(status, module)
    sys.exit(status)


def _print_stacks(seconds: float) -> None:
    """A handler in Python would run only after a slow call, and so blame a later line."""
    import faulthandler
    import signal

    faulthandler.enable(2, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, 2, all_threads=False)
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


def _shift_clock() -> None:
    """As draws/seeding.c does for `time(0)`, so that `seed(int(time()))` differs between runs."""
    import time

    real = time.time
    shifts: dict[ModuleType, int] = {}

    def shifted() -> float:
        run = sys.modules["__main__"]
        if run not in shifts:
            shifts.clear()
            shifts[run] = os.urandom(1)[0]
        return float(real() - shifts[run])

    vars(time)["time"] = partial(shifted)  # No function, which a class would make a method.


def _generator_hooks() -> GeneratorHooks | None:
    if "STRESS_DRAWS" not in os.environ:
        return None
    from .draws import DRAWS, RECORDED
    from .draws.generator import GeneratorHooks

    return GeneratorHooks(records=os.environ.pop(DRAWS) == RECORDED)


def _server(library: str) -> Callable[[], list[str]]:
    """The loop in C is faster, as it touches none of the interpreter's pages."""
    from .protocol import CHANNELS, split_arguments

    if library:
        try:
            import ctypes

            loop = ctypes.PyDLL(library) if IS_CPYTHON else ctypes.CDLL(library)
        except (ImportError, OSError):
            return _server("")
        # Out of the solution's os.environ, but still there for the library to read.
        os.putenv(CHANNELS, os.environ.pop(CHANNELS))
        serve, words = loop.serve, ctypes.addressof(ctypes.c_char.in_dll(loop, "arguments"))
        return lambda: split_arguments(ctypes.string_at(words, size)) if (size := serve()) else []
    from .forking import ForkServer
    from .linux import ProcessControl

    return ForkServer(ProcessControl()).serve


def _become_main(original: str, arguments: list[str]) -> ModuleType:
    for name in [name for name in sys.modules if name.partition(".")[0] == "hosts"]:
        del sys.modules[name]
    sys.path[:] = [os.path.dirname(os.path.realpath(original)), *filter(None, sys.path)]
    sys.meta_path.insert(0, SiblingFinder(original))
    sys.argv = [original, *arguments]
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(__file__=original, __builtins__=builtins)
    return module


def _import_early(names: set[str], original: str) -> None:
    folder = sys.path.pop(0)
    before = set(sys.modules)
    for name in sorted(names.intersection(SHARED_IMPORTS.split())):
        try:
            __import__(name)
        except ImportError:
            continue
    sys.path.insert(0, folder)
    for name in set(sys.modules) - before:
        sibling = os.path.join(folder, f"{name}.py")
        if sibling != os.path.realpath(original) and os.path.exists(sibling):
            del sys.modules[name]


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(value) for value in code.co_consts if isinstance(value, type(code))]
    return set(code.co_names).union(*inner)


def _hide_our_depth() -> None:
    """The caller's frames lie beneath the program's, and must not count towards its limit."""
    depth, chosen = EXEC_DEPTH, DEFAULT_LIMIT
    frame: FrameType | None = sys._getframe(1)
    while frame:
        depth, frame = depth + 1, frame.f_back

    def setrecursionlimit(limit: int) -> None:
        nonlocal chosen
        _set_limit(limit + depth if 0 < limit <= LARGEST_LIMIT - depth else limit)
        chosen = limit

    setrecursionlimit(DEFAULT_LIMIT)
    vars(sys).update(setrecursionlimit=setrecursionlimit, getrecursionlimit=lambda: chosen)


def execute(code: CodeType, module: ModuleType) -> int:
    _hide_our_depth()
    try:
        exec(code, vars(module))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        sys.stderr.write(f"{request.code}\n")
        return 1
    except BaseException as error:
        _set_limit(DEFAULT_LIMIT)  # The program's own may be too low to print a traceback.
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def _exit_quickly(status: int, module: ModuleType) -> None:
    """The steps of shutdown that a solution can observe. The rest would copy most of the heap."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flushed = flush(sys.stdout)
    # Files that the solution opened itself, such as open(1, "w"), are flushed as they are freed.
    vars(module).clear()
    gc.collect(1)  # A full collection would also empty the free lists, which is slow.
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        flush(stream)
    os._exit(status if flushed else 120)


def flush(stream: object) -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()  # type: ignore[attr-defined]
    except Exception:
        return False
    return True
