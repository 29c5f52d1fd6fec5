"""An overflow in a reference or a generator is named where it matters, and only there."""

from pathlib import Path

import pytest

from stress.errors import BrokenProgram
from stress.generate import Recipe
from stress.job import Job
from stress.judge import open_job
from stress.load import Amendments, resolve
from stress.run import build, load_toolchain
from stress.verdict import Verdict

pytestmark = pytest.mark.slow
C = pytest.param("c", marks=[pytest.mark.needs("gcc"), pytest.mark.gnu])
JAVA = pytest.param("java", marks=pytest.mark.needs("javac"))
#: The body stands on line 4, and sets `r` from `a` and `b`.
FRAMES = {
    "c": """#include <stdio.h>
        int main() {{ int a, b, r; scanf("%d %d", &a, &b);
        {first}
        {body}
        printf("%d", r); }}""",
    "java": """public class Ref {{ public static void main(String[] x) {{
        var in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt(), r;
        {first}
        {body}
        System.out.println(r); }} }}""",
}
HASH = "int h = a; for (int i = 0; i < 9; i++) h = h * 131 + b;"


@pytest.fixture
def examined(write, tmp_path, monkeypatch):
    """Examines the first input on which a Python expression of `a` and `b` fails."""
    monkeypatch.chdir(tmp_path)

    def run(expression, ref, gen="pairs.py", most=10**5):
        write("pairs.py", f"from random import *\nprint(randint(1, {most}), randint(1, {most}))")
        write("sol.py", f"a, b = map(int, input().split())\nprint(int({expression}))")
        toolchain = load_toolchain(tmp_path)
        job = Job(resolve(None, Amendments(gen=gen, ref=[Path(ref)])), toolchain)
        with open_job(job) as (source, judge):
            program = build(tmp_path / "sol.py", toolchain)
            cases = judge.answered(source.make([Recipe(seed) for seed in range(100)]))
            pairs = zip(cases, judge.screen(program, cases), strict=True)
            failure = next(pair for pair in pairs if pair[1].verdict is not Verdict.AC)
            return judge.examiner.examine(program, *failure)

    return run


@pytest.fixture(params=[C, JAVA])
def reference(request, write):
    def written(body, first=""):
        text = FRAMES[request.param].format(body=body, first=first)
        return write(f"Ref.{request.param}", text).name

    return written


@pytest.mark.parametrize(
    ("body", "first", "expression"),
    [
        ("r = a * b % 1000;", "", "a * b % 1000"),
        ("r = a * b > 1000000000 ? 1 : 0;", "", "a * b > 10**9"),
        ("r = a * a > b * b ? 1 : 0;", "", "a > b"),
        ("r = a * b / 1000;", "", "a * b // 1000"),
        ("r = a * b % 1000;", HASH, "a * b % 1000"),
        ("r = a * 100003 % 1000;", "", "a * 100003 % 1000"),
    ],
)
def test_an_overflow_that_spoils_the_answer_is_named(examined, reference, body, first, expression):
    with pytest.raises(BrokenProgram, match=r"the reference .*Ref.* at line 4: signed integer"):
        examined(expression, reference(body, first))


@pytest.mark.parametrize(
    ("body", "first", "expression"),
    [
        ("r = h & 1023;", HASH, "-1"),
        ("r = a + b + (h == 7 ? 1 : 0);", "int h = a * b;", "a + b + (a * b > 2**31)"),
        ("r = a * b - a * (b - 1);", "", "a + (a > 90_000 and b > 50_000)"),
        ("r = a * b & 1023;", "", "a * b % 1024 + (a > 90_000 and b > 50_000)"),
    ],
)
def test_a_wrap_that_is_meant_or_harmless_excuses_nothing(
    examined, reference, body, first, expression
):
    assert examined(expression, reference(body, first)) is None


@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    ("body", "expression"),
    [
        ("r = (int) ((long) a * b * a * b % 1000);", "(a * b) ** 2 % 1000"),
        ("r = java.util.stream.IntStream.range(0, b).map(i -> a).sum();", "a * b"),
        ("r = 0; r += (long) a * b;", "a * b"),
        ("r = (1 << 32 + a % 9) == 0 ? 0 : 1000 / (1 << 32 + a % 9);", "0"),
        (
            "try { switch (a % 3 + 1) { case 1: case 2: case 3: switch (b + 1) { case -9: "
            "case 999999: r = 0; break; default: r = a * b / (a - a); } break; default: r = 1; } }"
            " catch (ArithmeticException e) { r = a * b; }",
            "a * b",
        ),
    ],
)
def test_each_way_to_overflow_in_java_is_seen(examined, write, body, expression):
    write("Ref.java", FRAMES["java"].format(body=body, first=""))
    with pytest.raises(BrokenProgram, match="overflows at line 4"):
        examined(expression, "Ref.java")


