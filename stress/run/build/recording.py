"""Builds of a generator in which its draws are recorded. hosts/draws has the code that they add."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from stress.run.build import rebuilt, support
from stress.run.build.compiling import CompileError
from stress.run.build.entries import cached, key_of
from stress.run.build.headers import headers_read
from stress.run.hosts.draws import RECORDED
from stress.run.languages import Words
from stress.run.program import Program

_HEADER = support.DRAWS / "recorder.hpp"
_TESTLIB_RANDOM = re.compile(rb"\bclass random_t\s*\{")
_INTEGER = rb"(?:unsigned )?(?:int|long long|long)"
#: testlib's methods that draw or seed, and what each does after it has `drawn` its own number.
_TESTLIB_METHODS = {
    rb"(%s) (w?next)\((%s n(?:, int type)?)\)" % (_INTEGER, _INTEGER): (
        b"stress_choose(0, n - 1, drawn)"
    ),
    rb"(%s) (w?next)\((%s from, %s to(?:, int type)?)\)" % (_INTEGER, _INTEGER, _INTEGER): (
        b"stress_choose(from, to, drawn)"
    ),
    rb"(double) (next)\(()\)": b"stress_choose_fraction(drawn)",
    rb"(void) (setSeed)\(([^)]*)\)": b"",
}


def with_draws(program: Program, draws: str) -> Program:
    return replace(program, adaptation=replace(program.adaptation, draws=draws))


def recorded_builds(program: Program) -> Iterator[Program]:
    """Those that compile, the one that sees the most first. Each is built when it is asked for."""
    if program.language.syntax in ("python", "java"):
        yield with_draws(program, RECORDED)
    elif program.language.syntax == "c":
        for flags in _native_flags(program):
            with suppress(CompileError):
                yield recorded_build(program, flags)


def recorded_build(program: Program, flags: Words) -> Program:
    """A C or C++ program with recorder.c linked in, and with more flags. Raises CompileError."""
    if not (
        recorder := support.native_object(support.RECORDER, program.language, program.compiler)
    ):
        raise CompileError(f"{support.RECORDER.name} does not compile here.")
    options = ("-O0", "-fno-omit-frame-pointer", "-w", "-Wl,--wrap=rand,--wrap=srand")
    return rebuilt(with_draws(program, RECORDED), *options, "-Xlinker", str(recorder), *flags)


def _native_flags(program: Program) -> Iterator[Words]:
    headers = {path.name: path for path in headers_read(program)}
    flags = ["-include", str(_HEADER)]
    if ".c" in program.language.extensions:  # Most C is C++ too, where a remainder can be seen.
        flags += ("-x", "c++", "-std=gnu++17", "-fpermissive", "-fno-exceptions")
    has_all = "stdc++.h" in headers or b"<bits/stdc++.h>" in program.copy.read_bytes()
    if has_random := has_all or "random" in headers:
        flags.append(f"-DSTRESS_HEADER=<{'bits/stdc++.h' if has_all else 'random'}>")
    if testlib := headers.get("testlib.h"):
        flags.append(f'-DSTRESS_TESTLIB="{_recording_testlib(testlib)}"')
    yield (*flags, "-DSTRESS_REMAINDERS")
    if has_random:
        yield tuple(flags)
    if not testlib:
        yield ()


def _recording_testlib(original: Path) -> Path:
    """A copy of the user's own header. Its guard then makes the generator skip the original."""
    text = _TESTLIB_RANDOM.sub(rb"\g<0> stress_source stress_own = {};", original.read_bytes())
    for signature, choice in _TESTLIB_METHODS.items():
        text = re.sub(rb"(?m)^\s*%s\s*\{" % signature, lambda m: _wrapped(m, choice), text)  # noqa: B023
    folder = cached(key_of(text), lambda folder: (folder / original.name).write_bytes(text))
    return folder / original.name


def _wrapped(method: re.Match[bytes], choice: bytes) -> bytes:
    """A method that calls the original, followed by the original's new first line."""
    kind, name, parameters = method.groups()
    names = b", ".join(re.findall(rb"(\w+)(?:\[\])?(?:,|$)", parameters))
    real = b"stress_%s(%s)" % (name, names)
    body = b"%s; stress_seeded(&stress_own, seed);" % real
    if choice:
        body = b"stress_draws::Call call; %s drawn = %s;" % (kind, real)
        body += b" return call.draws(stress_own) ? %s : drawn;" % choice
    return b"%s %s } %s stress_%s(%s) {" % (method[0], body, kind, name, parameters)
