import shlex
from pathlib import Path

import pytest

from stress.explore import Draws
from stress.generate.recipe import SMALL
from stress.job import Job
from stress.judge.opening import open_job
from stress.load.resolving import Amendments, resolve
from stress.run import build, load_toolchain
from stress.search.fuzzing.batch import Screening, Task, run_batch

GEN = ("--gen", "gen.py", "--ref", "brute.py")


def test_a_fault_is_found_shrunk_saved_and_reproduced_by_the_printed_command(cli, sums, tmp_path):
    done = cli("fuzz", "total.py", "wrong.py", "--count", 999)
    assert done.returncode == 1
    (case,) = tmp_path.glob("regressions/total/*.in")
    assert case.read_text() == "2\n1 1\n"
    assert case.with_suffix(".ans").read_text() == "2\n"
    command = done.stdout[done.stdout.index("stress replay") :].splitlines()[0]
    again = cli(*shlex.split(command)[1:])
    assert again.returncode == 1
    assert "WA" in again.stdout


@pytest.mark.slow
def test_json_has_the_promised_keys_for_a_failure_and_a_pass(report, sums):
    found = report("fuzz", "total.py", "wrong.py", "right.py", "--count", 60, "--seed", 3, exit=1)
    wrong, right = found["results"]
    assert (found["seed"], found["cases"]) == (3, 60)
    assert (wrong["verdict"], wrong["expected"].strip(), wrong["actual"].strip()) == (
        "WA",
        "2",
        "1",
    )
    assert (right["verdict"], right["case"], right["warnings"]) == ("AC", None, [])


@pytest.mark.slow
def test_a_seed_and_a_count_give_the_same_run_with_any_number_of_jobs(report, bundled):
    solution = bundled / "fire/wrong/same_minute.py"
    runs = [
        report(
            "fuzz", "fire", solution, "--seed", 5, "--count", 9000, "-j", j, "--store", j, exit=1
        )
        for j in (1, 2)
    ]
    assert runs[0]["cases"] == runs[1]["cases"]
    assert runs[0]["results"][0]["input"] == runs[1]["results"][0]["input"]


@pytest.mark.slow
def test_saved_cases_run_before_any_search(report, sums):
    report("fuzz", "total.py", "wrong.py", "--count", 999, exit=1)
    assert report("fuzz", "total.py", "wrong.py", "--count", 999, exit=1)["cases"] == 1


@pytest.mark.slow
def test_with_no_solution_the_solver_meets_its_reference(report):
    found = report("fuzz", "boj-4179", "--count", 40, exit=0)
    assert [Path(each["solution"]).name for each in found["results"]] == [
        "solver.py",
        "solver_fire_first.py",
    ]


@pytest.mark.slow
def test_a_fault_at_the_maximum_size_is_found_and_shrunk_to_its_threshold(report, sums, write):
    write("capped.py", "input()\nprint(sum(list(map(int, input().split()))[:2500]))\n")
    (result,) = report("fuzz", "total.py", "capped.py", "--count", 9999, exit=1)["results"]
    assert 2501 <= int(result["input"].split()[0]) < 3000


@pytest.mark.slow
def test_an_endless_loop_is_shrunk_and_reported_as_tle(report, sums, write):
    write("spin.py", "n = int(input())\nwhile n >= 3: pass\nprint(sum(map(int, input().split())))")
    (result,) = report("fuzz", "total.py", "spin.py", "--time-limit", 0.6, exit=1)["results"]
    assert (result["verdict"], result["input"]) == ("TLE", "3\n1 1 1\n")


@pytest.mark.slow
def test_slow_start_up_within_the_limit_is_no_failure(report, sums, write):
    busy = "import time\nwhile time.process_time() < 0.5: pass\n"
    write("slow.py", busy + "input()\nprint(sum(map(int, input().split())))")
    report("fuzz", "total.py", "slow.py", "--count", 2, "-j", 1, exit=0)


def test_a_crash_keeps_its_kind_while_shrinking(report, sums, write):
    write("both.py", "n = int(input())\nassert n < 2\nprint(0)")
    write("big.in", "5\n1 2 3 4 5\n")
    (result,) = report("shrink", "total.py", "both.py", "--input", "big.in", exit=1)["results"]
    assert (result["verdict"], result["input"]) == ("RE", "2\n1 1\n")


def test_a_solution_that_fails_by_chance_is_flaky(report, sums, write):
    write(
        "coin.py",
        "import os\ninput()\nprint(sum(map(int, input().split())) + os.urandom(1)[0] % 2)",
    )
    (result,) = report("fuzz", "total.py", "coin.py", "--count", 999, exit=1)["results"]
    assert result["verdict"] == "FLAKY"


