"""What the browser sent with some tests holds however they are named."""

import json

import pytest

from stress.errors import StressError
from stress.load import Amendments, resolve, write_received

SENT = {"name": "toy", "timeLimit": 5000, "tests": [{"input": "1\n", "output": "? 1\n"}]}
PLACES = ["toy", "toy/companion.json", "toy/samples", "toy/samples/1.in"]


@pytest.mark.parametrize("place", [*PLACES, "icpc"])
def test_a_dialogue_is_never_taken_for_an_input_and_its_answer(tmp_path, write, place):
    write_received(tmp_path, json.dumps(SENT | {"interactive": True}).encode())
    write("icpc/1.interaction", "<1\n>? 1\n")
    tests, program = tmp_path / place, str(write("a.py", ""))
    with pytest.raises(StressError, match="is interactive: add --interactor"):
        resolve(None, Amendments(), cases=tests)
    with pytest.raises(StressError, match="is interactive: add --interactor"):
        resolve(None, Amendments(gen=program, samples=tests))
    assert resolve(
        None, Amendments(interactor=f"testlib:{program}"), cases=tests
    ).problem.interactor


@pytest.mark.parametrize("place", PLACES)
def test_its_limit_holds_unless_the_user_names_another(tmp_path, place):
    write_received(tmp_path, json.dumps(SENT).encode())
    assert resolve(None, Amendments(), cases=tmp_path / place).limits.seconds == 5
    assert resolve(None, Amendments(time_limit=3), cases=tmp_path / place).limits.seconds == 3
    assert resolve("fire", Amendments(), cases=tmp_path / place).limits.seconds == 1
