"""A program that works as a judge would run it is never changed; any other is served its files."""

import json

import pytest

G = ("--gen", "gen.py", "--ref", "brute.py", "--seed", 1, "--count", 30)
JAVA_SUM = "int n = in.nextInt(); long s = 0; while (n-- > 0) s += in.nextLong();"
C_SUM = 'int n, x, s = 0; scanf("%d", &n); while (n--) { scanf("%d", &x); s += x; }'
NEEDS = {"java": "javac", "cpp": "g++", "js": "node"}


def program(name, text, lines=()):
    needed = NEEDS.get(name.rpartition(".")[2])
    marks = [pytest.mark.needs(needed), pytest.mark.slow] if needed else []
    return pytest.param(name, text, list(lines), marks=marks, id=name)


PROGRAMS = [
    program(
        "probes.py",
        """
        import sys
        try: sys.stdin = open("input.txt"); LOCAL = True
        except FileNotFoundError: LOCAL = False
        input()
        if LOCAL: print("debug")
        print(sum(map(int, input().split())))
        """,
    ),
    program(
        "usaco.py",
        """
        fin, fout = open("sum.in"), open("sum.out", "w")
        fin.readline()
        print(sum(map(int, fin.readline().split())), file=fout)
        """,
        [1, 1],
    ),
    program(
        "twice.py",
        """
        with open("data/input.txt") as f: n = int(f.readline())
        with open("data/input.txt") as f: print(sum(map(int, f.read().split()[1 : n + 1])))
        """,
        [1],
    ),
    program(
        "logs.py",
        """
        open("log.txt", "w").write("started")
        input(); print(sum(map(int, input().split())))
        """,
    ),
    program(
        "Probes.java",
        f"""
        class Main {{ public static void main(String[] a) {{
            boolean local = new java.io.File("input.txt").exists();
            java.util.Scanner in = new java.util.Scanner(System.in); {JAVA_SUM}
            if (local) System.out.println("debug");
            System.out.println(s); }} }}
        """,
    ),
    program(
        "Tester.java",
        f"""
        class Tester {{ public static void main(String[] a) {{ System.out.println("ok"); }} }}
        public class Solution {{ public static void main(String[] a) {{
            java.util.Scanner in = new java.util.Scanner(System.in); {JAVA_SUM}
            System.out.println(s); }} }}
        """,
        [2],
    ),
    program(
        "macro.cpp",
        f"""
        #include <cstdio>
        #define FILES(name) \\
            freopen(name ".in", "r", stdin); \\
            freopen(name ".out", "w", stdout)
        int main() {{ FILES("sum"); {C_SUM} printf("%d", s); }}
        """,
        [5, 5],
    ),
    program(
        "logs.cpp",
        f"""
        #include <cstdio>
        int main() {{ fputs("x", fopen("output.txt", "w")); {C_SUM} printf("%d", s); }}
        """,
    ),
    program(
        "files.js",
        """
        const [n, ...a] = require("fs").readFileSync("./input.txt", "utf8").trim().split(/\\s+/);
        console.log(a.reduce((s, x) => s + +x, 0));
        """,
        [1],
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "text", "lines"), PROGRAMS)
def test_a_right_solution_passes_and_only_a_needed_file_is_named(
    sums, write, report, name, text, lines
):
    write(name, text)
    (result,) = report("fuzz", name, *G, exit=0)["results"]
    assert [int(warning.split()[1].rstrip(":")) for warning in result["warnings"]] == lines


@pytest.mark.slow
def test_a_wrong_solution_that_uses_files_is_shown_with_what_it_wrote(sums, write, report):
    write("a.py", 'a = open("a.in").read().split(); print(a[1], file=open("a.out", "w"))')
    (result,) = report("fuzz", "a.py", *G, exit=1)["results"]
    assert (result["input"], result["actual"]) == ("2\n1 1\n", "1")
    assert "a judge that uses standard input" in result["warnings"][0]


@pytest.mark.slow
def test_a_generator_and_a_reference_may_use_files_too(sums, write, report):
    write(
        "gen.py",
        'import random\nprint(2, "\\n", *[random.randint(1, 9)] * 2, file=open("case1.in", "w"))',
    )
    write("brute.py", 'a = open("in").read().split(); open("out", "w").write(str(2 * int(a[1])))')
    results = report("fuzz", "right.py", "wrong.py", *G, exit=1)["results"]
    assert [result["verdict"] for result in results] == ["AC", "WA"]


