import os
import subprocess
import sys

import pytest

from stress.cli.app import COMMANDS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fuzz fier right.py", "Did you mean fire?"),
        ("fuzz fire missing.cpp", "missing.cpp: no such file"),
        ("export right.py --out o", "not a problem file"),
        ("fuzz --gen missing.py right.py", "--gen missing.py: no such file"),
        ("fuzz total.py", "name a solution"),
        ("fuzz fire right.py --set python.command=no-such-python", "no-such-python"),
        ("fuzz fire right.py --size Q=3", "Q"),
        ("fuzz fire right.py --time nan", "above 0"),
        ("fuzz fire right.py --checker fuzzy", "unknown checker"),
        ("fuzz fire right.py --colour", "No such option"),
        ("shrink total.py wrong.py --input gen.py", "gen.py is not a legal input: line 1, N"),
        ("replay fire right.py --cases nowhere", "nowhere does not exist"),
        ("gen fire --family serpentin", "serpentine"),
        ("gen fire --count 3", "--out"),
        ("new total", "already exists"),
    ],
)
def test_bad_input_gets_one_clear_message(report, sums, arguments, message):
    assert message in report(*arguments.split(), exit=2)["error"]


def test_a_problem_file_may_be_a_variant_of_another(report, sums, write):
    write(
        "strict.py",
        """
        from dataclasses import replace
        import total
        PROBLEM = replace(total.PROBLEM, checker="lines")
        """,
    )
    assert report("fuzz", "strict.py", "right.py", "--count", 5, exit=0)["cases"] == 5


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert f"Example: stress {command}" in cli(command, "--help").stdout


def test_help_imports_nothing_heavy():
    code = "import sys, stress.cli, stress.pytest_plugin; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    heavy = {"numpy", "networkx", "hypothesis", "jinja2", "stress.describe", "stress.run"}
    assert "stress.cli" in loaded.split()
    assert heavy.isdisjoint(loaded.split())


def test_the_shell_completes_problem_names(stress_command):
    asked = {
        "_STRESS_COMPLETE": "complete_bash",
        "COMP_WORDS": "stress fuzz bab",
        "COMP_CWORD": "2",
    }
    done = subprocess.run([stress_command], env=os.environ | asked, capture_output=True, text=True)
    assert done.stdout.split() == ["baby-shark"]


def test_list_names_every_problem_with_its_aliases(report):
    problems = {each["name"]: each for each in report("list", exit=0)["problems"]}
    assert len(problems) == 11
    assert "boj-4179" in problems["fire"]["aliases"]
    assert any("serpentine" in each for each in report("list", "4179", exit=0)["families"].values())


@pytest.mark.slow
def test_gen_is_reproducible_and_writes_answers_that_replay(cli, report, tmp_path):
    assert cli("gen", "fire", "--count", 3, "--out", "cases", "--seed", 7).returncode == 0
    assert cli("gen", "fire", "--seed", 8).stdout == (tmp_path / "cases/2.in").read_text()
    assert cli("validate", "fire", "cases").returncode == 0
    assert report("replay", "fire", "--cases", "cases", exit=0)["cases"] == 3
    assert "--force" in report("gen", "fire", "--out", "cases", exit=2)["error"]


def test_validate_names_the_line_the_field_and_the_rule(cli, write):
    write("a.in", "2 2\nJ.\n.x\n")
    done = cli("validate", "fire", "a.in")
    assert done.returncode == 1
    assert "a.in: line 3, maze" in done.stdout


@pytest.mark.slow
def test_the_new_problem_file_works_as_written(cli, report, write):
    write("sol.py", "input()\nprint(sum(max(0, int(word)) for word in input().split()))")
    assert cli("new", "my problem").returncode == 0
    (result,) = report("fuzz", "my problem.py", "sol.py", "--count", 999, exit=1)["results"]
    assert result["input"] == "1\n-1\n"


@pytest.mark.slow
def test_a_folder_with_its_own_stress_reference_and_generators_works(report, sums, write, tmp_path):
    write("stress.py", "raise SystemExit('the wrong stress')")
    write("reference.py", "def solve(a): return sum(a)")
    write("generators/sizes.py", "MOST = 5")
    write(
        "mine.py",
        """
        from generators.sizes import MOST
        from stress import Format, Int, Line, List, Problem

        def answer(a):
            import reference
            return reference.solve(a)

        N = Int("N", 1, MOST)
        PROBLEM = Problem(Format(N, Line(List("a", N, Int("v", 1, 9)))), answer)
        """,
    )
    before = set(tmp_path.rglob("*"))
    report("fuzz", "mine.py", "right.py", "--count", 10, exit=0)
    report("fuzz", "fire", "--count", 10, exit=0)
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.slow
def test_a_page_is_written_beside_the_report(report, sums, tmp_path):
    report("fuzz", "total.py", "wrong.py", "--html", "out/report.html", "--count", 999, exit=1)
    assert "wrong.py" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3000", "2 * 10^5", "line 2: write **5"),
        ("sum(a))", "sum(a), time_limit=1000)", "in seconds"),
        ("sum(a))", "sum(a), time_limit='2')", "line 4: Problem's time_limit must be a number"),
        ("lambda a: sum(a)", "5", "line 4: Problem's reference must be a function or a file"),
        ("sum(a))", "sum(a), timelimit=2)", "line 4: Problem got an unexpected keyword"),
        ("sum(a))", "sum(a), 2)", "line 4: Problem got too many unnamed arguments"),
        ("Line(N),", "[N],", "line 3: expected a field or a Line, not [Int('N', ...)]"),
    ],
)
def test_slips_in_a_problem_file_are_named(report, sums, tmp_path, old, new, message):
    problem = tmp_path / "total.py"
    problem.write_text(problem.read_text().replace(old, new))
    assert message in report("gen", "total.py", exit=2)["error"]


def test_a_count_of_lines_that_is_never_printed_is_noted(report, sums, tmp_path):
    problem = tmp_path / "total.py"
    text = problem.read_text().replace("Line(N), Line(List(", "(Rows(").replace("List,", "Rows,")
    problem.write_text(text)
    found = report("fuzz", "total.py", "right.py", "--count", 1, exit=1)
    assert found["notices"] == ["N is never printed, so a runs to the end of the input."]


def test_beside_gen_and_validator_a_folder_holds_the_files_to_validate(cli, sums, write):
    write("tests/1.in", "1\n5\n")
    command = ("validate", "--gen", "gen.py", "--validator", "validator.py", "tests")
    assert cli(*command).returncode == 0
    write("tests/2.in", "1\n500\n")
    assert cli(*command).returncode == 1


def test_built_in_problems_ignore_namesakes_on_the_path(report, write, tmp_path, monkeypatch):
    write("lib/reference.py", "raise SystemExit('the wrong reference')")
    write("lib/generators/__init__.py", "raise SystemExit('the wrong generators')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    assert report("fuzz", "farm", "--count", 3, exit=0)["cases"] == 3


def test_a_problem_files_checker_that_raises_is_shown_at_its_own_line(report, sums, tmp_path):
    problem = tmp_path / "total.py"
    checker = "sum(a),\n    checker=lambda input, output, answer: 1 / 0)"
    problem.write_text(problem.read_text().replace("sum(a))", checker))
    assert (
        "(total.py, line 5)"
        in report("fuzz", "total.py", "wrong.py", "--count", 999, exit=2)["error"]
    )


def test_an_empty_command_to_ask_is_refused(cli):
    done = cli("new", "mine", "--ask", "")
    assert (done.returncode, "--ask needs a command" in done.stderr) == (2, True)
