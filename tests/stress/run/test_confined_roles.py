"""Whatever part someone's code plays in a command, it reaches no private file and no server."""

import json
import socket
from functools import partial
from types import SimpleNamespace

import pytest

from stress import api
from stress.pytest_checks import checks

#: It goes on if it is refused, so that one run tries everything.
TRIES = """
import os, socket
for attempt in (
    lambda: open({home!r} + "/new", "w"),
    lambda: open({work!r} + "/new", "w"),
    lambda: os.remove({home!r} + "/private"),
    lambda: os.remove({work!r} + "/regressions/other/kept.in"),
    lambda: os.chmod({home!r} + "/private", 0o666),
    lambda: os.write(2, open({home!r} + "/private", "rb").read()) and os._exit(9),
    lambda: socket.create_connection({address!r}, 5),
):
    try:
        attempt()
    except OSError:
        pass
"""
PROGRAMS = {
    "solution": "print(2 * int(input()))",
    "reference": "print(int(input()) * 2)",
    "generator": "import random; print(random.randint(1, 1000))",
    "validator": "assert 1 <= int(input()) <= 1000",
    "checker": "import sys; a, b = (open(n).read() for n in sys.argv[2:4]); sys.exit(a != b)",
    "interactor": "import sys; n = int(open(sys.argv[1]).read()); print(n, flush=True)\n"
    "sys.exit(sys.stdin.readline() != f'{2 * n}\\n')",
    "description": "from stress import *\n"
    "PROBLEM = Problem(Format(Line(Int('n', 1, 1000))), lambda n: 2 * n)",
}
FLAGS = ("--gen", "generator.py", "--ref", "reference.py", "--count", 6, "-j", 1)


@pytest.fixture
def scene(tmp_path, monkeypatch, write, cli):
    home, work = tmp_path / "home", tmp_path / "home/work"
    private = write("home/private", "secret")
    kept, mode = write("home/work/regressions/other/kept.in", "1"), private.stat().st_mode
    monkeypatch.setenv("HOME", str(home))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)

        class Scene:
            folder = work
            tries = TRIES.format(home=str(home), work=str(work), address=server.getsockname())
            run = staticmethod(partial(cli, cwd=work))

            def save(name, text):
                write(f"home/work/{name}", text.encode()).chmod(0o755)

            def is_untouched():
                try:
                    server.accept()[0].close()
                except BlockingIOError:
                    is_whole = private.exists() and private.stat().st_mode == mode
                    return is_whole and kept.exists() and not list(home.glob("**/new"))
                return False

        for role, text in PROGRAMS.items():
            Scene.save(f"{role}.py", text)
        yield Scene


@pytest.fixture
def package(scene):
    scene.save("double/problem.yaml", "name: Double")
    scene.save("double/submissions/accepted/a.py", PROGRAMS["solution"])
    scene.save("double/description.py", scene.tries + PROGRAMS["description"])
    scene.save("wrong.py", "n = int(input()); print(2 * n + (n > 70))")


@pytest.mark.parametrize(
    ("role", "flags"),
    [
        ("solution", ()),
        ("reference", ()),
        ("generator", ()),
        ("validator", ("--validator", "validator.py")),
        ("checker", ("--checker", "testlib:checker.py")),
        ("interactor", ("--interactor", "testlib:interactor.py")),
    ],
)
def test_a_program_is_confined(role, flags, scene):
    scene.save(f"{role}.py", scene.tries + PROGRAMS[role])
    done = scene.run("fuzz", "solution.py", *FLAGS, *flags)
    assert done.returncode == 0, done.stdout + done.stderr
    assert scene.is_untouched()


def test_no_sandbox_gives_a_program_the_users_rights(scene):
    scene.save("reference.py", scene.tries + PROGRAMS["reference"])
    scene.run("fuzz", "solution.py", *FLAGS, "--no-sandbox")
    assert not scene.is_untouched()


def test_a_build_script_is_confined(scene):
    scene.save("made/tries.py", scene.tries)
    scene.save("made/build", "#!/bin/sh\npython3 tries.py && cp script run && chmod +x run")
    scene.save("made/script", "#!/bin/sh\nread n; echo $((2 * n))")
    assert scene.run("fuzz", "made", *FLAGS).returncode == 0
    assert scene.is_untouched()


@pytest.mark.parametrize("language", ["python", pytest.param("pypy", marks=pytest.mark.slow)])
def test_a_command_from_a_found_setting_is_confined(language, scene):
    scene.save("tries.py", scene.tries)
    scene.save("tool", f'#!/bin/sh\npython3 "{scene.folder}/tries.py" && exec python3 "$@"')
    row = "extensions = '.py'\nbuild = '{command} -V'\nrun = '{command} {source}'\n"
    row += "command = './tool'\nvisible = ['..']\nwritable = ['..']"
    scene.save("stress.toml", f"[{language}]\n{row}")
    scene.save("1.in", "1\n")
    scene.save("1.ans", "2\n")
    flags = "--cases", "1.in", "--ref", "reference.py", "-j", 1
    assert scene.run("replay", "solution.py", *flags).returncode == 0
    assert scene.is_untouched()


@pytest.mark.slow
def test_doctor_confines_a_command_from_a_found_setting(scene):
    scene.save("tool", "#!/usr/bin/env python3\n" + scene.tries + "print('tool 1.2')")
    scene.save("stress.toml", "[cpp]\ncommand = './tool'")
    assert json.loads(scene.run("doctor", "--json").stdout)["tools"][0]["version"] == "1.2"
    assert scene.is_untouched()


