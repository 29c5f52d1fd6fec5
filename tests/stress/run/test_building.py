import multiprocessing
import os
import re
import shutil

import pytest

from stress.errors import StressError
from stress.limits import MAX_SOURCE_BYTES, Limits
from stress.run import CompileError, Runner, build, load_toolchain, run_cold

needs_cpp = pytest.mark.needs("g++")
needs_java = pytest.mark.needs("javac")


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def output_of(source, *overrides):
    program = build(source, load_toolchain(source.parent, overrides))
    cold = run_cold(program, b"", Limits(10))
    assert cold.failure is None, cold.stderr
    with Runner(program) as runner:
        assert runner.run(b"", Limits(10)).stdout == cold.stdout
    return cold.stdout.decode().strip()


@pytest.fixture
def counted(tmp_path):
    """A toolchain whose compiler for .txt files logs each of its runs."""
    log = tmp_path / "log"
    compiler = save(tmp_path / "cc", f'#!/bin/sh\necho >> "{log}"\nsleep 0.1\ncp "$1" "$2"\n')
    compiler.chmod(0o755)
    settings = ["command=./cc", "extensions=.txt", "run=cat {output}"]
    settings.append("build={command} {source} {output} {flags}")

    def build_counted(source, *more):
        build(source, load_toolchain(tmp_path, [f"text.{each}" for each in (*settings, *more)]))
        return len(log.read_text())

    build_counted.toolchain = load_toolchain(tmp_path, [f"text.{each}" for each in settings])
    return build_counted


def test_a_build_is_redone_only_for_new_content_flags_or_compiler(counted, tmp_path):
    assert counted(save(tmp_path / "a.txt", "one")) == 1
    assert counted(save(tmp_path / "elsewhere/b.txt", "one")) == 1
    assert counted(save(tmp_path / "a.txt", "two")) == 2
    assert counted(tmp_path / "a.txt", "flags=-O3") == 3
    os.utime(tmp_path / "cc", (0, 0))
    assert counted(tmp_path / "a.txt") == 4


def test_processes_that_build_at_once_compile_once(counted, tmp_path):
    source = save(tmp_path / "a.txt", "one")
    with multiprocessing.get_context("fork").Pool(3) as pool:
        programs = pool.starmap(build, [(source, counted.toolchain)] * 3, chunksize=1)
    assert counted(source) == 1
    assert {run_cold(program, b"", Limits()).stdout for program in programs} == {b"one"}


@pytest.mark.parametrize("name", ["program", "stress-manifest.json"])
@pytest.mark.parametrize("damage", [os.unlink, lambda path: path.write_bytes(b"\xff\0!")])
def test_a_damaged_entry_is_rebuilt(name, damage, counted, tmp_path):
    source = save(tmp_path / "a.txt", "one")
    damage(build(source, counted.toolchain).folder / name)
    assert run_cold(build(source, counted.toolchain), b"", Limits()).stdout == b"one"
    assert counted(source) == 2


def test_a_cache_that_cannot_be_written_does_not_stop_a_build(tmp_path, monkeypatch):
    monkeypatch.setenv("STRESS_CACHE", str(save(tmp_path / "not-a-folder", "")))
    assert output_of(save(tmp_path / "a.py", "print(1)")) == "1"


@needs_cpp
def test_an_edited_header_is_rebuilt_however_it_is_reached(tmp_path):
    text = '#include <cstdio>\n#include "near.h"\nint main() { printf("%d", VALUE); }'
    source = save(tmp_path / "a.cpp", text)
    save(tmp_path / "near.h", "#define NAME <deep/far>\n#include NAME")
    for value in "12":
        save(tmp_path / "lib/deep/far", f"#define VALUE {value}")
        assert output_of(source, "cpp.include=lib") == value


@needs_cpp
def test_a_compile_that_never_ends_is_cut_off(tmp_path):
    os.mkfifo(tmp_path / "never.h")
    source = save(tmp_path / "a.cpp", '#include "never.h"')
    with pytest.raises(CompileError, match="was stopped"):
        build(source, load_toolchain(tmp_path, ["cpp.compile_seconds=0.3"]))


@pytest.mark.slow
@needs_cpp
def test_the_precompiled_header_appears_after_a_few_builds_and_is_used(tmp_path, monkeypatch):
    monkeypatch.setenv("STRESS_CACHE", str(tmp_path / "cache"))
    include = "#include <bits/stdc++.h>\n"
    for number in "1234":
        assert not list(tmp_path.rglob("*.gch"))
        text = f"{include * 2}int main() {{ std::cout << {number}; }}"
        source = save(tmp_path / "a.cpp", text)
        assert output_of(source, "cpp.flags=-H") == number
    with pytest.raises(CompileError, match=r"! .*stdc\+\+\.h\.gch"):
        build(save(source, include + "wrong"), load_toolchain(tmp_path, ["cpp.flags=-H"]))


