"""The testlib validator agrees with its description. EXAMPLES=500 in the environment looks further.

TESTLIB=FOLDER builds it with the testlib.h in that folder.
"""

import os
import re
import subprocess
from contextlib import suppress
from random import Random

import pytest

from stress import DescriptionError, Format, Int, InvalidInput, List, Problem, Subtask, Tree
from stress.export.write.standalone import validators
from stress.export.write.standalone.script import template
from stress.generate import Recipe, draw
from tests.stress.describe.descriptions import DESCRIPTIONS
from tests.stress.describe.random_descriptions import Builder, source

EXAMPLES = int(os.environ.get("EXAMPLES", "40"))
N = Int("N", 1, 9)
NUMBERS = List("a", N, Int("x", 1, 50))


def built(folder, text):
    (folder / "validator.cpp").write_text(text)
    (folder / "testlib.h").write_text(template("testlib.h"))
    if other := os.environ.get("TESTLIB"):
        (folder / "testlib.h").write_text(f'#include "{other}/testlib.h"')
    subprocess.run(["g++", "-std=c++14", "-o", "v", "validator.cpp"], cwd=folder, check=True)

    def exit_code(text, group):
        command = [folder / "v", "--group", group]
        return subprocess.run(command, input=text.encode(), capture_output=True).returncode

    return exit_code


def damaged(text, random):
    """Most of these changes keep the layout, so that they reach the rules."""
    parts = re.split(r"(\s)", text)
    at, other = (random.randrange(0, len(parts), 2) for _ in range(2))
    lines, place = text.splitlines(keepends=True), random.randrange(len(text))
    match random.randrange(6):
        case 0:
            parts[at] = parts[min(max(at + random.choice((-2, 2, 4)), 0), len(parts) - 1)]
        case 1:
            parts[at], parts[other] = parts[other], parts[at]
        case 2 | 3 if re.fullmatch(r"-?\d+", parts[at]):
            parts[at] = str(int(parts[at]) + random.choice((-1, 1)))
        case 4:
            lines[random.randrange(len(lines))] = random.choice([*lines, ""])
            parts = lines
        case _:
            new = random.choice([*"0-1a \n\r\t", "", random.choice(text)])
            parts = [text[:place], new, text[place + random.randrange(2) :]]
    return "".join(parts)


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_it_agrees_on_drawn_and_damaged_inputs(tmp_path):
    every = list(DESCRIPTIONS.values())
    for seed in range(EXAMPLES):
        with suppress(DescriptionError):
            every.append(Format(*Builder(Random(seed).choice).parts(tests=True)))
    # One program reads them all, each as a subtask, as a build takes far longer than a run.
    readers = {}
    for description in (each for each in every if not each.where):
        with suppress(validators.NeedsPython):
            readers[description] = "\n".join(validators.as_testlib(description, {}))
    assert len(readers) > len(every) / 2
    calls = (f'if (group == "{at}") {{\n{body}\n}}' for at, body in enumerate(readers.values()))
    text = validators.Template(template("validator.cpp")).substitute(
        note="", functions=template("validator_helpers.cpp"), calls="\n".join(calls), valid=42
    )
    exit_code, random, seen = built(tmp_path, text), Random(1), set()
    for at, description in enumerate(readers):
        texts = []
        for seed in range(3):
            with suppress(DescriptionError):
                texts.append(description.write(draw(description, Recipe(seed))))
        for text in (*texts, *(damaged(each, random) for each in texts * (EXAMPLES // 8) if each)):
            wanted = 42
            try:
                description.parse(text)
            except InvalidInput:
                wanted = 43
            seen.add(wanted)
            assert exit_code(text, str(at)) == wanted, (source(description), text)
    assert seen == {42, 43}


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_a_group_selects_narrower_bounds_or_a_narrower_field(tmp_path):
    subtasks = [
        Subtask("small", 1, {"N": (2, 3), "x": 9}),
        Subtask("rising", 1, {"a": List("a", N, Int("x", 1, 50), sorted=True)}),
    ]
    problem = Problem(Format(N, NUMBERS, Tree("new", N)), subtasks=subtasks)
    files = validators.input_validators(problem, {"small": "s", "rising": "r"})
    assert sorted(files) == ["description/testlib.h", "description/validator.cpp"]
    exit_code = built(tmp_path, files["description/validator.cpp"].decode())
    for text, groups in (
        ("2\n2 1\n1 2\n", "-s"),
        ("2\n1 10\n1 2\n", "-r"),
        ("1\n1\n", "-r"),
        ("2\n1 2\n1 1\n", ""),
    ):
        assert "".join(each for each in "-sr" if exit_code(text, each) == 42) == groups


def test_only_a_rule_that_is_a_function_brings_the_python_validator():
    problem = Problem(Format(N, NUMBERS), subtasks=[Subtask("even", 1, where=lambda N: N % 2 == 0)])
    files = validators.input_validators(problem, {"even": "e"})
    assert {"description/validator.cpp", "rules/main.py"} <= set(files)
    files = validators.input_validators(Problem(DESCRIPTIONS["planted"]), {})
    assert all(name.startswith("rules/") for name in files)