@pytest.mark.needs("kotlinc")
def test_an_overflow_in_kotlin_is_named(examined, write):
    write("ref.kt", 'fun main() {\nprintln(readln().split(" ").map { it.toInt() }.sum()) }')
    with pytest.raises(BrokenProgram, match="overflows at line 2"):
        examined("a + b", "ref.kt", most=2**31 - 1)


@pytest.mark.needs("g++")
def test_a_write_just_past_an_array_is_named(sums, write, report):
    write(
        "ref.cpp",
        """
        #include <iostream>
        struct { int a[4], n, rest[99]; } g;
        int main() { std::cin >> g.n; for (int i = 0, n = g.n; i < n; i++) std::cin >> g.a[i];
            int s = 0; for (int i = 0; i < g.n && i < 4; i++) s += g.a[i]; std::cout << s; }
        """,
    )
    write("five.in", "5\n1 1 1 1 1\n")
    flags = ("--gen", "gen.py", "--ref", "ref.cpp", "--cases", "five.in")
    assert "at line 3: index 5" in report("replay", "right.py", *flags, exit=2)["error"]


@pytest.mark.needs("rustc")
def test_an_overflow_in_rust_is_named(examined, write):
    write(
        "ref.rs",
        """
        fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
            let v: Vec<i32> = line.split(' ').map(|x| x.parse().unwrap()).collect();
            println!("{}", v[0] * v[1]); }
        """,
    )
    with pytest.raises(BrokenProgram, match="overflows at line 3"):
        examined("a * b", "ref.rs")


def test_an_overflow_in_numpy_is_named_or_doubted(examined, write):
    start = "import numpy\na, b = map(numpy.int32, input().split())\n"
    write("ref.py", start + "print(a * b)")
    with pytest.raises(BrokenProgram, match="overflows at line 3"):
        examined("a * b", "ref.py")
    write("ref.py", start + "print(int(a * b > 10**9))")
    assert examined("a * b > 10**9", "ref.py").line == 3


def generator(write, language, draw):
    """It prints two numbers, each from `draw`, which stands on line 3."""
    if language == "java":
        text = f"""public class Gen {{ static int s;
            static int rand() {{ return new java.util.Random().nextInt() >>> 1; }}
            static int draw() {{ {draw} }}
            public static void main(String[] x) {{ s = Integer.parseInt(x[0]);
            System.out.println(draw() + " " + draw()); }} }}"""
    else:
        text = f"""#include <stdio.h>
            #include <stdlib.h>
            int s; int draw() {{ {draw} }}
            int main(int c, char **x) {{ srand(s = atoi(x[1]));
                printf("%d %d", draw(), draw()); }}"""
    write("sum.py", "print(sum(map(int, input().split())))")
    return write(f"Gen.{language}", text).name


@pytest.mark.parametrize(
    ("language", "draw", "expression"),
    [
        pytest.param(*row, marks=(JAVA if row[0] == "java" else C).marks)
        for row in [
            ("c", "return (rand() * 32768 + rand()) % 1000 + 1;", "abs(a) + b"),
            ("java", "return (rand() * 32768 + rand()) % 1000 + 1;", "abs(a) + b"),
            ("c", "return (rand() << 15 | rand()) % 1000 + 1;", "abs(a) + b"),
            ("c", "s = s * 1103515245 + 12345; return s % 100 - 50;", "max(a, -50) + b"),
        ]
    ],
)
def test_a_generator_whose_overflow_shows_is_named(examined, write, language, draw, expression):
    with pytest.raises(BrokenProgram, match=r"the generator .*Gen.* at line 3"):
        examined(expression, "sum.py", generator(write, language, draw))


@pytest.mark.parametrize("language", [C, JAVA])
def test_a_generator_that_wraps_on_purpose_hides_nothing(examined, write, language):
    draw = "s = s * 1103515245 + 12345; return (s >> 16 & 32767) % 201 - 100;"
    assert examined("abs(a) + b", "sum.py", generator(write, language, draw)) is None