WARM = "('cold' not in sys.orig_argv)"


@pytest.mark.slow
def test_a_failure_that_only_the_warm_runner_causes_is_no_verdict(report, sums, write):
    write("odd.py", f"import sys\ninput()\nprint(sum(map(int, input().split())) + {WARM})")
    (result,) = report("fuzz", "total.py", "odd.py", "--count", 12, exit=0)["results"]
    assert "reused process" in result["warnings"][0]


@pytest.mark.slow
def test_a_failure_that_the_warm_runner_hides_is_found(report, sums, write):
    write("odd.py", f"import sys\ninput()\nprint(sum(map(int, input().split())) + (not {WARM}))")
    (result,) = report("fuzz", "total.py", "odd.py", "--count", 100, exit=1)["results"]
    assert (result["verdict"], result["input"]) == ("WA", "1\n1\n")


@pytest.mark.needs("g++")
@pytest.mark.slow
def test_undefined_behaviour_is_found_with_its_line_and_replayed(report, sums, write):
    write(
        "over.cpp",
        """
        #include <cstdio>
        int a[3], spare[5000];
        int main() {
            int n, total = 0, x;
            scanf("%d", &n);
            for (int i = 0; i < n; i++) scanf("%d", &x), total += x;
            volatile int *p = a, ignored = p[n < 3 ? 0 : 3];
            printf("%d\\n", total);
        }
        """,
    )
    report("fuzz", "total.py", "over.cpp", "--count", 200, "--no-sanitize", exit=0)
    (result,) = report("fuzz", "total.py", "over.cpp", "--count", 200, exit=1)["results"]
    assert (result["verdict"], result["input"]) == ("RE", "3\n1 1 1\n")
    assert (result["source_line"], result["undefined_behaviour"]) == (7, True)
    report("replay", "total.py", "over.cpp", exit=1)


@pytest.mark.parametrize(
    "command",
    [
        "fuzz right.py --count 4 --size max",
        pytest.param("export --max-tests 6 --out data", marks=pytest.mark.slow),
    ],
)
def test_a_predicate_that_rules_out_the_largest_inputs_ends_nothing(report, sums, write, command):
    write(
        "varied.py",
        """
        from stress import Format, Int, Line, List, Problem
        N = Int("N", 3, 9)
        INPUT = Format(N, Line(List("a", N, Int("v", 1, 9))), where=lambda a: len(a) < 9)
        PROBLEM = Problem(INPUT, lambda a: sum(a))
        """,
    )
    name, *options = command.split()
    found = str(report(name, "varied.py", *options, exit=3 if name == "fuzz" else 0))
    assert ("`where` refused" if name == "fuzz" else "no family meets its rule") in found


@pytest.mark.slow
def test_a_compile_error_shows_the_compilers_words(cli, sums, write):
    write("broken.py", "print(\n")
    done = cli("fuzz", "total.py", "broken.py")
    assert done.returncode == 1
    assert "CE" in done.stdout
    assert "was never closed" in done.stdout


@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    ("problem", "warnings"), [("fire", 1), ("baby-shark", 2), ("baek-chaewon", 0)]
)
@pytest.mark.slow
def test_published_solutions_run_as_saved(report, shared, problem, warnings):
    solution = shared / "published" / f"{problem}.java"
    (result,) = report("fuzz", problem, solution, "--count", 100, exit=0)["results"]
    assert len(result["warnings"]) == warnings


@pytest.mark.slow
def test_hunt_finds_the_slow_family_and_its_growth(report, write, tmp_path):
    write(
        "pairs.py",
        """
        from stress import Format, Int, Line, List, Problem
        N = Int("N", 1, 1200)
        PROBLEM = Problem(Format(Line(N), Line(List("a", N, Int("v", 1, 10**9)))), lambda N: 0)
        """,
    )
    write(
        "hog.py",
        """
        input()
        a = list(map(int, input().split()))
        kept = [bytearray(b"x" * 40_000) for value in a if value == a[0]]
        print(0)
        """,
    )
    (result,) = report("hunt", "pairs.py", "hog.py", "--count", 100, "--seed", 1, exit=0)["results"]
    count, *values = (tmp_path / result["worst_case"]).read_text().split()[:20]
    assert (count, len(set(values))) == ("1200", 1)
    assert result["growth"]


