import functools
import math
import subprocess
from importlib.metadata import entry_points
from pathlib import Path

import pytest
import yaml

from stress import Format, Int, Line, List, Problem, Subtask
from stress.errors import StressError
from stress.export.contents import Contents, Rights
from stress.export.contents import Test as ExportedTest
from stress.export.formats import FORMATS
from stress.export.standalone.checkers import dmoj_checker, icpc_checker
from stress.export.standalone.validators import answer_validator, input_validator
from stress.generate import draw
from stress.generate.recipe import Recipe
from stress.load.resolve import assignment_of
from stress.run import load_toolchain

N = Int("N", 1, 9)
NUMBERS = (Line(N), Line(List("a", N, Int("x", 1, 50))))
FORBIDDEN = {7, 13}
CHECKERS = Path(__file__).parents[1] / "compare" / "programs"
BUILT_IN = {entry.value: entry for entry in entry_points(group="stress.problems")}


@functools.cache
def divisor(numbers: tuple[int, ...]) -> int:
    return numbers[0] if len(numbers) == 1 else math.gcd(numbers[0], divisor(numbers[1:]))


def validator_of(where):
    return input_validator(Problem(Format(*NUMBERS, where=where)), {})


@pytest.mark.slow
@pytest.mark.needs("pypy3")
@pytest.mark.parametrize("entry", BUILT_IN.values(), ids=lambda entry: entry.name)
def test_each_built_in_validator_stands_alone_on_pypy(entry, run_alone):
    problem = entry.load()
    files = input_validator(problem, {})
    text = problem.input.write(draw(problem.input, Recipe(1))).encode()
    assert run_alone(files, text, python="pypy3").returncode == 42
    assert run_alone(files, text + b"1\n", python="pypy3").returncode == 43


def test_a_predicate_travels_with_all_that_it_refers_to(run_alone):
    least = 2
    rules = [lambda a: False, lambda a: divisor(tuple(a)) >= least and not FORBIDDEN & set(a)]
    files = validator_of(rules[1])
    codes = [run_alone(files, b"2\n%s\n" % a).returncode for a in (b"4 6", b"4 5", b"7 14")]
    assert codes == [42, 43, 43]


def test_a_predicate_that_cannot_travel_is_refused_by_its_cause():
    def uses_yaml(a):
        return yaml.safe_dump(a)

    def imports_networkx(a):
        import networkx

        return networkx

    with pytest.raises(StressError, match="it uses yaml"):
        validator_of(uses_yaml)
    with pytest.raises(StressError, match="it uses networkx"):
        validator_of(imports_networkx)
    with pytest.raises(StressError, match="cannot be found"):
        validator_of(eval("lambda a: True"))


def test_an_argument_selects_a_subtask(run_alone):
    problem = Problem(Format(*NUMBERS), subtasks=[Subtask("one", 10, {"N": 1})])
    files = input_validator(problem, {"one": "1-one"})
    assert run_alone(files, b"2\n1 1\n").returncode == 42
    assert run_alone(files, b"2\n1 1\n", "1-one").returncode == 43


def test_the_answer_validator_knows_the_agreed_answers(run_alone, write):
    files = answer_validator([ExportedTest(b"1\n", b"yes\n", "")])
    known, new = write("known.in", "1\n"), write("new.in", "2\n")
    tries = [(b"yes\n", known), (b"no\n", known), (b"no\n", new), (b"no \n", new)]
    assert [run_alone(files, *each).returncode for each in tries] == [42, 43, 42, 43]


def adapted(adapt, checker, tmp_path):
    return adapt(assignment_of(Problem(None, checker=checker), "p"), load_toolchain(tmp_path))[0]


CHECKS = pytest.mark.parametrize(
    ("checker", "answer", "right", "wrong"),
    [
        ("lines", b"1 2\n", b"1 2 \n\n", b"1\n2\n"),
        ("float:1e-6", b"0.5 1000000000\n", b"0.5000001 1000000000", b"0.5 1000000001\n"),
        (lambda _, output, answer: sorted(output) == sorted(answer), b"ab", b"ba", b"bb"),
        (f"testlib:{CHECKERS / 'testlib_sum.py'}", b"1 4\n", b"2 3\n", b"2 2\n"),
    ],
    ids=["lines", "float", "function", "testlib"],
)


