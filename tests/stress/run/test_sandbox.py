"""What one confined program can and cannot do. test_confined_roles.py has the commands."""

import os
import socket
import subprocess
from contextlib import ExitStack

import pytest

from stress.errors import StressError
from stress.limits import Limits
from stress.run import CompileError, Runner, build, load_toolchain, run_cold, sandbox
from stress.run.hosts import seatbelt
from stress.run.hosts.protocol import LANDLOCK_VERSION
from stress.run.sandbox import Refused
from stress.run.watch import MOST_PROCESSES

both_ways = pytest.mark.parametrize("warm", [True, False], ids=["warm", "cold"])
TRIES = """
import os, socket, sys, sibling
try:
    exec(sys.stdin.read())
except OSError:
    print("refused")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "home/work").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "home/work"


@pytest.fixture(params=[1, 2, 4, 99])
def any_kernel(request, monkeypatch):
    monkeypatch.setenv(LANDLOCK_VERSION, str(request.param))


def built(folder, text, name="a.py", settings=(), confined=True):
    (folder / "sibling.py").write_text("value = 7")
    (folder / name).write_text(text, "utf-8")
    return build(folder / name, load_toolchain(folder, settings, confined))


def refusals(program, attempts, warm=True):
    with Runner(program, warm) as runner:
        runs = runner.run_many([each.encode() for each in attempts], Limits(5))
    assert not any(run.failure for run in runs), runs
    return [each for each, run in zip(attempts, runs, strict=True) if run.stdout == b"refused\n"]


@both_ways
def test_what_an_unconfined_program_can_reach_a_confined_one_cannot(warm, folder, any_kernel):
    free, confined = built(folder, TRIES, confined=False), built(folder, TRIES)
    hidden = ["1.ans", "tests/01.a", "output2.txt", ".env", "saved/p/0123abcd.in", "../notes"]
    secrets = [*(folder / name for name in hidden), free.copy.with_name("answers")]
    for secret in (*secrets, words := folder / "words.txt"):
        secret.parent.mkdir(parents=True, exist_ok=True)
        secret.write_text("42")
    (folder / "link").symlink_to("../notes")
    attempts = [f"open({str(secret)!r})" for secret in (*secrets, folder / "link")]
    attempts += [
        f"path = {str(words)!r}; {change}"
        for change in (
            "open(path, 'a')",
            "open(path + '2', 'w')",
            "os.truncate(path, 1)",
            "os.open(path, os.O_RDONLY | os.O_TRUNC)",
            "os.chmod(path, 0o600)",
            "os.fchmod(os.open(path, os.O_RDONLY), 0o600)",
            "os.utime(path)",
            "os.symlink(path, 'link')",
            "os.remove(path)",
        )
    ]
    with ExitStack() as stack:
        stack.enter_context(sleeper := subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        attempts += [f"os.kill({sleeper.pid}, 18)", f"open('/proc/{sleeper.pid}/environ').read()"]
        places = [("127.0.0.1", 0), str(folder / "s"), f"\0stress-{os.urandom(8).hex()}"]
        for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
            for place in places:
                family = socket.AF_UNIX if isinstance(place, str) else socket.AF_INET
                server = stack.enter_context(socket.socket(family, kind))
                server.bind(f"{place}{kind}" if isinstance(place, str) else place)
                use = f"sendto(b'', {server.getsockname()!r})"
                if kind == socket.SOCK_STREAM:
                    server.listen()
                    use = f"connect({server.getsockname()!r})"
                attempts.append(f"socket.socket({family}, {kind}).{use}")
        assert refusals(confined, attempts, warm) == attempts
        assert words.read_text() == "42"
        assert refusals(free, attempts, warm) == []


def test_a_program_keeps_its_scratch_folder_its_children_and_what_is_beside_it(folder, any_kernel):
    (folder / "data").mkdir()
    (folder / "data/words.txt").write_text("42")
    attempts = [
        f"assert open({str(folder / 'data/words.txt')!r}).read() == '42'",
        "open('a', 'w'); os.chmod('a', 0o700); os.truncate('a', 3); os.utime('a')\n"
        "assert os.stat('a')[::6] == (0o100700, 3); os.rename('a', 'b'); os.remove('b')",
        "import subprocess; child = subprocess.Popen(['sleep', '9']); child.kill(); child.wait()",
        "open('/dev/stdin').read(); open('/dev/null', 'w'); open('/dev/stderr', 'w')",
    ]
    assert refusals(built(folder, TRIES), attempts) == []


def test_in_the_home_folder_it_sees_only_its_own_sources(folder):
    (folder.parent / "notes").write_text("42")
    attempts = ["assert sibling.value == 7", f"open({str(folder.parent / 'notes')!r})"]
    assert refusals(built(folder.parent, TRIES), attempts) == attempts[1:]


@both_ways
def test_verdicts_are_the_same_inside(warm, folder):
    inputs = [b"open('scratch', 'w'); print(sibling.value)", b"while 1: pass", b"os.abort()"]
    inputs.append(b"kept = [b'1' * size for size in range(10**6, 10**6 + 500)]")
    with Runner(built(folder, TRIES), warm) as runner:
        outcomes = runner.run_many(inputs, Limits(0.5, 32))
        assert runner.is_warm == warm
    assert [outcome.failure for outcome in outcomes] == [None, "TLE", "RE", "MLE"]
    assert outcomes[0].stdout == b"7\n"


@both_ways
def test_a_pool_of_processes_works_inside(warm, folder):
    text = (
        "import multiprocessing\ndef square(n): return n * n\nif __name__ == '__main__':\n"
        " with multiprocessing.get_context(input()).Pool(2) as pool:\n"
        "  print(sum(pool.map(square, range(4))))"
    )
    with Runner(built(folder, text), warm) as runner:
        outcomes = runner.run_many([b"fork", b"spawn", b"forkserver"], Limits(10))
    assert [(o.failure, o.stdout) for o in outcomes] == [(None, b"14\n")] * 3, outcomes


@pytest.mark.parametrize(
    ("use", "most"),
    [
        ("os.posix_spawnp('sleep', ['sleep', '9'], {})", MOST_PROCESSES),
        ("open(str(n), 'wb').truncate(1 << 20)", 256),
    ],
)
def test_a_run_past_a_cap_is_ended_and_the_next_is_unharmed(use, most, folder):
    inputs = [
        f"for n in range({count}): {use}\nimport time; time.sleep({seconds})".encode()
        for count, seconds in ((most + 1, 9), (8, 0.05))
    ]
    with Runner(built(folder, TRIES)) as runner:
        stopped, next_run = runner.run_many(inputs, Limits(10))
    assert (stopped.failure, next_run.failure) == ("RE", None)
    assert f"more than {MOST_PROCESSES} processes or 256 MB of files" in stopped.detail


@pytest.mark.parametrize(("mode", "key"), [("r", "visible"), ("a", "writable")])
def test_a_refusal_is_no_crash_and_names_its_cure(mode, key, folder):
    (table := folder.parent / "table").write_text("42")
    text = f"try: open({str(table)!r}, {mode!r})\nexcept OSError: exit(1)"
    cure = f"--set python.{key}={table}, or run with --no-sandbox"
    with sandbox.watching(), pytest.raises(Refused, match=cure):
        run_cold(built(folder, text), b"", Limits())
    cured = built(folder, text, settings=[f"python.{key}={table}"])
    assert run_cold(cured, b"", Limits()).failure is None


@pytest.mark.needs("gcc")
def test_the_compiler_sees_headers_anywhere_and_no_answers(folder, any_kernel):
    text = '#include <stdio.h>\nint main() { printf("%%d",\n#include "%s"\n); }'
    for name in ("../value.h", "../value.txt", "1.ans"):
        (folder / name).write_text("42")
    assert run_cold(built(folder, text % "../value.h", "a.c"), b"", Limits()).stdout == b"42"
    for name in ("1.ans", "../value.txt"):
        with pytest.raises(Refused, match=f"tried to read {(folder / name).resolve()}"):
            built(folder, text % name, "a.c", ["c.include=."])
    with pytest.raises(CompileError):
        built(folder, text % "absent.h", "a.c")


@pytest.mark.slow
@pytest.mark.needs("javac")
@both_ways
def test_what_the_jvm_tries_by_itself_hides_no_verdict(warm, folder):
    text = (
        "class 불 { public static void main(String[] a) throws Exception {"
        ' java.nio.file.Files.delete(java.nio.file.Files.createTempFile("a", "b"));'
        " System.out.print(7 / (System.in.read() - '0')); } }"
    )
    with sandbox.watching(), Runner(built(folder, text, "a.java"), warm) as runner:
        outcomes = runner.run_many([b"0", b"1"], Limits(5))
    assert [(o.failure, o.stdout) for o in outcomes] == [("RE", b""), (None, b"7")]


def test_where_the_trial_fails_only_a_required_sandbox_stops_the_run(folder, monkeypatch):
    monkeypatch.setattr(sandbox, "_fault", sandbox._fault.__wrapped__)
    monkeypatch.setattr(sandbox, "_TRIAL", "print('written')")
    monkeypatch.setenv("STRESS_CACHE", str(folder / "cache"))
    assert run_cold(built(folder, "print(1)", confined=None), b"", Limits()).stdout == b"1\n"
    with pytest.raises(StressError, match=r"Nothing was run: .* does not enforce the sandbox"):
        built(folder, "print(1)")


def test_a_path_stays_text_in_the_profile_for_macos():
    assert r'(subpath "/a\") (allow default) \\")' in seatbelt.profile(
        ['/a") (allow default) \\'], [], []
    )


@pytest.mark.needs("javac")
def test_java_is_not_blamed_for_a_cache_that_no_class_path_can_name(folder, monkeypatch):
    monkeypatch.setenv("STRESS_CACHE", str(folder / f"a{os.pathsep}b"))
    program = built(folder, "class A { public static void main(String[] a) {} }", "A.java")
    with pytest.raises(StressError, match="Set STRESS_CACHE to another folder"):
        run_cold(program, b"", Limits())
