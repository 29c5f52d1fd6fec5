"""Searching and shrinking with nothing but a draft."""

import json

import pytest

STATEMENT = """Time limit: 3 seconds
Input
The first line contains an integer n (1 ≤ n ≤ 50).
The second line contains n integers a1, a2, ..., an (0 ≤ ai ≤ 1000).
{}
Output
Print the greatest. {}
Sample Input
3
4 9 5
Sample Output
9
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
PROGRAMS = {
    "right.py": "print(max(a))",
    "skips_first.py": "print(max(a[1:] or a))",
    "needs_two.py": "print(max(a[0], a[1], *a))",
}
REF = ("--ref", "right.py")


@pytest.fixture
def run(cli, tmp_path):
    for name, body in PROGRAMS.items():
        (tmp_path / name).write_text(READ + body)
        (tmp_path / f"like_{name}").write_text(f"{READ}{body}  # It is not the reference itself.")
    (tmp_path / "task.txt").write_text(STATEMENT.format("", ""), encoding="utf-8")
    (tmp_path / "1.in").write_text("3\n4 9 5\n")

    def run(command, *words):
        counted = ("--seed", 1, "--count", 150) if command == "fuzz" else ()
        return json.loads(cli(command, *words, *counted, "--json", "-j", 1).stdout)

    return run


def rewrite(tmp_path, constraint="", output=""):
    (tmp_path / "task.txt").write_text(STATEMENT.format(constraint, output), encoding="utf-8")


def test_a_statement_gives_a_drafted_counterexample_that_is_never_proven(run, tmp_path):
    report = run("fuzz", "skips_first.py", *REF, "--statement", "task.txt")
    (result,) = report["results"]
    assert (result["input"], result["legality"]) == ("2\n1 0\n", "drafted")
    assert (result["smallest"], result["guesses"]) == ("found", [])
    assert report["problem"].endswith("-task")
    assert not json.loads((tmp_path / result["case"]).with_suffix(".json").read_text())["drafted"]


@pytest.mark.slow
def test_a_saved_case_is_set_aside_once_the_draft_refuses_it(run, tmp_path):
    words = "skips_first.py", *REF, "--statement", "task.txt"
    run("fuzz", *words)
    assert run("replay", *words)["results"][0]["legality"] == "drafted"
    rewrite(tmp_path, "It is guaranteed that n ≥ 3.")
    report = run("fuzz", *words)
    assert report["results"][0]["input"] == "3\n1 0 0\n"
    assert any("no longer legal" in notice for notice in report["notices"])


@pytest.mark.slow
def test_the_terminal_names_what_was_not_understood(run, cli, tmp_path):
    rewrite(tmp_path, "It is guaranteed that the moon is full.")
    done = cli(
        "fuzz", "skips_first.py", *REF, "--statement", "task.txt", "--count", 150, "--seed", 1
    )
    assert "Not read  It is guaranteed that the moon is full." in done.stdout
    again = cli("replay", "skips_first.py", *REF, "--statement", "task.txt")
    assert "Not read  It is guaranteed that the moon is full." in again.stdout


@pytest.mark.slow
def test_a_pass_names_the_guesses_that_it_kept_to(run):
    (result,) = run("fuzz", "like_right.py", *REF, "--samples", "1.in")["results"]
    assert '"1 <= N <= 10"' in result["question"] and "3 <= N <= 6" not in result["question"]


@pytest.mark.slow
def test_inputs_on_which_the_reference_fails_are_left_out(run):
    words = "like_needs_two.py", "--ref", "needs_two.py", "--statement", "task.txt"
    report = run("fuzz", *words)
    assert report["results"][0]["verdict"] == "AC" and report["coverage"]["left_out"] > 0


@pytest.mark.slow
def test_an_input_for_which_the_reference_finds_no_answer_is_left_out(run, tmp_path):
    rewrite(tmp_path, "It is guaranteed that some number is odd.")
    (tmp_path / "odd.py").write_text(READ + "print(max((x for x in a if x % 2), default=-2**31))")
    (tmp_path / "mine.py").write_text(READ + "print(max(x * (x % 2) for x in a))")
    (result,) = run("fuzz", "mine.py", "--ref", "odd.py", "--statement", "task.txt")["results"]
    assert result["case"] is None


@pytest.mark.slow
def test_a_reference_that_is_slow_on_every_input_still_answers(run, cli, tmp_path):
    (tmp_path / "slow.py").write_text(READ + "import time\ntime.sleep(0.7)\nprint(max(a))")
    done = cli("fuzz", "right.py", "--ref", "slow.py", "--statement", "task.txt", "--count", 2)
    assert done.returncode == 0 and "left out" not in done.stdout


@pytest.mark.slow
def test_a_pass_stands_where_the_reference_fails_the_whole_wider_draft(run, cli, tmp_path):
    (tmp_path / "1.in").write_text("3\n41 49 45\n")
    (tmp_path / "picky.py").write_text(
        READ + "assert n > 2 and 40 < min(a) <= max(a) < 50\nprint(max(a))"
    )
    done = cli(
        "fuzz", "right.py", "--ref", "picky.py", "--samples", "1.in", "--count", 9, "--seed", 1
    )
    assert "no failure was found" in done.stdout


def test_a_reference_that_fails_a_sample_is_an_error(run, tmp_path):
    (tmp_path / "crash.py").write_text(READ + "print(a[n])")
    report = run("fuzz", "right.py", "--ref", "crash.py", "--statement", "task.txt")
    assert "crash.py" in report["error"]


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_an_input_that_trips_the_references_sanitizer_is_no_counterexample(run, tmp_path):
    (tmp_path / "right.c").write_text(
        "#include <stdio.h>\nint seen[10], n, x, best;\nint main(void) {\n"
        '  for (scanf("%d", &n); n--; best = x > best ? x : best)\n'
        '    scanf("%d", &x), seen[x % 11] = 1;\n'
        '  printf("%d\\n", best);\n}\n'
    )
    (tmp_path / "odd.py").write_text(READ + "print(max(a) + any(x % 11 == 10 for x in a))")
    (result,) = run("fuzz", "odd.py", "--ref", "right.c", "--statement", "task.txt")["results"]
    assert result["verdict"] == "AC"


@pytest.mark.slow
def test_samples_are_kept_to_first_and_then_undercut(run):
    report = run("fuzz", "skips_first.py", "needs_two.py", *REF, "--samples", "1.in")
    within, below = report["results"]
    assert within["input"].startswith("3\n") and not within["breaks"]
    assert below["input"].startswith("1\n") and below["breaks"]


@pytest.mark.slow
def test_several_answers_need_a_checker(run, tmp_path):
    rewrite(tmp_path, output="If there are several answers, print any of them.")
    words = "skips_first.py", *REF, "--statement", "task.txt"
    assert run("fuzz", *words)["results"][0]["suspected"] == "WA"
    assert run("fuzz", *words, "--checker", "any-order")["results"][0]["verdict"] == "WA"


def test_an_interactive_statement_gets_no_verdict(run, tmp_path):
    (tmp_path / "task.txt").write_text("This is an interactive problem.\n" + STATEMENT, "utf-8")
    assert "--interactor" in run("fuzz", "right.py", *REF, "--statement", "task.txt")["error"]


@pytest.mark.slow
def test_a_failing_input_is_shrunk_by_a_draft_of_itself(run, tmp_path):
    (tmp_path / "big.in").write_bytes(b"40\r\n999  " + b" ".join([b"310", b"77"] * 19) + b" 5\r\n")
    (result,) = run("shrink", "skips_first.py", *REF, "--input", "big.in")["results"]
    assert (result["verdict"], result["input"][:6], result["legality"]) == (
        "WA",
        "40\n999",
        "given",
    )
    assert (tmp_path / result["drafted"]["case"]).read_text() == "2\n2 1\n"


@pytest.mark.slow
def test_a_generator_of_one_size_is_shrunk_further_beside_the_certain_result(run, tmp_path):
    (tmp_path / "gen.py").write_text(
        "import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(20)\n"
        "print(*(random.randint(1, 99) for _ in range(20)))\n"
    )
    (result,) = run("fuzz", "skips_first.py", *REF, "--gen", "gen.py")["results"]
    assert (result["input"][:3], result["legality"]) == ("20\n", "generated")
    assert result["drafted"]["input"] == "2\n2 1\n"
    assert len(list((tmp_path / result["case"]).parent.glob("*.in"))) == 1


def test_samples_run_first_beside_another_source(run, tmp_path):
    (tmp_path / "gen.py").write_text("print(1)\nprint(1)")
    (tmp_path / "1.ans").write_text("8\n")
    report = run("fuzz", "like_right.py", *REF, "--gen", "gen.py", "--samples", "1.in")
    assert "fails the sample" in report["error"]


def result_of(run, solution, *words):
    return run("fuzz", solution, *words, "--statement", "task.txt")["results"][0]


def test_a_tolerance_holds_whatever_makes_the_inputs(run, tmp_path):
    rewrite(tmp_path, output="An error of 10^-6 is accepted.")
    (tmp_path / "gen.py").write_text("import sys\nprint(1)\nprint(int(sys.argv[1]) % 999)")
    (tmp_path / "close.py").write_text(READ + "print(max(a) + 1e-9)")
    report = run("fuzz", "close.py", *REF, "--gen", "gen.py", "--statement", "task.txt")
    assert report["results"][0]["verdict"] == "AC"
    assert "--checker float:1e-6, 3 s" in report["notices"][0]


@pytest.mark.slow
def test_the_reference_shows_that_letter_case_is_free(run, tmp_path):
    (tmp_path / "task.txt").write_text(STATEMENT.format("", "").replace("t\n9", "t\nYES"), "utf-8")
    (tmp_path / "small.py").write_text(READ + "print('yes' if max(a) % 2 else 'no')")
    (tmp_path / "mine.py").write_text(READ + "print('Yes' if max(a) % 2 else 'No')")
    assert result_of(run, "mine.py", "--ref", "small.py")["verdict"] == "AC"


@pytest.mark.slow
def test_of_several_answers_only_whether_there_is_one_is_compared(run, tmp_path):
    rewrite(tmp_path, output="Or print any odd number of them, and -1 if none exists.")
    for name, pick in {
        "last": "odd[-1]",
        "first": "odd[0]",
        "shy": "odd[0] if n < 4 else -1",
    }.items():
        body = f"odd = [x for x in a if x % 2] or [-1]\nprint({pick})"
        (tmp_path / f"{name}.py").write_text(READ + body)
    assert result_of(run, "first.py", "--ref", "last.py")["verdict"] == "UNSURE"
    shy = result_of(run, "shy.py", "--ref", "last.py")
    assert (shy["verdict"], shy["input"][:2]) == ("WA", "4\n")


@pytest.mark.slow
def test_an_input_on_which_the_references_disagree_is_left_out(run, tmp_path):
    (tmp_path / "zero.py").write_text(READ + "print(max(a) if all(a) else -1)")
    (tmp_path / "mine.py").write_text(READ + "print(max(a) if all(a) else -2)")
    assert result_of(run, "mine.py", *REF)["verdict"] == "WA"
    assert result_of(run, "mine.py", *REF, "--ref", "zero.py")["verdict"] == "AC"


def test_the_reference_tells_which_count_is_which(run, tmp_path):
    (tmp_path / "task.txt").write_text(
        "Input\nTwo sizes p and q (1 ≤ p, q ≤ 9), and a table of values v (0 ≤ v ≤ 99).\n"
        "Sample Input\n2 2\n1 2\n3 4\n",
        encoding="utf-8",
    )
    body = "p, q = map(int, input().split())\nrows = [input().split() for _ in range(q)]\n"
    (tmp_path / "ref.py").write_text(body + "print(rows[-1][p - 1])")
    (tmp_path / "mine.py").write_text(body + "print(rows[-1][-1] if p <= q else 'wide')")
    assert result_of(run, "mine.py", "--ref", "ref.py")["input"] == "2 1\n0 0\n"


@pytest.mark.slow
def test_a_reference_that_refuses_large_inputs_hides_no_crash(run, cli, tmp_path):
    (tmp_path / "task.txt").write_text(STATEMENT.format("", "").replace("50", "5000"), "utf-8")
    (tmp_path / "brute.py").write_text(READ + "assert n < 9\nprint(max(a))")
    (tmp_path / "mine.py").write_text(READ + "assert n < 4000\nprint(max(a))")
    words = "--ref", "brute.py", "--size", "max"
    assert result_of(run, "mine.py", *words)["verdict"] == "RE"
