"""The files beside a solution change no verdict, and are never changed."""

import pytest

from stress.limits import Limits
from stress.run import Example, MissingModule, Runner, adapt, build, load_toolchain

LIMITS = Limits(10)
PYTHON = "import os\nhere = os.path.dirname(__file__)\n"
SUM = "print(sum(map(int, input().split())))"
C = """
    #include <stdio.h>
    #include <unistd.h>
    int main() {
        int a, b;
        scanf("%d %d", &a, &b);
        if (!access("HERE/input.txt", F_OK)) puts("debug");
        freopen("HERE/notes.txt", "w", stderr);
        fputs("log", fopen("HERE/output.txt", "w"));
        remove("HERE/table.txt");
        printf("%d", a + b);
    }
"""
JAVA = """
    import java.io.*;
    class Main { public static void main(String[] a) throws Exception {
        var in = new java.util.Scanner(System.in);
        if (new File("HERE/input.txt").exists()) System.out.println("debug");
        try (var log = new PrintWriter("HERE/notes.txt")) { log.println("log"); }
        new File("HERE/table.txt").delete();
        System.out.println(in.nextInt() + in.nextInt()); } }
"""
NODE = """
    const fs = require("fs"), [a, b] = fs.readFileSync(0, "utf8").split(" ").map(Number);
    if (fs.existsSync("HERE/input.txt")) console.log("debug");
    fs.writeFileSync("HERE/notes.txt", "log");
    fs.unlinkSync("HERE/table.txt");
    console.log(a + b);
"""
NEIGHBOURS = {
    "input.txt": "40 2",
    "output.txt": "mine",
    "notes.txt": "mine",
    "table.txt": "0",
    "debug.py": "show = print",
    "adder.py": "add = sum",
}
IN_PYTHON = {
    "looks for a local file": f"if os.path.exists(here + '/input.txt'): print('debug')\n{SUM}",
    "imports if it can": "try: from debug import show\nexcept ImportError: show = id\n"
    "from adder import add\nshow(1)\nprint(add(map(int, input().split())))",
    "needs its table": f"assert open(here + '/table.txt').read() == '0'\n{SUM}",
    "writes a log": f"open(here + '/notes.txt', 'a').write('log')\n{SUM}",
    "updates a file": f"open(here + '/notes.txt', 'r+').write('log')\n{SUM}",
    "deletes a file": f"{SUM}\nos.remove(here + '/notes.txt')",
    "hands a file to a child": "import subprocess, sys\nname = here + '/notes.txt'\n"
    "with open(name, 'w') as file: file.write(f'print({input().replace(chr(32), chr(43))})')\n"
    "print(int(subprocess.check_output([sys.executable, name])))",
}


def compiled(name, source, tool):
    return pytest.param(name, source, marks=[pytest.mark.needs(tool), pytest.mark.slow], id=name)


@pytest.fixture
def passing(write, tmp_path):
    """Checks that a program adds two numbers and spares its neighbours, and returns it."""

    def passing(name, source, **options):
        # The name only looks like installed packages, and like a call that starts a program.
        folder, toolchain = tmp_path / "popen-packages", load_toolchain(tmp_path)
        for neighbour, text in NEIGHBOURS.items():
            write(folder / neighbour, text)
        built = build(write(folder / name, source.replace("HERE", str(folder))), toolchain)
        examples = [Example(b"1 2", (), lambda output: output.split() == [b"3"])] * 3
        program = adapt(built, examples, LIMITS, toolchain, **options)
        for warm in (True, False):
            with Runner(program, warm, reruns=True) as runner:
                runs = runner.run_many([b"4 5", b"10 1"], LIMITS)
            assert [(run.failure, run.stdout.strip()) for run in runs] == [
                (None, b"9"),
                (None, b"11"),
            ]
        assert {each: (folder / each).read_text() for each in NEIGHBOURS} == NEIGHBOURS
        return program

    return passing


@pytest.mark.parametrize(
    ("name", "source"),
    [
        *(pytest.param("a.py", PYTHON + text, id=name) for name, text in IN_PYTHON.items()),
        compiled("a.c", C, "gcc"),
        compiled("Main.java", JAVA, "javac"),
        compiled("a.js", NODE, "node"),
    ],
)
def test_a_solution_runs_as_on_a_judge(passing, name, source):
    assert passing(name, source).rejections == ()


def test_a_folder_named_like_installed_packages_is_the_users_own(passing):
    source = "data = open(here + '/input.txt').read().split()\n"
    source += "open(here + '/output.txt', 'w').write(str(sum(map(int, data))))"
    assert len(passing("a.py", PYTHON + source).rejections) == 2


@pytest.mark.parametrize(("names", "rejected"), [(["p.in", "p.out"], 0), (["q.in", "p.out"], 1)])
def test_the_judges_own_files_are_no_reason_to_reject(passing, names, rejected):
    source = "print(sum(map(int, open('p.in').read().split())), file=open('p.out', 'w'))"
    assert len(passing("a.py", source, judges_files=names).rejections) == rejected


def test_a_program_that_cannot_be_served_the_judges_files_gets_no_verdict(write, tmp_path):
    toolchain, script = load_toolchain(tmp_path), write("a", "#!/bin/sh\ncat p.in > p.out\n")
    script.chmod(0o755)
    with pytest.raises(MissingModule, match=r"uses the judge's file p\.in"):
        adapt(build(script, toolchain), [Example(b"1")], LIMITS, toolchain, judges_files=["p.in"])
