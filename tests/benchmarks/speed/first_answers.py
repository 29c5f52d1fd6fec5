"""How long a user waits for the first answer. Each measure takes turns with its yardstick."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from unittest.mock import patch

from .rig import SOLVERS, STRESS, STRETCH, Unmeasured

FUZZ = (STRESS, "fuzz", "wrong.cpp", "--statement", "statement.md", "--ref", "reference.cpp")
#: The header is precompiled by then.
EARLIER_EDITS = 3


def after_an_edit(rig):
    """The seconds of a new command, of one that is watching, and of a plain build."""
    shutil.copytree(STRETCH, rig.folder, dirs_exist_ok=True)

    def new_command():
        _edit(rig)
        return _fuzz_seconds(rig)

    for _ in range(EARLIER_EDITS):
        new_command()
    command, plain = _in_turns(rig, new_command, lambda: _plain_seconds(rig, "wrong.cpp"))
    return command, _watching_seconds(rig), plain


def with_an_empty_cache(rig):
    shutil.copytree(STRETCH, rig.folder, dirs_exist_ok=True)

    def first_command():
        with patch.dict(os.environ, STRESS_CACHE=tempfile.mkdtemp(dir=rig.folder)):
            return _fuzz_seconds(rig)

    return _in_turns(rig, first_command, lambda: _plain_seconds(rig, "wrong.cpp", "reference.cpp"))


def of_one_case(rig):
    """The seconds of a search of one case, through the command, the API and pytest."""
    arguments = f"'fire', {str(SOLVERS['C++'])!r}, count=1"
    mark = f"@pytest.mark.stress({arguments}, seeds=1)"
    test = f"import pytest\n{mark}\ndef test(stress_check): stress_check()\n"
    (rig.folder / "test_one_case.py").write_text(test)
    commands = (
        (STRESS, "fuzz", "fire", SOLVERS["C++"], "--count", 1),
        (sys.executable, "-c", f"from stress import api; api.fuzz({arguments})"),
        (sys.executable, "-m", "pytest", "-q", "test_one_case.py", "-k", "seed"),
    )
    rig.run(*commands[0])
    return _in_turns(rig, *(lambda each=each: rig.cost(*each).seconds for each in commands))


def _in_turns(rig, *measures):
    turns = [[measure() for measure in measures] for _ in range(rig.repeats)]
    return list(map(statistics.median, zip(*turns, strict=True)))


def _edit(rig):
    with (rig.folder / "wrong.cpp").open("a") as file:
        file.write(f"// {time.time_ns()}\n")


def _fuzz_seconds(rig):
    return rig.cost(*FUZZ, "--seed", 1, *rig.empty_store(), exit_code=1).seconds


def _plain_seconds(rig, *sources):
    compiler = shutil.which("g++") or "g++"
    return sum(rig.cost(compiler, "-O2", source, "-o", "plain").seconds for source in sources)


def _watching_seconds(rig):
    """It keeps its store, as it does for a user, so it tries the earlier counterexample first."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*FUZZ, "--watch", *rig.empty_store()], cwd=rig.folder, **pipes) as watch:

        def until_reported():
            if not any(b"Waiting for the next save" in line for line in watch.stdout):
                raise Unmeasured("--watch stopped by itself")

        def seconds(_):
            _edit(rig)
            started = time.perf_counter()
            until_reported()
            return time.perf_counter() - started

        try:
            until_reported()
            return rig.median(seconds)
        finally:
            watch.terminate()
