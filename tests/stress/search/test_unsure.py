"""Whole commands whose answer is a question, and their twins whose answer is not."""

import json
import os
import subprocess

import pytest

STATEMENT = """Time limit: 2 seconds
Input
The first line contains an integer n (1 ≤ n ≤ 50).
The second line contains n integers a1, a2, ..., an (1 ≤ ai ≤ 100).
{promise}
Output
Print the sum. {output}
Sample Input
3
4 9 5
Sample Output
18
"""
BY_GENERATOR = "--gen", "gen.py", "--ref", "brute.py", "-j", 1
BY_STATEMENT = "--statement", "task.txt", "--ref", "brute.py", "-j", 1
DISTINCT_BY_LUCK = """
    import random
    n = random.randint(2, 8)
    print(n)
    print(*(random.randint(1, 10**15) for _ in range(n)))
"""


@pytest.fixture
def state(sums, write):
    write("long.py", "n = int(input())\nprint(sum(map(int, input().split())) + (n > 6))")

    def state(promise="", output=""):
        write("task.txt", STATEMENT.format(promise=promise, output=output))

    return state


@pytest.fixture
def result(report):
    return lambda *words, exit: report(*words, exit=exit)["results"][0]


@pytest.fixture
def typed(stress_command, tmp_path):
    """Runs a command in a terminal where the user types these lines."""
    pty = pytest.importorskip("pty")

    def run(lines, *words):
        ours, theirs = pty.openpty()
        os.write(ours, lines.encode())
        command = [stress_command, *map(str, words)]
        streams = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.DEVNULL}
        process, screen = subprocess.Popen(command, cwd=tmp_path, **streams), b""
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as terminal:
            try:
                while chunk := terminal.read(4096):
                    screen += chunk
            except OSError:  # Linux ends a terminal's output with an error.
                pass
        return process.wait(), screen.decode()

    return run


def test_a_pass_with_no_answers_is_a_question_unless_none_are_wanted(write, result):
    write("gen.py", "import random; print(random.random())")
    write("wrong.py", "print(0)")
    words = "fuzz", "wrong.py", "--gen", "gen.py", "--count", 12, "-j", 1
    unsure = result(*words, exit=3)
    assert (unsure["verdict"], unsure["suspected"], unsure["case"]) == ("UNSURE", None, None)
    assert "--checker none" in unsure["to_settle"]
    assert result(*words, "--checker", "none", exit=0)["question"] is None


def test_a_replay_with_no_answers_is_a_question(write, result):
    write("wrong.py", "print(0)")
    write("tests/1.in", "2\n1 1\n")
    assert result("replay", "wrong.py", "--cases", "tests", exit=3)["verdict"] == "UNSURE"


@pytest.mark.slow
def test_a_file_of_the_users_is_run_though_a_draft_refuses_it(state, write, result):
    state()
    write("tests/1.in", "2\n500 500\n")
    write("tests/2.in", "2\n1 2\n")
    found = result("replay", "wrong.py", *BY_STATEMENT, "--cases", "tests", exit=1)
    assert found["actual"] == "500"


@pytest.mark.slow
@pytest.mark.parametrize(("reads", "exit"), [("input, output", 0), ("input, output, answer", 3)])
def test_a_checker_alone_earns_a_pass_only_if_it_needs_no_answer(sums, write, result, reads, exit):
    compared = "answer" if exit else "str(sum(map(int, input.split()[1:])))"
    write("check.py", f"""
        def check({reads}):
            return output.strip().isdigit() and output.split() == {compared}.split()
    """)  # fmt: skip
    words = "right.py", "--gen", "gen.py", "--checker", "check.py:check", "--count", 12
    assert result("fuzz", *words, exit=exit)["suspected"] is None


def test_a_saved_case_keeps_its_answer_where_no_reference_is_named(sums, result):
    case = result("fuzz", "wrong.py", *BY_GENERATOR, "--count", 50, exit=1)["case"]
    assert result("replay", "wrong.py", "--cases", case, exit=1)["verdict"] == "WA"
    assert result("replay", "right.py", "--cases", case, exit=0)["verdict"] == "AC"


@pytest.mark.slow
def test_a_saved_answer_is_not_compared_under_another_checker(sums, write, result):
    write("near.py", "input()\nprint(sum(map(int, input().split())) + 1e-9)")
    words = *BY_GENERATOR, "--checker", "float:1e-6", "--count", 50
    case = result("fuzz", "wrong.py", *words, exit=1)["case"]
    assert "float:1e-06" in result("replay", "near.py", "--cases", case, exit=3)["question"]


def test_a_generator_of_one_input_is_an_error(sums, write, report):
    write("gen.py", "print(2)\nprint(1, 2)")
    assert "same input" in report("fuzz", "wrong.py", *BY_GENERATOR, "--count", 9, exit=2)["error"]


@pytest.mark.slow
def test_a_few_slow_runs_are_a_question_and_no_charge_against_the_generator(sums, write, result):
    write("slow.py", "import time\ntime.sleep(0.4)\ninput()\nprint(sum(map(int, input().split())))")
    unsure = result("fuzz", "slow.py", *BY_GENERATOR, "--time", 0.1, exit=3)
    assert "different ones were tried" in unsure["question"] and unsure["warnings"] == []


@pytest.mark.slow
def test_draws_are_not_changed_where_nothing_checks_the_input(sums, write, result):
    write("gen.py", DISTINCT_BY_LUCK)
    assert result("fuzz", "wrong.py", *BY_GENERATOR, "--count", 6000, exit=0)["verdict"] == "AC"


