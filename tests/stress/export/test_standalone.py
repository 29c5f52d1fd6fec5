import functools
import math
from importlib.metadata import entry_points

import pytest
import yaml

from stress import Format, Int, Line, List, Problem, Subtask
from stress.errors import StressError
from stress.export.write.contents import Contents, Rights
from stress.export.write.formats import FORMATS
from stress.export.write.standalone.validators import answer_validator, python_validator
from stress.generate import draw
from stress.generate.recipe import Recipe
from stress.limits import Limits
from stress.load.resolving import assignment_of
from stress.run import load_toolchain
from tests.stress.export.made import a_test

N = Int("N", 1, 9)
NUMBERS = (Line(N), Line(List("a", N, Int("x", 1, 50))))
FORBIDDEN = {7, 13}
BUILT_IN = {entry.value: entry for entry in entry_points(group="stress.problems")}


@functools.cache
def divisor(numbers: tuple[int, ...]) -> int:
    return numbers[0] if len(numbers) == 1 else math.gcd(numbers[0], divisor(numbers[1:]))


def validator_of(where):
    return python_validator(Problem(Format(*NUMBERS, where=where)), {})


@pytest.mark.slow
@pytest.mark.needs("pypy3")
@pytest.mark.parametrize("entry", BUILT_IN.values(), ids=lambda entry: entry.name)
def test_each_built_in_validator_stands_alone_on_pypy(entry, run_alone):
    problem = entry.load()
    files = python_validator(problem, {})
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
    files = python_validator(problem, {"one": "1-one"})
    assert run_alone(files, b"2\n1 1\n").returncode == 42
    assert run_alone(files, b"2\n1 1\n", "--group", "1-one").returncode == 43


def test_the_answer_validator_knows_the_agreed_answers(run_alone, write):
    files = answer_validator([a_test(b"1\n", b"yes\n")])
    known, new = write("known.in", "1\n"), write("new.in", "2\n")
    tries = [(b"yes\n", known), (b"no\n", known), (b"no\n", new), (b"no \n", new)]
    assert [run_alone(files, *each).returncode for each in tries] == [42, 43, 42, 43]


def laid_out(format, tmp_path, **keywords):
    assignment = assignment_of(Problem(Format(*NUMBERS), name="p", **keywords), "p")
    subtasks = [each.name for each in keywords.get("subtasks", ())]
    tests = [a_test(b"", b"", purpose="sample")]
    tests += [a_test(b"", b"", subtask=name, counts_in=(name,)) for name in subtasks]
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


def test_dmoj_allows_as_much_output_as_was_allowed_here(tmp_path):
    settings = yaml.safe_load(laid_out("dmoj", tmp_path)["init.yml"])
    assert settings["output_limit_length"] == Limits().output_bytes


def test_each_group_of_a_new_package_has_the_flags_itself(tmp_path):
    files = laid_out("icpc", tmp_path, subtasks=[Subtask("a", 100)])
    group = yaml.safe_load(files["data/secret/1-a/test_group.yaml"])
    assert group["output_validator_args"] == ["case_sensitive"]


def test_a_python_folder_starts_where_the_specification_says(run_alone):
    files = validator_of(None)
    assert "__init__.py" in files
    codes = [run_alone(files, text, entry="__main__.py").returncode for text in (b"1\n1\n", b"1\n")]
    assert codes == [42, 43]


def test_domjudge_gets_its_statement_as_one_page_in_which_text_stays_text(write, tmp_path):
    write("dot.png", b"\x89PNG")
    statement = write("s.md", "*Add* $a_1 < b_1 *c*$ <script>x</script>\n\n![dot](dot.png)\n")
    files = laid_out("domjudge", tmp_path, title="<b>", statement=statement)
    page = files["problem_statement/problem.html"].decode()
    assert "<title>&lt;b&gt;</title>" in page
    assert "<em>Add</em> $a_1 &lt; b_1 *c*$ &lt;script&gt;" in page
    assert 'src="data:image/png;base64,iVBORw=="' in page
    assert "Sample input 1" in page
