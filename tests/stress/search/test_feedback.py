"""What a search gains by looking inside the programs, and how it shares its time."""

import pytest

from stress.run import numbers_in, words_in

PROBLEM = """
    from stress import Format, Int, Line, List, Problem
    N = Int("N", 1, 30)
    PROBLEM = Problem(Format(N, Line(List("a", N, Int("v", 1, 10**9)))), lambda a: sum(a))
"""
# It goes wrong only on a number that its source spells out.
NARROW = """
    n, a = int(input()), list(map(int, input().split()))
    print(sum(a) + (n > 2 and 123456791 in a))
"""
UNREACHED = {
    "a.py": """
        n, total = int(input()), sum(map(int, input().split()))
        if n > 30:
            total = 0
            n = 0
        elif n == 1:
            n = 2
        print(total)
    """,
    "a.c": """
        #include <stdio.h>
        int main(void) { long long n, v, total = 0; scanf("%lld", &n); if (n > 30) {
            total = 0;
            n = 0; } else
            if (n == 1)
                n = 2;
            while (scanf("%lld", &v) == 1) total += v;
            printf("%lld\\n", total);
        }
    """,
}
in_both_languages = pytest.mark.parametrize(
    "name", ["a.py", pytest.param("a.c", marks=pytest.mark.needs("gcc"))]
)


@pytest.mark.slow
def test_a_number_of_the_program_is_tried_with_any_number_of_jobs(report, write):
    write("p.py", PROBLEM)
    write("a.py", NARROW)
    fuzz = ("fuzz", "p.py", "a.py", "--count", 3000)
    report(*fuzz, "--no-feedback", exit=0)
    one, two = (report(*fuzz, "-j", jobs, "--store", jobs, exit=1) for jobs in (1, 2))
    assert sorted(map(int, one["results"][0]["input"].split())) == [1, 1, 3, 123456791]
    assert (one["cases"], one["results"][0]["input"]) == (two["cases"], two["results"][0]["input"])


GENERATORS = {
    "gen.py": """
        import random
        n = random.randint(1, 30)
        print(n)
        print(*(random.randint(1, 10**9) for _ in range(n)))
    """,
    "gen.c": """
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) {
            srand(time(0));
            int n = rand() % 30 + 1;
            printf("%d\\n", n);
            while (n--) printf("%d%c", rand() % 1000000000 + 1, n ? ' ' : '\\n');
        }
    """,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gen.py", pytest.param("gen.c", marks=pytest.mark.needs("gcc"))])
def test_a_generators_draws_are_varied_and_then_shrunk(report, write, name):
    write(name, GENERATORS[name])
    write("a.py", NARROW)
    write("sum.py", "input()\nprint(sum(map(int, input().split())))")
    fuzz = ("fuzz", "--gen", name, "--ref", "sum.py", "a.py", "--count", 12_000)
    write("counted.py", "n = int(input())\nassert len(input().split()) == n")
    (result,) = report(*fuzz, "--validator", "counted.py", "-j", 2, exit=1)["results"]
    count, *values = map(int, result["input"].split())
    assert 123456791 in values
    assert count == len(values) < 8


@pytest.mark.slow
def test_a_varied_input_that_the_validator_refuses_is_dropped(report, write):
    write("gen.py", "from random import randrange\nprint(randrange(10**15), randrange(10**15))")
    write("differ.py", "a, b = input().split()\nassert a != b")
    write("less.py", "a, b = map(int, input().split())\nprint(a < b)")
    write("a.py", "a, b = map(int, input().split())\nprint(a <= b)")
    fuzz = ("fuzz", "--gen", "gen.py", "--ref", "less.py", "a.py", "--count", 4000)
    assert report(*fuzz, "--validator", "differ.py", exit=0)["cases"] == 4000
    write("any.py", "input()")
    report(*fuzz, "--validator", "any.py", "--no-feedback", exit=0)
    report(*fuzz, "--validator", "any.py", exit=1)


@pytest.mark.slow
@in_both_languages
def test_a_pass_names_the_lines_that_never_ran(report, write, name):
    write("p.py", PROBLEM)
    write(name, UNREACHED[name])
    (result,) = report("fuzz", "p.py", name, "--count", 2000, "--no-sanitize", exit=0)["results"]
    assert result["never_run"]["lines"] == [3, 4]


@pytest.mark.slow
def test_a_word_of_the_program_is_tried(report, write):
    write(
        "p.py",
        """
        from stress import Format, Int, Problem, String
        PROBLEM = Problem(Format(String("s", Int("n", 1, 12))), lambda s: len(s))
        """,
    )
    write("a.py", "print(len(input().replace('quick', '')))")
    (result,) = report("fuzz", "p.py", "a.py", "--count", 3000, exit=1)["results"]
    assert result["input"] == "quick\n"


@pytest.mark.slow
def test_a_state_that_is_left_behind_fails_no_solution(report, write):
    write("p.py", PROBLEM)
    write(
        "a.py",
        """
        import math
        math.runs = getattr(math, "runs", 0) + 1
        input()
        print(sum(map(int, input().split())) + (math.runs > 20))
        """,
    )
    (result,) = report("fuzz", "p.py", "a.py", "--count", 200, "-j", 1, exit=0)["results"]
    assert result["warnings"] == []


def test_literals_are_worked_out():
    source = 'int a[1 << 20], m = 1e9 + 7; x1 = 0xffLL; y = 10**6; z = 1\'000 + 2.5; puts("NO");'
    assert {1 << 20, 10**9 + 7, 255, 10**6, 1000} <= set(numbers_in(source))
    assert list(words_in(source)) == ["NO"]


@pytest.mark.slow
def test_hunt_raises_the_count_of_a_branch_that_no_family_knows(report, write):
    write("p.py", PROBLEM)
    write(
        "a.py",
        """
        input()
        a, hits = list(map(int, input().split())), 0
        for v in a:
            if v % 5 == 3:
                hits += 1
        table = b"x" * (hits > 19) * (200 << 20)
        print(sum(a))
        """,
    )
    hunt = "hunt", "p.py", "a.py", "--count", 4000, "--memory-limit", 100
    assert report(*hunt, exit=1)["results"][0]["verdict"] == "MLE"