@CHECKS
def test_a_checker_follows_the_icpc_convention(
    checker, answer, right, wrong, run_alone, write, tmp_path
):
    files = adapted(icpc_checker, checker, tmp_path)
    arguments = (write("in", "5\n"), write("ans", answer), f"{tmp_path}/", "case_sensitive")
    assert [run_alone(files, out, *arguments).returncode for out in (right, wrong)] == [42, 43]
    assert (tmp_path / "judgemessage.txt").read_text().strip()


@pytest.mark.needs("gcc")
@pytest.mark.parametrize("checker", ["kattis:kattis_sum.c", "testlib:testlib_sum.py"])
def test_a_checker_follows_the_dmoj_convention(checker, run_alone, tmp_path):
    files = adapted(dmoj_checker, checker.replace(":", f":{CHECKERS}/"), tmp_path)
    files["judge.py"] = (
        b"from checker import check\n"
        b"print([check(out, b'1 4', judge_input=b'5', batch=1) for out in (b'2 3', b'2 2')])"
    )
    assert run_alone(files, b"", entry="judge.py").stdout == b"[True, False]\n"


@pytest.mark.needs("g++")
def test_a_compiled_testlib_checker_is_adapted_without_touching_its_source(write, tmp_path):
    source = write(
        "check.cpp",
        """
        #include <fstream>
        int main(int argc, char **argv) {
            int output, answer;
            if (argc != 4 || !(std::ifstream(argv[3]) >> answer)) return 3;
            if (!(std::ifstream(argv[2]) >> output)) return 2;
            return output < answer;
        }
        """,
    )
    files = adapted(icpc_checker, f"testlib:{source}", tmp_path)
    sources = [write(f"validator/{name}", data) for name, data in files.items()]
    subprocess.run(["g++", "-static", "-o", tmp_path / "run", *sources], check=True)

    def exit_code(output, answer):
        command = [tmp_path / "run", write("in", ""), write("ans", answer), "./", "case_sensitive"]
        return subprocess.run(command, input=output).returncode

    tries = [(b"6", "5"), (b"4", "5"), (b"x", "5"), (b"6", "x")]
    assert [exit_code(*each) for each in tries] == [42, 43, 43, 1]


def laid_out(format, tmp_path, **keywords):
    assignment = assignment_of(Problem(Format(*NUMBERS), name="p", **keywords), "p")
    subtasks = [each.name for each in keywords.get("subtasks", ())]
    tests = [ExportedTest(b"", b"", "", "sample")]
    tests += [ExportedTest(b"", b"", "", subtask=name) for name in subtasks]
    contents = Contents(assignment, load_toolchain(tmp_path), 3, 256, Rights(), tuple(tests))
    return FORMATS[format].lay_out(contents).files


@pytest.mark.parametrize("format", ["kattis", "icpc", "domjudge"])
def test_a_title_stays_text_in_yaml(format, tmp_path):
    title = "a: [b] #c \"$(d)\" '불'"
    assert yaml.safe_load(laid_out(format, tmp_path, title=title)["problem.yaml"])["name"] == title


def test_a_legacy_statement_gives_the_title_without_escapes(tmp_path):
    files = laid_out("kattis", tmp_path, title="Q&A\n100%")
    assert files["problem_statement/problem.en.tex"].decode().splitlines() == [
        "%% plainproblemname: Q&A 100%",
        r"\problemname{Q\&A 100\%}",
    ]


def test_domjudge_is_told_the_time_limit(tmp_path):
    assert laid_out("domjudge", tmp_path)[".timelimit"] == b"3\n"


def test_dmoj_has_a_batch_per_subtask_and_the_samples_last(tmp_path):
    files = laid_out("dmoj", tmp_path, subtasks=[Subtask("a", 30), Subtask("b", 70)])
    batches = yaml.safe_load(files["init.yml"])["test_cases"]
    firsts = [(batch["points"], batch["batched"][0]["in"]) for batch in batches]
    assert firsts == [(30, "2.in"), (70, "3.in"), (0, "1.in")]
