import pytest


@pytest.mark.slow
def test_a_solution_that_only_just_misses_the_limit_is_no_survivor(
    report, halves, write, standings
):
    halves({"dawdles.py": "TLE"})
    write(
        "dawdles.py",
        """
        import time
        n = int(input())
        while n == 60 and time.process_time() < 1.1:
            pass
        print(n // 2)
        """,
    )
    write("cases/1.in", "60\n")
    result = report("score", "halves.py", "--cases", "cases", "--time-limit", 1, exit=3)
    assert standings(result)["dawdles.py"] == "fails only near the limit"


@pytest.mark.slow
def test_score_names_what_tests_miss_and_offers_it(report, halves, write, tmp_path):
    halves({"wrong_at_37.py": "WA", "rounds_up.py": "WA"})
    write("cases/odd.in", b"5 \r\n")
    write("cases/odd.out", "2\n")
    write("cases/unanswered.in", "60\n")
    write("cases/illegal.in", "61\n")
    result = report("score", "halves.py", "--cases", "cases", "--out", "cases", exit=1)
    assert result["survivors"] == [str(tmp_path / "wrong_at_37.py")]
    assert result["untouched_bounds"] == ["N = 1"]
    assert [(case["fails"], case["input"]) for case in result["missing"]] == [
        (["wrong_at_37.py"], "37\n")
    ]
    notices = " ".join(result["notices"])
    assert "unanswered.in has no answer file, so the reference answered" in notices
    assert "illegal.in was skipped" in notices
    assert report("score", "halves.py", "--cases", "cases", exit=0)["survivors"] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "objector"),
    [("", "the reference"), ("solvers=[]", "the reference"), ("reference=None", "half.py")],
)
def test_a_wrong_answer_file_catches_nobody(report, halves, write, tmp_path, change, objector):
    halves({"wrong_at_37.py": "WA"})
    variant = f"PROBLEM = replace(halves.PROBLEM, {change})"
    write("variant.py", f"import halves\nfrom dataclasses import replace\n{variant}")
    for name, answer in (("bad", 5), ("good", 4)):
        write(f"cases/{name}.in", "8\n")
        write(f"cases/{name}.ans", f"{answer}\n")
    result = report("score", "variant.py", "--cases", "cases", exit=1)
    assert f"The answer to bad is not that of {objector}." in result["notices"]
    assert result["disputed"] == ["bad"]
    assert result["survivors"] == [str(tmp_path / "wrong_at_37.py")]


@pytest.mark.slow
def test_a_disputed_answer_alone_is_a_failure(cli, halves, write):
    halves()
    write("cases/1.in", b"8\r\n")
    write("cases/1.ans", "5\n")
    done = cli("score", "halves.py", "--cases", "cases")
    assert done.returncode == 1
    assert "1 test with a disputed answer did not count: 1" in done.stdout
    assert "1 has CRLF line ends" in done.stderr


def test_the_reference_upholds_an_answer_against_a_faulty_solver(report, halves, write, standings):
    halves()
    write("half.py", "n = int(input())\nprint(n // 2 + (n == 8))\n")
    write("cases/1.in", "8\n")
    write("cases/1.ans", "4\n")
    result = report("score", "halves.py", "--cases", "cases", exit=0)
    assert (result["disputed"], standings(result)) == ([], {"half.py": "fails"})


@pytest.mark.slow
def test_solutions_of_one_name_are_told_apart(cli, halves, write, tmp_path):
    halves({"rounds_up.py": "WA"})
    write("cases/2.in", "7\n")
    write("cases/2.ans", "3\n")
    write("alice/sol.py", "print(int(input()) // 2)\n")
    write("bob/sol.py", "n = int(input())\nprint(n // 2 + (n == 9))\n")
    write("cases/1.in", "8\n")
    write("cases/1.ans", "4\n")
    solutions = ("alice/sol.py", "bob/sol.py")
    done = cli("score", "halves.py", *solutions, "--cases", "cases", "--html", "page.html")
    for text in ("alice/sol.py (given)", "bob/sol.py (given)", "fails bob/sol.py", " half.py ("):
        assert text in done.stdout
    assert "No survivor" not in done.stdout
    assert "These pass the tests, but fail a missing case: bob/sol.py" in done.stdout
    assert "<code>alice/sol.py</code>" in (tmp_path / "page.html").read_text()


@pytest.mark.slow
def test_correct_solvers_that_disagree_beyond_the_tests_are_shown_the_input(cli, write):
    write("double/problem.yaml", "")
    write("double/.timelimit", "5")
    write("double/data/secret/1.in", "1\n")
    write("double/data/secret/1.ans", "2\n")
    write("double/submissions/accepted/a.py", "print(2 * int(input()))\n")
    write("double/submissions/accepted/b.py", "print(2 * int(input()) % 74)\n")
    write("gen.py", "import random\nprint(random.randint(1, 99))\n")
    done = cli("score", "double", "--gen", "gen.py", "--seed", 1)
    assert done.returncode == 2
    assert "correct solvers disagree: b.py gets WA against a.py" in done.stderr
    assert "37" in done.stderr.split()
