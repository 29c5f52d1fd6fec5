from functools import cache

import pytest

from stress.describe import weight
from stress.generate import draw
from stress.generate.recipe import Recipe
from stress.shrink import Predicate, shrink_described
from tests.reference import in_process
from tests.reference.catalogue import (
    FOLDERS,
    PROBLEMS,
    VERDICTS,
    programs,
    reference_answer,
    reference_fits,
    wrong_source,
)
from tests.reference.judging import judge, verdict_as_on_the_judge
from tests.reference.large_witnesses import LARGE_WITNESS
from tests.reference.minimum_sizes import MINIMUM, SMALLEST_WITNESS
from tests.reference.prove_minimum_sizes import ENUMERATED, verdicts_below

SMALL_PYTHON = [key for key in MINIMUM if key[1].endswith(".py")]


def judge_wrong(name, file):
    return judge(wrong_source(name, file), may_run_forever=VERDICTS[name, file] == "TLE")


def right_answer(name, text):
    problem = PROBLEMS[name]
    values = problem.input.parse(text)
    if reference_fits(name, values):
        return reference_answer(name, values)
    return in_process.output(FOLDERS[name] / problem.solvers[0], text)


@cache
def small_case(name, seed):
    fmt = PROBLEMS[name].input
    text = fmt.write(draw(fmt, Recipe.parse(seed=seed, size="small", family="")))
    return text, in_process.output(FOLDERS[name] / PROBLEMS[name].solvers[0], text)


def test_every_file_of_a_wrong_folder_is_listed_and_has_one_witness():
    files = {(name, p.name) for name, folder in FOLDERS.items() for p in folder.glob("wrong/*.*")}
    assert sorted(files) == sorted(VERDICTS) == sorted([*SMALLEST_WITNESS, *LARGE_WITNESS])


def test_every_wrong_solution_opens_by_saying_what_is_wrong():
    for key in VERDICTS:
        assert wrong_source(*key).read_text().startswith(("# Wrong: ", "// Wrong: ")), key


@pytest.mark.parametrize(("name", "file"), programs(MINIMUM))
def test_a_witness_of_the_minimum_size_earns_the_listed_verdict(name, file):
    fmt, text = PROBLEMS[name].input, SMALLEST_WITNESS[name, file]
    assert weight(fmt, fmt.parse(text)) == MINIMUM[name, file]
    with judge_wrong(name, file) as verdict:
        assert verdict(text, right_answer(name, text)) == VERDICTS[name, file]


@pytest.mark.parametrize(("name", "file"), SMALL_PYTHON)
def test_a_small_fault_earns_no_verdict_but_its_own(name, file):
    with judge_wrong(name, file) as verdict:
        verdicts = {verdict(*small_case(name, seed)) for seed in range(30)}
    assert verdicts <= {"AC", VERDICTS[name, file]}


@pytest.mark.parametrize(("name", "file"), programs(LARGE_WITNESS))
def test_a_large_fault_passes_the_samples(name, file):
    with judge(wrong_source(name, file)) as verdict:
        samples = FOLDERS[name].glob("samples/*.in")
        verdicts = {verdict(p.read_text(), p.with_suffix(".ans").read_text()) for p in samples}
    assert verdicts == {"AC"}


@pytest.mark.parametrize(("name", "file"), SMALL_PYTHON)
def test_a_small_fault_is_found_and_shrunk_to_its_minimum_size(name, file):
    fmt = PROBLEMS[name].input
    with judge_wrong(name, file) as verdict:

        @cache
        def fails(text):
            return verdict(text.decode(), right_answer(name, text.decode())) != "AC"

        drawn = (small_case(name, seed) for seed in range(20_000))
        first = next(text.encode() for text, answer in drawn if verdict(text, answer) != "AC")

        def size(seed):
            steps = [first]
            shrink_described(fmt, first, Predicate.of(fails), steps.append, seed)
            return weight(fmt, fmt.parse(steps[-1].decode()))

        # The promise is nine seeds in ten, so one miss calls for the other nine.
        assert size(1) == MINIMUM[name, file] or set(map(size, range(2, 11))) == {
            MINIMUM[name, file]
        }


@pytest.mark.slow
@pytest.mark.parametrize(("name", "file"), programs(LARGE_WITNESS))
def test_a_large_witness_earns_the_listed_verdict(name, file):
    text, listed = LARGE_WITNESS[name, file](), VERDICTS[name, file]
    verdict = verdict_as_on_the_judge(
        PROBLEMS[name],
        wrong_source(name, file),
        text,
        right_answer(name, text),
        sanitize=listed == "RE",
    )
    assert verdict == listed


# The two problems on mazes have 80,000 lighter inputs a solution; the script runs those.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file"), [key for key in ENUMERATED if not key[0].startswith("fire")]
)
def test_no_input_below_the_minimum_size_fails(name, file):
    verdicts = verdicts_below(name, file, MINIMUM[name, file])
    assert [text for text, verdict in verdicts if verdict != "AC"] == []


def test_the_enumeration_would_refute_a_minimum_that_is_too_high():
    key = "escape-flames", "house_burns.py"
    assert ("1 3\nSD*\n", "WA") in verdicts_below(*key, MINIMUM[key] + 1)
