import pytest

from stress.assignment import Command
from stress.errors import BrokenProgram
from stress.run import Validator
from stress.run.trusted import validator


@pytest.fixture
def complaint(program):
    def complain(source):
        built = program("validate.py", source)
        return Validator([(built, Command(built.source))]).complaint(b"5\n")

    return complain


@pytest.mark.parametrize("code", [0, 42])
def test_both_conventions_accept(complaint, code):
    assert complaint(f"exit({code})") is None


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("exit('n is odd')", "n is odd"),
        ("print('n is odd'); exit(43)", "n is odd"),
        ("assert int(input()) < 3, 'n is large'", "AssertionError: n is large"),
        ("import os; os.write(2, b'assertion failed'); os.abort()", "assertion failed"),
        ("from threading import Thread; Thread(target=lambda: int('five')).start()", "ValueError"),
        ("exit(3)", "validate.py exited with code 3"),
    ],
)
def test_a_rejection_is_in_the_validators_own_words(complaint, source, words):
    assert words in complaint(source)


def test_every_validator_must_accept_and_each_gets_its_arguments(program):
    at_most = program("at_most.py", "import sys; assert int(input()) <= int(sys.argv[1]), 'large'")
    both = Validator([(at_most, Command(at_most.source, (most,))) for most in "94"])
    assert both.complaint(b"4\n") is None
    assert "large" in both.complaint(b"5\n")


@pytest.mark.parametrize("source", ["while True: pass", "import os; os.kill(os.getpid(), 11)"])
def test_a_validator_that_hangs_or_is_killed_is_broken(complaint, monkeypatch, source):
    monkeypatch.setattr(validator, "SECONDS", 0.3)
    with pytest.raises(BrokenProgram, match=r"validator .*validate\.py") as error:
        complaint(source)
    assert error.value.input == b"5\n"