@pytest.mark.slow
def test_a_file_that_holds_the_answer_is_judged_before_what_is_printed(sums, write, report):
    write(
        "a.py",
        """
        total = sum(map(int, open("sum.in").read().split()[1:]))
        print(total)
        print(total + (total % 7 == 0), file=open("sum.out", "w"))
        """,
    )
    assert report("fuzz", "a.py", *G, exit=1)["results"][0]["input"] == "1\n7\n"


def test_the_files_that_the_samples_name_as_the_judges_give_a_plain_pass(sums, write, report):
    streams = {key: {"type": "file", "fileName": f"sum.{key[:-3]}"} for key in ("input", "output")}
    write("sum.json", json.dumps({"tests": [{"input": "2\n1 2\n", "output": "3\n"}], **streams}))
    write(
        "a.py",
        'a = open("sum.in").read().split()[1:]\nprint(sum(map(int, a)), file=open("sum.out", "w"))',
    )
    (result,) = report("fuzz", "a.py", *G, "--samples", "sum.json", exit=0)["results"]
    assert result["warnings"] == []


CLEARS_ITS_OUTPUT = [
    program(
        "a.py",
        """
        import os
        os.chdir("HERE")
        os.remove("out.txt")
        input(); print(sum(map(int, input().split())), file=open("out.txt", "w"))
        """,
    ),
    program(
        "a.cpp",
        f"""
        #include <cstdio>
        #include <unistd.h>
        int main() {{ chdir("HERE"); remove("out.txt"); freopen("out.txt", "w", stdout);
            {C_SUM} printf("%d", s); }}
        """,
    ),
    program(
        "Main.java",
        f"""
        import java.nio.file.*;
        class Main {{ public static void main(String[] a) throws Exception {{
            var in = new java.util.Scanner(Main.class.getResourceAsStream("in.txt")); {JAVA_SUM}
            Files.delete(Path.of("HERE/out.txt"));
            Files.writeString(Path.of("HERE/out.txt"), "" + s); }} }}
        """,
    ),
    program(
        "a.js",
        """
        const fs = require("fs"), a = fs.readFileSync(0, "utf8").trim().split(/\\s+/).slice(1);
        process.chdir("HERE"); fs.unlinkSync("out.txt");
        fs.writeFileSync("out.txt", "" + a.reduce((s, x) => s + +x, 0));
        """,
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "text", "_"), CLEARS_ITS_OUTPUT)
def test_the_users_own_output_file_is_neither_deleted_nor_written(
    sums, write, report, tmp_path, name, text, _
):
    write(name, text.replace("HERE", str(tmp_path)))
    kept = write("out.txt", "mine")
    report("fuzz", name, *G, "--no-sanitize", exit=0)
    assert kept.read_text() == "mine"


@pytest.mark.slow
@pytest.mark.needs("javac")
def test_java_classes_in_neighbouring_files_are_compiled_with_a_warning(sums, write, report):
    write(
        "Adder.java",
        f"class Adder {{ static long of(java.util.Scanner in) {{ {JAVA_SUM} return s; }} }}",
    )
    write(
        "Main.java",
        """
        class Main { public static void main(String[] a) {
            System.out.println(Adder.of(new java.util.Scanner(System.in))); } }
        """,
    )
    (result,) = report("fuzz", "Main.java", *G, exit=0)["results"]
    assert result["warnings"] == ["it needs Adder.java, and a judge takes one file"]


def test_an_answer_file_in_utf16_is_named(sums, write, report):
    write("tests/1.in", "1\n5\n")
    write("tests/1.out", "5\r\n".encode("utf-16"))
    assert "1.out is in UTF-16" in report("replay", "right.py", "--cases", "tests", exit=2)["error"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "exit"), [("words.txt", 1), ("data/w.txt", 1), (".env", 2)])
def test_a_generator_reads_a_word_list_by_its_relative_name(sums, write, report, name, exit):
    write(name, "5 7 9")
    write(
        "gen.py",
        f"""
        import random
        words, n = open({name!r}).read().split(), random.randint(1, 9)
        print(n)
        print(*(random.choice(words) for _ in range(n)))
        """,
    )
    found = report("fuzz", "wrong.py", *G, exit=exit)
    assert exit == 2 or found["results"][0]["input"] == "2\n5 5\n"
