"""The others are examined before a solution is blamed, and a pass means something."""

import os
import subprocess
import sys

import pytest

G = ("--gen", "gen.py", "--ref", "brute.py", "--seed", 1, "--count", 100)
NATIVE = pytest.mark.slow, pytest.mark.needs("gcc", "g++")
PROBLEM = """
    from stress import Format, Int, Line, List, Problem, Tests
    N = Int("N", 1, 5)
    INPUT = Format(Line(N), Line(List("a", N, Int("v", 1, 9))))
"""


def native(test):
    return NATIVE[0](NATIVE[1](test))


def c_sum(first="", last=""):
    return f"""
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main() {{ int n, x, s = 0; scanf("%d", &n); {first}
            while (n--) {{ scanf("%d", &x); s += x; }}
            {last} printf("%d", s); }}
    """


def nothing_saved(tmp_path):
    return not list(tmp_path.glob("regressions/*/*.in"))


@native
def test_a_reference_that_overflows_is_named_with_its_line(sums, write, report, tmp_path):
    write("gen.py", "import random\nprint(3)\nprint(*[random.randint(1, 10**9) for _ in 'abc'])")
    write("ref.c", c_sum())
    error = report("fuzz", "right.py", *G[:2], *G[4:], "--ref", "ref.c", exit=2)["error"]
    assert "ref.c has undefined behaviour at line 5" in error
    assert nothing_saved(tmp_path)


@native
def test_a_finding_that_the_reference_shows_on_every_input_excuses_nothing(sums, write, report):
    write("ref.c", c_sum(first="volatile int one = 1, bits = one << (31 + one);"))
    (result,) = report("fuzz", "wrong.py", *G[:2], *G[4:], "--ref", "ref.c", exit=1)["results"]
    assert (result["verdict"], result["warnings"]) == ("WA", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "ref.py",
            "import random; input(); print(sum(map(int, input().split())) + random.randint(0, 1))",
        ),
        pytest.param("ref.c", c_sum(last="srand(time(0)); s += rand() % 4 > 0;"), marks=NATIVE),
    ],
)
def test_a_random_reference_disagrees_with_itself(sums, write, report, tmp_path, name, text):
    write(name, text)
    done = report("fuzz", "wrong.py", *G[:2], *G[4:], "--ref", name, exit=2)
    assert "disagrees with itself" in done["error"]
    assert nothing_saved(tmp_path)


@native
def test_a_reference_that_reads_unset_memory_is_named(sums, write, report):
    leftover = "volatile int *p = malloc(64); p[8] = 7; free((void *)p); p = malloc(64);"
    write("ref.c", c_sum(last=f"{leftover} s += p[8];"))
    assert (
        "unset variable"
        in report("fuzz", "right.py", *G[:2], *G[4:], "--ref", "ref.c", exit=2)["error"]
    )


@pytest.mark.slow
def test_a_finding_is_still_named_when_the_reference_breaks_later(sums, write, report):
    report("fuzz", "wrong.py", *G, exit=1)
    write("brute.py", "assert int(input()) < 3; print(sum(map(int, input().split())))")
    assert "wrong.py got WA" in report("fuzz", "wrong.py", "right.py", *G, exit=2)["error"]


def test_a_reference_may_print_in_one_test_and_return_in_another(write, report):
    write(
        "p.py",
        PROBLEM
        + """
    def reference(N):
        return print("one") if N == 1 else N
    PROBLEM = Problem(Format(Line(T := Int("T", 1, 4)), Tests("tests", T, Line(N))), reference)
    """,
    )
    write("a.py", 'for n in open(0).read().split()[1:]: print("one" if n == "1" else n)')
    report("fuzz", "p.py", "a.py", *G[4:], exit=0)


@pytest.mark.slow
@pytest.mark.parametrize("when", ["True", "len(a) > 20"])
def test_a_missing_module_is_no_verdict_and_the_others_are_judged(
    sums, write, report, tmp_path, when
):
    write(
        "a.py", f"a = open(0).read().split()\nif {when}: import nosuch\nprint(sum(map(int, a[1:])))"
    )
    done = report("fuzz", "a.py", "right.py", *G, exit=2)
    assert [result["verdict"] for result in done["results"]] == [None, "AC"]
    assert "nosuch" in done["error"] and "python.command" in done["error"]
    assert nothing_saved(tmp_path)