class TestOwnGenerator:
    @pytest.mark.slow
    def test_it_is_shrunk_through_its_choices(self, report, sums):
        (result,) = report("fuzz", *GEN, "wrong.py", "--count", 999, exit=1)["results"]
        assert result["input"] == "2\n1 1\n"

    @pytest.mark.slow
    def test_two_problems_keep_their_cases_apart(self, report, sums, write, tmp_path):
        write("b/gen.py", (tmp_path / "gen.py").read_text().replace("30", "20"))
        report("fuzz", *GEN, "wrong.py", "--count", 999, exit=1)
        report("replay", *GEN, "wrong.py", exit=1)
        other = report("replay", "--gen", "b/gen.py", "--ref", "brute.py", "wrong.py", exit=2)
        assert "no saved cases" in other["error"]

    @pytest.mark.slow
    def test_cases_of_an_overwritten_problem_are_not_used(self, report, sums, write):
        report("fuzz", *GEN, "wrong.py", "--count", 999, exit=1)
        write("gen.py", "import random\nprint(random.randint(1, 99), random.randint(1, 99))")
        write("brute.py", "a, b = map(int, input().split())\nprint(a * b)")
        write("product.py", "print(eval(input().replace(' ', '*')))")
        found = report("fuzz", *GEN, "product.py", "--count", 5, exit=0)
        assert "another problem" in found["notices"][0]

    OPAQUE = """
        import hashlib, sys
        noise = hashlib.sha512(sys.argv[-1].encode()).digest()
        n = 20 + noise[0] % 20
        print(n)
        print(*(1 + byte % 100 for byte in noise[1 : n + 1]))
    """

    @pytest.mark.slow
    def test_an_opaque_one_is_named_and_only_its_own_output_is_reported(self, report, sums, write):
        write("gen.py", self.OPAQUE)
        found = report("fuzz", *GEN, "wrong.py", "--count", 999, exit=1)
        assert "cannot be shrunk by changing its random numbers" in found["notices"][0]
        assert found["results"][0]["input"].startswith("20\n")

    @pytest.mark.slow
    def test_an_opaque_one_is_shrunk_as_text_under_a_validator(self, report, sums, write):
        write("gen.py", self.OPAQUE)
        found = report(
            "fuzz", *GEN, "--validator", "validator.py", "wrong.py", "--count", 999, exit=1
        )
        assert found["results"][0]["input"] == "2\n1 1\n"

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("file", "text", "blamed"),
        [
            ("gen.py", "1 / 0", "generator"),
            ("gen.py", "print(2)\nprint(1)", "generator"),
            ("brute.py", "1 / 0", "reference"),
            ("brute.py", "def (", "reference"),
            pytest.param("gen.py", "while True: pass", "generator", marks=pytest.mark.slow),
            pytest.param("brute.py", "while True: pass", "reference", marks=pytest.mark.slow),
        ],
    )
    def test_the_broken_program_is_blamed(self, report, sums, write, file, text, blamed):
        write(file, text)
        found = report(
            "fuzz", *GEN, "--validator", "validator.py", "right.py", "-j", 1, "--count", 999, exit=2
        )
        assert found["error"].lower().startswith(f"the {blamed}")


