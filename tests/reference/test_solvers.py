import ast
import sys

import pytest
from hypothesis import HealthCheck, given, settings

from stress.generate import draw
from stress.generate.recipe import Recipe
from tests.reference import in_process
from tests.reference.catalogue import (
    FOLDERS,
    PROBLEMS,
    SOLVERS,
    programs,
    reference_answer,
    reference_fits,
)
from tests.reference.judging import judge, verdict_as_on_the_judge

SEEDED = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def cases(folder):
    found = [(p.read_text(), p.with_suffix(".ans").read_text()) for p in folder.glob("*.in")]
    assert found, f"no cases in {folder}"
    return found


def assert_valid_and_right(name, folder):
    problem = PROBLEMS[name]
    for text, answer in cases(folder):
        assert reference_answer(name, problem.input.parse(text)).split() == answer.split(), text
        for solver in problem.solvers:
            if solver.endswith(".py"):
                assert in_process.verdict(FOLDERS[name] / solver, text, answer) == "AC", text


@pytest.mark.parametrize(("name", "solver"), programs(SOLVERS))
def test_the_solver_equals_the_reference(name, solver):
    fmt = PROBLEMS[name].input
    with judge(FOLDERS[name] / solver) as verdict:

        @SEEDED
        @given(fmt.strategy().filter(lambda values: reference_fits(name, values)))
        def agrees(values):
            assert verdict(fmt.write(values), reference_answer(name, values)) == "AC"

        agrees()


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_samples_are_valid_and_right(name):
    assert_valid_and_right(name, FOLDERS[name] / PROBLEMS[name].samples)


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_public_cases_are_valid_and_get_their_published_answers(name, shared):
    assert_valid_and_right(name, shared / "cases" / name)


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_python_solvers_can_be_submitted_to_an_old_judge(name):
    for source in FOLDERS[name].glob("solver*.py"):
        nodes = list(ast.walk(ast.parse(source.read_text(), feature_version=(3, 9))))
        modules = {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
        modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        assert modules <= sys.stdlib_module_names


def test_the_fibonacci_reference_counts_what_the_recursion_does():
    text = "16\n" + "".join(f"{n}\n" for n in range(16))
    literal = in_process.output(FOLDERS["fibonacci-calls"] / "wrong/naive_recursion.py", text)
    assert reference_answer("fibonacci-calls", {"T": 16, "arguments": list(range(16))}) == literal


@pytest.mark.slow
@pytest.mark.needs("g++", "javac", "java")
@pytest.mark.parametrize("name", PROBLEMS)
def test_the_solvers_agree_at_the_maximum_size(name):
    problem, folder = PROBLEMS[name], FOLDERS[name]
    text = problem.input.write(
        draw(problem.input, Recipe.parse(seed=1, size="max", family="uniform"))
    )
    answer = in_process.output(folder / problem.solvers[0], text)
    for solver in problem.solvers:
        # Only the answer is tested, so the limit is wide enough for a busy machine.
        assert verdict_as_on_the_judge(problem, folder / solver, text, answer, slack=20) == "AC"