@pytest.mark.slow
def test_a_program_runs_on_the_python_that_has_its_module(
    sums, write, report, tmp_path, monkeypatch
):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "own"], check=True)
    (packages,) = tmp_path.glob("own/lib/*/site-packages")
    write(packages / "adding.py", "def total(): return sum(map(int, open(0).read().split()[1:]))")
    write("a.py", "import adding; print(adding.total())")
    monkeypatch.setenv("PATH", f"{tmp_path / 'own/bin'}{os.pathsep}{os.environ['PATH']}")
    write("b.py", "from adding import total; print(total())")
    report("fuzz", "a.py", *G[:2], *G[4:], "--ref", "b.py", exit=0)


@pytest.mark.parametrize("text", ["import nosuch", "assert int(inptu()) > 0"])
def test_a_validator_that_is_broken_is_named(sums, write, report, text):
    write("v.py", text)
    error = report("fuzz", "right.py", *G, "--validator", "v.py", exit=2)["error"]
    assert error.startswith("the validator")


@native
@pytest.mark.parametrize(("last", "verdict"), [("", "RE"), ("s += s % 64 == 3;", "WA")])
def test_the_search_goes_on_past_a_finding_of_the_sanitizers(sums, write, report, last, verdict):
    write("a.c", c_sum("volatile int one = 1, bits = one << (31 + one);", last))
    (result,) = report("fuzz", "a.c", *G[:-1], 600, exit=1)["results"]
    assert (result["verdict"], result["undefined_behaviour"]) == (verdict, verdict == "RE")


def test_a_generator_that_prints_nothing_is_named(sums, write, report):
    write("gen.py", "pass")
    assert "generator" in report("fuzz", "right.py", *G, exit=2)["error"]


@pytest.mark.slow
@pytest.mark.parametrize("parameters", ["input, output", "input, output, answer"])
def test_a_checker_judges_with_no_reference(sums, write, report, parameters):
    write("c.py", f"def ok({parameters}): return int(output) == sum(map(int, input.split()[1:]))")
    flags = ("--gen", "gen.py", "--checker", "c.py:ok", *G[4:])
    right, wrong = report("fuzz", "right.py", "wrong.py", *flags, exit=1)["results"]
    assert (right["verdict"], wrong["input"]) == ("AC", "2\n1 1\n")


@pytest.mark.slow
def test_samples_run_first_against_the_reference_and_then_the_solution(sums, write, report):
    write("samples/one.in", "2\n7 7\n")
    write("samples/one.ans", "14\n")
    write("p.py", PROBLEM + '    PROBLEM = Problem(INPUT, lambda a: sum(a), samples="samples")')
    assert (
        report("fuzz", "p.py", "wrong.py", "--count", 999, exit=1)["results"][0]["origin"]
        == "sample one"
    )
    error = report("fuzz", "p.py", "right.py", "--ref", "wrong.py", "--count", 999, exit=2)["error"]
    assert "fails the sample" in error and "one.in" in error


@pytest.mark.slow
@pytest.mark.needs("node")
def test_a_problems_own_solvers_are_tested_in_every_language(sums, write, report):
    write("b.js", "console.log(1)")
    write("p.py", PROBLEM + '    PROBLEM = Problem(INPUT, solvers=["right.py", "b.js"])')
    results = report("fuzz", "p.py", *G[4:-1], 20, exit=1)["results"]
    assert [result["verdict"] for result in results] == ["AC", "WA"]


@pytest.mark.slow
def test_a_pass_claims_only_the_count_that_was_asked_for(sums, report):
    (result,) = report("fuzz", "right.py", *G[:-1], 4, exit=0)["results"]
    assert (result["cases"], result["warnings"]) == (4, [])


@pytest.mark.slow
def test_a_reference_that_gives_up_in_words_is_named(sums, write, report):
    write(
        "brute.py",
        """
        import sys
        if int(input()) > 6: print("too large", file=sys.stderr)
        else: print(sum(map(int, input().split())))
        """,
    )
    fuzz = ("fuzz", "right.py", "--gen", "gen.py", "--ref", "brute.py", "--count", 30)
    assert "gave no answer, and said: too large" in report(*fuzz, exit=2)["error"]


@pytest.mark.needs("g++")
@pytest.mark.gnu
def test_a_compiler_that_lacks_a_part_gives_no_verdict(sums, write, report):
    write("a.cpp", "int main() {}")
    fuzz = ("fuzz", "total.py", "a.cpp", "--set", "cpp.flags=-wrapper nosuch")
    assert "is not fully installed" in report(*fuzz, exit=2)["error"]


@pytest.mark.needs("g++")
def test_a_setting_that_the_compiler_refuses_gives_no_verdict(sums, write, report):
    write("a.cpp", "int main() {}")
    fuzz = ("fuzz", "total.py", "a.cpp", "--set", "cpp.std=c++77")
    assert "refuses the settings of cpp" in report(*fuzz, exit=2)["error"]