class TestReferenceFunction:
    def problem(self, write, tmp_path, definition):
        head = (tmp_path / "total.py").read_text().partition("PROBLEM")[0]
        write("total.py", f"{head}{definition}\nPROBLEM = Problem(INPUT, reference)\n")

    def test_its_crash_is_exit_2_with_the_input_kept(self, report, sums, write, tmp_path):
        self.problem(write, tmp_path, "def reference(a): return sum(a) // (len(a) != 2)")
        error = report("fuzz", "total.py", "right.py", "--count", 999, exit=2)["error"]
        assert "the reference crashed" in error
        assert "ZeroDivisionError" in error
        assert (tmp_path / error.rpartition("kept in ")[2]).read_text().startswith("2\n")

    @pytest.mark.slow
    def test_state_that_it_keeps_is_never_a_wrong_answer(self, report, sums, write, tmp_path):
        self.problem(write, tmp_path, "def reference(a, all=[]):\n all += a\n return sum(all)")
        assert (
            "two different answers"
            in report("fuzz", "total.py", "right.py", "--count", 999, exit=2)["error"]
        )
        assert list(tmp_path.glob("regressions/*/*.in")) == []

    def test_recursing_too_deep_on_a_large_input_is_no_crash(self, report, sums, write, tmp_path):
        deep = "(f := lambda n: n and f(n - 1))(len(a) ** 2)"
        self.problem(write, tmp_path, f"def reference(a): return sum(a) + {deep}")
        found = report("fuzz", "total.py", "right.py", "--size", "max", "--count", 1, exit=3)
        assert found["coverage"]["unanswered_from"] == "N=3000"

    @pytest.mark.slow
    def test_giving_no_answer_at_all_is_its_own_fault(self, report, sums, write, tmp_path):
        self.problem(write, tmp_path, "def reference(a): sum(a)")
        assert (
            "no answer" in report("fuzz", "total.py", "right.py", "--count", 999, exit=2)["error"]
        )

    def test_it_may_print_its_answer(self, report, sums, write, tmp_path):
        self.problem(write, tmp_path, "def reference(a): print(sum(a))")
        report("fuzz", "total.py", "right.py", "--count", 20, exit=0)

    def test_it_may_return_a_huge_number(self, report, sums, write, tmp_path):
        self.problem(write, tmp_path, "def reference(a): return 10**5000")
        write("huge.py", "print('1' + '0' * 5000)")
        report("fuzz", "total.py", "huge.py", "--count", 3, exit=0)

    @pytest.mark.slow
    def test_where_it_is_too_slow_the_pass_says_so(self, report, sums, write, tmp_path):
        self.problem(write, tmp_path, "def reference(a):\n while len(a) > 99: pass\n return sum(a)")
        found = report("fuzz", "total.py", "right.py", "--size", "max", "--count", 3, exit=3)
        assert found["coverage"]["unanswered_from"] == "N=3000"
        report("fuzz", "total.py", "right.py", "--count", 60, exit=0)


@pytest.mark.slow
@pytest.mark.needs("gcc")
def test_a_program_that_an_overrun_leaves_stuck_is_shown_the_overrun(report, write):
    write("one.py", "from stress import *\nPROBLEM = Problem(Format(Int('N', 4, 4)), lambda N: N)")
    write(
        "stuck.c",
        """
        #include <stdio.h>
        #include <unistd.h>
        struct { int cells[4], lock; } state;
        int main() {
            int n;
            scanf("%d", &n);
            state.cells[n] = 1;
            while (*(volatile int *)&state.lock) pause();
        }
        """,
    )
    flags = ("--count", 1, "--time-limit", 0.2)
    (result,) = report("fuzz", "one.py", "stuck.c", *flags, exit=1)["results"]
    assert result["verdict"] == "TLE"
    assert "index 4 out of bounds" in result["detail"]


@pytest.mark.slow
@pytest.mark.needs("gcc")
def test_a_faulty_second_solver_neither_condemns_a_solution_nor_clears_itself(report, write):
    write(
        "long.py",
        """
        from stress import Format, Int, List, Problem
        N = Int("N", 1, 30_000)
        INPUT = Format(N, List("a", N, Int("a", 10**5, 10**5)))
        PROBLEM = Problem(INPUT, solvers=["count.py", "short.c"])
        """,
    )
    for name in ("count.py", "mine.py"):
        write(name, "print(2 * int(input()))\n")
    write(
        "short.c",
        '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", (short)(2 * n)); }',
    )
    flags = ("--size", "max", "--count", 1, "--no-sanitize")
    passed = report("fuzz", "long.py", "mine.py", *flags, exit=0)
    (notice,) = [each for each in passed["notices"] if "The solvers disagree" in each]
    advice = shlex.split(notice.partition("Run stress ")[2])
    results = report(*advice, *flags, "--time", 30, exit=1)["results"]
    assert [result["verdict"] for result in results] == ["AC", "WA"]


@pytest.mark.slow
@pytest.mark.parametrize("may_stop_early", [True, False])
def test_only_a_timed_batch_ends_once_a_solution_has_been_long_at_it(
    sums, write, tmp_path, may_stop_early
):
    busy = "import time\nend = time.process_time() + 0.8\nwhile time.process_time() < end: pass\n"
    write("slow.py", busy + "input()\nprint(sum(map(int, input().split())))")
    job = Job(resolve(str(tmp_path / "total.py"), Amendments()), load_toolchain(tmp_path))
    with open_job(job) as (source, judge):
        program = build(tmp_path / "slow.py", job.toolchain)
        screening = Screening(
            program, judge.limits(program), False, False, False, 2, 0, 0, False, 3, False
        )
        task = Task(Draws(range(5), SMALL), {0: screening}, not may_stop_early, False, False)
        (own,) = run_batch(source, judge, task).performances.values()
    assert own.suspect is None
    assert (len(own.observations.fingerprints) < 5) == may_stop_early == (not own.is_whole)
