"""What must hold of every description. EXAMPLES=3000 in the environment looks further."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, note, reject, settings
from hypothesis import strategies as st

from stress import DescriptionError, Format, InvalidInput, Problem
from stress.explore import Budget, BudgetSpent
from stress.export.write.standalone.validators import python_validator
from stress.generate import axes, draw, every_input, exhaustive_sizes, mutate
from stress.generate.recipe import NO_FAMILY, Recipe, Size
from stress.shrink import Predicate, shrink_described
from tests.stress.describe.random_descriptions import Builder, descriptions, source

EXAMPLES = int(os.environ.get("EXAMPLES", "100"))
SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
seeds = st.integers(0, 99)

EXIT_CODES = """
import io, json, runpy, sys
for text in json.load(sys.stdin):
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    try:
        runpy.run_path("main.py")
    except SystemExit as end:
        print(end.code)
"""


def assert_valid(description, values):
    assert description.parse(description.write(values)) == values


def drawn(description, recipe):
    """A rare description has a contradiction that shows only in drawing, as a clear error."""
    try:
        return draw(description, recipe)
    except DescriptionError:
        reject()


def test_nearly_every_description_that_is_accepted_can_be_drawn():
    """Hypothesis repeats what it likes, so a share is counted over independent draws."""
    accepted, refusals = 0, []
    for seed in range(2 * EXAMPLES):
        description = None
        try:
            description = Format(*Builder(Random(seed).choice).parts(tests=True))
            accepted += 1
            draw(description, Recipe(0))
        except DescriptionError as error:
            refusals += [f"{source(description)}: {error}"] if description else []
    assert accepted > EXAMPLES
    assert len(refusals) <= accepted // 30, refusals


@pytest.mark.slow
@settings(SEEDED, max_examples=EXAMPLES)
@given(descriptions(), seeds)
def test_whatever_is_drawn_mutated_or_enumerated_parses(description, seed):
    note(source(description))
    random = Random(seed)
    options = [(axis, option) for axis, every in axes(description).items() for option in every]
    families = [NO_FAMILY.with_option(*pair) for pair in random.choices(options, k=4)]
    for family in (NO_FAMILY, *families):
        size = Size.parse(random.choice(("small", "small", "1", "5", "..20", "max")))
        assert_valid(description, values := drawn(description, Recipe(seed, size, family)))
        assert_valid(description, mutate(description, values, random) or values)
    for size in exhaustive_sizes(description, 30)[:3]:
        for values in every_input(description, size):
            assert_valid(description, values)


@pytest.mark.slow
@settings(SEEDED, max_examples=EXAMPLES // 2)
@given(descriptions(), seeds)
def test_every_input_that_the_shrinker_tries_is_legal(description, seed):
    note(source(description))
    random = Random(seed)

    def fails(text):
        description.parse(text.decode())
        return random.random() < 0.4

    text = description.write(drawn(description, Recipe(seed))).encode()
    with suppress(BudgetSpent):
        shrink_described(description, text, Predicate.of(fails, Budget(steps=60)), fails, seed)


@pytest.mark.slow
@settings(SEEDED, max_examples=EXAMPLES // 25)
@given(descriptions(), seeds)
def test_the_exported_validator_agrees_on_inputs_and_on_near_misses(
    tmp_path_factory, description, seed
):
    note(source(description))
    folder, random = tmp_path_factory.mktemp("validator"), Random(seed)
    for name, data in python_validator(Problem(description), {}).items():
        (folder / name).write_bytes(data)
    texts = [description.write(drawn(description, Recipe(seed + step))) for step in range(6)]
    for text in texts * 3:
        at = random.randrange(len(text))
        texts.append(text[:at] + random.choice("0129a \n") + text[at + 1 :])

    def exit_code(text):
        try:
            description.parse(text)
        except InvalidInput:
            return "43"
        return "42"

    command = [sys.executable, "-E", "-S", "-c", EXIT_CODES]
    ran = subprocess.run(
        command, input=json.dumps(texts), cwd=folder, capture_output=True, text=True
    )
    assert ran.stdout.split() == list(map(exit_code, texts)), ran.stderr