def test_shrinking_makes_no_tie_that_the_generator_never_prints(sums, write, result):
    write("gen.py", DISTINCT_BY_LUCK)
    write("two.py", "input()\nprint(sum(sorted(set(map(int, input().split())))[:2]))")
    found = result("fuzz", "two.py", *BY_GENERATOR, "--count", 50, exit=1)
    assert sorted(found["input"].split()[1:]) == ["1", "2", "3"]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--cold",)])
def test_one_wrong_answer_is_never_forgotten(sums, write, result, flags):
    write("rare.py", """
        import os
        input()
        print(sum(map(int, input().split())) + (os.urandom(1)[0] < 8))
    """)  # fmt: skip
    found = result("fuzz", "rare.py", *BY_GENERATOR, "--count", 900, *flags, exit=1)
    assert found["verdict"] == "FLAKY"


@pytest.mark.slow
def test_a_failure_that_needs_no_guess_is_plain_and_one_under_a_promise_is_not(state, result):
    state()
    assert result("fuzz", "wrong.py", *BY_STATEMENT, "--count", 99, exit=1)["question"] is None
    state("It is guaranteed that the moon is full.")
    unsure = result("fuzz", "long.py", *BY_STATEMENT, "--count", 99, "--name", "moon", exit=3)
    assert (unsure["suspected"], unsure["input"][:2]) == ("WA", "7\n")
    assert "?" in unsure["question"]
    assert result("replay", "long.py", "--cases", unsure["case"], exit=3)["suspected"] == "WA"


@pytest.mark.slow
def test_of_several_answers_a_difference_is_a_question_and_a_crash_is_not(state, write, result):
    state(output="If there are several answers, print any of them.")
    unsure = result("fuzz", "wrong.py", *BY_STATEMENT, "--count", 99, exit=3)
    assert "several answers" in unsure["question"] and "--checker" in unsure["to_settle"]
    write("late.py", "assert int(input()) != 7\nprint(0)")
    assert result("fuzz", "late.py", *BY_STATEMENT, "--count", 400, exit=1)["verdict"] == "RE"


@pytest.mark.slow
def test_a_limit_that_nobody_stated_proves_no_tle(sums, write, result):
    text = STATEMENT.format(promise="", output="").replace("≤ 50", "≤ 5000")
    write("task.txt", text.removeprefix("Time limit: 2 seconds"))
    write("large.py", """
        n = int(input())
        table = bytearray(b"x") * (700 << 20 if n > 1000 else 0)
        print(sum(map(int, input().split())))
    """)  # fmt: skip
    words = "fuzz", "large.py", *BY_STATEMENT, "--size", "max", "--count", 2
    assert result(*words, exit=3)["suspected"] == "MLE"
    assert result(*words, "--memory-limit", 256, exit=1)["verdict"] == "MLE"


@pytest.mark.slow
def test_a_failure_wins_over_a_question_in_the_exit_code(sums, write, report, tmp_path):
    (tmp_path / "brute.py").unlink()
    write("crash.py", "raise SystemExit(1)")
    both = report("fuzz", "right.py", "crash.py", "--gen", "gen.py", "--count", 12, exit=1)
    assert [each["verdict"] for each in both["results"]] == ["UNSURE", "RE"]


@pytest.mark.slow
def test_a_reference_that_sides_with_the_solution_makes_the_answer_file_a_question(
    sums, write, result
):
    write("tests/1.in", "2\n1 2\n")
    write("tests/1.ans", "4\n")
    unsure = result("replay", "right.py", "--ref", "brute.py", "--cases", "tests", exit=3)
    assert "the reference against the answer to 1" in unsure["question"]


@pytest.mark.slow
def test_yes_makes_it_a_failure_from_then_on(state, typed, result):
    state("It is guaranteed that the moon is full.")
    words = "fuzz", "long.py", *BY_STATEMENT, "--count", 99, "--seed", 1
    assert typed("\n", *words)[0] == 3
    code, screen = typed("maybe\ny\n", *words)
    assert (code, screen.count("[y/n"), "[WA]" in screen) == (1, 2, True)
    case = result(*words, exit=1)["case"]
    assert result("replay", "long.py", "--cases", case, exit=1)["verdict"] == "WA"


@pytest.mark.slow
def test_no_makes_it_a_rule_and_the_search_goes_on(sums, write, typed, result, tmp_path):
    write("samples/1.in", "4\n40 9 5 77\n")
    write("samples/2.in", "5\n1 2 50 3 100\n")
    write("needs_two.py", "n = int(input())\nprint(sum(map(int, input().split())) * (n > 1))")
    words = "fuzz", "needs_two.py", "--samples", "samples", "--ref", "brute.py", "--count", 300
    assert result(*words, exit=3)["breaks"]
    code, screen = typed("n\n" * 9, *words, "--seed", 1)
    assert code == 3 and "no failure was found" in screen
    (replies,) = tmp_path.glob("regressions/*/replies.json")
    assert False in json.loads(replies.read_text())["replies"].values()
    assert result(*words, exit=3)["suspected"] is None


@pytest.mark.slow
def test_the_page_asks_the_question_too(sums, cli, tmp_path):
    (tmp_path / "brute.py").unlink()
    cli("fuzz", "right.py", "--gen", "gen.py", "--count", 12, "--html", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert ">UNSURE<" in page and "Are its outputs right?" in page


@pytest.mark.slow
def test_tests_from_a_doubtful_draft_are_a_question(state, report):
    state("It is guaranteed that the moon is full.")
    words = "export", *BY_STATEMENT, "--out", "tests", "--max-tests", 6, "--effort", 0
    assert "?" in report(*words, exit=3)["question"]