@pytest.mark.parametrize(
    ("name", "content", "overrides", "complaint"),
    [
        ("a.py", None, [], "no such file"),
        ("a.docx", b"", [], "no known language"),
        ("a.py", b"#" * (MAX_SOURCE_BYTES + 1), [], "source limit"),
        ("a.cpp", b"", ["cpp.command=g+++"], r"g\+\+\+ was not found"),
    ],
    ids=["missing", "unknown", "huge", "no-compiler"],
)
def test_what_cannot_be_built_is_no_compile_error(name, content, overrides, complaint, tmp_path):
    if content is not None:
        save(tmp_path / name, content)
    with pytest.raises(StressError, match=complaint) as caught:
        build(tmp_path / name, load_toolchain(tmp_path, overrides))
    assert not isinstance(caught.value, CompileError)


def test_a_python_syntax_error_names_the_users_file_and_line(tmp_path):
    source = save(tmp_path / "a b.py", "print(1)\nprint(1 +)\n")
    with pytest.raises(CompileError, match=re.escape(f'"{source}", line 2')):
        build(source, load_toolchain(tmp_path))


def test_python_needs_no_other_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert output_of(save(tmp_path / "a.py", "print(2)")) == "2"


def test_python_imports_its_own_siblings_and_writes_nothing_beside_them(tmp_path):
    text = "import stress, reference\nfrom generators import fire\n"
    source = save(tmp_path / "a.py", text + "print(stress.mine + reference.mine + fire.mine)")
    siblings = [save(tmp_path / name, "mine = 1") for name in ("stress.py", "reference.py")]
    siblings.append(save(tmp_path / "generators/fire.py", "mine = 1"))
    before = set(tmp_path.rglob("*"))
    assert output_of(source) == "3"
    assert set(tmp_path.rglob("*")) == before
    program = build(source, load_toolchain(tmp_path))
    assert set(program.files) == {source, *siblings}
    save(siblings[-1], "mine = 2")
    assert build(source, load_toolchain(tmp_path)).digest != program.digest


def test_a_solution_named_after_a_module_still_gets_that_module(tmp_path):
    assert (
        output_of(save(tmp_path / "queue.py", "import queue\nprint(queue.Queue().qsize())")) == "0"
    )


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("py", "# COMMENT\nprint(7)\n"),
        pytest.param(
            "cpp", '// COMMENT\n#include <cstdio>\nint main() { puts("7"); }\n', marks=needs_cpp
        ),
        pytest.param(
            "java",
            "// COMMENT\npublic class 불 {\n"
            "  public static void main(String[] a) { System.out.println(7); }\n}\n",
            marks=needs_java,
        ),
    ],
)
def test_a_bom_crlf_a_cp949_comment_and_an_odd_path_all_work(suffix, text, tmp_path):
    content = text.replace("\n", "\r\n").encode().replace(b"COMMENT", "불을 피해".encode("cp949"))
    source = tmp_path / "it's 불 (1)\u2005![x]&{y}" / f"-a b.{suffix}"
    assert output_of(save(source, b"\xef\xbb\xbf" + content)) == "7"


@pytest.mark.parametrize(
    "files",
    [
        {"helper.py": "value = 7", "main.py": "import helper\nprint(helper.value)"},
        {"build": "#!/bin/sh\necho 7 > made", "run": '#!/bin/sh\ncat "$(dirname "$0")/made"'},
        pytest.param(
            {
                "a.cpp": "int n = 7;",
                "b.cpp": '#include <cstdio>\nextern int n;\nint main() { printf("%d", n); }',
            },
            marks=needs_cpp,
        ),
        pytest.param(
            {
                "A.java": "public class A { static int value = 7; }",
                "B.java": "public class B { public static void main(String[] a) {"
                " System.out.println(A.value); } }",
            },
            marks=[needs_java, pytest.mark.slow],
        ),
    ],
    ids=["python", "scripts", "cpp", "java"],
)
def test_a_folder_is_one_program(files, tmp_path):
    for name, text in files.items():
        save(tmp_path / "program" / name, text)
    assert output_of(tmp_path / "program") == "7"


def test_a_build_deleted_under_a_run_is_an_error_and_no_verdict(tmp_path):
    program = build(save(tmp_path / "a.py", "print('deleted')"), load_toolchain(tmp_path))
    shutil.rmtree(program.folder)
    with pytest.raises(StressError, match="deleted during the run"):
        run_cold(program, b"", Limits())
