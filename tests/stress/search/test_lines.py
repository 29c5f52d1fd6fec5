"""A failure names the lines to look at. In each program here, the one to name says HERE."""

import pytest

from stress.search.growth import growth_of

C = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int a[4000000];
int depth(int n) {{
    volatile int kept = n;
    return depth(n + 1) * 3 + kept; {deep}
}}
int main(void) {{
    int n;
    if (scanf("%d", &n) != 1) return 0;
    {body}
    printf("%d\\n", a[n]);
}}
"""
CRASHES = {
    "null": ("*(volatile int *)(long)n = 1; // HERE", "", ["--no-sanitize"]),
    "overrun": ("a[n + 900000000] = 1; // HERE", "", []),
    "abort": ("if (n) abort(); // HERE", "", []),
    "exit": ("if (n) exit(3); // HERE", "", []),
    "recursion": ("n = depth(n);", "// HERE", []),
}
SLOW = {
    "python": (
        "slow.py",
        "seen = list(range(99999))\nwhile True:\n    is_in = -1 in seen  # HERE\n    count = 1\n",
    ),
    "gcc": (
        "slow.c",
        C.format(deep="", body="while (n) {\na[n]++;\nmemmove(a + n, a, 9999999); // HERE\n}"),
    ),
    "javac": (
        "Main.java",
        "import java.util.*;\npublic class Main {\npublic static void main(String[] words) {\n"
        "List<Integer> all = new ArrayList<>(Collections.nCopies(999999, 1));\nwhile (true) {\n"
        "all.remove(0); // HERE\nall.add(1);\n}}}\n",
    ),
}


def marked(source):
    return next(number for number, line in enumerate(source.splitlines(), 1) if "HERE" in line)


@pytest.fixture
def replayed(write, report):
    def replay(name, source, *flags):
        write(name, source)
        write("cases/1.in", "1\n")
        return report("replay", name, "--cases", "cases", *flags, exit=1)["results"][0]

    return replay


@pytest.mark.slow
@pytest.mark.needs("gcc", "addr2line")
@pytest.mark.parametrize("kind", CRASHES)
def test_a_native_crash_names_its_line_in_a_replay(replayed, kind):
    body, deep, flags = CRASHES[kind]
    source = C.format(body=body, deep=deep)
    result = replayed("crash.c", source, "--memory-limit", 64, *flags)
    assert (result["verdict"], result["lines"]) == ("RE", [marked(source)])


@pytest.mark.slow
@pytest.mark.parametrize(
    "tool",
    ["python", *(pytest.param(tool, marks=pytest.mark.needs(tool)) for tool in ("gcc", "javac"))],
)
def test_the_time_in_a_library_counts_for_the_line_that_calls_it(replayed, tool):
    name, source = SLOW[tool]
    result = replayed(name, source, "--time-limit", 0.2)
    assert result["lines"][0] == marked(source)


def test_a_crash_in_a_thread_names_its_line_though_the_exit_code_is_zero(replayed, write):
    source = (
        "import threading\ndef main():\n    1 / 0  # HERE\nthreading.Thread(target=main).start()"
    )
    write("cases/1.ans", "1\n")
    assert replayed("thread.py", source)["lines"] == [marked(source)]


def test_a_wrong_answer_points_at_the_line_where_failing_runs_differ(write, cli):
    source = (
        "a = list(map(int, input().split()))\ntotal = sum(x for x in a if x < 0) + 0 * len(a)\n"
        "for x in a:\n    if x >= 0:\n        if x % 10 != 7:\n            total += x\n"
        "        else:\n            total += x - 1  # HERE\nprint(total)\n"
    )
    write("wrong.py", source)
    write("brute.py", "print(sum(map(int, input().split())))")
    write("gen.py", "import random\nprint(*(random.randint(-99, 99) for _ in range(4)))")
    done = cli("fuzz", "wrong.py", "--gen", "gen.py", "--ref", "brute.py", "--seed", 1, "-j", 1)
    assert f"line {marked(source)}   total += x - 1" in done.stdout.partition("Look at")[2]


def test_growth_is_fitted_to_the_slowest_run_at_each_size():
    slow = [(size, 0.02 + size**2 / 1e10, 1) for size in (5, 20_000, 40_000, 80_000)]
    (growth,) = growth_of([*slow, (60_000, 0.03, 1), (80_000, 0.02, 1)])
    assert growth.points == tuple(slow) and growth.exponent == pytest.approx(2, abs=0.01)
    assert growth_of([(3, 0.001, 1), (5, 0.002, 1)]) == ()