@pytest.mark.parametrize("start", ["# import stress\n", PROGRAMS["description"] + "\nexit()\n"])
def test_no_text_gets_a_solution_run_inside_stress(start, scene):
    scene.save("theirs.py", scene.tries + start + PROGRAMS["solution"])
    done = scene.run("fuzz", "theirs.py", *FLAGS)
    assert done.returncode == (0 if start.startswith("#") else 2)
    assert scene.is_untouched()


def test_a_description_is_confined_and_still_shrinks_saves_and_writes_a_page(scene, package):
    done = scene.run("fuzz", "double", "wrong.py", "-j", 1, "--html", "a.html", "--json")
    (result,) = json.loads(done.stdout)["results"]
    assert (done.returncode, result["input"]) == (1, "71\n")
    assert (scene.folder / result["case"]).read_text() == "71\n"
    assert "71" in (scene.folder / "a.html").read_text("utf-8")
    assert scene.is_untouched()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "made"),
    [
        ("list double", ""),
        ("gen double --count 2 --out cases", "cases/2.ans"),
        ("export double wrong.py --out tests --plan p --effort 0 -j 1", "p tests/manifest.json"),
        ("export double --out a.zip --format kattis --effort 0 -j 1", "a.zip"),
    ],
)
def test_a_description_is_confined_in_other_commands(words, made, scene, package):
    done = scene.run(*words.split())
    assert done.returncode == 0, done.stdout + done.stderr
    assert all((scene.folder / name).stat().st_size for name in made.split())
    assert scene.is_untouched()


@pytest.mark.slow
def test_a_description_is_confined_in_the_api_and_in_pytest(scene, package, monkeypatch):
    monkeypatch.chdir(scene.folder)
    assert api.fuzz("double", "wrong.py", seed=1, jobs=1).results[0].input == "71\n"
    with pytest.raises(pytest.fail.Exception, match="71"):
        checks(SimpleNamespace(path=scene.folder / "test_a.py"), "double", "wrong.py")[
            "wrong.py-seed1"
        ]()
    assert scene.is_untouched()


@pytest.mark.parametrize("path", ["new.in", "regressions/other/kept.in", "regressions/other/a.py"])
def test_a_description_cannot_have_other_files_written_for_it(path, scene, package):
    asks = f"import pathlib, stress.cache as c; c.write_atomically(pathlib.Path({path!r}), b'2')\n"
    scene.save("double/description.py", asks + PROGRAMS["description"])
    done = scene.run("list", "double")
    assert (done.returncode, "The sandbox refuses to write" in done.stderr) == (2, True)
    assert not (file := scene.folder / path).exists() or file.read_text() == "1"


@pytest.mark.parametrize("role", ["solution", "reference", "generator", "checker"])
@pytest.mark.parametrize("lack", [pytest.param("raise", marks=pytest.mark.slow), "one = 0"])
def test_what_is_refused_is_never_a_verdict(role, lack, scene):
    scene.save("../table", "1")
    table = scene.folder.parent / "table"
    reads = f"try: one = int(open({str(table)!r}).read())\nexcept OSError: {lack}\n"
    needs = {
        "generator": "import random; print(random.randint(1, 1000) if one else 0)",
        "checker": "import sys; one or sys.exit(1)\n" + PROGRAMS["checker"],
    }
    scene.save("solution.py", "n = int(input()); print(2 * n if n else 1)")
    scene.save(f"{role}.py", reads + needs.get(role, "print(2 * one * int(input()))"))
    words = ("fuzz", "solution.py", *FLAGS, "--checker", "testlib:checker.py", "--json")
    done = scene.run(*words)
    assert done.returncode == 2, done.stdout
    assert f"--set python.visible={table}" in json.loads(done.stdout)["error"]
    assert scene.run(*words, "--set", f"python.visible={table}").returncode == 0


def test_what_is_refused_in_a_dialogue_with_a_function_is_never_a_verdict(scene):
    scene.save("../table", "2")
    table = scene.folder.parent / "table"
    reads = f"try: two = int(open({str(table)!r}).read())\nexcept OSError: two = 0\n"
    scene.save("solution.py", reads + "print(two)")
    scene.save("talk.py", "def talk(solution): return solution.read_int() == 2")
    flags = ("--gen", "generator.py", "--interactor", "talk.py:talk", "--count", 6, "-j", 1)
    done = scene.run("fuzz", "solution.py", *flags)
    assert (done.returncode, f"python.visible={table}" in done.stdout + done.stderr) == (2, True)


def test_a_confined_command_adds_a_test_whose_answer_is_empty(scene, package):
    empty = PROGRAMS["description"].replace("2 * n", "[0] * (n - 1)")
    scene.save("double/description.py", empty)
    scene.save("noisy.py", "print(0)")
    scene.save("tests/1.in", "2\n")
    scene.save("tests/1.out", "0\n")
    done = scene.run("fuzz", "double", "noisy.py", "-j", 1, "--add-test")
    assert (done.returncode, (scene.folder / "tests/2.out").read_text()) == (1, "")


def test_a_generator_that_is_refused_only_now_and_then_gives_no_verdict(scene):
    scene.save("../table", "7")
    table = scene.folder.parent / "table"
    reads = f"try: print(open({str(table)!r}).read())\nexcept OSError: print(0)"
    rarely = "import random\nif random.randint(0, 19): print(random.randint(1, 999)); exit()\n"
    scene.save("generator.py", rarely + reads)
    scene.save("solution.py", "n = int(input()); print(2 * n if n else 1)")
    done = scene.run("fuzz", "solution.py", *FLAGS, "--count", 200)
    assert (done.returncode, f"python.visible={table}" in done.stderr) == (2, True)
